#include "geometry/simplify.h"

#include "geometry/chords.h"

bool lam_simplify(lam_heap *heap, const lam_region *region, double tolerance, int most, lam_region *result,
                  double *measured) {
  bool *kept = lam_allocate(heap, (size_t)region->points.count, sizeof *kept), done = kept != NULL;
  *measured = 0;
  for (int r = 0, first = 0; done && r < region->sizes.count; first += region->sizes.items[r++]) {
    lam_marked_ring ring = {region->points.items + first, kept + first, region->sizes.items[r]};
    lam_fit_chords(ring, lam_min(tolerance, lam_thickness(lam_ring_mass(ring.points, ring.count, vec(0, 0))) / 4));
    int start = result->points.count;
    for (int i = 0; done && i < ring.count; i++)
      if (ring.kept[i]) {
        *measured = lam_max(*measured, lam_chord_error(ring, i, lam_next_kept(ring, i)));
        done = lam_push(heap, result->points, ring.points[i]);
      }
    done = done && lam_push(heap, result->sizes, result->points.count - start);
  }
  lam_release(heap, kept);
  if (!done || result->points.count > most)
    lam_region_release(heap, result);
  return done;
}
