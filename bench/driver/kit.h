// What scenes are built with.
#ifndef BENCH_KIT_H
#define BENCH_KIT_H

#include "common/scene.h"

#define PI 3.14159265358979323846

// The same numbers on every platform, which rand does not give.
double random_between(uint64_t *state, double low, double high);
// Rings are added to the newest shape, and points to the newest ring.
int add_shape(bench_scene *s);
void add_ring(bench_scene *s);
void add_point(bench_scene *s, double x, double y);
void add_polar_point(bench_scene *s, double radius, double turns);
void add_rectangle(bench_scene *s, double width, double height);
int add_box(bench_scene *s, double width, double height);
bench_body *add_body(bench_scene *s, int shape, lam_body_type type, double x, double y);
// Drops a grid of bodies, drawn from the shapes so far, into a bin.
void add_pile(bench_scene *s, int columns, int rows, double pitch);

#endif
