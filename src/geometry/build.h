// Making shapes from parts that have been checked.
#ifndef LAM_GEOMETRY_BUILD_H
#define LAM_GEOMETRY_BUILD_H

#include "geometry/region.h"
#include "lamina/shape.h"

// Within these, the squares of lengths fit the floats of the inner loops.
#define LAM_MAX_COORDINATE 1e15
#define LAM_MIN_SIZE 1e-15

// A shape from a result of lam_combine that is not empty. It uses the heap's allocator.
lam_status lam_shape_from_region(const lam_heap *heap, const lam_region *region, lam_shape **shape, lam_error *error);
// An exact circle, which is drawn as the one ring of `region`.
lam_status lam_shape_from_circle(const lam_heap *heap, double radius, const lam_region *region, lam_shape **shape,
                                 lam_error *error);
// The same as lam_shape_from_loose for art, whose rings have y upward. With `y_down` it first moves them back, so that
// what was at the height `top` is at 0.
lam_status lam_shape_from_art(const lam_heap *heap, lam_region *region, lam_fill fill, bool y_down, double top,
                              lam_shape **shape, lam_error *error);
// The checks that every maker of shapes starts with. Clears `*shape`.
lam_status lam_check_shape_arguments(const lam_allocator *allocator, lam_shape **shape, lam_error *error);

// A shape from rings that have been neither checked nor cleaned.
static inline lam_status lam_shape_from_loose(const lam_heap *heap, const lam_region *region, lam_fill fill,
                                              lam_shape **shape, lam_error *error) {
  lam_rings rings = {region->points.items, region->sizes.items, region->sizes.count, fill, heap->allocator};
  return lam_shape_from_rings(&rings, shape, error);
}

#endif
