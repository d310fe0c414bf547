// An edge with no antialiasing tells only that it passes between two pixels' centres, which are its gate. Where it
// climbs by single pixels, the middle of each riser is close to the true line, and the treads are not. So chords run
// from riser to riser, as far as their gates allow. Corners and flat tops stay where they are.
#include "geometry/stairs.h"

typedef struct contour {
  const lam_vec2 *points;
  lam_pixel_side *sides;
  int count;
} contour;

static lam_pixel_side *side_at(const contour *c, int i) { return &c->sides[(i % c->count + c->count) % c->count]; }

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

// The furthest riser or fixed point whose chord from `from` passes through every gate on the way.
static int longest_chord(const contour *c, int from, int end) {
  lam_vec2 start = c->points[from % c->count], right = {0, 0}, left = {0, 0};
  int best = from + 1;
  for (int i = from + 1; i <= end; i++) {
    lam_vec2 ray = vec_sub(c->points[i % c->count], start);
    bool fixed = !side_at(c, i)->removable || i == end;
    if ((fixed || is_riser(c, i)) && (i == from + 1 || (vec_cross(right, ray) > 0 && vec_cross(ray, left) > 0)))
      best = i;
    // The centres are at whole numbers and a half.
    lam_vec2 across = vec_left(heading_at(c, i)), point = c->points[i % c->count];
    lam_vec2 middle = vec_sub(across.x != 0 ? vec(rint(point.x), point.y) : vec(point.x, rint(point.y)), start);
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
