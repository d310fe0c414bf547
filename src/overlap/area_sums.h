// Green's theorem over the boundary of an overlap. Everything here is in b's frame.
#ifndef LAM_OVERLAP_AREA_SUMS_H
#define LAM_OVERLAP_AREA_SUMS_H

#include "overlap/area.h"

typedef struct lam_area_sums {
  // Sums are taken about this point, which is set to one near the overlap so that a small one keeps its digits.
  lam_vec2 origin;
  double area;
  lam_vec2 moment;
  double boundary; // Roughly the length of the boundary, which scales the rounding in the area.
  // Of p and of |p|^2 / 2, summed where a's outline leaves b, less where it enters. The gradient needs nothing else.
  lam_vec2 chord;
  double spread;
} lam_area_sums;

// A piece of the boundary, with the overlap on its left, counted `weight` times.
static inline void sums_add_segment(lam_area_sums *sums, lam_vec2 from, lam_vec2 to, int weight) {
  lam_vec2 start = vec_sub(from, sums->origin), step = vec_sub(to, from);
  double area = weight * vec_cross(start, step) / 2;
  sums->area += area;
  sums->moment = vec_step(sums->moment, area / 3, vec_step(step, 2, start));
  sums->boundary += fabs(step.x) + fabs(step.y);
}

static inline void sums_add_region(lam_area_sums *sums, double area, lam_vec2 centroid) {
  sums->area += area;
  sums->moment = vec_step(sums->moment, area, vec_sub(centroid, sums->origin));
}

// `enters` is whether a's outline goes into b here.
static inline void sums_add_crossing(lam_area_sums *sums, lam_vec2 point, bool enters) {
  lam_vec2 offset = vec_sub(point, sums->origin);
  double sign = enters ? -1 : 1;
  sums->chord = vec_step(sums->chord, sign, offset);
  sums->spread += sign * vec_dot(offset, offset) / 2;
}

// Each of these fills zeroed sums for one kind of pair. False if memory runs out.
bool lam_sum_outlines(lam_heap *heap, int width, const lam_outline *a, const lam_outline *b, lam_transform a_in_b,
                      lam_area_sums *sums);
bool lam_sum_disc_and_outline(lam_heap *heap, int width, lam_vec2 centre, double radius, const lam_outline *b,
                              lam_area_sums *sums);
void lam_sum_discs(lam_vec2 centre_a, double radius_a, double radius_b, lam_area_sums *sums);

#endif
