// A probe: its set-up, its memory and its choice of path.
#include "patch/probe.h"

// Whether a is round to within its skin, and b has a close hole in which it can turn right round. Rows are straight, so
// those of its facets would lock it there as soon as it turned by one in a step.
static bool is_shaft(const lam_shape *a, const lam_shape *b) {
  if (!a->convex || a->radius - a->thickness > a->skin_width || a->circle > 0 || b->circle > 0)
    return false;
  const lam_outline *outline = lam_true_outline(b);
  for (int i = 0; outline->hole_count && i < outline->ring_count; i++) {
    const lam_ring *hole = &outline->rings[i];
    if (-hole->area > a->area && -hole->area < 2 * a->area &&
        vec_length(vec_sub(lam_outline_nearest(outline, hole->centroid, NULL), hole->centroid)) >= a->radius)
      return true;
  }
  return false;
}

lam_fit lam_fit_shapes(const lam_shape *a, const lam_shape *b) {
  double skin = lam_min(a->skin_width, b->skin_width);
  double thin = lam_min(a->thickness, b->thickness);
  double thick = lam_max(a->thickness, b->thickness);
  // The gradient of convex shapes is good at greater depths.
  bool convex = a->convex && b->convex;
  bool shaft = is_shaft(a, b);
  lam_fit fit = {.skin = (float)skin,
                 .stride = (float)(lam_max(4 * skin, convex ? 0.7 * thin : 0.15 * (thin + lam_min(thick, 2 * thin)))),
                 .limit = (float)(lam_max(4 * skin, 0.22 * thin)),
                 .skinned = (int8_t)(shaft || a->circle > 0 || b->circle > 0 ? -1 : b->skin_width < a->skin_width),
                 .convex = convex,
                 .shaft = shaft};
  for (int side = 0; side < 2; side++)
    while ((side ? b : a)->details[fit.detail[side]].tolerance > 0.25 * skin)
      fit.detail[side]++;
  fit.curved = a->details[fit.detail[0]].curve || b->details[fit.detail[1]].curve;
  return fit;
}

bool lam_prober_grow(lam_heap *heap, lam_prober *prober) {
  if (prober->capacity > (1 << 24))
    return false;
  int capacity = prober->capacity ? 4 * prober->capacity : 128;
  size_t each = sizeof(lam_crossing) + LAM_POINTS_PER_CROSSING * sizeof(lam_border_point) + 3 * sizeof(int);
  lam_crossing *memory = lam_allocate(heap, (size_t)capacity, each);
  if (!memory)
    return false;
  lam_release(heap, prober->crossings);
  prober->capacity = capacity;
  prober->crossings = memory;
  prober->points = (lam_border_point *)(memory + capacity);
  prober->links = (int *)(prober->points + (size_t)capacity * LAM_POINTS_PER_CROSSING);
  return true;
}

void lam_prober_destroy(lam_heap *heap, lam_prober *prober) { lam_release(heap, prober->crossings); }

static double least_gap(const lam_patch *patch) { return lam_min(patch->gap[0], patch->gap[1]); }

void lam_probe_add(lam_probe *probe, const lam_patch *patch) {
  if (probe->count == LAM_MAX_PATCHES) {
    probe->count /= 2;
    const lam_patch *two = probe->patches;
    for (int i = 0; i < probe->count; i++, two += 2)
      probe->patches[i] = two[least_gap(two + 1) < least_gap(two)];
  }
  probe->patches[probe->count++] = *patch;
  probe->depth = lam_max(probe->depth, -least_gap(patch));
}

void lam_run_probe(lam_probe *probe) {
  const lam_pairing *pairing = probe->pairing;
  lam_prober *prober = probe->prober;
  probe->count = 0;
  probe->hidden = false;
  probe->depth = -INFINITY;
  probe->clearance =
      vec_length(probe->pose.position) - pairing->shape[0]->radius - pairing->shape[1]->radius - pairing->offset;
  if (probe->clearance >= probe->horizon)
    return;
  prober->probes++;
  if (pairing->skinned < 0) {
    lam_probe_disc(probe);
    return;
  }
  probe->rotation = lam_direction(probe->pose.angle);
  lam_transform a_in_b = {probe->pose.position, probe->rotation};
  if (pairing->shape[0]->hull.count && pairing->shape[1]->hull.count && lam_probe_hulls(probe))
    return;
  int count = lam_find_crossings(prober->width, pairing->outline[0], pairing->outline[1], a_in_b, probe->horizon,
                                 prober->crossings, prober->capacity, &probe->clearance);
  if (count > prober->capacity) {
    prober->starved = true;
    return;
  }
  lam_probe_crossings(probe, a_in_b, count);
}
