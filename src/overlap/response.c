// The two formulas as public calls, for any number of coordinates.
#include "lamina/response.h"
#include "base/error.h"
#include "overlap/formulas.h"
#include <math.h>

// The gradient is divided by its largest movable entry, so that its square neither overflows nor vanishes.
typedef struct direction {
  int count;
  const double *gradient, *inverse_mass;
  double largest;
  double weight; // g . w g / largest^2
} direction;

static double scaled_gradient(const direction *way, int i) {
  return way->inverse_mass[i] > 0 ? way->gradient[i] / way->largest : 0;
}

// Coordinate i's share of the least move that takes away an excess, with a restitution of 0 for a plain correction.
static double share(const direction *way, int i, double excess, double restitution) {
  double mass = scaled_gradient(way, i) * way->inverse_mass[i] / way->weight;
  return LAM_BOUNCE(LAM_CORRECTION(excess / way->largest, mass), restitution);
}

static lam_status find_direction(direction *way, lam_error *error) {
  if (way->count < 1)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "count is %d, but must be at least 1", way->count);
  if (!way->gradient || !way->inverse_mass)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "%s is null", way->gradient ? "inverse_mass" : "gradient");
  for (int i = 0; i < way->count; i++) {
    if (!isfinite(way->gradient[i]))
      return lam_fail(error, LAM_ERROR_ARGUMENT, "gradient[%d] is not finite", i);
    if (!isfinite(way->inverse_mass[i]) || way->inverse_mass[i] < 0)
      return lam_fail(error, LAM_ERROR_ARGUMENT, "inverse_mass[%d] must be finite and not negative", i);
    if (way->inverse_mass[i] > 0 && fabs(way->gradient[i]) > way->largest)
      way->largest = fabs(way->gradient[i]);
  }
  if (way->largest == 0)
    return lam_fail(error, LAM_ERROR_ZERO_GRADIENT, "the gradient is zero in every coordinate that can move");
  for (int i = 0; i < way->count; i++)
    way->weight += scaled_gradient(way, i) * scaled_gradient(way, i) * way->inverse_mass[i];
  return isfinite(way->weight) ? LAM_OK : lam_fail(error, LAM_ERROR_ARGUMENT, "the inverse masses are too large");
}

// Writes start + share to `result`, whole or not at all. `start` may be NULL, for zero.
static lam_status move(const direction *way, double excess, double restitution, const double *start, double *result,
                       lam_error *error) {
  for (int i = 0; i < way->count; i++)
    if (!isfinite((start ? start[i] : 0) + share(way, i, excess, restitution)))
      return lam_fail(error, LAM_ERROR_ARGUMENT, "the result for coordinate %d is too large", i);
  for (int i = 0; i < way->count; i++)
    result[i] = (start ? start[i] : 0) + share(way, i, excess, restitution);
  return LAM_OK;
}

lam_status lam_correction(int count, const double *gradient, const double *inverse_mass, double area,
                          double *correction, lam_error *error) {
  if (!correction)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "correction is null");
  if (!isfinite(area))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "area is not finite");
  direction way = {.count = count, .gradient = gradient, .inverse_mass = inverse_mass};
  lam_status status = find_direction(&way, error);
  return status != LAM_OK ? status : move(&way, area, 0, NULL, correction, error);
}

lam_status lam_bounce(int count, const double *gradient, const double *inverse_mass, double restitution,
                      double *velocity, lam_error *error) {
  if (!velocity)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "velocity is null");
  if (!(restitution >= 0 && restitution <= 1))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "restitution is %g, but must be from 0 to 1", restitution);
  direction way = {.count = count, .gradient = gradient, .inverse_mass = inverse_mass};
  lam_status status = find_direction(&way, error);
  if (status != LAM_OK)
    return status;
  double growth = 0;
  for (int i = 0; i < count; i++) {
    if (!isfinite(velocity[i]))
      return lam_fail(error, LAM_ERROR_ARGUMENT, "velocity[%d] is not finite", i);
    growth += gradient[i] * velocity[i];
  }
  return growth <= 0 ? LAM_OK : move(&way, growth, restitution, velocity, velocity, error);
}
