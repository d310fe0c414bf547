// Prices places by their overlaps, samples them, and refines the best by the gradients of the areas.
#include "separate/search.h"

#include "overlap/formulas.h"
#include "separate/moves.h"
#include "separate/tuning.h"

typedef struct trial {
  lam_place place;
  double cost;
  lam_vec2 shift; // What the corrections of its overlaps add up to.
  double turn;
  lam_vec2 slope; // Of the cost.
  bool overlaps;
  bool exact; // Whether overlaps are measured, and not estimated.
} trial;

static double weight_of(const lam_piece *piece, int other) {
  for (const lam_penalty *penalty = piece->penalties; penalty < piece->penalties + LAM_PENALTIES; penalty++)
    if (penalty->other == other && penalty->weight > 1)
      return penalty->weight;
  return 1;
}

static void set_weight(lam_piece *piece, int other, double weight) {
  lam_penalty *least = piece->penalties;
  for (lam_penalty *penalty = least; penalty < piece->penalties + LAM_PENALTIES; penalty++) {
    if (penalty->other == other) {
      least = penalty;
      break;
    }
    least = penalty->weight < least->weight ? penalty : least;
  }
  *least = (lam_penalty){other, (float)lam_min(weight, 1e12)};
}

// For all the rounds since it was last looked at.
static void fade(const lam_layout *layout, lam_piece *piece) {
  float share = 1, factor = PENALTY_DECAY;
  for (int64_t rounds = layout->round - piece->round; rounds > 0; rounds /= 2, factor *= factor)
    share *= rounds % 2 ? factor : 1;
  for (int i = 0; i < LAM_PENALTIES; i++)
    piece->penalties[i].weight = piece->penalties[i].weight * share > 1 ? piece->penalties[i].weight * share : 0;
  piece->round = layout->round;
}

// The root of the area favours ending overlaps over sharing them out. Large items are the hardest to part.
static double cost_of(const lam_layout *layout, const lam_piece *piece, const lam_clash *clash) {
  double other = clash->other == LAM_OUTSIDE ? piece->size : layout->pieces[clash->other].size;
  double size = sqrt(piece->size * other);
  return (sqrt(clash->area) + TOUCH_COST * size) * size;
}

double lam_penalise(lam_layout *layout, int item) {
  lam_piece *piece = &layout->pieces[item];
  fade(layout, piece);
  lam_find_neighbours(layout, item, &piece->place, 0);
  int *others = layout->neighbours.items, count = 0;
  double sum = 0;
  for (int i = 0; i < layout->neighbours.count; i++) {
    lam_clash clash;
    if (!lam_measure_clash(layout, item, &piece->place, others[i], false, &clash))
      continue;
    others[count++] = clash.other;
    sum += cost_of(layout, piece, &clash);
    double smaller = clash.other == LAM_OUTSIDE ? piece->size : lam_min(piece->size, layout->pieces[clash.other].size);
    double depth = lam_min(1, 3 * sqrt(clash.area) / smaller);
    set_weight(piece, clash.other,
               (SLIGHT_GROWTH + depth * (DEEP_GROWTH - SLIGHT_GROWTH)) * weight_of(piece, clash.other));
  }
  layout->neighbours.count = count;
  return sum;
}

// Adds the correction of one overlap, allowing for those before it.
static void correct(const lam_piece *piece, const lam_clash *clash, trial *t) {
  const double *g = clash->gradient, turning = piece->inverse_inertia / piece->inverse_mass;
  double width = g[0] * g[0] + g[1] * g[1] + turning * g[2] * g[2];
  double area = clash->area + SEARCH_EXTRA * piece->size * vec_rough_length(vec(g[0], g[1])) + g[0] * t->shift.x +
                g[1] * t->shift.y + g[2] * t->turn;
  if (area <= 0 || width <= NOTHING * piece->shape->area)
    return;
  double push = LAM_CORRECTION(area, 1 / width);
  t->shift = vec_step(t->shift, push, vec(g[0], g[1]));
  t->turn += push * turning * g[2];
}

// Prices a place, or stops once it is known to cost more than `most`.
static void price(lam_layout *layout, int item, const lam_search *search, trial *t, double most) {
  const lam_piece *piece = &layout->pieces[item];
  t->cost = lam_place_confine(&layout->sheets, &t->place) ? 0 : INFINITY;
  if (search->move_cost > 0)
    t->cost += search->move_cost * piece->size *
               (vec_length(vec_sub(t->place.frame.position, piece->home.frame.position)) +
                piece->size / 2 * lam_min(fabs(t->place.angle - piece->home.angle), LAM_PI));
  t->shift = t->slope = vec(0, 0);
  t->turn = 0;
  t->overlaps = false;
  if (t->cost >= most)
    return;
  lam_collect_neighbours(layout, item, &t->place, 0);
  while (layout->neighbours.count) {
    lam_clash clash;
    int other = lam_take_nearest(layout, &t->place);
    if (!(t->exact ? lam_measure_clash(layout, item, &t->place, other, false, &clash)
                   : lam_estimate_clash(layout, item, &t->place, other, &clash)))
      continue;
    double cost = weight_of(piece, other) * cost_of(layout, piece, &clash);
    t->cost += cost;
    t->overlaps = true;
    if (t->cost >= most)
      return;
    t->slope = vec_step(t->slope, cost / clash.area, vec(clash.gradient[0], clash.gradient[1]));
    correct(piece, &clash, t);
  }
}

static double spread(lam_layout *layout) { return 2 * lam_layout_random(layout) - 1; }

static bool try_move(lam_layout *layout, int item, const lam_search *search, trial *t, lam_vec2 shift, double turn) {
  trial next = {.place = lam_place_moved(layout, item, &t->place, shift, turn), .exact = t->exact};
  price(layout, item, search, &next, t->cost);
  bool better = next.cost < t->cost && lam_way_is_open(layout, item, next.place.frame.position);
  if (better)
    *t = next;
  return better;
}

// Takes the correction whenever the place is new. Where that fails, it strides downhill, and off to either side so as
// to slide along what is in the way. Strides are in sizes of the item.
static void refine(lam_layout *layout, int item, const lam_search *search, trial *t, int steps, double stride,
                   double least) {
  const lam_piece *piece = &layout->pieces[item];
  for (bool fresh = true; steps > 0 && t->overlaps && stride > least; steps--) {
    if (fresh && (t->shift.x != 0 || t->shift.y != 0)) {
      fresh = try_move(layout, item, search, t, t->shift, t->turn);
      continue;
    }
    lam_vec2 way = t->slope.x != 0 || t->slope.y != 0 ? t->slope : lam_direction(LAM_PI * spread(layout));
    way = vec_rotate(vec(-1, 2 * spread(layout)), way);
    double length = stride * piece->size,
           turn = piece->inverse_inertia > 0 ? spread(layout) * length / piece->shape->radius : 0;
    fresh = try_move(layout, item, search, t, vec_scale(length / vec_rough_length(way), way), turn);
    stride *= fresh ? 1.1 : 0.65;
  }
}

lam_place lam_place_turned(lam_layout *layout, int item, lam_vec2 centre) {
  const lam_piece *piece = &layout->pieces[item];
  // Right angles suit sheets and most parts.
  bool any = piece->inverse_inertia > 0 && lam_layout_random(layout) < 0.5;
  lam_place place = any ? lam_place_at(layout, piece->shape, centre, LAM_PI * (2 * lam_layout_random(layout) - 1))
                        : piece->turns[lam_layout_pick(layout, piece->turn_count)];
  place.frame.position = centre;
  return place;
}

static lam_place sample_far(lam_layout *layout, int item) {
  lam_bounds room = layout->sheets.room;
  double x = room.lower.x + lam_layout_random(layout) * (layout->sheets.end - room.lower.x);
  return lam_place_turned(layout, item,
                          vec(x, room.lower.y + lam_layout_random(layout) * (room.upper.y - room.lower.y)));
}

static lam_place sample_near(lam_layout *layout, int item, double reach) {
  const lam_piece *piece = &layout->pieces[item];
  lam_vec2 shift = vec(spread(layout), 0);
  shift.y = spread(layout);
  shift = vec_scale(reach * (1 + lam_layout_random(layout)) / 2, shift);
  if (piece->turn_count > 1 && lam_layout_random(layout) < 0.3)
    return lam_place_turned(layout, item, vec_add(piece->place.frame.position, shift));
  double turn =
      piece->inverse_inertia > 0 ? lam_min(1.2 * reach / piece->size, LAM_PI) * (2 * lam_layout_random(layout) - 1) : 0;
  if (fabs(piece->place.angle + turn - piece->home.angle) > LAM_PI)
    turn -= copysign(2 * LAM_PI, piece->place.angle + turn - piece->home.angle);
  return lam_place_moved(layout, item, &piece->place, shift, turn);
}

void lam_search_place(lam_layout *layout, int item, const lam_search *search) {
  enum { MOST_KEPT = 3, EXACT_STEPS = 4 };
  lam_piece *piece = &layout->pieces[item];
  fade(layout, piece);
  trial best = {.place = piece->place}, kept[MOST_KEPT];
  price(layout, item, search, &best, INFINITY);
  int count = 0, keep = search->keep < 1 ? 1 : search->keep > MOST_KEPT ? MOST_KEPT : search->keep;
  for (int i = 0; i < search->near + search->far && best.cost > 0; i++) {
    trial t = {.place = i < search->near ? sample_near(layout, item, search->reach) : sample_far(layout, item)};
    double most = count < keep ? INFINITY : kept[keep - 1].cost;
    price(layout, item, search, &t, most);
    if (t.cost >= most || !lam_way_is_open(layout, item, t.place.frame.position))
      continue;
    int at = count < keep ? count++ : keep - 1;
    for (; at > 0 && kept[at - 1].cost > t.cost; at--)
      kept[at] = kept[at - 1];
    kept[at] = t;
  }
  refine(layout, item, search, &best, search->steps, COARSE_STRIDE, FINE_STRIDE);
  for (int i = 0; i < count && best.cost > 0; i++) {
    refine(layout, item, search, &kept[i], search->steps, COARSE_STRIDE, FINE_STRIDE);
    if (kept[i].cost < best.cost)
      best = kept[i];
  }
  refine(layout, item, search, &best, search->steps, FINE_STRIDE, EXACT_STRIDE);
  best.exact = true;
  price(layout, item, search, &best, INFINITY);
  refine(layout, item, search, &best, EXACT_STEPS, EXACT_STRIDE, 0);
  if (isfinite(best.cost))
    lam_layout_move(layout, item, best.place);
}
