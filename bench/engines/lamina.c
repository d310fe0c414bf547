// Lamina, with its defaults, on the true outlines.
#include "common/outline.h"
#include "engines/engine.h"
#include "lamina/joint.h"
#include <stdlib.h>

struct engine {
  lam_world *world;
  lam_body *bodies;
  int threads;
  int warm_up, steps;
  double total, parallel, shared; // Seconds in timed steps: in all, in parallel loops, and in those over their tasks.
};

static void check(const engine *e) {
  if (lam_world_error(e->world)->status != LAM_OK)
    bench_fail("%s", lam_world_error(e->world)->message);
}

static void run_in_turn(void *user, int count, void (*task)(void *context, int index), void *context) {
  engine *e = user;
  double start = bench_clock();
  for (int i = 0; i < count; i++)
    task(context, i);
  double seconds = e->steps >= e->warm_up ? bench_clock() - start : 0;
  e->parallel += seconds;
  e->shared += seconds / count;
}

// Makes a shape of each ring of each compound shape, and leaves the other rings' NULL.
static lam_shape **create_parts(const bench_scene *scene) {
  lam_shape **parts = bench_allocate(scene->ring_count, sizeof(lam_shape *));
  for (const bench_shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
    lam_rings ring = {.points = scene->points + shape->points.first, .count = 1};
    for (int i = shape->rings.first; shape->compound && i < shape->rings.first + shape->rings.count; i++) {
      lam_error error;
      ring.sizes = &scene->ring_sizes[i];
      if (lam_shape_from_rings(&ring, &parts[i], &error) != LAM_OK)
        bench_fail("ring %d: %s", i, error.message);
      ring.points += *ring.sizes;
    }
  }
  return parts;
}

engine *engine_load(const bench_scene *scene) {
  lam_world_def world = lam_world_defaults();
  world.gravity = (lam_vec2){0, BENCH_GRAVITY};
  world.sleep = scene->settings.sleep;
  world.threads = scene->settings.threads;
  world.max_lanes = scene->settings.lanes;
  world.clock = bench_clock;
  engine *e = bench_allocate(1, sizeof *e);
  e->threads = world.threads;
  e->warm_up = scene->settings.warm_up;
  world.parallel_for = scene->settings.amdahl ? run_in_turn : NULL;
  world.parallel_user = e;
  e->world = lam_world_create(&world);
  if (!e->world)
    bench_fail("cannot create a world");

  e->bodies = bench_allocate(scene->body_count, sizeof *e->bodies);
  lam_shape **outlines = bench_outlines_create(scene), **parts = create_parts(scene);
  for (int i = 0; i < scene->body_count; i++) {
    const bench_body *body = &scene->bodies[i];
    lam_body_def def = lam_body_defaults();
    def.type = body->type;
    const bench_shape *shape = &scene->shapes[body->shape];
    def.shape = shape->compound ? NULL : outlines[body->shape];
    def.material.restitution = scene->settings.restitution;
    def.velocity = body->velocity;
    def.material.friction = BENCH_FRICTION;
    def.position = body->pose.position;
    def.angle = body->pose.angle;
    def.spin = body->spin;
    e->bodies[i] = lam_body_create(e->world, &def);
    lam_part_def part = lam_part_defaults();
    part.material = def.material;
    for (int k = 0; shape->compound && k < shape->rings.count; k++) {
      part.shape = parts[shape->rings.first + k];
      lam_part_create(e->world, e->bodies[i], &part);
    }
  }
  for (int i = 0; i < scene->pin_count; i++) {
    lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
    def.bodies[0] = e->bodies[scene->pins[i].bodies[0]];
    def.bodies[1] = e->bodies[scene->pins[i].bodies[1]];
    def.anchor = scene->pins[i].anchor;
    def.limit.enabled = scene->pins[i].swing > 0;
    def.limit.lower = -(def.limit.upper = scene->pins[i].swing);
    lam_joint_create(e->world, &def);
  }
  for (int i = 0; i < scene->ring_count; i++)
    lam_shape_release(parts[i]);
  free(parts);
  bench_outlines_destroy(scene, outlines);
  check(e);
  return e;
}

void engine_step(engine *e) {
  double start = bench_clock();
  lam_world_step(e->world, BENCH_DT);
  e->total += e->steps++ >= e->warm_up ? bench_clock() - start : 0;
  check(e);
}

bench_stages engine_stages(engine *e) {
  lam_stats stats = lam_world_stats(e->world);
  return (bench_stages){stats.broad_phase_seconds, stats.narrow_phase_seconds, stats.solver_seconds};
}

lam_pose engine_pose(engine *e, int body) { return lam_body_pose(e->world, e->bodies[body]); }

void engine_describe(engine *e, bench_result *result) {
  lam_stats stats = lam_world_stats(e->world);
  result->awake_bodies = stats.awake_bodies;
  result->threads = e->threads;
  if (e->parallel > 0) {
    result->serial = (e->total - e->parallel) / result->steps;
    result->ideal = result->serial + e->shared / result->steps;
  }
  result->lanes = stats.lanes;
  result->hash = lam_world_hash(e->world);
}

void engine_destroy(engine *e) {
  lam_world_destroy(e->world);
  free(e->bodies);
  free(e);
}
