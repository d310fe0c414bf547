// What must hold of any attempt to make a shape, whatever the input was.
#ifndef LAM_TESTS_FUZZ_SOUND_SHAPE_H
#define LAM_TESTS_FUZZ_SOUND_SHAPE_H

#include "lamina/shape.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define require(condition) require_at(condition, #condition, __FILE__, __LINE__)

static inline void require_at(bool holds, const char *text, const char *file, int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: %s does not hold\n", file, line, text);
  abort();
}

// The side of the line from a to b that c is on, or 0 if rounding leaves any doubt.
static inline int clear_side(lam_vec2 a, lam_vec2 b, lam_vec2 c) {
  double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
  double doubt = 1e-15 * (fabs(left) + fabs(right));
  return (left - right > doubt) - (right - left > doubt);
}

static inline void require_uncrossed(lam_rings rings, lam_vec2 a, lam_vec2 b) {
  for (int ring = 0; ring < rings.count; rings.points += rings.sizes[ring++])
    for (int i = 0; i < rings.sizes[ring]; i++) {
      lam_vec2 c = rings.points[i], d = rings.points[(i + 1) % rings.sizes[ring]];
      require(clear_side(a, b, c) * clear_side(a, b, d) >= 0 || clear_side(c, d, a) * clear_side(c, d, b) >= 0);
    }
}

static inline void require_valid_rings(lam_rings rings) {
  const int most_compared = 32; // Edges, each of which is compared with all the others.
  require(rings.count > 0);
  const lam_vec2 *points = rings.points;
  for (int ring = 0, compared = 0; ring < rings.count; points += rings.sizes[ring++]) {
    require(rings.sizes[ring] >= 3);
    for (int i = 0; i < rings.sizes[ring]; i++) {
      lam_vec2 a = points[i], b = points[(i + 1) % rings.sizes[ring]];
      require(isfinite(a.x) && isfinite(a.y) && (a.x != b.x || a.y != b.y));
      if (compared++ < most_compared)
        require_uncrossed(rings, a, b);
    }
  }
}

static inline void require_sound(lam_status status, const lam_shape *shape, const lam_error *error) {
  if (status != LAM_OK) {
    require(!shape && error->status == status && error->message[0] && status != LAM_ERROR_MEMORY);
    return;
  }
  lam_vec2 centroid = lam_shape_centroid(shape);
  require(isfinite(lam_shape_area(shape)) && lam_shape_area(shape) > 0);
  require(isfinite(lam_shape_inertia(shape)) && lam_shape_inertia(shape) > 0);
  require(isfinite(centroid.x) && isfinite(centroid.y));
  require(lam_shape_piece_count(shape) > 0);
  require_valid_rings(lam_shape_rings(shape));
}

#endif
