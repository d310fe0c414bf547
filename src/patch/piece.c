// From one piece of overlap to its normal and rows.
//
// The normal is the gradient of the piece's area. The rows come from its profile: the gap between the two sides at each
// place along the tangent, which is exact because each vertex of a skin knows the true point that it stands for.
#include "patch/piece.h"

#include "patch/arcs.h"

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

static exit_way measure_way(const lam_overlap_piece *p, lam_vec2 normal, int edge) {
  exit_way way = {.normal = normal, .edge = edge};
  double least[2] = {INFINITY, INFINITY};
  for (int i = 0; i < p->count; i++)
    for (int k = 0, side = p->loop[i].side; k < 2 && side; k++) {
      const lam_border_point *end = &p->loop[k ? after(p, i) : i];
      int own = lam_side_index(side);
      lam_vec2 tip = vec_step(end->core, end->vertex ? 0 : p->lift[own], normal);
      if (side * vec_dot(normal, tip) < least[own]) {
        least[own] = side * vec_dot(normal, tip);
        way.tip[own] = tip;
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
    lam_vec2 place = way->tip[side];
    if (on_face)
      place = vec_step(vec_step(p->loop[way->edge].point, 0.5, edge_of(p, way->edge)), p->lift[side], way->normal);
    if ((on_face ? lam_probe_face_hidden : lam_probe_vertex_hidden)(p->probe, side, place, outward))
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

// The normal turns with the flatter side: that with less area between it and its own chord.
static float share_of(const lam_overlap_piece *p) {
  lam_vec2 start = p->loop[0].point;
  double bulge[2] = {0, 0};
  for (int i = 1; i < p->count; i++) {
    if (p->loop[i].side != p->loop[i - 1].side)
      start = p->loop[i].point;
    else
      bulge[lam_side_index(p->loop[i].side)] += vec_cross(vec_sub(p->loop[i].point, start), edge_of(p, i));
  }
  double area = fabs(bulge[0]) + fabs(bulge[1]);
  return area > 0 ? (float)(fabs(bulge[1]) / area) : 0.5F;
}

// A cut counts as an edge of the less flat side, so that it does not tilt the face that the other presses on. Between
// two flat ones, that is the tip which it runs to, or else the shape that was cut.
static int side_of_cut(const lam_overlap_piece *p, int edge) {
  const lam_border_point *from = &p->loop[edge], *to = &p->loop[after(p, edge)];
  int cut_shape = from->inner || (!to->inner && from->vertex) ? p->loop[before(p, edge)].side : to->side;
  bool to_tip = from->vertex && to->vertex && (from->inner || to->inner);
  float share = share_of(p);
  return to_tip || (cut_shape > 0 ? share : 1 - share) > 0.5F ? -cut_shape : cut_shape;
}

// The gradient of the piece's area, turned a quarter: the chord of a's stretches, and that of b's backward.
static lam_vec2 find_chord(const lam_overlap_piece *p) {
  lam_vec2 chord = {0, 0}, level = {0, 0};
  for (int i = 0; i < p->count; i++)
    chord = vec_step(chord, p->loop[i].side ? p->loop[i].side : side_of_cut(p, i), edge_of(p, i));
  // Where both sides turn away, they are the end walls of a sliver. Their share is only the skin's doing.
  int walls = 0;
  for (int i = 0; i < p->count; i++) {
    int side = p->loop[i].side;
    if (side && fabs(vec_cross(chord, edge_of(p, i))) >= STEEP_WALL * side * vec_dot(chord, edge_of(p, i)))
      walls |= 1 << lam_side_index(side);
    else
      level = vec_step(level, side, edge_of(p, i));
  }
  return walls == 3 && vec_dot(level, level) > 0 ? level : chord;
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

// The edge of each side that lies across a place on the tangent. False if a side has none that runs its way.
static bool find_edges_at(const lam_overlap_piece *p, lam_vec2 tangent, double place, int edges[2]) {
  double least[2] = {INFINITY, INFINITY};
  for (int i = 0; i < p->count; i++) {
    int side = p->loop[i].side, own = lam_side_index(side);
    double from = vec_dot(p->loop[i].point, tangent), to = vec_dot(p->loop[after(p, i)].point, tangent);
    double miss = lam_max(side * (from - place), side * (place - to));
    if (side * (to - from) > 0 && miss < least[own]) {
      least[own] = miss;
      edges[own] = p->loop[i].edge;
    }
  }
  return least[0] + least[1] < INFINITY;
}

// Where a side stands for a curve, the patch is moved to where that curve touches. It must account for the whole piece:
// pushing the same way, and as deep at each row as the facets were found to be.
static void follow_curves(const lam_overlap_piece *p, lam_patch *patch) {
  const lam_pairing *pairing = p->probe->pairing;
  int edges[2] = {0, 0}, deep = patch->gap[1] < patch->gap[0];
  lam_patch curved;
  double blur;
  lam_vec2 tangent = vec_right(lam_patch_normal(patch));
  if (!(pairing->detail[0]->curve || pairing->detail[1]->curve) || patch->flags & LAM_PATCH_CORNER ||
      !find_edges_at(p, tangent, patch->along[deep], edges) ||
      !lam_touch_curves(p->probe, edges, tangent, patch->along[deep], &curved, &blur) ||
      vec_dot(lam_patch_normal(&curved), lam_patch_normal(patch)) < SAME_WAY ||
      fabsf(curved.gap[0] - patch->gap[deep]) > blur + 2 * pairing->skin)
    return;
  for (int k = 0; k < 2; k++) {
    double off = patch->along[k] - curved.along[0];
    double rise = curved.radius > 0 ? off * off / (2 * curved.radius) : k == deep ? 0 : pairing->skin;
    if (patch->gap[k] < curved.gap[0] + (patch->flags ? rise : 0) - blur - 0.25 * pairing->skin)
      return;
  }
  *patch = curved;
}

void lam_probe_piece(lam_probe *probe, const lam_border_point *loop, int count) {
  const lam_pairing *pairing = probe->pairing;
  lam_overlap_piece p = {
      probe, loop, count, {pairing->skinned ? 0 : pairing->offset, pairing->skinned ? -pairing->offset : 0}};
  lam_vec2 chord = {0, 0};
  for (int i = 0; i < count; i++)
    chord = vec_step(chord, 0.5 * loop[i].side, edge_of(&p, i));
  lam_vec2 gradient = vec_left(find_chord(&p));
  if (lam_min(vec_length(chord), vec_length(gradient)) < 1e-6 * pairing->offset)
    return;
  exit_way way = {.normal = vec_scale(1 / vec_length(gradient), gradient), .edge = -1};
  if (pairing->seams) {
    way = measure_way(&p, way.normal, -1);
    double depth = -way.gap;
    if (is_hidden(&p, &way) && !find_open_way(&p, &way)) {
      probe->depth = lam_max(probe->depth, depth);
      probe->hidden = true;
      return;
    }
  }
  double width = lam_max(vec_cross(chord, way.normal), 1e-6 * pairing->offset);
  lam_patch patch = {.normal_x = (float)way.normal.x,
                     .normal_y = (float)way.normal.y,
                     .share = way.edge < 0 ? share_of(&p) : (float)(loop[way.edge].side > 0)};
  place_rows(&p, way.normal, width, &patch);
  let_corners_graze(&p, &way, width, &patch);
  follow_curves(&p, &patch);
  lam_mind_needles(&p, probe, vec_scale(1 / vec_length(chord), chord), vec_length(chord), &patch);
  lam_probe_add(probe, &patch);
}
