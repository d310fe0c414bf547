// Pushing an item out of its overlaps, searching for a place for it, and drawing it home.
#include "separate/moves.h"

#include "lamina/response.h"
#include "separate/tuning.h"

// Where the gradient is nil, as for one shape within another, the way out is from centre to centre; or for an item
// wholly outside the container, to its nearest edge.
static lam_vec2 blind_way(lam_layout *layout, const lam_place *place, int other) {
  lam_vec2 way;
  if (other == LAM_OUTSIDE) {
    lam_vec2 local = transform_undo(layout->container_frame, place->frame.position);
    const lam_shape *container = layout->container;
    lam_vec2 edge = container->circle > 0
                        ? vec_scale(container->circle / lam_max(vec_length(local), container->circle), local)
                        : lam_outline_nearest(lam_true_outline(container), local, NULL);
    way = vec_rotate(layout->container_frame.rotation, vec_sub(edge, local));
  } else {
    way = vec_sub(place->frame.position, layout->pieces[other].place.frame.position);
  }
  return vec_length(way) > 0 ? way : lam_direction(2 * LAM_PI * lam_layout_random(layout));
}

void lam_correct_clash(lam_layout *layout, int item, const lam_place *place, const lam_clash *clash, bool both,
                       double boldness, double change[6]) {
  const lam_piece *own = &layout->pieces[item];
  const lam_piece *other = clash->other == LAM_OUTSIDE ? NULL : &layout->pieces[clash->other];
  double give[6] = {own->inverse_mass, own->inverse_mass, own->inverse_inertia};
  if (other && both) {
    give[3] = give[4] = other->inverse_mass;
    give[5] = other->inverse_inertia;
  }
  double size = other && other->inverse_mass > 0 ? lam_min(own->size, other->size) : own->size;
  double width = vec_length(vec(clash->gradient[0], clash->gradient[1]));
  // The formula takes a face clear in one go, but a corner only half way.
  double area = (1 + boldness) * clash->area + width * size * (LEAST_EXTRA + boldness * boldness * MOST_EXTRA);
  if (width < 1e-9 * size || lam_correction(6, clash->gradient, give, area, change, NULL) != LAM_OK) {
    lam_vec2 way = blind_way(layout, place, clash->other);
    way = vec_scale(other ? LONGEST_PUSH * size / vec_length(way) : 1, way);
    double share = give[0] / (give[0] + give[3]);
    const double blind[6] = {share * way.x, share * way.y, 0, (share - 1) * way.x, (share - 1) * way.y, 0};
    for (int i = 0; i < 6; i++)
      change[i] = blind[i];
    return;
  }
  double excess = lam_max(vec_length(vec(change[0] - change[3], change[1] - change[4])) / (LONGEST_PUSH * size),
                          (fabs(change[2]) + fabs(change[5])) / MOST_TURN);
  for (int i = 0; i < 6 && excess > 1; i++)
    change[i] /= excess;
}

static double weight_of(const lam_piece *piece, int other) {
  for (const lam_grudge *grudge = piece->grudges; grudge < piece->grudges + LAM_GRUDGES; grudge++)
    if (grudge->other == other && grudge->weight > 0)
      return 1 + grudge->weight;
  return 1;
}

static void set_weight(lam_piece *piece, int other, double weight) {
  lam_grudge *least = piece->grudges;
  for (lam_grudge *grudge = least; grudge < piece->grudges + LAM_GRUDGES; grudge++) {
    if (grudge->other == other && grudge->weight > 0) {
      least = grudge;
      break;
    }
    least = grudge->weight < least->weight ? grudge : least;
  }
  *least = (lam_grudge){other, (float)lam_min(weight - 1, 1e6)};
}

typedef struct trial {
  lam_place place;
  double cost;
  lam_vec2 shift; // What the corrections of its overlaps add up to.
  double turn;
} trial;

// Takes from the neighbours the one that is likeliest to overlap a place by much, since the first such often settles a
// question about it.
static int take_nearest(lam_layout *layout, const lam_place *place) {
  int *others = layout->neighbours.items;
  int nearest = 0;
  double least = INFINITY;
  for (int i = 0; i < layout->neighbours.count; i++) {
    lam_vec2 way = others[i] == LAM_OUTSIDE
                       ? vec(0, 0)
                       : vec_sub(layout->pieces[others[i]].place.frame.position, place->frame.position);
    if (vec_dot(way, way) < least) {
      least = vec_dot(way, way);
      nearest = i;
    }
  }
  int taken = others[nearest];
  others[nearest] = others[--layout->neighbours.count];
  return taken;
}

// Prices a place, or stops once it is known to cost more than `most`. The root of the area favours ending overlaps over
// sharing them out.
static void price(lam_layout *layout, int item, trial *t, double most) {
  const lam_piece *piece = &layout->pieces[item];
  double moved = vec_length(vec_sub(t->place.frame.position, piece->home.frame.position)) +
                 piece->size / 2 * lam_min(fabs(t->place.angle - piece->home.angle), LAM_PI);
  t->cost = MOVE_COST * moved / (1 + 0.03 * piece->searches * piece->searches);
  t->shift = vec(0, 0);
  t->turn = 0;
  if (t->cost >= most)
    return;
  lam_find_neighbours(layout, item, &t->place, 0);
  while (layout->neighbours.count && t->cost < most) {
    lam_clash clash;
    if (!lam_measure_clash(layout, item, &t->place, take_nearest(layout, &t->place), false, &clash))
      continue;
    t->cost += weight_of(piece, clash.other) * sqrt(clash.area);
    // Each correction allows for those before it.
    clash.area += clash.gradient[0] * t->shift.x + clash.gradient[1] * t->shift.y + clash.gradient[2] * t->turn;
    double change[6] = {0};
    if (clash.area > 0 && t->cost < most)
      lam_correct_clash(layout, item, &t->place, &clash, false, 0.5, change);
    t->shift = vec_add(t->shift, vec(change[0], change[1]));
    t->turn += change[2];
  }
}

// Follows the corrections for as long as they help.
static void refine(lam_layout *layout, int item, trial *t, int steps) {
  for (double share = 1; steps > 0 && (t->shift.x != 0 || t->shift.y != 0); steps--) {
    trial next = {.place = lam_place_moved(&t->place, vec_scale(share, t->shift), share * t->turn)};
    price(layout, item, &next, t->cost);
    bool better = next.cost < t->cost && lam_way_is_open(layout, item, next.place.frame.position);
    if (!better && share < 0.5)
      return;
    share = better ? 1 : 0.4;
    *t = better ? next : *t;
  }
}

// Overlaps that last count for more and more, until another place is better. This is guided local search, as Umetani
// and others used it for nesting.
static void bear_grudges(lam_layout *layout, int item) {
  lam_piece *piece = &layout->pieces[item];
  for (int i = 0; i < LAM_GRUDGES; i++)
    piece->grudges[i].weight *= (float)GRUDGE_DECAY;
  lam_find_neighbours(layout, item, &piece->place, 0);
  for (int i = 0; i < layout->neighbours.count; i++) {
    lam_clash clash;
    if (!lam_measure_clash(layout, item, &piece->place, layout->neighbours.items[i], false, &clash))
      continue;
    double weight = GRUDGE_GROWTH * weight_of(piece, clash.other);
    set_weight(piece, clash.other, weight);
    if (clash.other != LAM_OUTSIDE)
      set_weight(&layout->pieces[clash.other], item, weight);
  }
}

static lam_place sample_place(lam_layout *layout, const lam_piece *piece, double reach) {
  lam_vec2 way = lam_direction(2 * LAM_PI * lam_layout_random(layout));
  double distance = reach * lam_layout_random(layout);
  double turn =
      piece->inverse_inertia > 0 ? lam_min(1.2 * reach / piece->size, LAM_PI) * (2 * lam_layout_random(layout) - 1) : 0;
  if (fabs(piece->place.angle + turn - piece->home.angle) > LAM_PI)
    turn -= copysign(2 * LAM_PI, piece->place.angle + turn - piece->home.angle);
  return lam_place_moved(&piece->place, vec_scale(distance, way), turn);
}

void lam_search_place(lam_layout *layout, int item) {
  enum { KEPT = 3 };
  lam_piece *piece = &layout->pieces[item];
  bear_grudges(layout, item);
  trial best = {.place = piece->place};
  price(layout, item, &best, INFINITY);
  int level = piece->searches < 40 ? piece->searches : 40;
  double reach = piece->size * (1.5 + 0.08 * level * level);
  reach = lam_min(reach, lam_max(layout->extent / 2, 2 * piece->size));
  trial kept[KEPT];
  int keep = level < 4 ? 1 : KEPT;
  int count = 0;
  for (int samples = 16 + 2 * level; samples > 0; samples--) {
    trial t = {.place = sample_place(layout, piece, reach)};
    double most = count < keep ? INFINITY : kept[keep - 1].cost;
    price(layout, item, &t, most);
    if (t.cost >= most || !lam_way_is_open(layout, item, t.place.frame.position))
      continue;
    int i = count < keep ? count++ : keep - 1;
    for (; i > 0 && kept[i - 1].cost > t.cost; i--)
      kept[i] = kept[i - 1];
    kept[i] = t;
  }
  bool found = false;
  for (int i = 0; i < count; i++) {
    refine(layout, item, &kept[i], level < 4 ? 3 : 10);
    if (kept[i].cost < best.cost) {
      best = kept[i];
      found = true;
    }
  }
  piece->searches++;
  if (found)
    lam_layout_move(layout, item, best.place);
}

static bool is_free(lam_layout *layout, int item, const lam_place *place) {
  lam_find_neighbours(layout, item, place, 0);
  lam_clash clash;
  while (layout->neighbours.count)
    if (lam_measure_clash(layout, item, place, take_nearest(layout, place), false, &clash))
      return false;
  return lam_way_is_open(layout, item, place->frame.position);
}

void lam_draw_home(lam_layout *layout, int item) {
  const lam_piece *piece = &layout->pieces[item];
  if (is_free(layout, item, &piece->home)) {
    lam_layout_move(layout, item, piece->home);
    return;
  }
  lam_place from = piece->place;
  lam_vec2 way = vec_sub(piece->home.frame.position, from.frame.position);
  double turn = piece->home.angle - from.angle;
  double gone = 0;
  for (int halvings = 1; halvings <= 4; halvings++) {
    double share = gone + 1.0 / (1 << halvings);
    lam_place place = lam_place_moved(&from, vec_scale(share, way), share * turn);
    if (is_free(layout, item, &place)) {
      gone = share;
      lam_layout_move(layout, item, place);
    }
  }
}
