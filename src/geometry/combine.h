// Repair, union, difference and intersection of any rings, by one routine.
//
// The result is clean. Its rings are simple, and touch each other only at points that both have. A hole comes after
// its outer ring. Points of the input keep their bits, and those in the middle of a straight run are left out. Crossing
// points are rounded to about 1e-13 of the input's size, and rings no wider than that are dropped.
#ifndef LAM_GEOMETRY_COMBINE_H
#define LAM_GEOMETRY_COMBINE_H

#include "base/error.h"
#include "geometry/region.h"

#define LAM_MAX_POINTS 2000000
#define LAM_MAX_CROSSINGS 500000

// Which winding numbers are material. Counter-clockwise counts as positive.
typedef enum lam_winding_rule { LAM_WIND_ODD, LAM_WIND_NONZERO, LAM_WIND_POSITIVE } lam_winding_rule;

// Borrowed rings of any size, with finite coordinates.
typedef struct lam_operand {
  const lam_vec2 *points;
  const int *sizes;
  int count;
  lam_winding_rule rule;
} lam_operand;

typedef enum lam_operation { LAM_UNION, LAM_DIFFERENCE, LAM_INTERSECTION } lam_operation;

// `result` must start empty, and stays so on failure or if there is no material. LAM_ERROR_LIMIT means that edges
// cross more than `crossing_limit` times.
lam_status lam_combine(lam_heap *heap, lam_operand first, lam_operation operation, lam_operand second,
                       int crossing_limit, lam_region *result, lam_error *error);

static inline lam_status lam_clean(lam_heap *heap, lam_operand rings, int crossing_limit, lam_region *result,
                                   lam_error *error) {
  return lam_combine(heap, rings, LAM_UNION, (lam_operand){0}, crossing_limit, result, error);
}

static inline lam_operand lam_region_operand(const lam_region *region) {
  return (lam_operand){region->points.items, region->sizes.items, region->sizes.count, LAM_WIND_POSITIVE};
}

static inline lam_status lam_geometry_out_of_memory(lam_error *error) {
  lam_fail(error, LAM_ERROR_MEMORY, "out of memory while making a shape");
  return LAM_ERROR_MEMORY;
}

#endif
