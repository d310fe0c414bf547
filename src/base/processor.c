// The processor's arithmetic and SIMD width.
#include "base/platform.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif !defined(__wasm__)
#include <fenv.h>
#endif
#ifdef LAM_WIDE_KERNELS
#include <cpuid.h>
#include <stdatomic.h>
#endif

void lam_with_standard_arithmetic(void (*work)(void *context), void *context) {
#if defined(__x86_64__)
  unsigned hosts = _mm_getcsr();
  _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST);
  work(context);
  _mm_setcsr(hosts);
#elif defined(__wasm__)
  work(context);
#else
  fenv_t hosts;
  (void)fegetenv(&hosts);
  (void)fesetenv(FE_DFL_ENV);
  work(context);
  (void)fesetenv(&hosts);
#endif
}

#ifdef LAM_WIDE_KERNELS

// __builtin_cpu_supports would need a runtime library that clang-cl does not link.
static bool has_avx2(void) {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
    return false;
  __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  bool system_saves_registers = (a & 6) == 6;
  return system_saves_registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}

// Each query asks, and in a virtual machine the processor takes microseconds to answer.
int lam_widest_lanes(void) {
  static atomic_int known;
  if (!atomic_load_explicit(&known, memory_order_relaxed))
    atomic_store_explicit(&known, has_avx2() ? 8 : 4, memory_order_relaxed);
  return atomic_load_explicit(&known, memory_order_relaxed);
}

#else

int lam_widest_lanes(void) { return 4; }

#endif
