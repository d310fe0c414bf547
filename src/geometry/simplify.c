// Each ring is simplified alone. A sweep then finds the chords that cross or pass over something, and they get back
// more of their points, until nothing is wrong.
#include "geometry/simplify.h"

#include "geometry/chords.h"
#include "geometry/graph.h"

enum {
  GENTLE_ROUNDS = 8, // After these, a chord in trouble gets back all its points.
  MAX_ROUNDS = 24
};

typedef struct chord {
  lam_marked_ring ring;
  int from, to;
  double error;
  bool troubled;
} chord;

typedef struct simplifier {
  lam_heap *heap;
  const lam_region *region;
  bool *kept;
  LAM_ARRAY(chord) chords;  // One for each point of the result.
  lam_tagged_list suspects; // Points that some chord may have run into or passed over.
} simplifier;

static void fit_rings(simplifier *s, double tolerance) {
  const lam_region *region = s->region;
  for (int i = 0, first = 0; i < region->sizes.count; first += region->sizes.items[i++]) {
    lam_marked_ring ring = {region->points.items + first, s->kept + first, region->sizes.items[i]};
    // A speck or a hair keeps most of its area.
    double thickness = lam_thickness(lam_ring_mass(ring.points, ring.count, vec(0, 0)));
    lam_fit_chords(ring, lam_min(tolerance, thickness / 4));
  }
}

static bool list_chords(simplifier *s, lam_region *result) {
  const lam_region *region = s->region;
  s->chords.count = result->points.count = result->sizes.count = 0;
  for (int i = 0, first = 0; i < region->sizes.count; first += region->sizes.items[i++]) {
    lam_marked_ring ring = {region->points.items + first, s->kept + first, region->sizes.items[i]};
    int start = result->points.count;
    for (int from = 0; from < ring.count; from++) {
      if (!ring.kept[from])
        continue;
      int to = lam_next_kept(ring, from);
      if (!lam_push(s->heap, s->chords, (chord){ring, from, to, lam_chord_error(ring, from, to), false}) ||
          !lam_push(s->heap, result->points, ring.points[from]))
        return false;
    }
    if (!lam_push(s->heap, result->sizes, result->points.count - start))
      return false;
  }
  return true;
}

static bool add_suspect(simplifier *s, const lam_graph *graph, int vertex) {
  return lam_push(s->heap, s->suspects, (lam_tagged){graph->vertices.items[vertex], vertex});
}

static bool list_suspects(simplifier *s, const lam_graph *graph) {
  for (int i = 0; i < graph->overlaps.count; i++)
    if (!add_suspect(s, graph, graph->overlaps.items[i]))
      return false;
  // Without crossings the winding numbers hold, and every edge must have 1 on its left and 0 on its right.
  for (int i = 0; graph->crossings.count == 0 && i < graph->edges.count; i++) {
    const lam_graph_edge *edge = &graph->edges.items[i];
    if (edge->winding[0] != (edge->weight[0] > 0) && !add_suspect(s, graph, edge->from))
      return false;
  }
  return true;
}

static bool suspect_precedes(const lam_tagged *a, const lam_tagged *b, const void *context) {
  (void)context;
  return a->tag < b->tag;
}

static bool is_near_suspect(const simplifier *s, const chord *line) {
  lam_vec2 a = lam_ring_point(line->ring, line->from), b = lam_ring_point(line->ring, line->to);
  double reach = 1.01 * line->error + 0x1p-48 * vec_length(vec_sub(b, a));
  const lam_tagged *suspects = s->suspects.items;
  int low = 0;
  for (int high = s->suspects.count; low < high;) {
    int middle = low + (high - low) / 2;
    if (suspects[middle].point.x < lam_min(a.x, b.x) - reach)
      low = middle + 1;
    else
      high = middle;
  }
  for (int i = low; i < s->suspects.count && suspects[i].point.x <= lam_max(a.x, b.x) + reach; i++)
    if (lam_segment_gap_squared(a, b, suspects[i].point) <= reach * reach)
      return true;
  return false;
}

static bool find_trouble(simplifier *s, const lam_region *result, bool *clean) {
  lam_graph graph = {.heap = s->heap};
  s->suspects.count = 0;
  bool done = lam_graph_load(&graph, lam_region_operand(result), (lam_operand){0}) &&
              lam_graph_sweep(&graph, 4 * result->points.count) && list_suspects(s, &graph) &&
              lam_sort(s->heap, &s->suspects, suspect_precedes, NULL);
  *clean = graph.crossings.count == 0 && s->suspects.count == 0;
  chord *chords = s->chords.items;
  for (int i = 0; done && chords && i < graph.crossings.count; i++) {
    chords[graph.edges.items[graph.crossings.items[i].first].source].troubled = true;
    chords[graph.edges.items[graph.crossings.items[i].second].source].troubled = true;
  }
  for (int i = 0; done && chords && s->suspects.count > 0 && i < s->chords.count; i++)
    if (!chords[i].troubled && chords[i].to - chords[i].from > 1)
      chords[i].troubled = is_near_suspect(s, &chords[i]);
  lam_graph_release(&graph);
  return done;
}

static void refine(simplifier *s, int round) {
  for (int i = 0; i < s->chords.count; i++) {
    const chord *line = &s->chords.items[i];
    if (line->troubled)
      lam_split_chord(line->ring, line->from, line->to, round < GENTLE_ROUNDS ? line->error / 4 : -1);
  }
}

bool lam_simplify(lam_heap *heap, const lam_region *region, double tolerance, int most, lam_region *result,
                  double *measured) {
  simplifier s = {
      .heap = heap, .region = region, .kept = lam_allocate(heap, (size_t)region->points.count, sizeof(bool))};
  bool done = s.kept != NULL, clean = false;
  if (done)
    fit_rings(&s, tolerance);
  for (int round = 0; done && !clean && round < MAX_ROUNDS; round++) {
    refine(&s, round);
    done = list_chords(&s, result);
    if (!done || result->points.count > most)
      break;
    done = find_trouble(&s, result, &clean);
  }
  *measured = 0;
  for (int i = 0; i < s.chords.count; i++)
    *measured = lam_max(*measured, s.chords.items[i].error);
  if (!done || !clean)
    lam_region_release(heap, result);
  lam_release(heap, s.kept);
  lam_release_array(heap, s.chords);
  lam_release_array(heap, s.suspects);
  return done;
}
