// Cutting a bent loop of overlap, such as a crate's in a corner, into pieces that each push one way.
#include "patch/probe.h"
#include "patch/tuning.h"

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

// Whether a vertex turns away from the patch by over 30 degrees, so that its two faces push different ways.
static bool is_inner_corner(const lam_border_point *loop, int count, int i) {
  lam_vec2 in = vec_sub(loop[i].point, loop[i - 1].point);
  lam_vec2 out = vec_sub(loop[after(i, count)].point, loop[i].point);
  return loop[i].side == loop[i - 1].side && -vec_cross(in, out) > lam_max(0, 0.58 * vec_dot(in, out));
}

// The middle one, so that the pieces halve; or -1.
static int find_inner_corner(const lam_border_point *loop, int count) {
  int corners = 0;
  for (int i = 1; i < count; i++)
    corners += is_inner_corner(loop, count, i);
  for (int i = 1, passed = 0; corners; i++)
    if (is_inner_corner(loop, count, i) && 2 * ++passed > corners)
      return i;
  return -1;
}

static lam_vec2 unit(lam_vec2 v) { return vec_scale(1 / vec_length(v), v); }

// The vertex of the other side that pokes furthest into an inner corner, or -1 if none is within `reach`. Both faces of
// the corner bear on it, so both pieces need it.
static int find_tip(const lam_border_point *loop, int count, int corner, double reach) {
  lam_vec2 point = loop[corner].point;
  lam_vec2 inward = unit(
      vec_sub(unit(vec_sub(point, loop[corner - 1].point)), unit(vec_sub(loop[after(corner, count)].point, point))));
  int tip = -1;
  double furthest = 0;
  for (int i = 1; i < count; i++) {
    lam_vec2 out = vec_sub(loop[i].point, point);
    double depth = vec_dot(out, inward);
    if (loop[i].side == -loop[corner].side && loop[i].side == loop[i - 1].side && depth > furthest &&
        vec_dot(out, out) < reach * reach) {
      furthest = depth;
      tip = i;
    }
  }
  return tip;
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

// From a vertex to a point on an edge of the other side, or to the vertex at that edge's start.
typedef struct cut {
  int from, edge;
  lam_border_point to;
  bool inner;
} cut;

static bool find_cut(const lam_probe *probe, const lam_border_point *loop, int count, cut *found) {
  double skin = probe->pairing->skin;
  lam_vec2 end = {0, 0};
  int from = find_inner_corner(loop, count);
  int edge = from < 0 ? -1 : find_across(loop, count, from, INFINITY, &end);
  bool inner = edge >= 0;
  int tip = inner ? find_tip(loop, count, from, 6 * vec_length(vec_sub(end, loop[from].point)) + 3 * skin) : -1;
  if (tip >= 0) {
    *found = (cut){from, tip, loop[tip], true};
    return true;
  }
  if (edge < 0) {
    bend worst = find_bend(loop, count, MOST_BEND * skin);
    from = worst.point;
    // A dent in a thick overlap is not a bend.
    edge = from < 0 ? -1 : find_across(loop, count, from, 4 * worst.depth, &end);
  }
  if (edge < 0 && count > LAM_MAX_PIECE) {
    from = find_middle(loop, count);
    edge = from < 0 ? -1 : find_across(loop, count, from, INFINITY, &end);
  }
  if (edge >= 0)
    *found = (cut){from, edge, lam_plain_point(end, loop[edge].side, loop[edge].edge), inner};
  return edge >= 0;
}

// An inner corner of a skin stands for a point on each of its two faces. A piece takes the one on its own.
static void take_own_face(const lam_probe *probe, lam_border_point *corner, const lam_border_point *face) {
  lam_vec2 edge = vec_sub(face[1].point, face[0].point);
  if (corner->vertex && (face->side < 0) == probe->pairing->skinned && vec_dot(edge, edge) > 0)
    corner->core = vec_step(corner->point, probe->pairing->offset, vec_left(unit(edge)));
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MOST_LEVELS.
static void split(lam_probe *probe, lam_border_point *loop, int count, int level) {
  cut across;
  if (count == 3 || level == MOST_LEVELS || !find_cut(probe, loop, count, &across)) {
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
  loop[across.from].inner = across.inner;
  int size = copy_round(piece, loop, count, across.from, across.edge) - across.to.vertex;
  piece[size] = across.to;
  piece[size++].side = 0;
  if (across.inner)
    take_own_face(probe, piece, piece);
  split(probe, piece, size, level + 1);

  piece[0] = across.to;
  size = 1 + copy_round(piece + 1, loop, count, after(across.edge, count), across.from);
  piece[size - 1].side = 0;
  if (across.inner)
    take_own_face(probe, &piece[size - 1], &piece[size - 2]);
  split(probe, piece, size, level + 1);
}

void lam_probe_loop(lam_probe *probe, lam_border_point *loop, int count) { split(probe, loop, count, 0); }
