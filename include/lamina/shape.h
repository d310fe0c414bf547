// Shapes: regions of the plane with any outline. They are immutable, so bodies, worlds and threads may share them.
//
// A shape keeps the origin it was given. Each function that makes one stores it in `*shape` (NULL on failure) with one
// reference, which the caller gives up with lam_shape_release. Each can fail with LAM_ERROR_ARGUMENT,
// LAM_ERROR_MEMORY, LAM_ERROR_LIMIT (see docs/limits.md) or LAM_ERROR_EMPTY. Calls that measure a NULL shape give
// zeros.
#ifndef LAMINA_SHAPE_H
#define LAMINA_SHAPE_H

#include "lamina/base.h"

// A region of the plane, with a count of references.
typedef struct lam_shape lam_shape;

// Which side of a set of rings is material.
typedef enum lam_fill {
  LAM_FILL_EVEN_ODD, // Inside an odd number of rings.
  LAM_FILL_NONZERO   // Wound round a net number of times other than zero.
} lam_fill;

// Closed outlines, in any direction and order.
typedef struct lam_rings {
  const lam_vec2 *points;  // One ring after another. Repeating a ring's first point at its end is optional.
  const int *sizes;        // Points in each ring.
  int count;               // Rings.
  lam_fill fill;           // Zeroed, this is even-odd.
  lam_allocator allocator; // For the shape. Zeroed means malloc.
} lam_rings;

// The kinds of simple shape, and the fields of lam_primitive that each uses.
typedef enum lam_primitive_type {
  LAM_CIRCLE,      // radius
  LAM_BOX,         // width, height
  LAM_ROUNDED_BOX, // width, height, and the radius of the corners
  LAM_CAPSULE,     // width, height: a box whose shorter sides are half circles
  LAM_ELLIPSE      // width, height
} lam_primitive_type;

// A simple shape, centred on the origin. Width and height are over all.
typedef struct lam_primitive {
  lam_primitive_type type;      // Says which of the lengths are used.
  double width, height, radius; // Lengths.
  lam_allocator allocator;      // For the shape. Zeroed means malloc.
} lam_primitive;

// A line through points, and what makes a solid of it: a thickness or a depth, but not both.
typedef struct lam_polyline {
  const lam_vec2 *points;  // In order. They may repeat, and the line may cross itself.
  int count;               // At least 2.
  bool closed;             // Whether the last point leads back to the first.
  double thickness;        // Half of it lies on each side. The ends and bends are round.
  lam_vec2 depth;          // The line is swept along this, so that it is the surface of a band of ground.
  lam_allocator allocator; // For the shape. Zeroed means malloc.
} lam_polyline;

// Copies the rings, and repairs those that cross, overlap or repeat points.
LAM_API lam_status lam_shape_from_rings(const lam_rings *rings, lam_shape **shape, lam_error *error);
// A circle, and any other primitive that is round, is exact. Other curves become fine polygons.
LAM_API lam_status lam_shape_from_primitive(const lam_primitive *primitive, lam_shape **shape, lam_error *error);
// Makes a solid of a line, such as the surface of a terrain or the course of a pipe.
LAM_API lam_status lam_shape_from_polyline(const lam_polyline *polyline, lam_shape **shape, lam_error *error);

// One ring, as by lam_shape_from_rings.
LAM_API lam_status lam_shape_polygon(const lam_vec2 *points, int count, lam_shape **shape, lam_error *error);
// Short forms of lam_shape_from_primitive.
LAM_API lam_status lam_shape_circle(double radius, lam_shape **shape, lam_error *error);
LAM_API lam_status lam_shape_box(double width, double height, lam_shape **shape, lam_error *error);
LAM_API lam_status lam_shape_rounded_box(double width, double height, double radius, lam_shape **shape,
                                         lam_error *error);
LAM_API lam_status lam_shape_capsule(double width, double height, lam_shape **shape, lam_error *error);
LAM_API lam_status lam_shape_ellipse(double width, double height, lam_shape **shape, lam_error *error);

// Shapes from shapes. Each uses the allocator of its first argument, and gives LAM_ERROR_EMPTY if nothing is left. The
// first three work in the coordinates that the poses are given in, and take an exact circle as its fine polygon.

// What is in either shape.
LAM_API lam_status lam_shape_union(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b,
                                   lam_shape **shape, lam_error *error);
// What is in `a` and not in `b`.
LAM_API lam_status lam_shape_difference(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b,
                                        lam_shape **shape, lam_error *error);
// What is in both shapes.
LAM_API lam_status lam_shape_intersection(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b,
                                          lam_shape **shape, lam_error *error);
// Grows by a distance, or shrinks by a negative one, true to within 5% of it. A corner that turns by up to 100 degrees
// stays sharp, and a sharper one is cut square. An exact circle stays one.
LAM_API lam_status lam_shape_offset(const lam_shape *source, double distance, lam_shape **shape, lam_error *error);
// A scaled, mirrored, turned, sheared or moved copy. An exact circle stays one if it stays round and on the origin.
LAM_API lam_status lam_shape_transform(const lam_shape *source, lam_affine transform, lam_shape **shape,
                                       lam_error *error);
// Makes a shape of each separate piece, with its holes and where it was. `capacity` is the length of `pieces`, and must
// be at least lam_shape_piece_count. Entries that are not used, and all of them on failure, are set to NULL.
LAM_API lam_status lam_shape_split(const lam_shape *source, lam_shape **pieces, int capacity, lam_error *error);

// Takes another reference, and returns the shape.
LAM_API lam_shape *lam_shape_retain(const lam_shape *shape);
// Gives up a reference; the last one frees the shape. NULL is allowed.
LAM_API void lam_shape_release(const lam_shape *shape);

// Of the true outline, less its holes.
LAM_API double lam_shape_area(const lam_shape *shape);
// In the shape's own coordinates.
LAM_API lam_vec2 lam_shape_centroid(const lam_shape *shape);
// The polar second moment of area about the centroid: the inertia at density 1.
LAM_API double lam_shape_inertia(const lam_shape *shape);
// The least box round the shape at a pose.
LAM_API lam_bounds lam_shape_bounds(const lam_shape *shape, lam_pose pose);
// The radius of an exact circle, and 0 for any other shape.
LAM_API double lam_shape_circle_radius(const lam_shape *shape);
// The outline, borrowed from the shape: rings that do not cross, with the material on their left. An exact circle
// gives a fine polygon, for drawing.
LAM_API lam_rings lam_shape_rings(const lam_shape *shape);
// How many separate pieces, and how many holes.
LAM_API int lam_shape_piece_count(const lam_shape *shape);
LAM_API int lam_shape_hole_count(const lam_shape *shape);

// Covers the outline exactly with triangles, for drawing. `corners` gets three indices for each, into the points of
// lam_shape_rings, turning from x toward y. It has room for `capacity` triangles, which must be at least
// lam_shape_most_triangles. `*count` is 0 on failure.
LAM_API lam_status lam_shape_triangulate(const lam_shape *shape, int *corners, int capacity, int *count,
                                         lam_error *error);
// A bound on that count: about the number of points.
LAM_API int lam_shape_most_triangles(const lam_shape *shape);

#endif
