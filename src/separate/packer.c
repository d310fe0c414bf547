// Attempts at a shorter nest, each made of rounds in which every item that overlaps looks for a better place.
#include "separate/packer.h"

#include "separate/search.h"
#include "separate/tuning.h"

#include <string.h>

bool lam_packer_open(lam_packer *p, lam_allocator allocator, int count, double gap) {
  *p = (lam_packer){0};
  bool opened = lam_layout_open(&p->layout, allocator, count, gap);
  lam_heap *heap = &p->layout.heap;
  p->best.places = lam_allocate(heap, (size_t)count, sizeof(lam_place));
  p->nearest = lam_allocate(heap, (size_t)count, sizeof(lam_place));
  p->kept = lam_allocate(heap, (size_t)count, sizeof(lam_place));
  p->items = lam_allocate(heap, (size_t)count, sizeof(int));
  p->next = lam_allocate(heap, (size_t)count, sizeof(int));
  return opened && p->best.places && p->nearest && p->kept && p->items && p->next;
}

void lam_packer_close(lam_packer *p) {
  lam_release_all(&p->layout.heap, p->best.places, p->nearest, p->kept, p->items, p->next);
  lam_layout_close(&p->layout);
}

static void save(const lam_layout *layout, lam_place *places) {
  for (int i = 0; i < layout->count; i++)
    places[i] = layout->pieces[i].place;
}

void lam_nest_record_take(lam_nest_record *record, const lam_layout *layout) {
  save(layout, record->places);
  record->last = 0;
  record->end = layout->sheets.room.lower.x;
  for (const lam_piece *piece = layout->pieces; piece < layout->pieces + layout->count; piece++) {
    double end = piece->place.frame.position.x + piece->place.box.upper.x;
    if (piece->inverse_mass > 0 && end > record->end) {
      record->end = end;
      record->last = lam_sheet_at(&layout->sheets, piece->place.frame.position.x);
    }
  }
}

static void list_next(lam_packer *p, int item) {
  lam_piece *piece = item == LAM_OUTSIDE ? NULL : &p->layout.pieces[item];
  if (piece && !piece->listed && piece->inverse_mass > 0) {
    p->next[p->next_count++] = item;
    piece->listed = true;
  }
}

static void put(lam_packer *p, int item, const lam_place *place) {
  const lam_place *own = &p->layout.pieces[item].place;
  if (own->frame.position.x != place->frame.position.x || own->frame.position.y != place->frame.position.y ||
      own->angle != place->angle) {
    lam_layout_move(&p->layout, item, *place);
    list_next(p, item);
  }
}

static void restore(lam_packer *p, const lam_place *places) {
  for (int i = 0; i < p->layout.count; i++)
    put(p, i, &places[i]);
}

// Tries other angles, and then its home on an earlier sheet. Returns false if there is none.
static bool put_within(lam_packer *p, int item, lam_place place) {
  lam_layout *layout = &p->layout;
  bool fits = lam_place_confine(&layout->sheets, &place);
  const lam_place own = place;
  for (int tries = 0; tries < 64 && !fits; tries++) {
    // An item that spans the sheet fits only at angles near its own.
    double turn = (2 * lam_layout_random(layout) - 1) / (1 << tries / 4);
    place = tries % 2 && layout->pieces[item].inverse_inertia > 0 ? lam_place_moved(layout, item, &own, vec(0, 0), turn)
                                                                  : lam_place_turned(layout, item, own.frame.position);
    fits = lam_place_confine(&layout->sheets, &place);
  }
  if (!fits && layout->sheets.last > 0) {
    place = layout->pieces[item].home;
    place.frame.position.x += lam_layout_pick(layout, layout->sheets.last) * layout->sheets.pitch;
    fits = true;
  }
  if (fits)
    put(p, item, &place);
  return fits;
}

static void begin_attempt(lam_packer *p) {
  p->least = INFINITY;
  p->stale = p->strikes = 0;
  // Every penalty has faded by the end of this many rounds.
  p->layout.round += 2000;
}

// Takes a slice out of the last sheet, at a random place. Returns false if some item then fits nowhere.
static bool shorten(lam_packer *p) {
  lam_layout *layout = &p->layout;
  lam_sheets *sheets = &layout->sheets;
  restore(p, p->best.places);
  sheets->last = p->best.last;
  double left = sheets->room.lower.x + sheets->last * sheets->pitch, length = p->best.end - left;
  double slice = lam_min(length, p->cut * (p->best.end - sheets->room.lower.x));
  double split = left + lam_layout_random(layout) * length;
  sheets->end = p->best.end - slice;
  bool fits = true;
  for (int i = 0; i < layout->count && fits; i++) {
    lam_place place = layout->pieces[i].place;
    double *x = &place.frame.position.x;
    if (layout->pieces[i].inverse_mass == 0 || *x < left)
      continue;
    *x = *x > split ? lam_max(*x - slice, left - place.box.lower.x) : *x;
    fits = put_within(p, i, place);
  }
  begin_attempt(p);
  p->kept_least = INFINITY;
  return fits;
}

// The largest of a few items that are not the size of `unlike`; or -1.
static int pick_large(lam_layout *layout, int unlike) {
  int largest = -1;
  for (int i = 0; i < 3; i++) {
    int item = lam_layout_pick(layout, layout->count);
    const lam_piece *piece = &layout->pieces[item];
    if (piece->inverse_mass > 0 && (unlike < 0 || piece->size != layout->pieces[unlike].size) &&
        (largest < 0 || piece->size > layout->pieces[largest].size))
      largest = item;
  }
  return largest;
}

// Swaps two large items, which rounds alone seldom do.
static void disturb(lam_packer *p) {
  lam_layout *layout = &p->layout;
  int a = pick_large(layout, -1), b = pick_large(layout, a);
  if (a >= 0 && b >= 0) {
    lam_vec2 first = layout->pieces[a].place.frame.position, second = layout->pieces[b].place.frame.position;
    put_within(p, a, lam_place_turned(layout, a, second));
    put_within(p, b, lam_place_turned(layout, b, first));
  }
  begin_attempt(p);
}

static void try_shorter(lam_packer *p) {
  while (!shorten(p) && !lam_packer_is_done(p))
    p->cut /= 2;
}

void lam_packer_start(lam_packer *p, const lam_nest_record *record, double cut) {
  memmove(p->best.places, record->places, (size_t)p->layout.count * sizeof(lam_place));
  p->best.last = record->last;
  p->best.end = record->end;
  p->cut = cut;
  try_shorter(p);
}

// Keeps on the list just those that overlap, with all that they overlap. Returns the cost of that.
static double survey(lam_packer *p) {
  lam_layout *layout = &p->layout;
  lam_tree_tidy(layout->tree);
  double cost = 0;
  p->count = 0;
  for (int i = 0; i < p->next_count; i++) {
    int item = p->next[i];
    cost += lam_penalise(layout, item);
    if (layout->neighbours.count)
      p->items[p->count++] = item;
    for (int k = 0; k < layout->neighbours.count; k++)
      list_next(p, layout->neighbours.items[k]);
  }
  for (int i = 0; i < p->next_count; i++)
    layout->pieces[p->next[i]].listed = false;
  p->next_count = 0;
  for (int i = 0; i < p->count; i++)
    list_next(p, p->items[i]);
  return cost;
}

static void search_all(lam_packer *p) {
  lam_layout *layout = &p->layout;
  for (int left = p->count; left > 0; left--) {
    int *item = &p->items[lam_layout_pick(layout, left)];
    lam_search search = {.near = 10, .far = 50, .reach = 0.7 * layout->pieces[*item].size, .keep = 2, .steps = 20};
    lam_search_place(layout, *item, &search);
    *item = p->items[left - 1];
  }
}

static void give_up(lam_packer *p) {
  if (p->cut > LEAST_CUT) {
    p->cut = lam_max(p->cut / 2, LEAST_CUT);
    try_shorter(p);
    return;
  }
  if (p->least < ACCEPTANCE * p->kept_least) {
    p->kept_least = p->least;
    memcpy(p->kept, p->nearest, (size_t)p->layout.count * sizeof(lam_place));
  }
  restore(p, p->kept);
  disturb(p);
}

void lam_packer_run(lam_packer *p, int64_t measures) {
  lam_layout *layout = &p->layout;
  for (int64_t end = layout->measures + measures; layout->measures < end && !lam_packer_is_done(p);
       layout->measures++) {
    layout->round++;
    double cost = survey(p);
    if (p->count == 0) {
      lam_nest_record_take(&p->best, layout);
      lam_packer_start(p, &p->best, lam_min(1.4 * p->cut, MOST_CUT));
      continue;
    }
    if (cost < p->least) {
      p->stale = cost < 0.98 * p->least ? 0 : p->stale;
      p->least = cost;
      save(layout, p->nearest);
    }
    if (++p->stale < STALE_ROUNDS) {
      search_all(p);
    } else if (++p->strikes < STRIKES && p->cut <= LEAST_CUT) {
      p->stale = 0;
      restore(p, p->nearest);
    } else {
      give_up(p);
    }
  }
}
