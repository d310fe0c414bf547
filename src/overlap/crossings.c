// Choosing the kernel for a width.
#include "base/index_sort.h"
#include "overlap/crossings_kernel.h"

int lam_find_crossings(int width, const lam_outline *a, const lam_outline *b, lam_transform a_in_b, double horizon,
                       lam_crossing *crossings, int capacity, double *clearance) {
  // Any finite pose is allowed, so the kernel must not see one that would overflow a float.
  double reach = a->radius + b->radius, apart = lam_max(fabs(a_in_b.position.x), fabs(a_in_b.position.y));
  if (apart > 64 * reach) {
    *clearance = apart * (1 - LAM_BOX_MARGIN) - reach;
    return 0;
  }
  return LAM_DISPATCH(width, lam_find_crossings)(a, b, &a_in_b, horizon, crossings, capacity, clearance);
}

int lam_find_edges_near(int width, const lam_outline *outline, lam_vec2 centre, double radius, double horizon,
                        int *edges, int capacity, double *clearance) {
  double reach = outline->radius + radius, apart = lam_max(fabs(centre.x), fabs(centre.y));
  if (apart > 64 * reach) {
    *clearance = apart * (1 - LAM_BOX_MARGIN) - reach;
    return 0;
  }
  int count = LAM_DISPATCH(width, lam_find_edges_near)(outline, centre, radius, horizon, edges, capacity, clearance);
  // The tree keeps the edges of a ring in order, but not the rings.
  if (outline->ring_count > 1)
    lam_sort_ints(edges, count < capacity ? count : capacity);
  return count;
}
