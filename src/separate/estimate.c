// Lays an outline's edges out as strips.
#include "separate/estimate.h"

#include "geometry/shape.h"

#include <string.h>

enum { TILTS = 32 };

static lam_vec2 choose_tilt(const lam_outline *outline) {
  lam_vec2 best = {1, 0};
  double widest = 0;
  for (int i = 0; i < TILTS; i++) {
    lam_vec2 tilt = lam_direction(0.3 + i * LAM_PI / (TILTS + 0.5));
    double narrowest = 1;
    for (int edge = 0; edge < outline->count; edge++)
      narrowest = lam_min(narrowest, fabs(vec_dot(tilt, outline->directions[edge])));
    if (narrowest > widest)
      widest = narrowest, best = tilt;
  }
  return best;
}

bool lam_strips_create(lam_heap *heap, const lam_shape *shape, lam_strips **strips) {
  const lam_outline *outline = shape->circle > 0 ? NULL : lam_true_outline(shape);
  *strips = NULL;
  if (!outline || outline->count > LAM_MOST_STRIP_GROUPS * LAM_STRIP_EDGES || shape->radius < 1e-6 ||
      shape->radius > 1e9)
    return true;
  size_t size =
      sizeof(lam_strips) + (size_t)(outline->count + LAM_STRIP_EDGES - 1) / LAM_STRIP_EDGES * sizeof(lam_strip_group);
  lam_strips *made = *strips = lam_allocate(heap, 1, size);
  if (!made)
    return false;
  memset(made, 0, size);
  made->count = outline->count;
  made->tilt = choose_tilt(outline);
  for (int edge = 0; edge < outline->count; edge++) {
    lam_vec2 from = vec_unrotate(made->tilt, outline->points[edge]),
             to = vec_unrotate(made->tilt, outline->points[outline->next[edge]]);
    lam_vec2 left = from.x < to.x ? from : to, right = from.x < to.x ? to : from;
    lam_strip_group *group = &made->groups[edge / LAM_STRIP_EDGES];
    int i = edge % LAM_STRIP_EDGES;
    group->left[i] = (float)left.x, group->left_y[i] = (float)left.y;
    group->right[i] = (float)right.x, group->right_y[i] = (float)right.y;
    group->slope[i] = left.x < right.x ? (float)((right.y - left.y) / (right.x - left.x)) : 0;
    group->sign[i] = from.x < to.x ? -1 : 1;
  }
  return true;
}
