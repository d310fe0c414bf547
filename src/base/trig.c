// Sine, cosine and arctangent to about one unit in the last place. C libraries round these differently from each
// other, so they are made here from operations whose results IEEE 754 fixes.
#include "base/vec.h"

// A number to twice the precision of a double, as an unevaluated sum.
typedef struct long_number {
  double head, tail;
} long_number;

// Exact if `large` is the greater in magnitude.
static long_number long_sum(double large, double small) {
  double head = large + small;
  return (long_number){head, (large - head) + small};
}

// The Taylor series, whose first omitted terms are below 3e-18 for angles up to pi/4. Terms are paired so that the
// multiplications do not wait for each other.
static lam_vec2 small_direction(long_number angle) {
  double x = angle.head, x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
  double odd = (1 / 120.0 - x2 * (1 / 5040.0)) + x4 * (1 / 362880.0 - x2 * (1 / 39916800.0)) +
               x8 * ((1 / 6227020800.0 - x2 * (1 / 1307674368000.0)) + x4 * (1 / 355687428096000.0));
  double even = (1 / 24.0 - x2 * (1 / 720.0)) + x4 * (1 / 40320.0 - x2 * (1 / 3628800.0)) +
                x8 * ((1 / 479001600.0 - x2 * (1 / 87178291200.0)) + x4 * (1 / 20922789888000.0));
  long_number parabola = long_sum(1, -0.5 * x2);
  return vec(parabola.head + (x4 * even + (parabola.tail - x * angle.tail)),
             x + (x * x2 * (x2 * odd - 1 / 6.0) + parabola.head * angle.tail));
}

// angle - quarters * pi/2. The first three pieces of pi/2 have 23 bits, so their products with a count below 2^30 are
// exact.
static long_number remove_quarter_turns(double angle, double quarters) {
  double exact = (angle - quarters * 0x1.921fb4p+0) - quarters * 0x1.4442dp-24;
  long_number rest = long_sum(exact, -quarters * 0x1.846988p-48);
  return long_sum(rest.head, rest.tail - quarters * 0x1.8cc51701b839ap-72);
}

lam_vec2 lam_direction(double angle) {
  if (fabs(angle) <= LAM_PI / 4)
    return small_direction((long_number){angle, 0});
  if (!isfinite(angle))
    return vec(NAN, NAN);
  // fmod never rounds. The error in 2 pi shifts the angle by less than the angle's own last bit.
  if (fabs(angle) > 0x1p30)
    angle = fmod(angle, 2 * LAM_PI);

  int32_t quarters = (int32_t)(angle * (2 / LAM_PI) + copysign(0.5, angle));
  lam_vec2 small = small_direction(remove_quarter_turns(angle, quarters));
  // A table, because the quadrants of tumbling bodies defeat branch prediction.
  const double cycle[4] = {small.y, small.x, -small.y, -small.x};
  return vec(cycle[((uint32_t)quarters + 1) % 4], cycle[(uint32_t)quarters % 4]);
}

// For a slope from 0 to 1: a tabulated angle, plus the Taylor series for the small angle that remains.
static long_number arctangent(double slope) {
  static const long_number of_eighths[9] = {
      {0, 0},
      {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
      {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
      {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
      {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
      {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
      {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
      {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
      {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
  };
  int eighths = (int)(8 * slope);
  double known = eighths / 8.0;
  double x = (slope - known) / (1 + slope * known), x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
  double series = (x2 * (1 / 5.0) - 1 / 3.0) + x4 * (x2 * (1 / 9.0) - 1 / 7.0) +
                  x8 * ((x2 * (1 / 13.0) - 1 / 11.0) + x4 * (x2 * (1 / 17.0) - 1 / 15.0));
  long_number sum = long_sum(of_eighths[eighths].head, x);
  return (long_number){sum.head, sum.tail + (of_eighths[eighths].tail + x * x2 * series)};
}

// quarters * pi/2 - angle, for one or two quarters.
static long_number reflect(double quarters, long_number angle) {
  long_number sum = long_sum(quarters * (LAM_PI / 2), -angle.head);
  return (long_number){sum.head, sum.tail + (quarters * 0x1.1a62633145c07p-54 - angle.tail)};
}

double lam_angle_of(lam_vec2 vector) {
  if (isnan(vector.x) || isnan(vector.y))
    return NAN;
  double x = fabs(vector.x), y = fabs(vector.y);
  // Dividing would give NaN for two zeros or two infinities.
  double slope = x != y ? lam_min(x, y) / lam_max(x, y) : x > 0 ? 1 : 0;
  long_number angle = arctangent(slope);
  if (y > x)
    angle = reflect(1, angle);
  if (vector.x < 0)
    angle = reflect(2, angle);
  return copysign(angle.head + angle.tail, vector.y);
}
