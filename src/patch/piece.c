// From one piece of overlap to its normal and rows.
//
// The normal is the gradient of the piece's area. The rows come from its profile: the gap between the two sides at each
// place along the tangent, which is exact because each vertex of a skin knows the true point that it stands for.
#include "patch/piece.h"

// A way out, and how wide the gap is along it.
typedef struct exit_way {
  lam_vec2 normal;
  double gap;
  int edge;        // The edge whose normal it is, or -1 for the gradient.
  lam_vec2 tip[2]; // The point of each shape that reaches furthest into the other.
} exit_way;

// Places along the tangent and heights along the normal.
typedef struct profile {
  double along[LAM_MAX_PIECE + 1], height[LAM_MAX_PIECE + 1];
} profile;

typedef struct sample {
  double along, height, gap;
} sample;

static int after(const lam_overlap_piece *p, int i) { return i + 1 < p->count ? i + 1 : 0; }
static int before(const lam_overlap_piece *p, int i) { return i ? i - 1 : p->count - 1; }
static lam_vec2 edge_of(const lam_overlap_piece *p, int i) {
  return vec_sub(p->loop[after(p, i)].point, p->loop[i].point);
}

// An edge goes on past its crossing. If it goes on into the other shape, as a face does beside a needle, moving this
// way would not clear it, so some of that is counted. An inner corner can never be the point that touches.
static double reach_of(const lam_overlap_piece *p, const lam_border_point *end, double beyond, lam_vec2 onward,
                       lam_vec2 normal, int side) {
  double height = side * (vec_dot(normal, end->core) + (end->vertex ? 0 : p->lift[lam_side_index(side)]));
  double fall = side * vec_dot(normal, onward);
  if (fall >= 0 || (beyond == 0 && !end->inner))
    return height;
  double most = 4 * p->probe->pairing->stride;
  return height + (end->inner ? most : lam_min(beyond, most)) * fall / vec_length(onward);
}

static exit_way measure_way(const lam_overlap_piece *p, lam_vec2 normal, int edge) {
  exit_way way = {.normal = normal, .edge = edge};
  double least[2] = {INFINITY, INFINITY};
  for (int i = 0; i < p->count; i++) {
    const lam_border_point *from = &p->loop[i];
    const lam_border_point *to = &p->loop[after(p, i)];
    if (!from->side)
      continue;
    int own = lam_side_index(from->side);
    double start = reach_of(p, from, from->beyond[0], vec_sub(from->point, to->point), normal, from->side);
    double end = to->side == from->side
                     ? INFINITY
                     : reach_of(p, to, to->beyond[1], vec_sub(to->point, from->point), normal, from->side);
    if (lam_min(start, end) < least[own]) {
      least[own] = lam_min(start, end);
      const lam_border_point *tip = start <= end ? from : to;
      way.tip[own] = vec_step(tip->core, tip->vertex ? 0 : p->lift[own], normal);
    }
  }
  way.gap = least[0] + least[1];
  return way;
}

static exit_way face_way(const lam_overlap_piece *p, int edge) {
  lam_vec2 along = edge_of(p, edge);
  return measure_way(p, vec_scale(p->loop[edge].side / vec_length(along), vec_left(along)), edge);
}

// Whether abutting shapes cover the place that this way pushes from, so that it is no surface at all.
static bool is_hidden(const lam_overlap_piece *p, const exit_way *way) {
  for (int side = 0; side < 2; side++) {
    if (!(p->probe->pairing->seams >> side & 1))
      continue;
    lam_vec2 outward = vec_scale(side ? 1 : -1, way->normal);
    bool on_face = way->edge >= 0 && lam_side_index(p->loop[way->edge].side) == side;
    // So short an edge may be the cap of a skin's sharp corner, which is no face.
    bool at_corner = !on_face || vec_length(edge_of(p, way->edge)) < 3 * p->probe->pairing->skin;
    lam_vec2 flush;
    if (at_corner && lam_probe_flush_normal(p->probe, side, way->tip[side], &flush) && vec_dot(flush, outward) < 0.9995)
      return true;
    if (!on_face) {
      // A deep tip near the end of a tile may find its shortest way out into the next.
      lam_vec2 exit = vec_step(way->tip[!side], -way->gap, outward);
      if (lam_probe_vertex_hidden(p->probe, side, way->tip[side], outward) ||
          (way->gap < -2 * p->probe->pairing->skin && lam_probe_face_hidden(p->probe, side, exit, outward)))
        return true;
      continue;
    }
    const lam_border_point *ends[2] = {&p->loop[way->edge], &p->loop[after(p, way->edge)]};
    lam_vec2 middle = vec_lerp(ends[0]->point, ends[1]->point, 0.5);
    middle = vec_step(middle, p->lift[side], way->normal);
    // A skin's edge runs on past the corner, so only its true part is tried.
    for (int k = 0; k < 2 && p->lift[side] != 0; k++) {
      lam_vec2 inward = vec_sub(ends[!k]->point, ends[k]->point);
      inward = vec_scale(1 / vec_length(inward), inward);
      double short_by = 0.1 * p->probe->pairing->skin - vec_dot(vec_sub(middle, ends[k]->core), inward);
      if (ends[k]->vertex && short_by > 0)
        middle = vec_step(middle, short_by, inward);
    }
    if (lam_probe_face_hidden(p->probe, side, middle, outward))
      return true;
  }
  return false;
}

// Areas add, so the edges that abutting shapes share cancel from the gradient of their union, and what is left is the
// normal of an open face. False if there is none.
static bool find_open_way(const lam_overlap_piece *p, exit_way *best) {
  best->gap = -INFINITY;
  for (int i = 0; i < p->count; i++) {
    int side = p->loop[i].side;
    if (!side || !(p->probe->pairing->seams >> lam_side_index(side) & 1) ||
        vec_length(edge_of(p, i)) < 1e-6 * p->probe->pairing->skin)
      continue;
    exit_way way = face_way(p, i);
    if (way.gap > best->gap && !is_hidden(p, &way))
      *best = way;
  }
  return best->gap > -INFINITY;
}

// The end walls of a sliver tilt its gradient, and between two corners it points along neither face. So an edge gives
// the normal when it spans the piece, or when the way out across it is clearly shorter.
static exit_way choose_way(const lam_overlap_piece *p, lam_vec2 tangent, double width, const int longest[2],
                           const double span[2]) {
  exit_way best = {.gap = -INFINITY};
  bool spans = false;
  for (int side = 0; side < 2; side++) {
    exit_way way = face_way(p, longest[side]);
    if (way.gap > best.gap) {
      best = way;
      spans = span[side] > 0.8 * width && vec_cross(tangent, way.normal) > 0.94;
    }
  }
  // A piece that falls away toward an inner corner has no way out of its own. It lies on the other side's face.
  for (int i = 0; best.gap < -p->probe->pairing->stride && i < p->count; i++)
    if (p->loop[i].inner)
      return face_way(p, longest[!lam_side_index(p->loop[i].side ? p->loop[i].side : p->loop[before(p, i)].side)]);
  if (spans)
    return best;
  exit_way gradient = measure_way(p, vec_left(tangent), -1);
  return best.gap > gradient.gap - 0.02 * p->probe->pairing->skin ? best : gradient;
}

static double true_height(const lam_overlap_piece *p, const profile *shape, int i, int side) {
  return shape->height[i] + (p->loop[i < p->count ? i : 0].vertex ? 0 : p->lift[lam_side_index(side)]);
}

// How far one side reaches toward the other at a place; past its ends, how far the nearer end does.
static double height_at(const lam_overlap_piece *p, const profile *shape, int side, double along) {
  double best = INFINITY;
  double least_miss = INFINITY;
  for (int i = 0; i < p->count; i++) {
    if (p->loop[i].side != side)
      continue;
    double from = shape->along[i];
    double to = shape->along[i + 1];
    double miss = lam_max(0, lam_max(lam_min(from, to) - along, along - lam_max(from, to)));
    if (miss > least_miss)
      continue;
    double t = from != to ? lam_clamp((along - from) / (to - from), 0, 1) : 0;
    double start = true_height(p, shape, i, side);
    double height = side * (start + t * (true_height(p, shape, i + 1, side) - start));
    best = miss < least_miss ? height : lam_min(best, height);
    least_miss = miss;
  }
  return side * best;
}

// Samples the gap at every point of the border, and returns the index of the deepest.
static int sample_gaps(const lam_overlap_piece *p, lam_vec2 normal, sample *samples) {
  profile shape;
  if (p->count < 3)
    __builtin_unreachable();
  for (int i = 0; i <= p->count; i++) {
    lam_vec2 point = p->loop[i < p->count ? i : 0].core;
    shape.along[i] = vec_cross(point, normal);
    shape.height[i] = vec_dot(point, normal);
  }
  // Where neither side doubles back, the two meet at a crossing and there is no need to look.
  bool doubles_back = false;
  for (int i = 0; i < p->count; i++)
    doubles_back |= p->loop[i].side * (shape.along[i + 1] - shape.along[i]) < 0;
  int deepest = 0;
  for (int i = 0, previous = p->loop[p->count - 1].side; i < p->count; previous = p->loop[i++].side) {
    int side = p->loop[i].side ? p->loop[i].side : previous;
    bool crossing = previous == -side;
    double own =
        crossing && doubles_back ? height_at(p, &shape, side, shape.along[i]) : true_height(p, &shape, i, side);
    double other =
        crossing && !doubles_back ? true_height(p, &shape, i, -side) : height_at(p, &shape, -side, shape.along[i]);
    samples[i] = (sample){shape.along[i], side > 0 ? own : other, side * (own - other)};
    if (samples[i].gap < samples[deepest].gap)
      deepest = i;
  }
  return deepest;
}

// One row cannot hold a flat face. The two that would touch first if the pair rocked either way can.
static void place_rows(const lam_overlap_piece *p, lam_vec2 normal, double width, lam_patch *patch) {
  sample samples[LAM_MAX_PIECE];
  const sample *deepest = &samples[sample_gaps(p, normal, samples)];
  const sample *rows[2] = {deepest, deepest};
  double offset = p->probe->pairing->offset;
  double rock = 1.2 * (offset - deepest->gap) / width;
  for (const sample *s = samples; width > 3 * offset && s < samples + p->count; s++) {
    if (s->gap + rock * s->along < rows[0]->gap + rock * rows[0]->along)
      rows[0] = s;
    if (s->gap - rock * s->along < rows[1]->gap - rock * rows[1]->along)
      rows[1] = s;
  }
  // The deepest point is never left hanging between them.
  double left = deepest->along - rows[0]->along;
  double right = rows[1]->along - deepest->along;
  double rise[2] = {(rows[0]->gap - deepest->gap) * right, (rows[1]->gap - deepest->gap) * left};
  if (rise[0] + rise[1] > 0.05 * offset * (left + right))
    rows[rise[1] > rise[0]] = deepest;
  if (rows[1]->along - rows[0]->along < offset)
    rows[0] = rows[1] = deepest;
  else
    patch->flags |= LAM_PATCH_TWO_ROWS;
  for (int k = 0; k < 2; k++) {
    patch->along[k] = (float)rows[k]->along;
    patch->gap[k] = (float)rows[k]->gap;
  }
  patch->height = (float)((rows[0]->height + rows[1]->height) / 2);
}

// Whether both sides are gentle arcs.
static bool is_smooth(const lam_overlap_piece *p, lam_vec2 tangent) {
  int turns[2] = {0, 0};
  lam_vec2 previous = edge_of(p, p->count - 1);
  for (int i = 0; i < p->count; i++) {
    lam_vec2 edge = edge_of(p, i);
    int side = p->loop[i].side;
    if (side && fabs(vec_cross(tangent, edge)) > 0.6 * side * vec_dot(tangent, edge))
      return false;
    if (side && side == p->loop[before(p, i)].side)
      turns[lam_side_index(side)] |= vec_cross(previous, edge) > 0 ? 1 : 2;
    previous = edge;
  }
  return turns[0] != 3 && turns[1] != 3;
}

static bool is_cut(const lam_overlap_piece *p) { return !p->loop[p->count - 1].side; }

// The area between each side and its own chord, positive where it bulges.
static void measure_bulges(const lam_overlap_piece *p, double bulge[2]) {
  lam_vec2 start = p->loop[0].point;
  bulge[0] = bulge[1] = 0;
  for (int i = 1; i < p->count; i++) {
    if (p->loop[i].side != p->loop[i - 1].side)
      start = p->loop[i].point;
    else
      bulge[lam_side_index(p->loop[i].side)] += vec_cross(vec_sub(p->loop[i].point, start), edge_of(p, i)) / 2;
  }
}

// Two rigid rows would stop a wheel. A round piece gets one, on the gradient's own line of action, and curvatures from
// its area: a parabola of width w that encloses A has radius w^3 / 12 A.
static void place_round_row(const lam_overlap_piece *p, lam_vec2 normal, double width, const double bulge[2],
                            lam_patch *patch) {
  double moment = 0;
  for (int i = 0; i < p->count; i++)
    moment += p->loop[i].side * vec_dot(edge_of(p, i), vec_add(p->loop[i].point, p->loop[after(p, i)].point)) / 4;
  sample samples[LAM_MAX_PIECE];
  const sample *deepest = &samples[sample_gaps(p, normal, samples)];
  double area = lam_max(bulge[0], 0) + lam_max(bulge[1], 0);
  double share = lam_max(bulge[1], 0) / area;
  double radius = width * width * width / (12 * area);
  radius -= p->lift[0] * (1 - share) * (1 - share) - p->lift[1] * share * share;
  patch->along[0] = patch->along[1] = (float)(moment / width);
  patch->gap[0] = patch->gap[1] = (float)deepest->gap;
  patch->height = (float)deepest->height;
  patch->share = (float)share;
  patch->radius = (float)lam_max(radius, p->probe->pairing->skin);
  patch->bend = patch->share * (1 - patch->share) / patch->radius;
  patch->flags = lam_min(bulge[0], bulge[1]) > -0.5 * area ? LAM_PATCH_ROUND : 0;
}

// Whether each side turns by more than about 30 degrees.
static bool is_between_corners(const lam_overlap_piece *p) {
  int corners = 0;
  lam_vec2 first = edge_of(p, 0);
  for (int i = 1; i < p->count; i++) {
    lam_vec2 edge = edge_of(p, i);
    if (p->loop[i].side != p->loop[i - 1].side)
      first = edge;
    else if (vec_cross(first, edge) > 0.55 * vec_dot(first, edge))
      corners |= 1 << lam_side_index(p->loop[i].side);
  }
  return corners == 3;
}

static bool is_on_seam(const lam_overlap_piece *p, const exit_way *way) {
  return lam_probe_on_seam(p->probe, 0, way->tip[0], vec_scale(-1, way->normal)) ||
         lam_probe_on_seam(p->probe, 1, way->tip[1], way->normal);
}

// Corners that only graze must pass each other, or a box would trip on the next of a flush row.
static void let_corners_graze(const lam_overlap_piece *p, const exit_way *way, double width, lam_patch *patch) {
  double skin = p->probe->pairing->skin;
  if (width >= 4 * skin || !is_between_corners(p) || is_on_seam(p, way))
    return;
  float allowance = (float)lam_min(skin, 2 * skin - width / 2);
  patch->gap[0] += allowance;
  patch->gap[1] += allowance;
  patch->flags |= LAM_PATCH_CORNER;
}

void lam_probe_piece(lam_probe *probe, const lam_border_point *loop, int count) {
  const lam_pairing *pairing = probe->pairing;
  lam_overlap_piece p = {
      probe, loop, count, {pairing->skinned ? 0 : pairing->offset, pairing->skinned ? -pairing->offset : 0}};
  // The gradient, turned a quarter: the chord of a's stretches, and that of b's backward.
  lam_vec2 chord = {0, 0};
  for (int i = 0; i < count; i++)
    chord = vec_step(chord, 0.5 * loop[i].side, edge_of(&p, i));
  double width = vec_length(chord);
  if (width < 1e-6 * pairing->offset)
    return;
  lam_vec2 tangent = vec_scale(1 / width, chord);
  int longest[2] = {0, 0};
  double span[2] = {0, 0};
  for (int i = 0; i < count; i++) {
    double along = loop[i].side * vec_dot(tangent, edge_of(&p, i));
    if (along > span[lam_side_index(loop[i].side)]) {
      span[lam_side_index(loop[i].side)] = along;
      longest[lam_side_index(loop[i].side)] = i;
    }
  }
  if (span[0] == 0 || span[1] == 0)
    return;

  lam_patch patch = {0};
  lam_vec2 normal = vec_left(tangent);
  double bulge[2] = {0, 0};
  bool faceted = lam_min(span[0], span[1]) < 0.48 * width;
  if (count > 4 && width > 6 * pairing->offset && (faceted || is_cut(&p)) && is_smooth(&p, tangent))
    measure_bulges(&p, bulge);
  // A shaft in its bearing is round whatever its facets: both sides curve the same way.
  double slight = 0.05 * pairing->offset * width;
  if (lam_max(bulge[0], bulge[1]) > slight && (faceted || lam_min(bulge[0], bulge[1]) < -slight)) {
    // Cuts tilt the gradient of an arc that lies on one face.
    int flat = span[1] > span[0];
    if (is_cut(&p) && span[flat] > 0.95 * width)
      normal = face_way(&p, longest[flat]).normal;
    place_round_row(&p, normal, width, bulge, &patch);
  } else {
    exit_way way = choose_way(&p, tangent, width, longest, span);
    if (pairing->seams && is_hidden(&p, &way)) {
      double depth = -way.gap;
      if (!find_open_way(&p, &way)) {
        probe->depth = lam_max(probe->depth, depth);
        probe->hidden = true;
        return;
      }
    }
    normal = way.normal;
    width = lam_max(vec_cross(chord, normal), 1e-6 * pairing->offset);
    patch.share = way.edge < 0 ? 0.5F : (float)(loop[way.edge].side > 0);
    place_rows(&p, normal, width, &patch);
    let_corners_graze(&p, &way, width, &patch);
  }
  patch.normal_x = (float)normal.x;
  patch.normal_y = (float)normal.y;
  lam_mind_needles(&p, probe, tangent, vec_length(chord), &patch);
  lam_probe_add(probe, &patch);
}
