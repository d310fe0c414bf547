// Lamina, with its defaults, on the true outlines.
#include "common/outline.h"
#include "engines/engine.h"
#include "lamina/joint.h"
#include <stdlib.h>

struct engine {
  lam_world *world;
  lam_body *bodies;
  int threads;
};

static void check(const engine *e) {
  if (lam_world_error(e->world)->status != LAM_OK)
    bench_fail("%s", lam_world_error(e->world)->message);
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
  e->world = lam_world_create(&world);
  if (!e->world)
    bench_fail("cannot create a world");

  e->bodies = bench_allocate(scene->body_count, sizeof *e->bodies);
  lam_shape **outlines = bench_outlines_create(scene);
  for (int i = 0; i < scene->body_count; i++) {
    const bench_body *body = &scene->bodies[i];
    lam_body_def def = lam_body_defaults();
    def.type = body->type;
    def.shape = outlines[body->shape];
    def.material.friction = BENCH_FRICTION;
    def.position = body->pose.position;
    def.angle = body->pose.angle;
    def.spin = body->spin;
    e->bodies[i] = lam_body_create(e->world, &def);
  }
  for (int i = 0; i < scene->pin_count; i++) {
    lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
    def.bodies[0] = e->bodies[scene->pins[i].bodies[0]];
    def.bodies[1] = e->bodies[scene->pins[i].bodies[1]];
    def.anchor = scene->pins[i].anchor;
    lam_joint_create(e->world, &def);
  }
  bench_outlines_destroy(scene, outlines);
  check(e);
  return e;
}

void engine_step(engine *e) {
  lam_world_step(e->world, BENCH_DT);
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
  result->lanes = stats.lanes;
  result->hash = lam_world_hash(e->world);
}

void engine_destroy(engine *e) {
  lam_world_destroy(e->world);
  free(e->bodies);
  free(e);
}
