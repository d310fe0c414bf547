// How much two shapes overlap, and how that changes as they move. No world is needed.
#ifndef LAMINA_OVERLAP_H
#define LAMINA_OVERLAP_H

#include "lamina/shape.h"

// The region that two shapes share. Every field is zero if there is none.
typedef struct lam_overlap {
  double area;       // Length squared.
  lam_vec2 centroid; // In world coordinates.
  // The derivatives of the area by x, y and angle of the first shape, then by those of the second: area per length and
  // per radian. x and y are the world's, and each shape turns about its own centroid. They are zero where the outlines
  // do not cross, as when one shape is wholly inside the other.
  double gradient[6];
} lam_overlap;

// Measures the true outlines, and circles as circles. Shapes that only touch, to within rounding, share no region.
// Where outlines run along each other the area has a kink, and the gradient is that of a pose a vanishing step away.
//
// Fails, leaving `overlap` zeroed, with LAM_ERROR_ARGUMENT for a null pointer or a pose that is not finite, and with
// LAM_ERROR_MEMORY. Only outlines that cross very often need memory, which comes from the first shape's allocator.
LAM_API lam_status lam_shape_overlap(const lam_shape *first, lam_pose first_pose, const lam_shape *second,
                                     lam_pose second_pose, lam_overlap *overlap, lam_error *error);

#endif
