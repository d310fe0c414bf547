// A world's life, its copies and its figures.
#include "geometry/region.h"
#include "world/access.h"

static bool start_modules(lam_world *world) {
  lam_start_bodies(&world->bodies, &world->context, &world->broadphase);
  lam_start_islands(&world->islands, &world->bodies);
  lam_start_joints(&world->joints, &world->islands);
  lam_start_contacts(&world->contacts, &world->joints);
  lam_start_continuous(&world->continuous, &world->contacts);
  lam_start_events(&world->events, &world->contacts);
  lam_start_fluids(&world->fluids, &world->contacts, &world->events);
  return lam_start_broadphase(&world->broadphase, &world->context);
}

void lam_release_modules(lam_heap *heap, lam_world *world) {
  lam_release_broadphase(heap, &world->broadphase);
  lam_release_bodies(heap, &world->bodies);
  lam_release_islands(heap, &world->islands);
  lam_release_joints(heap, &world->joints);
  lam_release_contacts(heap, &world->contacts);
  lam_release_continuous(heap, &world->continuous);
  lam_release_events(heap, &world->events);
  lam_release_fluids(heap, &world->fluids);
}

static void copy_modules(lam_copy *copy, lam_world *to, const lam_world *from) {
  LAM_COPY_VALUE(context.gravity);
  LAM_COPY_VALUE(context.bounce_threshold);
  LAM_COPY_VALUE(context.accuracy);
  LAM_COPY_VALUE(context.friction_mixing);
  LAM_COPY_VALUE(context.restitution_mixing);
  LAM_COPY_VALUE(context.y_down);
  LAM_COPY_VALUE(context.dt);
  LAM_COPY_VALUE(context.rate);
  LAM_COPY_VALUE(context.pace);
  LAM_COPY_VALUE(context.step_count);
  LAM_COPY_VALUE(stats);
  lam_copy_broadphase(copy, &to->broadphase, &from->broadphase);
  lam_copy_bodies(copy, &to->bodies, &from->bodies);
  lam_copy_islands(copy, &to->islands, &from->islands);
  lam_copy_joints(copy, &to->joints, &from->joints);
  lam_copy_contacts(copy, &to->contacts, &from->contacts);
  lam_copy_continuous(copy, &to->continuous, &from->continuous);
  lam_copy_events(copy, &to->events, &from->events);
}

bool lam_copy_world(lam_world *to, const lam_world *from, bool restoring) {
  lam_copy copy = {.heap = &to->heap, .restoring = restoring};
  copy_modules(&copy, to, from);
  copy.writing = !copy.failed;
  if (copy.writing)
    copy_modules(&copy, to, from);
  if (copy.writing)
    lam_forget_cut(&to->cut);
  return copy.writing;
}

void lam_code_step_count(lam_codec *codec, lam_world *world) { LAM_BITS(world->context.step_count); }

void lam_code_last_step(lam_codec *codec, lam_world *world) {
  lam_context *context = &world->context;
  LAM_NUMBER(context->dt, 0, 1e9);
  lam_codec_require(codec, context->dt == 0 || context->dt >= 1e-9, "dt is too small");
  context->rate = context->dt > 0 ? 1 / context->dt : 0;
}

void lam_code_pace(lam_codec *codec, lam_world *world) {
  lam_pace *pace = &world->context.pace;
  // The first revision's bodies rest at the depths and stretches of other springs, and must leave them gently.
  enum { PATIENT_STEPS = 300 };
  if (codec->old_rate > 0) {
    pace->patience = PATIENT_STEPS * world->context.dt;
    return;
  }
  LAM_NUMBER(pace->usual_grain, 0, 1e9);
  LAM_NUMBER(pace->patience, 0, PATIENT_STEPS * 1e9);
}

lam_world *lam_world_create(const lam_world_def *given) {
  lam_world_def def = given ? *given : lam_world_defaults();
  lam_heap heap = {def.allocator, 0};
  lam_world *world = lam_world_def_check(&def, NULL) ? NULL : lam_allocate(&heap, 1, sizeof *world);
  if (!world)
    return NULL;
  memset(world, 0, sizeof *world);
  world->heap = heap;
  world->context.heap = &world->heap;
  if (def.y_down && lam_same_point(def.gravity, lam_world_defaults().gravity))
    def.gravity.y = -def.gravity.y;
  if (start_modules(world) && lam_take_settings(world, &def))
    return world;
  lam_world_destroy(world);
  return NULL;
}

void lam_world_destroy(lam_world *world) {
  if (!lam_may_change(world, __func__))
    return;
  lam_heap heap = world->heap;
  lam_release_modules(&heap, world);
  if (world->context.pool)
    lam_pool_destroy(&heap, world->context.pool);
  lam_solver_destroy(&heap, world->solver);
  lam_release_all(&heap, world->links.items, world->cut.parts.items, world->cut.removed.items, world->cut.pieces.items,
                  world->cut.breaks.items, world->cut.emptied.items, world);
}

const lam_error *lam_world_error(const lam_world *world) {
  static const lam_error no_world = {LAM_ERROR_ARGUMENT, "the world is NULL"};
  return world ? &world->error : &no_world;
}

void lam_world_clear_error(lam_world *world) {
  if (world)
    world->error = (lam_error){LAM_OK, ""};
}

lam_stats lam_world_stats(const lam_world *world) {
  if (!world)
    return (lam_stats){0};
  lam_stats stats = world->stats;
  stats.bodies = world->bodies.count;
  stats.lanes = world->context.lanes;
  stats.bytes = world->heap.bytes;
  return stats;
}

uint64_t lam_world_hash(const lam_world *world) {
  uint64_t hash = 0x9e3779b97f4a7c15U;
  for (int i = 0; world && i < world->bodies.states.count; i++) {
    const lam_body_state *body = lam_body_at(&world->bodies, i);
    double numbers[] = {body->centre.x, body->centre.y, body->angle, body->velocity.x, body->velocity.y, body->spin};
    for (int k = 0; k < 6 && body->slot.generation % 2; k++) {
      uint64_t bits;
      double number = numbers[k] + 0.0; // Gives zero one sign.
      memcpy(&bits, &number, sizeof bits);
      hash = (hash ^ bits) * 0xff51afd7ed558ccdU;
      hash ^= hash >> 32;
    }
  }
  return hash;
}
