// The slopes that the stairs of a hard-edged mask stand for.
#ifndef LAM_GEOMETRY_STAIRS_H
#define LAM_GEOMETRY_STAIRS_H

#include "geometry/region.h"

// What a point of a smooth contour comes from: the side between a solid pixel and a clear one.
typedef struct lam_pixel_side {
  int8_t heading[2]; // Zero for a corner of the picture's frame.
  uint8_t solid, clear;
  // Scratch.
  bool removable;
  float shift;
} lam_pixel_side;

// Takes the stairs out of a ring, and returns how many points it has left. It still parts the same pixels' centres.
int lam_remove_stairs(lam_vec2 *points, lam_pixel_side *sides, int count);

#endif
