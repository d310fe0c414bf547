// Exact determinants as sums of doubles that do not overlap, after Dekker (1971) and Shewchuk (1997).
#include "geometry/predicates.h"

// The number high + low, where low is what rounding took from high.
typedef struct exact {
  double high, low;
} exact;

// A sum of terms that rise in size and share no bits.
typedef struct expansion {
  double terms[16];
  int count;
} expansion;

static exact exact_sum(double a, double b) {
  double sum = a + b;
  double from_b = sum - a;
  return (exact){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Two halves of 26 bits, whose products are exact.
static exact halves(double a) {
  double scaled = (0x1p27 + 1) * a;
  double high = scaled - (scaled - a);
  return (exact){high, a - high};
}

static exact exact_product(double a, double b) {
  exact p = halves(a), q = halves(b);
  double product = a * b;
  return (exact){product, (((p.high * q.high - product) + p.high * q.low) + p.low * q.high) + p.low * q.low};
}

static void add_term(expansion *sum, double term) {
  if (term == 0)
    return;
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    exact step = exact_sum(term, sum->terms[i]);
    if (step.low != 0)
      sum->terms[kept++] = step.low;
    term = step.high;
  }
  if (term != 0)
    sum->terms[kept++] = term;
  sum->count = kept;
}

static void add_product(expansion *sum, double a, double b) {
  // Differences of nearby points are mostly exact, so most low parts are zero.
  if (a == 0 || b == 0)
    return;
  exact product = exact_product(a, b);
  add_term(sum, product.low);
  add_term(sum, product.high);
}

static void add_exact_product(expansion *sum, exact a, exact b) {
  add_product(sum, a.low, b.low);
  add_product(sum, a.low, b.high);
  add_product(sum, a.high, b.low);
  add_product(sum, a.high, b.high);
}

double lam_exact_turn(lam_vec2 a, lam_vec2 b, lam_vec2 c) {
  expansion sum;
  sum.count = 0;
  add_exact_product(&sum, exact_sum(b.x, -a.x), exact_sum(c.y, -a.y));
  add_exact_product(&sum, exact_sum(a.y, -b.y), exact_sum(c.x, -a.x));
  // From the top down, terms that nearly cancel do so exactly, before anything is rounded.
  double total = 0;
  for (int i = sum.count - 1; i >= 0; i--)
    total += sum.terms[i];
  return total;
}
