// Ways to measure and move bodies that are made of the plainer calls, and keep no state of their own.
#include "world/access.h"

#include "base/vec.h"

static lam_pose pose_of_part(lam_world *world, lam_pose body_pose, lam_part part) {
  lam_pose local = lam_part_pose(world, part);
  return (lam_pose){lam_pose_to_world(body_pose, local.position), body_pose.angle + local.angle};
}

lam_bounds lam_body_bounds(lam_world *world, lam_body body) {
  if (!lam_read_body(world, __func__, body))
    return (lam_bounds){0};
  lam_pose pose = lam_body_pose(world, body);
  lam_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  LAM_EACH_PART(&world->bodies, (int)body.index, k) {
    lam_part part = lam_part_id(&world->bodies, k);
    lam_bounds box = lam_shape_bounds(lam_part_shape(world, part), pose_of_part(world, pose, part));
    all.lower = vec(fmin(all.lower.x, box.lower.x), fmin(all.lower.y, box.lower.y));
    all.upper = vec(fmax(all.upper.x, box.upper.x), fmax(all.upper.y, box.upper.y));
  }
  return all.lower.x <= all.upper.x ? all : (lam_bounds){pose.position, pose.position};
}

lam_vec2 lam_body_velocity_at(lam_world *world, lam_body body, lam_vec2 point) {
  const lam_body_state *state = lam_read_body(world, __func__, body);
  if (!state || !lam_check_vector(world, __func__, "point", point))
    return vec(0, 0);
  lam_vec2 arm = vec_sub(point, state->centre);
  return vec_step(state->velocity, state->spin, vec(-arm.y, arm.x));
}

lam_status lam_body_move_to(lam_world *world, lam_body body, lam_pose target, double dt) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_pose(world, __func__, target) ||
      !lam_check_range(world, __func__, "dt", dt, 1 / LAM_LARGEST, LAM_LARGEST))
    return lam_failure(world);
  if (state->type == LAM_STATIC)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: a static body cannot move", __func__);
  lam_vec2 centre = lam_pose_to_world(target, lam_body_mass(world, body).centre);
  lam_vec2 velocity = vec_scale(1 / dt, vec_sub(centre, state->centre));
  double turn = target.angle - state->angle;
  double spin = (turn - 2 * LAM_PI * rint(turn / (2 * LAM_PI))) / dt;
  if (!lam_check_vector(world, __func__, "velocity", velocity) || !lam_check_number(world, __func__, "spin", spin))
    return lam_failure(world);
  lam_status status = lam_body_set_velocity(world, body, velocity);
  return status == LAM_OK ? lam_body_set_spin(world, body, spin) : status;
}

static void blast_part(lam_world *world, lam_body body, lam_part part, lam_vec2 centre, double radius, double impulse) {
  const lam_shape *shape = lam_part_shape(world, part);
  lam_pose pose = pose_of_part(world, lam_body_pose(world, body), part);
  lam_vec2 centroid = lam_pose_to_world(pose, lam_shape_centroid(shape)), away = vec_sub(centroid, centre);
  double distance = vec_length(away);
  if (distance == 0 || distance >= radius)
    return;
  // Turned so that the blast runs along x, the shape's height is the width that it shows.
  lam_bounds box = lam_shape_bounds(shape, (lam_pose){.angle = pose.angle - lam_angle_of(away)});
  double size = impulse * (box.upper.y - box.lower.y) * (1 - distance / radius);
  size = lam_clamp(size, -LAM_LARGEST / 2, LAM_LARGEST / 2);
  lam_body_apply_impulse_at(world, body, vec_scale(size / distance, away), centroid);
}

lam_status lam_world_explode(lam_world *world, lam_vec2 centre, double radius, double impulse, uint64_t mask) {
  if (!lam_may_change(world, __func__) || !lam_check_vector(world, __func__, "centre", centre) ||
      !lam_check_range(world, __func__, "radius", radius, 0, LAM_LARGEST) ||
      !lam_check_number(world, __func__, "impulse", impulse))
    return lam_failure(world);
  for (int k = 0; k < world->bodies.parts.count; k++) {
    lam_part part = lam_part_id(&world->bodies, k);
    if (!lam_part_exists(world, part) || lam_part_sensor(world, part) ||
        !(lam_part_filter(world, part).category & mask))
      continue;
    lam_body body = lam_part_body(world, part);
    if (lam_body_type_of(world, body) == LAM_DYNAMIC)
      blast_part(world, body, part, centre, radius, impulse);
  }
  return LAM_OK;
}
