// The first layout of a nest: quick, and always free of overlap.
#include "separate/packer.h"

#include "base/index_sort.h"
#include "separate/moves.h"
#include "separate/search.h"
#include "separate/tuning.h"

enum { SAMPLES_IN_ALL = 400000, MOST_SAMPLES = 800, LEAST_SAMPLES = 20, HOME_ROUNDS = 200, HOME_TURNS = 3600 };

static bool fits_alone(lam_layout *layout, int item, lam_place place) {
  bool fits = lam_place_confine(&layout->sheets, &place) && lam_is_free(layout, item, &place);
  if (fits)
    layout->pieces[item].home = place;
  return fits;
}

static bool find_home(lam_layout *layout, int item) {
  lam_piece *piece = &layout->pieces[item];
  lam_vec2 corner = layout->sheets.room.lower;
  for (int i = 0; i < piece->turn_count + (piece->inverse_inertia > 0 ? HOME_TURNS : 0); i++) {
    piece->place =
        i < piece->turn_count ? piece->turns[i] : lam_place_at(layout, piece->shape, corner, i * LAM_PI / HOME_TURNS);
    piece->place.frame.position = corner;
    if (fits_alone(layout, item, piece->place))
      return true;
  }
  if (!layout->container)
    return false;
  lam_layout_insert(layout, item);
  lam_search search = {.near = 20, .far = 50, .reach = piece->size, .keep = 3, .steps = 40};
  bool found = false;
  for (int round = 0; round < HOME_ROUNDS && !found; round++) {
    lam_search_place(layout, item, &search);
    found = fits_alone(layout, item, piece->place);
  }
  lam_tree_remove(layout->tree, item);
  return found;
}

int lam_find_homes(lam_layout *layout) {
  for (int i = 0; i < layout->count; i++) {
    lam_piece *piece = &layout->pieces[i];
    if (i > 0 && piece->shape == piece[-1].shape && piece->turns == piece[-1].turns && piece[-1].inverse_mass > 0 &&
        piece->inverse_mass > 0)
      piece->home = piece[-1].home;
    else if (piece->inverse_mass > 0 && !find_home(layout, i))
      return i;
  }
  return -1;
}

static double right_of(const lam_place *place) { return place->frame.position.x + place->box.upper.x; }

// Left counts for most, and then down.
static double rank_of(const lam_place *place) {
  return right_of(place) + 0.05 * (place->frame.position.y + place->box.upper.y);
}

static void try_place(lam_layout *layout, int item, lam_place place) {
  lam_place *best = &layout->pieces[item].place;
  if (lam_place_confine(&layout->sheets, &place) && rank_of(&place) < rank_of(best) &&
      lam_is_free(layout, item, &place))
    *best = place;
}

// Half the samples look for room, mostly near the front, and the other half slide into it.
static void find_room(lam_layout *layout, int item, int samples) {
  lam_piece *piece = &layout->pieces[item];
  lam_bounds room = layout->sheets.room;
  for (int i = 0; i < samples / 2; i++) {
    double back = lam_layout_random(layout), front = right_of(&piece->place);
    double x = front - (i % 2 ? back * (front - room.lower.x) : back * 4 * piece->shape->radius);
    try_place(layout, item,
              lam_place_turned(layout, item,
                               vec(x, room.lower.y + lam_layout_random(layout) * (room.upper.y - room.lower.y))));
  }
  for (int i = samples / 2; i > 0; i--) {
    double share = 2.0 * i / samples, reach = piece->shape->radius * share * share * lam_layout_random(layout);
    lam_vec2 way = lam_direction(LAM_PI * (0.5 + 1.1 * lam_layout_random(layout)));
    try_place(layout, item, lam_place_moved(layout, item, &piece->place, vec_scale(reach, way), 0));
  }
}

static bool is_larger(const void *context, int a, int b) {
  const lam_piece *pieces = context;
  return pieces[a].size * pieces[a].shape->radius > pieces[b].size * pieces[b].shape->radius;
}

void lam_fill_sheets(lam_layout *layout, int *order) {
  lam_sheets *sheets = &layout->sheets;
  bool strip = isinf(sheets->room.upper.x);
  double front = sheets->room.lower.x; // Of the strip's items.
  int count = 0, used = 0;             // Sheets.
  for (int i = 0; i < layout->count; i++) {
    if (layout->pieces[i].inverse_mass > 0) {
      order[count++] = i;
    } else {
      lam_layout_insert(layout, i);
      front = lam_max(front, right_of(&layout->pieces[i].place) + 2 * layout->padding);
      used = 1;
    }
  }
  lam_sort_indices(order, count, is_larger, layout->pieces);
  int samples = (int)lam_clamp((double)SAMPLES_IN_ALL / layout->count, LEAST_SAMPLES, MOST_SAMPLES);
  for (int i = 0; i < count; i++) {
    lam_piece *piece = &layout->pieces[order[i]];
    // There is always room beyond the front, or on a new sheet.
    piece->place = piece->home;
    piece->place.frame.position.x += strip ? front - sheets->room.lower.x : used * sheets->pitch;
    sheets->last = strip ? 0 : used;
    sheets->end = sheets->room.upper.x + sheets->last * sheets->pitch;
    find_room(layout, order[i], samples);
    lam_layout_insert(layout, order[i]);
    lam_tree_tidy(layout->tree);
    front = lam_max(front, right_of(&piece->place) + 2 * layout->padding);
    used += lam_sheet_at(sheets, piece->place.frame.position.x) == used;
  }
}
