// The answer to an overlap: a correction of positions and a bounce of velocities. No world is needed.
//
// Both work on `count` coordinates of any kind, and each array has one number for each. Two rigid bodies have six,
// in the order of lam_overlap's gradient, with inverse masses (1/mass, 1/mass, 1/inertia) for each body. An inverse
// mass of 0 is an infinite mass: that coordinate is left alone.
//
// Both fail, writing nothing, with LAM_ERROR_ARGUMENT for a null pointer, a number that is not finite or is out of
// range, or a result too large for a double; and with LAM_ERROR_ZERO_GRADIENT if the gradient is zero in every
// coordinate that can move.
#ifndef LAMINA_RESPONSE_H
#define LAMINA_RESPONSE_H

#include "lamina/base.h"

// Writes to `correction` the change of coordinates that takes `area` away to first order, with the least sum of mass
// times change squared. A negative area is a gap, which the correction closes.
LAM_API lam_status lam_correction(int count, const double *gradient, const double *inverse_mass, double area,
                                  double *correction, lam_error *error);

// If `velocity` makes the area grow, changes it in place so that the area shrinks at `restitution` times that rate;
// otherwise leaves it. Restitution runs from 0 (inelastic) to 1 (elastic, which keeps the energy).
LAM_API lam_status lam_bounce(int count, const double *gradient, const double *inverse_mass, double restitution,
                              double *velocity, lam_error *error);

#endif
