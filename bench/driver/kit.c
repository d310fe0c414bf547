// Adding shapes, bodies and piles to a scene.
#include "driver/kit.h"

double random_between(uint64_t *state, double low, double high) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

int add_shape(bench_scene *s) {
  BENCH_APPEND(s->shapes, s->shape_count, (bench_shape){.rings.first = s->ring_count, .points.first = s->point_count});
  return s->shape_count - 1;
}

void add_ring(bench_scene *s) {
  BENCH_APPEND(s->ring_sizes, s->ring_count, 0);
  s->shapes[s->shape_count - 1].rings.count++;
}

void add_point(bench_scene *s, double x, double y) {
  BENCH_APPEND(s->points, s->point_count, (lam_vec2){x, y});
  s->ring_sizes[s->ring_count - 1]++;
  s->shapes[s->shape_count - 1].points.count++;
}

void add_polar_point(bench_scene *s, double radius, double turns) {
  lam_vec2 direction = lam_direction(2 * PI * turns);
  add_point(s, radius * direction.x, radius * direction.y);
}

void add_rectangle(bench_scene *s, double width, double height) {
  add_ring(s);
  add_point(s, -width / 2, -height / 2);
  add_point(s, width / 2, -height / 2);
  add_point(s, width / 2, height / 2);
  add_point(s, -width / 2, height / 2);
}

int add_box(bench_scene *s, double width, double height) {
  int shape = add_shape(s);
  add_rectangle(s, width, height);
  return shape;
}

bench_body *add_body(bench_scene *s, int shape, lam_body_type type, double x, double y) {
  BENCH_APPEND(s->bodies, s->body_count, (bench_body){.shape = shape, .type = type, .pose.position = {x, y}});
  return &s->bodies[s->body_count - 1];
}

void add_pile(bench_scene *s, int columns, int rows, double pitch) {
  int kinds = s->shape_count;
  double inner = columns * pitch / 2 + 0.5;
  double top = (rows + 4) * pitch;
  const lam_vec2 right_half[] = {{inner + 2, -2}, {inner + 2, top}, {inner, top}, {inner, 0}};
  add_body(s, add_shape(s), LAM_STATIC, 0, 0);
  add_ring(s);
  for (int i = 0; i < 4; i++)
    add_point(s, right_half[i].x, right_half[i].y);
  for (int i = 3; i >= 0; i--)
    add_point(s, -right_half[i].x, right_half[i].y);

  uint64_t random = 1;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      double x = (column - (columns - 1) / 2.0) * pitch + random_between(&random, -0.01, 0.01);
      int shape = (int)random_between(&random, 0, kinds);
      add_body(s, shape, LAM_DYNAMIC, x, (row + 0.6) * pitch)->pose.angle = random_between(&random, -PI, PI);
    }
}
