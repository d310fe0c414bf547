// Splitting at the farthest point (Douglas and Peucker) finds corners, but halves curves into up to twice the edges
// that they need. So it serves to find the corners, and the curves between them are walked in the longest strides.
#include "geometry/chords.h"
#include "geometry/tuning.h"

#include <string.h>

enum {
  FREE_DEPTH = 12, // Deeper splits keep to the middle half, or a spiral would take quadratic time.
  MAX_DEPTH = 96,  // Enough for splits of three to one over any int.
  EVENING_PASSES = 6
};

// The point from `first` to `last` that is farthest from the chord.
static int farthest(lam_marked_ring ring, int from, int to, int first, int last, double *square) {
  lam_vec2 a = lam_ring_point(ring, from), b = lam_ring_point(ring, to);
  int best = first;
  *square = 0;
  for (int i = first; i <= last; i++) {
    double gap = lam_segment_gap_squared(a, b, lam_ring_point(ring, i));
    if (gap > *square) {
      *square = gap;
      best = i;
    }
  }
  return best;
}

double lam_chord_error(lam_marked_ring ring, int from, int to) {
  double square;
  farthest(ring, from, to, from + 1, to - 1, &square);
  return sqrt(square);
}

void lam_split_chord(lam_marked_ring ring, int from, int to, double tolerance) {
  struct span {
    int to, depth;
  } stack[MAX_DEPTH] = {{to, 0}};
  for (int top = 0; top >= 0;) {
    to = stack[top].to;
    double square;
    int split = farthest(ring, from, to, from + 1, to - 1, &square), quarter = (to - from) / 4;
    if (to - from < 2 || sqrt(square) <= tolerance) {
      from = to;
      top--;
      continue;
    }
    int depth = ++stack[top].depth;
    if (depth > FREE_DEPTH && (split < from + quarter || split > to - quarter))
      split = farthest(ring, from, to, from + quarter, to - quarter, &square);
    ring.kept[lam_ring_index(ring, split)] = true;
    stack[++top] = (struct span){split, depth};
  }
}

// The end of the longest chord from a point. Each point passed narrows the wedge of directions that the chord can take.
static int stride(lam_marked_ring ring, int from, int to, double tolerance) {
  lam_vec2 start = lam_ring_point(ring, from), right = {0, 0}, left = {0, 0};
  double reach = 0, slack = tolerance * tolerance;
  int best = from + 1;
  // Looking only so far past the best keeps the whole walk linear.
  for (int i = from + 1; i <= to && i - best <= best - from + 8; i++) {
    lam_vec2 ray = vec_sub(lam_ring_point(ring, i), start);
    double square = vec_dot(ray, ray);
    if (square >= reach && vec_cross(right, ray) >= 0 && vec_cross(ray, left) >= 0 &&
        vec_dot(ray, vec_add(left, right)) >= 0)
      best = i;
    if (square <= slack)
      continue;
    double along = sqrt(square - slack);
    lam_vec2 unit = vec_scale(1 / square, ray);
    lam_vec2 low = vec_rotate(vec(along, -tolerance), unit), high = vec_rotate(vec(along, tolerance), unit);
    if (reach > 0 && vec_dot(ray, vec_add(left, right)) <= 0)
      break;
    if (reach == 0 || vec_cross(right, low) > 0)
      right = low;
    if (reach == 0 || vec_cross(high, left) > 0)
      left = high;
    if (vec_cross(right, left) < 0)
      break;
    reach = lam_max(reach, square);
  }
  return best;
}

static int count_strides(lam_marked_ring ring, int from, int to, double tolerance) {
  int count = 0;
  for (; from < to; count++)
    from = stride(ring, from, to, tolerance);
  return count;
}

// Refits the stretch between two corners, unless the points that it has are fewer.
static void fit_curve(lam_marked_ring ring, int from, int to, int chords, double tolerance) {
  if (chords < 2)
    return;
  int count = count_strides(ring, from, to, tolerance);
  if (count > chords)
    return;
  // The last stride is only what was left over. The least tolerance that needs no more strides evens them out, and as
  // their number goes with its inverse square root, it lies in a narrow range.
  double fewer = (count - 1.0) / count, low = tolerance * fewer * fewer * fewer;
  for (int pass = 0; pass < EVENING_PASSES && count > 1 && count < to - from; pass++) {
    double middle = (low + tolerance) / 2;
    if (count_strides(ring, from, to, middle) <= count)
      tolerance = middle;
    else
      low = middle;
  }
  for (int i = from + 1; i < to; i++)
    ring.kept[lam_ring_index(ring, i)] = false;
  while (from < to) {
    int next = stride(ring, from, to, tolerance);
    ring.kept[lam_ring_index(ring, next)] = true;
    // The wedge is rounded, so the promise rests on this.
    lam_split_chord(ring, from, next, tolerance);
    from = next;
  }
}

static bool turns_sharply(lam_vec2 before, lam_vec2 point, lam_vec2 after) {
  lam_vec2 in = vec_sub(point, before), out = vec_sub(after, point);
  return vec_dot(in, out) < CORNER_COSINE * vec_length(in) * vec_length(out);
}

// A corner is sharp both close up, unlike a tight curve, and between its kept neighbours, unlike noise.
static bool is_corner(lam_marked_ring ring, lam_vec2 before, int index) {
  index = lam_ring_index(ring, index);
  lam_vec2 point = ring.points[index];
  return turns_sharply(before, point, lam_ring_point(ring, lam_next_kept(ring, index))) &&
         turns_sharply(lam_ring_point(ring, index + ring.count - 1), point, lam_ring_point(ring, index + 1));
}

static int first_corner(lam_marked_ring ring, int fallback) {
  int before = ring.count - 1;
  while (!ring.kept[before])
    before--;
  for (int i = 0; i < ring.count; i++) {
    if (!ring.kept[i])
      continue;
    if (is_corner(ring, ring.points[before], i))
      return i;
    before = i;
  }
  return fallback;
}

void lam_fit_chords(lam_marked_ring ring, double tolerance) {
  memset(ring.kept, 0, (size_t)ring.count * sizeof *ring.kept);
  // The point farthest from another is never in the middle of a side.
  double square;
  int start = farthest(ring, 0, 0, 1, ring.count - 1, &square);
  ring.kept[start] = true;
  lam_split_chord(ring, start, start + ring.count, tolerance);

  start = first_corner(ring, start);
  int end = start + ring.count, corner = start, chords = 0;
  for (int from = start; from < end;) {
    int to = lam_next_kept(ring, from);
    chords++;
    if (to == end || is_corner(ring, lam_ring_point(ring, from), to)) {
      fit_curve(ring, corner, to, chords, tolerance);
      corner = to;
      chords = 0;
    }
    from = to;
  }
}
