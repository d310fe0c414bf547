// Failed allocations, and random calls with good and bad arguments, leave a world usable.
#include "support/stage.h"
#include "support/yard.h"

#include <stdlib.h>

static void query(lam_world *world, const lam_shape *shape, lam_vec2 at, lam_vec2 way) {
  lam_part parts[4];
  lam_share shares[4];
  lam_hit hits[4];
  lam_nearest nearest;
  lam_pose pose = {at, way.x};
  lam_world_query_point(world, at, NULL, parts, 4);
  lam_world_query_box(world, (lam_bounds){at, {at.x + fabs(way.x), at.y + way.y}}, NULL, parts, 4);
  lam_world_query_shape(world, shape, pose, NULL, shares, 4);
  lam_world_cast_ray(world, at, way, NULL, hits);
  lam_world_cast_ray_all(world, at, way, NULL, hits, 4);
  lam_world_cast_shape(world, shape, pose, way, NULL, hits);
  lam_world_query_nearest(world, shape, pose, way.y, NULL, &nearest);
  lam_character_def def = lam_character_defaults();
  def.shape = shape;
  lam_character_move(world, &def, &(lam_character){.pose = pose, .velocity = way}, STAGE_DT);
}

// A copy through bytes passes all the loader's checks, and goes on as the world does.
static void expect_sound(lam_world *world, int steps) {
  lam_world *copy = lam_world_create(NULL);
  yard_bytes saved = yard_save(world);
  if (!saved.size || lam_world_load(copy, saved.bytes, saved.size) != LAM_OK)
    fail_msg("%s", lam_world_error(saved.size ? copy : world)->message);
  for (int step = 0; step < steps; step++) {
    assert_int_equal(lam_world_step(world, STAGE_DT), LAM_OK);
    assert_int_equal(lam_world_step(copy, STAGE_DT), LAM_OK);
    assert_int_equal(yard_digest(world), yard_digest(copy));
  }
  free(saved.bytes);
  lam_world_destroy(copy);
}

static void go_back(lam_world *world, const lam_snapshot *snapshot, yard_bytes saved) {
  uint64_t before = yard_digest(world);
  lam_status status = snapshot ? lam_world_restore(world, snapshot) : lam_world_load(world, saved.bytes, saved.size);
  assert_true(status == LAM_OK || (status == LAM_ERROR_MEMORY && yard_digest(world) == before));
}

static void each_allocation_may_fail(void **state) {
  (void)state;
  lam_shape *shape;
  lam_shape_box(2, 2, &shape, NULL);
  lam_world *large = lam_world_create(NULL);
  yard_fill(large, 60);
  for (int step = 0; step < 40; step++)
    lam_world_step(large, STAGE_DT);
  lam_snapshot *of_large = lam_snapshot_create(NULL);
  lam_world_snapshot(large, of_large);
  yard_bytes saved = yard_save(large);
  for (int failing = 1, reached = 1; failing <= reached; failing += (int)ceil(10.0 / test_trials(10))) {
    test_memory memory = {.fail_from = failing};
    lam_world_def def = lam_world_defaults();
    def.allocator = test_allocator(&memory);
    lam_world *world = lam_world_create(&def);
    lam_snapshot *snapshot = lam_snapshot_create(&def.allocator);
    if (world) {
      yard_fill(world, 8);
      for (int step = 0; step < 30; step++) {
        lam_status status = lam_world_step(world, STAGE_DT);
        assert_true(status == LAM_OK || status == LAM_ERROR_MEMORY);
      }
      query(world, shape, (lam_vec2){1, 1}, (lam_vec2){1, 2});
      lam_world_snapshot(world, snapshot);
      lam_world_save(world, NULL, 0);
      if (memory.allocations < failing)
        go_back(world, of_large, saved);
      if (memory.allocations < failing)
        go_back(world, NULL, saved);
    }
    reached = memory.allocations + (memory.allocations >= failing);
    memory.fail_from = 0;
    if (world)
      expect_sound(world, 2);
    lam_world_destroy(world);
    lam_snapshot_destroy(snapshot);
    assert_int_equal(memory.live, 0);
  }
  free(saved.bytes);
  lam_snapshot_destroy(of_large);
  lam_world_destroy(large);
  lam_shape_release(shape);
}

enum { KEPT = 48, SHAPES = 4 };

typedef struct player {
  test_random random;
  lam_world *world;
  lam_snapshot *snapshot;
  lam_shape *shapes[SHAPES]; // The last is NULL.
  lam_body bodies[KEPT];     // Many go stale.
  lam_joint joints[KEPT];
} player;

static int pick(player *p, int limit) { return random_below(&p->random, limit); }

static double number(player *p) {
  static const double odd[] = {NAN, INFINITY, -INFINITY, 1e300, 0, 0, 1e-300, 100};
  return pick(p, 25) ? random_between(&p->random, -1, 4) : odd[pick(p, STAGE_COUNT(odd))];
}

static lam_vec2 vector(player *p) {
  double x = number(p);
  return (lam_vec2){x, number(p)};
}

static lam_status call_body(player *p, lam_body body, double x, lam_vec2 v) {
  lam_world *world = p->world;
  switch (pick(p, 22)) {
  case 0:
    return lam_body_destroy(world, body);
  case 1:
    return lam_body_set_pose(world, body, (lam_pose){v, x});
  case 2:
    return lam_body_set_velocity(world, body, v);
  case 3:
    return lam_body_set_spin(world, body, x);
  case 4:
    return lam_body_apply_force(world, body, v);
  case 5:
    return lam_body_apply_force_at(world, body, v, vector(p));
  case 6:
    return lam_body_apply_torque(world, body, x);
  case 7:
    return lam_body_apply_impulse(world, body, v);
  case 8:
    return lam_body_apply_impulse_at(world, body, v, vector(p));
  case 9:
    return lam_body_apply_angular_impulse(world, body, x);
  case 10:
    return lam_body_set_type(world, body, (lam_body_type)pick(p, 4));
  case 11:
    return lam_body_set_linear_damping(world, body, x);
  case 12:
    return lam_body_set_angular_damping(world, body, x);
  case 13:
    return lam_body_set_gravity_scale(world, body, x);
  case 14:
    return lam_body_set_rotation_locked(world, body, x > 2);
  case 15:
    return lam_body_set_mass(world, body, x);
  case 16:
    return lam_body_move_to(world, body, (lam_pose){v, x}, number(p));
  case 17:
    return lam_world_explode(world, v, x, number(p), UINT64_MAX);
  case 18:
    return lam_body_set_enabled(world, body, x > 1);
  case 19:
    return lam_body_set_can_sleep(world, body, x > 1);
  case 20:
    return lam_body_override_mass(world, body, x > 3 ? NULL : &(lam_mass){x, {v.x / 8, v.y / 8}, number(p)});
  default:
    return (x > 0 ? lam_body_wake : lam_body_sleep)(world, body);
  }
}

static lam_status call_part(player *p, lam_body body, double x, lam_vec2 v) {
  lam_world *world = p->world;
  lam_part part = {0};
  lam_body_parts(world, body, &part, 1);
  lam_part_def def = lam_part_defaults();
  def.shape = p->shapes[pick(p, SHAPES)];
  def.pose = (lam_pose){{v.x / 4, v.y / 4}, x};
  switch (pick(p, 9)) {
  case 0:
    return lam_part_destroy(world, part);
  case 1:
    return lam_part_set_shape(world, part, def.shape);
  case 2:
    return lam_part_set_material(world, part, (lam_material){x, v.x, v.y / 4, x, x / 50});
  case 3:
    return lam_part_set_filter(world, part, (lam_filter){1, UINT64_MAX, pick(p, 3) - 1});
  case 4:
    return lam_part_set_sensor(world, part, x > 2);
  case 5:
    return lam_part_set_one_way(world, part, v);
  case 6:
    return (v.x > 0 ? lam_part_set_contact_events : lam_part_set_hit_events)(world, part, x > 0);
  case 7:
    return lam_part_set_fluid(world, part, (lam_fluid){x, number(p), v});
  default:
    return lam_part_exists(world, lam_part_create(world, body, &def)) ? LAM_OK : lam_world_error(world)->status;
  }
}

static lam_status call_cut(player *p, lam_body body, double x, lam_vec2 v) {
  lam_world *world = p->world;
  const lam_shape *shape = p->shapes[pick(p, SHAPES)];
  lam_vec2 centre = lam_body_centre(world, body);
  lam_pose near = {{centre.x + v.x / 8, centre.y + v.y / 8}, x};
  lam_cut cut = {.release = x < 3, .least_area = number(p) / 100, .capacity = 1};
  cut.bodies = &p->bodies[pick(p, KEPT)];
  switch (pick(p, 6)) {
  case 0:
    return lam_body_add(world, body, shape, near);
  case 1:
    return lam_body_tile(world, body);
  case 2:
  case 3:
    return lam_body_slice(world, body, (lam_vec2){centre.x - v.x, centre.y - v.y},
                          (lam_vec2){centre.x + v.x, centre.y + x}, &cut);
  default:
    return lam_body_subtract(world, body, shape, near, x > 1 ? &cut : NULL);
  }
}

static lam_status call_joint(player *p, lam_body body, double x, lam_vec2 v) {
  lam_world *world = p->world;
  lam_joint *joint = &p->joints[pick(p, KEPT)];
  lam_joint_def def = lam_joint_defaults((lam_joint_type)pick(p, 8));
  def.bodies[0] = p->bodies[pick(p, KEPT)];
  def.bodies[1] = body;
  def.anchor = lam_body_centre(world, body);
  def.second_anchor = def.axis = v;
  def.collide = x > 2;
  def.break_force = 100 * x;
  switch (pick(p, 9)) {
  case 0:
    return lam_joint_destroy(world, *joint);
  case 1:
    return lam_joint_set_limit(world, *joint, (lam_limit){x > 0, -v.x, v.y});
  case 2:
    return lam_joint_set_motor(world, *joint, (lam_motor){v.x, v.y});
  case 3:
    return lam_joint_set_spring(world, *joint, (lam_spring){v.x, v.y, x});
  case 4:
    return lam_joint_set_target(world, *joint, v);
  case 5:
    return lam_joint_set_settings(world, *joint, &def);
  default:
    *joint = lam_joint_create(world, &def);
    return joint->generation ? LAM_OK : lam_world_error(world)->status;
  }
}

static lam_status change(player *p) {
  lam_body *body = &p->bodies[pick(p, KEPT)];
  double x = number(p);
  lam_vec2 v = vector(p);
  int kind = pick(p, 36);
  if (kind >= 32)
    return call_cut(p, *body, x, v);
  if (kind < 28)
    return (kind < 12 ? call_body : kind < 20 ? call_part : call_joint)(p, *body, x, v);
  if (kind == 28)
    return lam_world_set_gravity(p->world, (lam_vec2){x / 10, -10});
  lam_body_def def = lam_body_defaults();
  def.shape = p->shapes[pick(p, SHAPES)];
  def.position = v;
  def.spin = x;
  *body = lam_body_create(p->world, &def);
  return body->generation ? LAM_OK : lam_world_error(p->world)->status;
}

static bool meddle(void *user, lam_part first, lam_part second) {
  (void)first, (void)second;
  player *p = user;
  assert_int_equal(change(p), LAM_ERROR_BUSY);
  assert_int_equal(lam_world_step(p->world, STAGE_DT), LAM_ERROR_BUSY);
  assert_int_equal(lam_world_snapshot(p->world, p->snapshot), LAM_ERROR_BUSY);
  assert_int_equal(lam_world_restore(p->world, p->snapshot), LAM_ERROR_BUSY);
  assert_int_equal(lam_world_load(p->world, "", 0), LAM_ERROR_BUSY);
  assert_int_equal(lam_world_save(p->world, NULL, 0), 0);
  return true;
}

// Returns a digest of all that happened.
static uint64_t play(player *p, int calls) {
  uint64_t digest = 0;
  for (int i = 0; i < calls; i++) {
    uint64_t before = yard_state(p->world);
    int kind = pick(p, 20);
    lam_vec2 at = vector(p);
    if (kind == 0)
      query(p->world, p->shapes[pick(p, SHAPES)], at, (lam_vec2){at.y, at.x});
    else if ((kind < 8 ? lam_world_step(p->world, kind == 1 ? at.x / 100 : STAGE_DT) : change(p)) != LAM_OK)
      assert_int_equal(yard_state(p->world), before);
    digest = 31 * digest + (kind > 1 && kind < 8 ? yard_digest(p->world) : before);
  }
  return digest;
}

static void random_calls_leave_the_world_sound(void **state) {
  (void)state;
  for (int seed = 1; seed <= test_trials(20); seed++) {
    player p = {.random = {(uint64_t)seed}, .world = lam_world_create(NULL), .snapshot = lam_snapshot_create(NULL)};
    lam_shape_box(1.5, 0.5, &p.shapes[0], NULL);
    lam_shape_circle(0.4, &p.shapes[1], NULL);
    lam_shape_capsule(1, 0.4, &p.shapes[2], NULL);
    yard_fill(p.world, 12);
    lam_world_bodies(p.world, p.bodies, KEPT);
    lam_world_joints(p.world, p.joints, KEPT);
    assert_int_equal(lam_world_restore(p.world, p.snapshot), LAM_ERROR_ARGUMENT);
    player meddler = {.random = {1}, .world = p.world};
    if (seed % 2)
      lam_world_set_filter_callback(p.world, meddle, &meddler);
    for (int round = 0; round < 10; round++) {
      assert_int_equal(lam_world_snapshot(p.world, p.snapshot), LAM_OK);
      player again = p;
      uint64_t digest = play(&p, 60);
      assert_int_equal(lam_world_restore(p.world, p.snapshot), LAM_OK);
      if (play(&again, 60) != digest)
        fail_msg("seed %d, round %d: the replay differs", seed, round);
      expect_sound(p.world, 3);
    }
    lam_world_destroy(p.world);
    lam_snapshot_destroy(p.snapshot);
    for (int i = 0; i < SHAPES; i++)
      lam_shape_release(p.shapes[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail),
                                     cmocka_unit_test(random_calls_leave_the_world_sound)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
