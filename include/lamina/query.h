// Questions about what is where: points, boxes, rays, casts and distances, on true outlines and exact circles.
//
// Everything is in world coordinates, and is current straight after a create or a teleport. Calls that take an array
// write the first `capacity` results and return how many there are; the array may be NULL if `capacity` is 0. Parts
// come in rising order of their body's index and then their own, which also settles ties. A NULL filter gives the
// defaults. A call that fails returns 0 or false, and leaves its reason in lam_world_error.
//
// Any number of threads may query a world, and read it, while none changes or steps it. They may then call its
// allocator at the same time.
#ifndef LAMINA_QUERY_H
#define LAMINA_QUERY_H

#include "lamina/body.h"

// Which parts a query looks at. Start from lam_query_filter_defaults.
typedef struct lam_query_filter {
  lam_filter filter; // Finds the parts that a part with this filter would meet. Default: every category, full mask.
  bool sensors;      // Whether to find sensors too. Default false.
  lam_body ignore;   // A body to leave out. Zeroed, the default, is none.
  // Asks on behalf of this part, which leaves out its own body and those that joints keep from meeting it. Zeroed, the
  // default, is none.
  lam_part part;
  // Whether the world's filter callback has a say. It is given `part`, zeroed or not, and then what was found. It is
  // called on the thread that asks, and perhaps more than once for a part. Default false.
  bool callback;
} lam_query_filter;

// Where a ray or a moving shape meets a part.
typedef struct lam_hit {
  lam_body body;   // The part's.
  lam_part part;   // What was found.
  lam_vec2 point;  // On the part's outline.
  lam_vec2 normal; // A unit vector out of the part.
  double fraction; // Of the translation, from 0 to 1.
} lam_hit;

// The region that a shape shares with one part.
typedef struct lam_share {
  lam_body body;     // The part's.
  lam_part part;     // What was found.
  double area;       // Above 0.
  lam_vec2 centroid; // Of that area.
} lam_share;

// The closest points of two shapes. If they overlap, the distance is 0 and both are one point that is in both shapes.
typedef struct lam_closest {
  double distance;        // Between the two points.
  lam_vec2 first, second; // On each shape.
} lam_closest;

// The part nearest to a shape or a point.
typedef struct lam_nearest {
  lam_body body;       // The part's.
  lam_part part;       // What was found.
  lam_closest closest; // `second` is on the part.
} lam_nearest;

// A filter that finds every part but sensors.
LAM_API lam_query_filter lam_query_filter_defaults(void);

// The parts whose material holds a point. A point on an edge that two polygons share is in one of them.
LAM_API int lam_world_query_point(lam_world *world, lam_vec2 point, const lam_query_filter *filter, lam_part *parts,
                                  int capacity);
// The parts whose material overlaps or touches a box.
LAM_API int lam_world_query_box(lam_world *world, lam_bounds box, const lam_query_filter *filter, lam_part *parts,
                                int capacity);
// The parts that share some area with a shape. Those of one body are next to each other.
LAM_API int lam_world_query_shape(lam_world *world, const lam_shape *shape, lam_pose pose,
                                  const lam_query_filter *filter, lam_share *shares, int capacity);

// The first place at which the ray from `origin` to `origin + translation` goes into a part. A ray that starts inside
// a part does not hit it there, nor on the way out. With no hit it returns false and zeroes `hit`, which may be NULL.
LAM_API bool lam_world_cast_ray(lam_world *world, lam_vec2 origin, lam_vec2 translation, const lam_query_filter *filter,
                                lam_hit *hit);
// Every such place, nearest first. A concave part may be entered several times.
LAM_API int lam_world_cast_ray_all(lam_world *world, lam_vec2 origin, lam_vec2 translation,
                                   const lam_query_filter *filter, lam_hit *hits, int capacity);
// The first part that a shape runs into as it moves without turning. Sliding along a part, or leaving one that it
// touches, is no hit. A part that it overlaps at the start is hit at fraction 0, with a zero normal and the centroid
// of the overlap as the point. With no hit it returns false and zeroes `hit`, which may be NULL.
LAM_API bool lam_world_cast_shape(lam_world *world, const lam_shape *shape, lam_pose pose, lam_vec2 translation,
                                  const lam_query_filter *filter, lam_hit *hit);

// The nearest part within `max_distance` (which may be INFINITY) of a shape, or of the point `pose.position` if
// `shape` is NULL. With none it returns false and zeroes `nearest`, which may be NULL.
LAM_API bool lam_world_query_nearest(lam_world *world, const lam_shape *shape, lam_pose pose, double max_distance,
                                     const lam_query_filter *filter, lam_nearest *nearest);
// The closest points of two posed shapes. No world is needed. Fails, leaving `closest` zeroed, with LAM_ERROR_ARGUMENT
// for a null pointer or a pose that is NaN or beyond 1e15.
LAM_API lam_status lam_shape_closest(const lam_shape *first, lam_pose first_pose, const lam_shape *second,
                                     lam_pose second_pose, lam_closest *closest, lam_error *error);

#endif
