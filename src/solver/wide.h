// The numbers of a direct solve: a double for each system of a batch.
//
// The kernels' narrowest copy takes one system, in plain doubles. Lanes are never combined, so both give the same bits.
#ifndef LAM_SOLVER_WIDE_H
#define LAM_SOLVER_WIDE_H

#include "base/simd.h"

#if LAM_LANES == 4
#define WIDE_LANES 1
typedef double wide;
typedef int wide_mask;
#define WIDE_LANE(x, lane) (*((void)(lane), &(x)))
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return mask ? yes : no; }
static inline bool wide_any(wide_mask mask) { return mask; }
static inline wide wide_min(wide a, wide b) { return a < b ? a : b; }
static inline wide wide_max(wide a, wide b) { return a > b ? a : b; }
static inline wide wide_root(wide x) { return __builtin_sqrt(x); }
static inline wide wide_rounded(wide x) { return (float)x; }
#else
#define WIDE_LANES 4
typedef double wide __attribute__((vector_size(32)));
typedef int64_t wide_mask __attribute__((vector_size(32)));
#define WIDE_LANE(x, lane) ((x)[lane])
static inline wide wide_select(wide_mask mask, wide yes, wide no) { return _mm256_blendv_pd(no, yes, (wide)mask); }
static inline bool wide_any(wide_mask mask) { return _mm256_movemask_pd((wide)mask); }
static inline wide wide_min(wide a, wide b) { return _mm256_min_pd(a, b); }
static inline wide wide_max(wide a, wide b) { return _mm256_max_pd(a, b); }
static inline wide wide_root(wide x) { return _mm256_sqrt_pd(x); }
static inline wide wide_rounded(wide x) { return _mm256_cvtps_pd(_mm256_cvtpd_ps(x)); }
#endif

#define WIDE_ZERO ((wide){0})
// Masks combine with & and |.
#define WIDE_NO ((wide_mask){0})
static inline wide_mask wide_not(wide_mask mask) { return mask == 0; }
static inline wide wide_all(double x) { return x - WIDE_ZERO; }
static inline wide wide_abs(wide x) { return wide_max(x, -x); }
static inline wide wide_clamp(wide x, wide low, wide high) { return wide_max(wide_min(x, high), low); }

// A vector, or a rotation as a complex number.
typedef struct wide2 {
  wide x, y;
} wide2;

static inline wide2 wide2_add(wide2 a, wide2 b) { return (wide2){a.x + b.x, a.y + b.y}; }
static inline wide2 wide2_sub(wide2 a, wide2 b) { return (wide2){a.x - b.x, a.y - b.y}; }
static inline wide2 wide2_scale(wide s, wide2 a) { return (wide2){s * a.x, s * a.y}; }
static inline wide wide2_dot(wide2 a, wide2 b) { return a.x * b.x + a.y * b.y; }
static inline wide wide2_cross(wide2 a, wide2 b) { return a.x * b.y - a.y * b.x; }
static inline wide2 wide2_rotate(wide2 r, wide2 a) { return (wide2){r.x * a.x - r.y * a.y, r.y * a.x + r.x * a.y}; }

#endif
