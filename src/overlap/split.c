// Cutting a bent loop of overlap, such as a crate's in a corner, into pieces that each push one way.
#include "overlap/probe.h"

// A side may stray this many skins into the patch from its own chord.
#define MOST_BEND 1.0
// Deep enough to halve a loop of a million points down to pieces.
#define MOST_LEVELS 40

typedef struct bend {
  int point;
  double depth;
} bend;

static int after(int i, int count) { return i + 1 < count ? i + 1 : 0; }

// The vertex that strays furthest inward from the chord of its stretch. The loop starts where a stretch does.
static bend find_bend(const lam_border_point *loop, int count, double least) {
  bend worst = {-1, least};
  for (int first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && loop[end].side == loop[first].side;)
      end++;
    lam_vec2 start = loop[first].point;
    lam_vec2 chord = vec_sub(loop[end < count ? end : 0].point, start);
    bool closed = chord.x == 0 && chord.y == 0;
    double square = vec_dot(chord, chord);
    for (int i = first + 1; i < end; i++) {
      lam_vec2 out = vec_sub(loop[i].point, start);
      double inward = vec_cross(chord, out);
      if (closed && vec_length(out) > worst.depth)
        worst = (bend){i, vec_length(out)};
      else if (inward > 0 && inward * inward > worst.depth * worst.depth * square)
        worst = (bend){i, inward / sqrt(square)};
    }
  }
  return worst;
}

// The middle of the longest stretch.
static int find_middle(const lam_border_point *loop, int count) {
  int middle = -1;
  int most = 2;
  for (int first = 0, end; first < count; first = end) {
    for (end = first + 1; end < count && loop[end].side == loop[first].side;)
      end++;
    if (end - first > most) {
      most = end - first;
      middle = (first + end) / 2;
    }
  }
  return middle;
}

// The edge of the other side that is nearest to a point of the loop, or -1 if none is within `reach`.
static int find_across(const lam_border_point *loop, int count, int from, double reach, lam_vec2 *nearest) {
  int edge = -1;
  double least = reach * reach;
  for (int i = 0; i < count; i++) {
    if (loop[i].side != -loop[from].side)
      continue;
    lam_vec2 end = loop[after(i, count)].point;
    lam_vec2 point = vec_lerp(loop[i].point, end, vec_nearest_fraction(loop[i].point, end, loop[from].point));
    lam_vec2 apart = vec_sub(point, loop[from].point);
    if (vec_dot(apart, apart) < least) {
      least = vec_dot(apart, apart);
      edge = i;
      *nearest = point;
    }
  }
  return edge;
}

// Copies points `first` to `last`, going round the loop, and returns how many.
static int copy_round(lam_border_point *to, const lam_border_point *loop, int count, int first, int last) {
  int copied = 0;
  for (int i = first;; i = after(i, count)) {
    to[copied++] = loop[i];
    if (i == last)
      return copied;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MOST_LEVELS.
static void split(lam_probe *probe, lam_border_point *loop, int count, int level) {
  bend cut = count > 3 ? find_bend(loop, count, MOST_BEND * probe->pairing->skin) : (bend){-1, 0};
  lam_vec2 end = {0, 0};
  // A dent in a thick overlap is not a bend.
  int edge = cut.point < 0 ? -1 : find_across(loop, count, cut.point, 4 * cut.depth, &end);
  if (edge < 0 && count > LAM_MAX_PIECE) {
    cut.point = find_middle(loop, count);
    edge = cut.point < 0 ? -1 : find_across(loop, count, cut.point, INFINITY, &end);
  }
  if (edge < 0 || level == MOST_LEVELS) {
    if (count <= LAM_MAX_PIECE)
      lam_probe_piece(probe, loop, count);
    else
      probe->depth = INFINITY;
    return;
  }
  lam_prober *prober = probe->prober;
  lam_border_point *piece = loop + count;
  if (piece - prober->points + count + 2 > (ptrdiff_t)prober->capacity * LAM_POINTS_PER_CROSSING) {
    prober->starved = true;
    return;
  }
  int size = copy_round(piece, loop, count, cut.point, edge);
  piece[size++] = (lam_border_point){end, end, 0, false};
  split(probe, piece, size, level + 1);

  piece[0] = (lam_border_point){end, end, loop[edge].side, false};
  size = 1 + copy_round(piece + 1, loop, count, after(edge, count), cut.point);
  piece[size - 1].side = 0;
  split(probe, piece, size, level + 1);
}

void lam_probe_loop(lam_probe *probe, lam_border_point *loop, int count) { split(probe, loop, count, 0); }
