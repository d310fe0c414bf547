// A world's settings: their defaults and checks, and changing them.
#include "base/platform.h"
#include "geometry/region.h"
#include "world/access.h"

#define LEAST_ACCURACY 0.25
#define MOST_ACCURACY 4.0

lam_world_def lam_world_defaults(void) {
  return (lam_world_def){.gravity = {0, -10},
                         .bounce_threshold = -1,
                         .hit_threshold = -1,
                         .sleep = true,
                         .threads = 1,
                         .max_lanes = 16,
                         .accuracy = 1};
}

lam_status lam_world_def_check(const lam_world_def *def, lam_error *error) {
  if (!def)
    return LAM_OK;
  if (!(fabs(def->gravity.x) <= LAM_LARGEST && fabs(def->gravity.y) <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "gravity is (%g, %g), and must be within %g", def->gravity.x,
                    def->gravity.y, LAM_LARGEST);
  if (!(def->bounce_threshold <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "bounce_threshold is %g, and must be at most %g", def->bounce_threshold,
                    LAM_LARGEST);
  if (!(def->hit_threshold <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "hit_threshold is %g, and must be at most %g", def->hit_threshold,
                    LAM_LARGEST);
  if (def->threads < 1 || def->threads > LAM_MAX_THREADS)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "threads is %d, and must be from 1 to %d", def->threads,
                    LAM_MAX_THREADS);
  if (def->max_lanes != 4 && def->max_lanes != 8 && def->max_lanes != 16)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "max_lanes is %d, and must be 4, 8 or 16", def->max_lanes);
  if ((unsigned)def->friction_mixing > LAM_MIX_GREATEST || (unsigned)def->restitution_mixing > LAM_MIX_GREATEST)
    return lam_fail(error, LAM_ERROR_ARGUMENT,
                    "friction_mixing and restitution_mixing are %d and %d, and must be from 0 to %d",
                    (int)def->friction_mixing, (int)def->restitution_mixing, LAM_MIX_GREATEST);
  if (def->accuracy != 0 && !(def->accuracy >= LEAST_ACCURACY && def->accuracy <= MOST_ACCURACY))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "accuracy is %g, and must be from %g to %g", def->accuracy,
                    LEAST_ACCURACY, MOST_ACCURACY);
  return LAM_OK;
}

lam_world_def lam_world_settings(const lam_world *world) {
  if (!world)
    return (lam_world_def){0};
  const lam_context *context = &world->context;
  return (lam_world_def){.gravity = context->gravity,
                         .bounce_threshold = context->bounce_threshold,
                         .hit_threshold = world->events.hit_threshold,
                         .sleep = world->islands.sleep,
                         .threads = context->threads,
                         .parallel_for = world->parallel_for,
                         .parallel_user = world->parallel_user,
                         .max_lanes = world->max_lanes,
                         .clock = world->clock,
                         .allocator = world->heap.allocator,
                         .y_down = context->y_down,
                         .friction_mixing = context->friction_mixing,
                         .restitution_mixing = context->restitution_mixing,
                         .accuracy = context->accuracy};
}

// What follows the threads and the lanes is all made before any of the old is let go.
static bool take_workers(lam_world *world, const lam_world_def *def) {
  lam_context *context = &world->context;
  if (def->threads == context->threads && def->max_lanes == world->max_lanes &&
      def->parallel_for == world->parallel_for && def->parallel_user == world->parallel_user)
    return true;
  int width = lam_widest_lanes() < def->max_lanes ? lam_widest_lanes() : def->max_lanes;
  lam_pool *pool = lam_pool_create(&world->heap, def->threads, def->parallel_for, def->parallel_user);
  lam_solver *solver = lam_solver_create(&world->heap, width);
  bool made = pool && solver && lam_make_probers(&world->contacts, def->threads, width);
  lam_pool *spare = made ? context->pool : pool;
  if (spare)
    lam_pool_destroy(&world->heap, spare);
  lam_solver_destroy(&world->heap, made ? world->solver : solver);
  if (!made)
    return false;
  context->pool = pool;
  context->threads = def->threads;
  context->lanes = width;
  world->solver = solver;
  world->rescheduling = true;
  world->max_lanes = def->max_lanes;
  world->parallel_for = def->parallel_for;
  world->parallel_user = def->parallel_user;
  return true;
}

static void wake_all(lam_world *world) {
  for (int i = 0; i < world->bodies.states.count; i++)
    if (lam_is_body(&world->bodies, i))
      lam_wake(&world->contacts, i);
}

bool lam_take_settings(lam_world *world, const lam_world_def *def) {
  if (!take_workers(world, def))
    return false;
  lam_context *context = &world->context;
  double accuracy = def->accuracy > 0 ? def->accuracy : 1;
  bool surfaces = def->bounce_threshold != context->bounce_threshold || def->y_down != context->y_down ||
                  def->friction_mixing != context->friction_mixing ||
                  def->restitution_mixing != context->restitution_mixing;
  for (int i = 0; surfaces && i < world->contacts.keys.count; i++)
    if (world->contacts.keys.items[i].part[0] != LAM_NONE)
      lam_outdate_pair(&world->contacts, i);
  if (surfaces || def->sleep != world->islands.sleep || accuracy != context->accuracy ||
      !lam_same_point(def->gravity, context->gravity))
    wake_all(world);
  context->gravity = def->gravity;
  context->bounce_threshold = def->bounce_threshold;
  context->y_down = def->y_down;
  context->friction_mixing = def->friction_mixing;
  context->restitution_mixing = def->restitution_mixing;
  context->accuracy = accuracy;
  world->clock = def->clock;
  lam_allow_sleep(&world->islands, def->sleep);
  lam_set_hit_threshold(&world->events, def->hit_threshold);
  return true;
}

lam_status lam_world_set_settings(lam_world *world, const lam_world_def *def) {
  lam_error error;
  if (!lam_may_change(world, __func__) || !lam_check_pointer(world, __func__, "the definition", def))
    return lam_failure(world);
  if (lam_world_def_check(def, &error) != LAM_OK)
    return lam_fail(&world->error, error.status, "%s: %.400s", __func__, error.message);
  return lam_take_settings(world, def) ? LAM_OK : lam_out_of_memory(world, __func__);
}

lam_vec2 lam_world_gravity(const lam_world *world) { return world ? world->context.gravity : vec(0, 0); }

lam_status lam_world_set_gravity(lam_world *world, lam_vec2 gravity) {
  if (!lam_may_change(world, __func__) || !lam_check_vector(world, __func__, "gravity", gravity))
    return lam_failure(world);
  if (!lam_same_point(gravity, world->context.gravity))
    wake_all(world);
  world->context.gravity = gravity;
  return LAM_OK;
}

void lam_code_world_settings(lam_codec *codec, lam_world *world) {
  lam_context *context = &world->context;
  LAM_SIGNED(context->gravity, LAM_LARGEST);
  LAM_NUMBER(context->bounce_threshold, -INFINITY, LAM_LARGEST);
}

void lam_code_later_settings(lam_codec *codec, lam_world *world) {
  lam_context *context = &world->context;
  if (!lam_codec_has_field(codec))
    return;
  LAM_FLAG(context->y_down);
  LAM_SMALL(context->friction_mixing, LAM_MIX_USUAL, LAM_MIX_GREATEST);
  LAM_SMALL(context->restitution_mixing, LAM_MIX_USUAL, LAM_MIX_GREATEST);
  LAM_NUMBER(context->accuracy, LEAST_ACCURACY, MOST_ACCURACY);
}
