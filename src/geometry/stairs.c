// An edge with no antialiasing tells only that it passes between two pixels' centres, which are its gate. Where it
// climbs by single pixels, the mean of the points about a riser is close to the true line, and the treads are not. So
// the risers move there, and chords run from one to another, as far as their gates allow. Corners and flat tops stay
// where they are.
#include "geometry/stairs.h"

// How many points on each side of a riser go into that mean.
enum { WINDOW = 10 };

typedef struct contour {
  const lam_vec2 *points;
  lam_pixel_side *sides;
  int count;
} contour;

static lam_pixel_side *side_at(const contour *c, int i) { return &c->sides[(i % c->count + c->count) % c->count]; }

static lam_vec2 point_at(const contour *c, int i) { return c->points[side_at(c, i) - c->sides]; }

static lam_vec2 heading_at(const contour *c, int i) {
  return vec(side_at(c, i)->heading[0], side_at(c, i)->heading[1]);
}

static bool run_together(const contour *c, int a, int b) { return vec_dot(heading_at(c, a), heading_at(c, b)) > 0; }

static bool are_alike(const contour *c, int a, int b) {
  return side_at(c, a)->solid == side_at(c, b)->solid && side_at(c, a)->clear == side_at(c, b)->clear;
}

static bool is_riser(const contour *c, int i) {
  return run_together(c, i - 1, i + 1) && !run_together(c, i, i + 1) && are_alike(c, i - 1, i) &&
         are_alike(c, i, i + 1);
}

// The sides in a straight run from `first`, going by `way`.
static int run_length(const contour *c, int first, int way) {
  int length = 1;
  while (length < c->count && run_together(c, first, first + way * length) && are_alike(c, first, first + way * length))
    length++;
  return length;
}

// A tread between two risers that go the same way is all stair. Any other is so for half of its neighbour's length.
static void mark_tread(const contour *c, int riser, int way) {
  int length = run_length(c, riser + way, way), beyond = riser + way * (length + 1);
  if (!is_riser(c, beyond) || !run_together(c, riser, beyond)) {
    int other = run_length(c, riser - way, -way), before = riser - way * (other + 1);
    length = is_riser(c, before) && run_together(c, riser, before) ? ((other < length ? other : length) - 1) / 2 : 0;
  }
  for (int k = 1; k <= length; k++)
    side_at(c, riser + way * k)->removable = true;
}

// From the middle of a point's gate to the point, along the left of its heading. The centres are at whole numbers and a
// half.
static double place_in_gate(const contour *c, int i) {
  lam_vec2 point = point_at(c, i);
  return vec_cross(heading_at(c, i), vec(point.x - rint(point.x), point.y - rint(point.y)));
}

// How far along its gate a riser is from the mean line of the stairs about it.
static double find_shift(const contour *c, int riser) {
  lam_vec2 sum = {0, 0};
  int reach = 0;
  while (reach < WINDOW && side_at(c, riser - reach - 1)->removable && side_at(c, riser + reach + 1)->removable) {
    reach++;
    sum =
        vec_add(sum, vec_step(vec_add(point_at(c, riser - reach), point_at(c, riser + reach)), -2, point_at(c, riser)));
  }
  lam_vec2 along = vec_sub(point_at(c, riser + reach), point_at(c, riser - reach));
  double headway = vec_dot(along, heading_at(c, riser)), place = place_in_gate(c, riser);
  return headway > 0 ? lam_clamp(place + vec_cross(along, sum) / (headway * (2 * reach + 1)), -0.49, 0.49) - place : 0;
}

// The furthest riser or fixed point whose chord from `from` passes through every gate on the way.
static int longest_chord(const contour *c, int from, int end) {
  lam_vec2 start = point_at(c, from), right = {0, 0}, left = {0, 0};
  int best = from + 1;
  for (int i = from + 1; i <= end; i++) {
    lam_vec2 ray = vec_sub(point_at(c, i), start);
    bool fixed = !side_at(c, i)->removable || i == end;
    if ((fixed || is_riser(c, i)) && (i == from + 1 || (vec_cross(right, ray) > 0 && vec_cross(ray, left) > 0)))
      best = i;
    lam_vec2 across = vec_left(heading_at(c, i)), middle = vec_step(ray, -place_in_gate(c, i), across);
    lam_vec2 low = vec_step(middle, -0.5, across), high = vec_step(middle, 0.5, across);
    right = i == from + 1 || vec_cross(right, low) > 0 ? low : right;
    left = i == from + 1 || vec_cross(high, left) > 0 ? high : left;
    if (fixed || vec_cross(right, left) <= 0)
      break;
  }
  return best;
}

int lam_remove_stairs(lam_vec2 *points, lam_pixel_side *sides, int count) {
  contour c = {points, sides, count};
  for (int i = 0; i < count; i++)
    for (int way = -1; way <= 1 && is_riser(&c, i); way += 2)
      mark_tread(&c, i, way);
  for (int i = 0; i < count; i++)
    sides[i].removable |= is_riser(&c, i) && side_at(&c, i - 1)->removable && side_at(&c, i + 1)->removable;
  for (int i = 0; i < count; i++)
    sides[i].shift = sides[i].removable && is_riser(&c, i) ? (float)find_shift(&c, i) : 0;
  for (int i = 0; i < count; i++)
    points[i] = vec_step(points[i], sides[i].shift, vec_left(heading_at(&c, i)));
  int first = 0, kept = 0;
  while (first < count && sides[first].removable)
    first++;
  for (int from = first; from < first + count; from = longest_chord(&c, from, first + count))
    side_at(&c, from)->removable = false;
  for (int i = 0; i < count; i++)
    if (!sides[i].removable)
      points[kept++] = points[i];
  return kept;
}
