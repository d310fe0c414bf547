// Growing a region.
#ifndef LAM_GEOMETRY_OFFSET_H
#define LAM_GEOMETRY_OFFSET_H

#include "geometry/combine.h"

// Grows clean rings by a positive distance, true to within 5% of it. Corners are mitred up to 100 degrees of turn and
// cut square beyond. Narrow inlets and small holes close. `result` must start empty, and stays so on failure.
lam_status lam_offset(lam_heap *heap, lam_operand rings, double distance, lam_region *result, lam_error *error);

#endif
