// A scene as plain data, which each engine's adapter loads.
//
// It is a header and flat tables that refer to each other by index. A new kind of object is one more
// table here and in list_tables in scene.c, and one more loop in each adapter.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "lamina/body.h"
#include <stdio.h>

#define BENCH_DT (1.0 / 60)
#define BENCH_GRAVITY (-10.0)
#define BENCH_FRICTION 0.6
#define BENCH_PIECE_CORNERS 8

typedef struct bench_range {
  int first, count;
} bench_range;

// A convex polygon, counter-clockwise. Normal i is that of the edge which starts at corner i.
typedef struct bench_piece {
  int count;
  lam_vec2 corners[BENCH_PIECE_CORNERS], normals[BENCH_PIECE_CORNERS], centroid;
} bench_piece;

typedef struct bench_shape {
  double radius;             // Above 0 for a circle about the origin, which has no rings or pieces.
  bench_range rings, points; // The true outline, filled even-odd.
  bench_range pieces;        // For the engines that need convex shapes.
  bool compound;             // Whether each ring is a part of its own in Lamina. They must not meet.
  lam_mass mass;             // Of the true outline at density 1, so that all engines move the same masses.
} bench_shape;

typedef struct bench_body {
  int shape;
  lam_body_type type;
  lam_pose pose;
  lam_vec2 velocity;
  double spin;
} bench_body;

// A revolute joint between two bodies that start unturned.
typedef struct bench_pin {
  int bodies[2];
  lam_vec2 anchor;
  double swing; // How far it may turn either way, or 0 for no limit.
} bench_pin;

typedef struct bench_settings {
  int warm_up, steps; // Steps before the clock starts, and after.
  int threads, lanes;
  int substeps;       // For Box2D 3.
  double restitution; // Of every pair.
  bool sleep;
  bool amdahl; // Whether Lamina runs its threads' work in turn, to time what is left to one.
} bench_settings;

typedef struct bench_scene {
  bench_settings settings;
  int shape_count, ring_count, point_count, piece_count, body_count, pin_count;
  bench_shape *shapes;
  int *ring_sizes;
  lam_vec2 *points;
  bench_piece *pieces;
  bench_body *bodies;
  bench_pin *pins;
} bench_scene;

// Prints the message and ends the program.
LAM_LINKAGE __attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);
// Zeroed memory. Running out ends the program.
LAM_LINKAGE void *bench_allocate(size_t count, size_t size);
// Makes room for one more item in a table of `count` items that has only ever grown through this call.
LAM_LINKAGE void *bench_grow(void *items, int count, size_t size);
#define BENCH_APPEND(items, count, ...)                                                                                \
  ((items) = bench_grow(items, count, sizeof *(items)), (items)[(count)++] = __VA_ARGS__)

// The bytes are those in memory, so they suit only programs of the same build. Any failure ends the program.
LAM_LINKAGE void bench_write(FILE *file, const void *items, size_t count, size_t size);
LAM_LINKAGE void bench_read(FILE *file, void *items, size_t count, size_t size);
LAM_LINKAGE void bench_scene_write(FILE *file, bench_scene scene);
LAM_LINKAGE bench_scene bench_scene_read(FILE *file);
LAM_LINKAGE void bench_scene_free(bench_scene *scene);

#endif
