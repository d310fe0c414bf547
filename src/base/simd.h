// SIMD lanes from one source, through the vector extensions of gcc and clang.
//
// A file named *_kernel.c is compiled once for each width, with LAM_LANES set to 4 (SSE2, NEON, wasm) or 8 (AVX2).
// Data is laid out in groups of LAM_GROUP whatever the width, and lanes are never summed with each
// other, so every width gives the same bits.
#ifndef LAM_BASE_SIMD_H
#define LAM_BASE_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LAM_GROUP 16

#ifndef LAM_LANES
#define LAM_LANES 4
#endif

#define LAM_PASTE_(a, b) a##b
#define LAM_PASTE(a, b) LAM_PASTE_(a, b)
// The name of this width's copy of a function or table: name_x4 or name_x8.
#define LAM_KERNEL(name) LAM_PASTE(name##_x, LAM_LANES)
// The copy for a width from lam_widest_lanes. The build defines LAM_WIDE_KERNELS when it has compiled the wider one.
#ifdef LAM_WIDE_KERNELS
#define LAM_DISPATCH(lanes, name) ((lanes) == 8 ? &name##_x8 : &name##_x4)
#else
#define LAM_DISPATCH(lanes, name) ((void)(lanes), &name##_x4)
#endif

typedef float lanes __attribute__((vector_size(4 * LAM_LANES), may_alias));
typedef int32_t lane_mask __attribute__((vector_size(4 * LAM_LANES), may_alias));
// Four floats that belong together, such as a body's velocity.
typedef float quad __attribute__((vector_size(16), may_alias));

#if LAM_LANES > 4
#include <immintrin.h>
#define LAM_X86(name) _mm256##name
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LAM_X86(name) _mm##name
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// Addresses are aligned to the width.
static inline lanes lanes_load(const float *from) { return *(const lanes *)from; }
static inline void lanes_store(float *to, lanes x) { *(lanes *)to = x; }
static inline lanes lanes_all(float x) { return x - (lanes){0}; }
static inline lanes lanes_abs(lanes x) { return (lanes)((lane_mask)x & INT32_MAX); }
static inline lanes lanes_select(lane_mask mask, lanes yes, lanes no) {
  return (lanes)((mask & (lane_mask)yes) | (~mask & (lane_mask)no));
}

// Minimum and maximum give b on a tie, as x86 does, so that signed zeros agree everywhere.
#ifdef LAM_X86
static inline lanes lanes_min(lanes a, lanes b) { return LAM_X86(_min_ps)(a, b); }
static inline lanes lanes_max(lanes a, lanes b) { return LAM_X86(_max_ps)(a, b); }
#elif defined(__wasm_simd128__)
// The pseudo-minimum gives its first argument on a tie, and is one instruction on x86.
static inline lanes lanes_min(lanes a, lanes b) { return (lanes)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
static inline lanes lanes_max(lanes a, lanes b) { return (lanes)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
#else
static inline lanes lanes_min(lanes a, lanes b) { return lanes_select(a < b, a, b); }
static inline lanes lanes_max(lanes a, lanes b) { return lanes_select(a > b, a, b); }
#endif

static inline lanes lanes_root(lanes x) {
#ifdef LAM_X86
  return LAM_X86(_sqrt_ps)(x);
#elif defined(__wasm_simd128__)
  return (lanes)wasm_f32x4_sqrt((v128_t)x);
#else
  return (lanes){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])};
#endif
}

// Bit i is set where a[i] <= b[i].
static inline unsigned lanes_at_most(lanes a, lanes b) {
#ifdef LAM_X86
  return (unsigned)LAM_X86(_movemask_ps)((lanes)(a <= b));
#elif defined(__wasm_simd128__)
  return wasm_i32x4_bitmask((v128_t)(a <= b));
#else
  lane_mask bits = (a <= b) & (lane_mask){1, 2, 4, 8};
  return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

// Moving between one quad a lane and four vectors of lanes.

#if LAM_LANES == 4
#define LAM_EACH_QUAD(a, b, c, d) a(0), b(0), c(0), d(0)
#else
#define LAM_EACH_QUAD(a, b, c, d) a(0), b(0), c(0), d(0), a(4), b(4), c(4), d(4)
#endif
#define LAM_A0(q) (q)
#define LAM_A1(q) ((q) + 1)
#define LAM_A2(q) ((q) + 2)
#define LAM_A3(q) ((q) + 3)
#define LAM_B0(q) ((q) + LAM_LANES)
#define LAM_B1(q) ((q) + LAM_LANES + 1)
#define LAM_B2(q) ((q) + LAM_LANES + 2)
#define LAM_B3(q) ((q) + LAM_LANES + 3)

// The WebAssembly build is optimised for size, and would otherwise call these in its hottest loops.
// Inlining lanes_gather too would take a sixth off a step there, for 1.4 KB gzipped.
#ifdef __wasm__
#define LAM_HOT_INLINE static inline __attribute__((always_inline))
#else
#define LAM_HOT_INLINE static inline
#endif

typedef struct lanes4 {
  lanes x, y, z, w;
} lanes4;

LAM_HOT_INLINE lanes4 lanes_transpose(lanes4 in) {
  lanes xy_low = __builtin_shufflevector(in.x, in.y, LAM_EACH_QUAD(LAM_A0, LAM_B0, LAM_A1, LAM_B1));
  lanes xy_high = __builtin_shufflevector(in.x, in.y, LAM_EACH_QUAD(LAM_A2, LAM_B2, LAM_A3, LAM_B3));
  lanes zw_low = __builtin_shufflevector(in.z, in.w, LAM_EACH_QUAD(LAM_A0, LAM_B0, LAM_A1, LAM_B1));
  lanes zw_high = __builtin_shufflevector(in.z, in.w, LAM_EACH_QUAD(LAM_A2, LAM_B2, LAM_A3, LAM_B3));
  return (lanes4){__builtin_shufflevector(xy_low, zw_low, LAM_EACH_QUAD(LAM_A0, LAM_A1, LAM_B0, LAM_B1)),
                  __builtin_shufflevector(xy_low, zw_low, LAM_EACH_QUAD(LAM_A2, LAM_A3, LAM_B2, LAM_B3)),
                  __builtin_shufflevector(xy_high, zw_high, LAM_EACH_QUAD(LAM_A0, LAM_A1, LAM_B0, LAM_B1)),
                  __builtin_shufflevector(xy_high, zw_high, LAM_EACH_QUAD(LAM_A2, LAM_A3, LAM_B2, LAM_B3))};
}

// A quad's place in a table is counted in halves of one, which an address on x86 can scale at no cost.
static inline uint32_t lam_quad_place(size_t index) { return 2 * (uint32_t)index; }
static inline int lam_quad_index(uint32_t place) { return (int)(place / 2); }
#define LAM_QUAD_AT(table, place) (*(quad *)((const double *)(table) + (place)))

// The quads at places[0] and places[4], side by side.
static inline lanes lanes_join(const quad *table, const uint32_t *places) {
#if LAM_LANES == 4
  return LAM_QUAD_AT(table, places[0]);
#else
  return _mm256_insertf128_ps(_mm256_castps128_ps256(LAM_QUAD_AT(table, places[0])), LAM_QUAD_AT(table, places[4]), 1);
#endif
}

static inline void lanes_part(quad *table, const uint32_t *places, lanes x) {
  LAM_QUAD_AT(table, places[0]) = __builtin_shufflevector(x, x, 0, 1, 2, 3);
#if LAM_LANES == 8
  LAM_QUAD_AT(table, places[4]) = _mm256_extractf128_ps(x, 1);
#endif
}

// Lane i gets the quad at places[i].
static inline lanes4 lanes_gather(const quad *table, const uint32_t *places) {
  return lanes_transpose((lanes4){lanes_join(table, places), lanes_join(table, places + 1),
                                  lanes_join(table, places + 2), lanes_join(table, places + 3)});
}

LAM_HOT_INLINE void lanes_scatter(quad *table, const uint32_t *places, lanes4 values) {
  lanes4 rows = lanes_transpose(values);
  lanes_part(table, places, rows.x);
  lanes_part(table, places + 1, rows.y);
  lanes_part(table, places + 2, rows.z);
  lanes_part(table, places + 3, rows.w);
}

#endif
