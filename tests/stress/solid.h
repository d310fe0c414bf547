// Shapes as GEOS sees them, and its verdict on how two overlap.
#ifndef LAM_TESTS_STRESS_SOLID_H
#define LAM_TESTS_STRESS_SOLID_H

#include "stress/fault.h"
#include "stress/plan.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

// A connected part of a shape, in the shape's coordinates.
typedef struct solid_piece {
  GEOSGeometry *polygon;
  lam_vec2 middle; // A point well inside the material.
  double area, thickness;
} solid_piece;

typedef struct stress_solid {
  GEOSContextHandle_t geos;
  const lam_shape *shape;
  double thickness; // Of the thinnest piece.
  int count;
  solid_piece pieces[MAX_RINGS];
} stress_solid;

// The solid borrows the context and the shape.
stress_solid solid_create(GEOSContextHandle_t geos, const lam_shape *shape);
void solid_destroy(stress_solid *solid);
// The worst fault between any piece of one and any of the other. Only the first is moved, so it should be the simpler.
fault judge_overlap(const stress_solid *first, lam_pose first_pose, const stress_solid *second, lam_pose second_pose);

#endif
