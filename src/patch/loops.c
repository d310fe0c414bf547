// From crossings to loops of overlap.
#include "geometry/region.h"
#include "overlap/links.h"
#include "patch/probe.h"

// A loop as it is written into the prober's points.
typedef struct loop_writer {
  lam_probe *probe;
  lam_transform a_in_b;
  lam_border_point *next, *end;
} loop_writer;

static loop_writer start_loop(lam_probe *probe, lam_transform a_in_b) {
  lam_prober *prober = probe->prober;
  return (loop_writer){probe, a_in_b, prober->points,
                       prober->points + (size_t)prober->capacity * LAM_POINTS_PER_CROSSING};
}

static void write_point(loop_writer *writer, lam_border_point point) {
  if (writer->next < writer->end)
    *writer->next++ = point;
  else
    writer->probe->prober->starved = true;
}

static lam_vec2 from_a(const loop_writer *writer, int side, lam_vec2 point) {
  return side ? vec_sub(point, writer->a_in_b.position) : vec_rotate(writer->a_in_b.rotation, point);
}

static int detail_edge(const loop_writer *writer, int side, int edge) {
  const lam_pairing *pairing = writer->probe->pairing;
  return side == pairing->skinned ? pairing->shape[side]->core_edges[edge] : edge;
}

// A point that is no vertex, on an edge of one side.
static lam_border_point point_on(const loop_writer *writer, int side, int edge, lam_vec2 point) {
  return lam_plain_point(point, 1 - 2 * side, detail_edge(writer, side, edge));
}

// Writes the vertices that follow edge `from`, as far as the start of edge `to`.
static void write_vertices(loop_writer *writer, int side, int from, int to) {
  const lam_pairing *pairing = writer->probe->pairing;
  const lam_outline *outline = pairing->outline[side];
  const lam_vec2 *cores = side == pairing->skinned ? pairing->shape[side]->cores : outline->points;
  int i = from;
  do {
    i = outline->next[i];
    write_point(writer, (lam_border_point){.point = from_a(writer, side, outline->points[i]),
                                           .core = from_a(writer, side, cores[i]),
                                           .side = 1 - 2 * side,
                                           .edge = detail_edge(writer, side, i),
                                           .vertex = true});
  } while (i != to);
}

static void write_crossing(loop_writer *writer, const lam_crossing *crossing) {
  int side = !crossing->enters;
  write_point(writer, point_on(writer, side, crossing->edge[side], from_a(writer, 1, crossing->point)));
}

// The width of a strip with the loop's area and perimeter.
static double thickness_of(const lam_border_point *loop, int count) {
  lam_moments mass = {0};
  for (int i = 0, last = count - 1; i < count; last = i++) {
    mass.area += vec_cross(vec_sub(loop[last].point, loop[0].point), vec_sub(loop[i].point, loop[0].point)) / 2;
    mass.perimeter += vec_length(vec_sub(loop[i].point, loop[last].point));
  }
  return mass.perimeter > 0 ? lam_thickness(mass) : 0;
}

static void finish_loop(loop_writer *writer) {
  lam_probe *probe = writer->probe;
  lam_border_point *loop = probe->prober->points;
  int count = (int)(writer->next - loop);
  if (probe->prober->starved)
    return;
  // The pieces of a thick loop can each look shallow.
  if (probe->thorough)
    probe->depth = lam_max(probe->depth, thickness_of(loop, count) - probe->pairing->offset);
  lam_probe_loop(probe, loop, count);
}

// The crossings of a probe, linked along each outline. A loop follows a's outline while that is inside b, and b's while
// that is inside a, so it turns at each crossing that it does not pass.
typedef struct web {
  const lam_pairing *pairing;
  lam_transform a_in_b;
  const lam_crossing *crossings;
  int *next[2];
  int *state;
} web;

enum { UNUSED, USED, PASSED };

static int follow(const web *w, int side, int i) { return w->next[side][i] < 0 ? ~w->next[side][i] : w->next[side][i]; }

static bool passes_vertices(const web *w, int side, int i) {
  return w->next[side][i] < 0 || w->crossings[i].edge[side] < w->crossings[w->next[side][i]].edge[side];
}

static int next_turn(const web *w, int from) {
  int side = !w->crossings[from].enters;
  int to = follow(w, side, from);
  while (w->state[to] == PASSED)
    to = follow(w, side, to);
  return to;
}

// How far the outline that a loop leaves at `from` stands out of the other shape, if it comes back in at `to`.
static double cap_height(const web *w, int from, int to, double most) {
  int side = w->crossings[from].enters;
  if (follow(w, side, from) != to)
    return INFINITY;
  const lam_outline *outline = w->pairing->outline[side];
  lam_vec2 ends[2] = {w->crossings[from].point, w->crossings[to].point};
  for (int k = 0; k < 2 && !side; k++)
    ends[k] = transform_undo(w->a_in_b, ends[k]);
  double square = 0;
  bool more = passes_vertices(w, side, from);
  for (int i = w->crossings[from].edge[side]; more && square < most * most; more = i != w->crossings[to].edge[side]) {
    i = outline->next[i];
    square = lam_max(square, lam_segment_gap_squared(ends[0], ends[1], outline->points[i]));
  }
  return square < most * most ? sqrt(square) : INFINITY;
}

// Where one shape pokes through the other, the chords on its two sides cancel in the gradient. A tip that stands only a
// little out of the far side, as a skin does from a whisker, is taken into the loop, which restores the gradient.
// Returns whether the gradient can be trusted, and moves `start` to a turn of the loop as it is left.
static bool close_pokes(const web *w, int *start) {
  for (;;) {
    double lowest = lam_clear_depth(w->pairing);
    int cap = -1;
    int from = *start;
    if (next_turn(w, next_turn(w, from)) == from)
      return true;
    do {
      int to = next_turn(w, from);
      double height = cap_height(w, from, to, lowest);
      if (height < lowest) {
        lowest = height;
        cap = from;
      }
      from = to;
    } while (from != *start);
    if (cap < 0)
      return false;
    int end = next_turn(w, cap);
    *start = next_turn(w, end);
    w->state[cap] = w->state[end] = PASSED;
  }
}

static void trace_loops(lam_probe *probe, lam_transform a_in_b, int count) {
  lam_prober *prober = probe->prober;
  int *links = prober->links;
  web w = {probe->pairing, a_in_b, prober->crossings, {links, links + count}, links + 2 * (ptrdiff_t)count};
  lam_link_crossings(probe->pairing->outline[0], probe->pairing->outline[1], a_in_b, w.crossings, count, w.next[0],
                     w.next[1], w.state);
  for (int i = 0; i < count; i++)
    w.state[i] = UNUSED;
  for (int i = 0; i < count; i++) {
    if (w.state[i] != UNUSED)
      continue;
    int start = i;
    bool pokes = count > 2 && !close_pokes(&w, &start);
    loop_writer writer = start_loop(probe, a_in_b);
    for (int from = w.crossings[start].enters ? start : next_turn(&w, start), to; w.state[from] != USED; from = to) {
      int side = !w.crossings[from].enters;
      write_crossing(&writer, &w.crossings[from]);
      w.state[from] = USED;
      to = from;
      do {
        int last = to;
        to = follow(&w, side, last);
        if (passes_vertices(&w, side, last))
          write_vertices(&writer, side, w.crossings[last].edge[side], w.crossings[to].edge[side]);
      } while (w.state[to] == PASSED);
    }
    if (pokes)
      probe->depth = INFINITY;
    else
      finish_loop(&writer);
  }
}

static bool ring_is_crossed(const lam_probe *probe, int crossings, int side, int ring) {
  for (int i = 0; i < crossings; i++)
    if (probe->pairing->outline[side]->ring_of[probe->prober->crossings[i].edge[side]] == ring)
      return true;
  return false;
}

static lam_vec2 in_other_frame(lam_transform a_in_b, int side, lam_vec2 point) {
  return side ? transform_undo(a_in_b, point) : transform_apply(a_in_b, point);
}

// The ring of the other outline that fills a hole of outline `side` so tightly that the two never cross, or -1.
static int find_plug(const lam_probe *probe, lam_transform a_in_b, int crossings, int side, int hole_index) {
  const lam_outline *holed = probe->pairing->outline[side];
  const lam_outline *other = probe->pairing->outline[!side];
  const lam_ring *hole = &holed->rings[hole_index];
  for (int i = 0; i < other->ring_count; i++) {
    const lam_ring *ring = &other->rings[i];
    if (-hole->area > ring->area || -hole->area < 0.4 * ring->area)
      continue;
    lam_vec2 apart = vec_sub(in_other_frame(a_in_b, side, hole->centroid), ring->centroid);
    if (vec_length(apart) < probe->pairing->stride && !ring_is_crossed(probe, crossings, side, hole_index) &&
        !ring_is_crossed(probe, crossings, !side, i) &&
        lam_outline_contains(other, in_other_frame(a_in_b, side, holed->points[hole->first])))
      return i;
  }
  return -1;
}

// The band between a hole and its plug, opened by one cut into a loop like any other.
static void trace_band(lam_probe *probe, lam_transform a_in_b, int side, int hole) {
  const lam_outline *holed = probe->pairing->outline[side];
  int first = holed->rings[hole].first;
  int edge;
  lam_vec2 across =
      lam_outline_nearest(probe->pairing->outline[!side], in_other_frame(a_in_b, side, holed->points[first]), &edge);
  loop_writer writer = start_loop(probe, a_in_b);
  lam_vec2 ends[2] = {from_a(&writer, side, holed->points[first]), from_a(&writer, !side, across)};
  write_point(&writer, point_on(&writer, side, first, ends[0]));
  write_vertices(&writer, side, first, first + holed->rings[hole].count - 1);
  write_point(&writer, lam_plain_point(ends[0], 0, 0));
  write_point(&writer, point_on(&writer, !side, edge, ends[1]));
  write_vertices(&writer, !side, edge, edge);
  write_point(&writer, lam_plain_point(ends[1], 0, 0));
  probe->clearance = 0;
  finish_loop(&writer);
}

// Returns how many bands there are.
static int trace_bands(lam_probe *probe, lam_transform a_in_b, int crossings) {
  int bands = 0;
  for (int side = 0; side < 2; side++) {
    const lam_outline *outline = probe->pairing->outline[side];
    for (int ring = 0; outline->hole_count && ring < outline->ring_count; ring++)
      if (outline->rings[ring].area < 0 && find_plug(probe, a_in_b, crossings, side, ring) >= 0) {
        trace_band(probe, a_in_b, side, ring);
        bands++;
      }
  }
  return bands;
}

static int count_swallowed_rings(const lam_probe *probe, lam_transform a_in_b, int crossings) {
  int count = 0;
  for (int side = 0; side < 2; side++) {
    const lam_outline *outline = probe->pairing->outline[side];
    const lam_outline *other = probe->pairing->outline[!side];
    for (int ring = 0; ring < outline->ring_count; ring++) {
      lam_vec2 point = in_other_frame(a_in_b, side, outline->points[outline->rings[ring].first]);
      // A speck of a hole is no sign of depth: a skin covers it at a touch.
      count += fabs(outline->rings[ring].area) > 4 * probe->pairing->skin * probe->pairing->skin &&
               vec_length(point) <= other->radius && !ring_is_crossed(probe, crossings, side, ring) &&
               lam_outline_contains(other, point);
    }
  }
  return count;
}

void lam_probe_crossings(lam_probe *probe, lam_transform a_in_b, int count) {
  if (count)
    trace_loops(probe, a_in_b, count);
  int bands = trace_bands(probe, a_in_b, count);
  if (probe->thorough && count_swallowed_rings(probe, a_in_b, count) > 2 * bands)
    probe->depth = INFINITY;
}
