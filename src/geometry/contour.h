// The borders between the solid and the clear pixels of a mask.
#ifndef LAM_GEOMETRY_CONTOUR_H
#define LAM_GEOMETRY_CONTOUR_H

#include "geometry/region.h"
#include "lamina/trace.h"

// The most sides of pixels that the borders may run along, those of specks included.
#define LAM_MAX_BORDER 8000000

// Adds rings with the material on their left, which may touch but do not cross. The mask must have been checked and
// its defaults filled in. The caller releases `rings`, even on failure.
lam_status lam_trace_contours(lam_heap *heap, const lam_mask *mask, lam_region *rings, lam_error *error);

#endif
