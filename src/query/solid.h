// Exact questions about posed shapes, with no world.
#ifndef LAM_QUERY_SOLID_H
#define LAM_QUERY_SOLID_H

#include "geometry/shape.h"
#include "lamina/overlap.h"
#include "lamina/query.h"

// A shape and where its centroid and axes are. With no shape it is a point.
typedef struct lam_solid {
  const lam_shape *shape;
  lam_transform frame;
} lam_solid;

static inline lam_solid lam_solid_at(const lam_shape *shape, lam_pose pose) {
  if (!shape)
    return (lam_solid){NULL, {pose.position, {1, 0}}};
  lam_vec2 rotation = lam_direction(pose.angle);
  return (lam_solid){shape, {vec_add(pose.position, vec_rotate(rotation, shape->centroid)), rotation}};
}

// A solid is a core, grown by a rounding. The core is an outline or, where this is NULL, the centroid.
static inline const lam_outline *lam_solid_core(const lam_solid *solid) {
  return solid->shape && solid->shape->circle == 0 ? lam_true_outline(solid->shape) : NULL;
}
static inline double lam_solid_rounding(const lam_solid *solid) { return solid->shape ? solid->shape->circle : 0; }
static inline double lam_solid_radius(const lam_solid *solid) { return solid->shape ? solid->shape->radius : 0; }

// Holds the solid and `room` around it, but not tightly.
lam_bounds lam_solid_bounds(const lam_solid *solid, double room);
bool lam_solid_contains(const lam_solid *solid, lam_vec2 point);
bool lam_solid_meets_box(const lam_solid *solid, lam_bounds box);
// The centroid and the first two of the gradient are the world's. False if memory runs out.
bool lam_solid_overlap(lam_allocator allocator, const lam_solid *a, const lam_solid *b, lam_overlap *overlap);
// False if they are further apart than `limit`.
bool lam_solid_closest(const lam_solid *a, const lam_solid *b, double limit, lam_closest *closest);

// Told of a hit, whose ids are not filled in. It returns the largest fraction that is still of interest.
typedef double lam_hit_visitor(void *context, lam_hit hit);
// Visits the places where a ray goes into a solid, up to the fraction `limit`, in no promised order.
void lam_solid_ray(const lam_solid *solid, lam_vec2 origin, lam_vec2 translation, double limit, lam_hit_visitor *visit,
                   void *context);

typedef struct lam_cast {
  lam_solid solid;
  lam_vec2 translation;
  double gap;  // It stops this far short of a surface.
  double slop; // It passes whatever it would never be deeper in than this, the gap counted as solid.
} lam_cast;

// Finds the first hit up to the fraction `limit`, leaving its ids zero. Overlap at the start is not looked for. Unless
// `side` is zero, only normals that lean its way count.
bool lam_solid_cast(const lam_cast *cast, const lam_solid *target, lam_vec2 side, double limit, lam_hit *hit);

#endif
