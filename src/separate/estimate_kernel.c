// Sums the areas between each edge of one outline and each edge of another.
//
// The shared area is the signed sum of the integrals of the lower edge, which is the mean of the two less half their
// distance. The means cancel round closed outlines.
#include "separate/estimate.h"

typedef struct sums {
  lanes area, x, y;
} sums;

static inline void add_edges(const lam_strip_group *a, int at, const lam_strips *b, const lam_transform *a_in_b,
                             sums *total) {
  float c = (float)a_in_b->rotation.x, s = (float)a_in_b->rotation.y, x = (float)a_in_b->position.x,
        y = (float)a_in_b->position.y;
  lanes x0 = c * lanes_load(a->left + at) - s * lanes_load(a->left_y + at) + x;
  lanes y0 = s * lanes_load(a->left + at) + c * lanes_load(a->left_y + at) + y;
  lanes x1 = c * lanes_load(a->right + at) - s * lanes_load(a->right_y + at) + x;
  lanes y1 = s * lanes_load(a->right + at) + c * lanes_load(a->right_y + at) + y;
  lanes left = lanes_min(x0, x1), right = lanes_max(x0, x1), zero = lanes_all(0);
  lanes slope = lanes_select(x0 == x1, zero, (y1 - y0) / (x1 - x0));
  sums own = {zero, zero, zero};
  for (int edge = 0; edge < b->count; edge++) {
    const lam_strip_group *other = &b->groups[edge / LAM_STRIP_EDGES];
    int i = edge % LAM_STRIP_EDGES;
    lanes from = lanes_max(left, lanes_all(other->left[i]));
    lanes width = lanes_max(lanes_min(right, lanes_all(other->right[i])) - from, zero);
    lanes start = (y0 - other->left_y[i]) + slope * (from - x0) - other->slope[i] * (from - other->left[i]);
    lanes end = start + (slope - other->slope[i]) * width;
    lanes both = lanes_abs(start) + lanes_abs(end) + 1e-20F, share = other->sign[i] * width / both;
    own.area += share * (0.5F * both * both + lanes_min(start * end, zero));
    lanes above = share * (start + end);
    own.x -= above * other->slope[i];
    own.y += above;
  }
  lanes sign = lanes_select(x0 < x1, lanes_load(a->sign + at), -lanes_load(a->sign + at));
  *total = (sums){total->area + sign * own.area, total->x + sign * own.x, total->y + sign * own.y};
}

// In one order at every width.
static inline float add_lanes(const float x[LAM_STRIP_EDGES]) {
  return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
}

void LAM_KERNEL(lam_estimate)(const lam_strips *a, const lam_strips *b, const lam_transform *a_in_b, float result[3]) {
  _Alignas(32) float totals[3][LAM_STRIP_EDGES];
  for (int at = 0; at < LAM_STRIP_EDGES; at += LAM_LANES) {
    sums total = {lanes_all(0), lanes_all(0), lanes_all(0)};
    for (int group = 0; group * LAM_STRIP_EDGES < a->count; group++)
      add_edges(&a->groups[group], at, b, a_in_b, &total);
    lanes_store(totals[0] + at, total.area);
    lanes_store(totals[1] + at, total.x);
    lanes_store(totals[2] + at, total.y);
  }
  for (int i = 0; i < 3; i++)
    result[i] = -0.5F * add_lanes(totals[i]);
}
