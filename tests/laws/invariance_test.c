// What should not matter to a mechanism does not: distant bodies, how weight is applied, uneven steps and units.
#include "support/mechanism.h"
#include "support/props.h"

#define SECONDS 2.0
#define SETTLED 0.5 // The time from which speeds are compared.

enum { MOST_BODIES = 32 };

// How one run differs from the plain one. Zeroed, it does not.
typedef struct variation {
  const char *name;
  int distant_bodies;
  bool weight_as_force;
  double (*next_dt)(void);
  world_units units;
} variation;

typedef struct outcome {
  lam_vec2 places[MOST_BODIES];
  double top_speed;
} outcome;

static mechanism m;
static double frame_left; // Of the game loop's present frame.

static void build_engine(mechanism *engine) {
  build_four_bar(engine);
  mechanism_drive(engine, 2, 200 * mechanism_mass(engine));
}

// None of these is chaotic.
static const struct {
  const char *name;
  mechanism_builder *build;
} subjects[] = {{"stack", build_stack}, {"plumb line", build_plumb_line},  {"cantilever", build_cantilever},
                {"truss", build_truss}, {"driven four-bar", build_engine}, {"car", build_car}};

// They tumble onto a floor of their own, and onto each other.
static void add_distant_bodies(int count) {
  stage far = {.world = m.s.world, .def = lam_body_defaults(), .frame.position = {3000, 0}};
  stage_floor(&far);
  for (int i = 0; i < count; i++) {
    int row = i % 6, column = i / 6;
    stage_add(&far, prop_of_kind(i % 4 ? PROP_CRATE : PROP_DISC, 1), 1.05 * column + 0.1 * row - 60, 0.6 + 1.05 * row,
              i);
  }
}

// The stage stays open, to name the run in a failure.
static outcome play(int subject, int seed, variation how) {
  mechanism_open_in(&m, subjects[subject].name, seed, how.units.length > 0 ? how.units : (world_units){1, 1, 1});
  stage_name(&m.s, "%s, seed %d at %g Hz, %s", subjects[subject].name, seed, 1 / m.dt, how.name);
  if (how.weight_as_force)
    mechanism_apply_weight_as_force(&m);
  if (how.distant_bodies)
    add_distant_bodies(how.distant_bodies);
  subjects[subject].build(&m);
  assert_true(m.body_count <= MOST_BODIES);
  outcome seen = {0};
  frame_left = 0;
  while (m.time < SECONDS - 1e-6) {
    mechanism_step(&m, how.next_dt ? fmin(how.next_dt(), SECONDS - m.time) : m.dt);
    if (m.time > SETTLED)
      seen.top_speed = fmax(seen.top_speed, mechanism_top_speed(&m));
  }
  for (int i = 0; i < m.body_count; i++)
    seen.places[i] = mechanism_centre(&m, m.bodies[i]);
  return seen;
}

// Every body ends within `tolerance` of where it does in the plain run, and none is jolted on the way.
static void compare(variation how, int trials, double tolerance) {
  for (int seed = 0; seed < test_trials(trials); seed++)
    for (int subject = 0; subject < STAGE_COUNT(subjects); subject++) {
      outcome plain = play(subject, seed, (variation){.name = "plain"});
      mechanism_close(&m);
      outcome varied = play(subject, seed, how);
      double shift = 0;
      for (int i = 0; i < m.body_count; i++)
        shift = fmax(shift, hypot(varied.places[i].x - plain.places[i].x, varied.places[i].y - plain.places[i].y));
      assert_at_most(&m.s, shift, tolerance);
      assert_at_most(&m.s, varied.top_speed, 1.1 * plain.top_speed + 0.05);
      mechanism_close(&m);
    }
}

// Only rounding may tell these apart.
#define SAME_SUMS 1e-4
// Here the scene's numbers are rounded differently from the start.
#define SAME_STEPS 1e-3
// A first-order step of 1/720 s puts a second's free fall out by 7 mm.
#define SAME_MOTION 0.01

static void a_few_distant_bodies_change_nothing(void **state) {
  (void)state;
  compare((variation){.name = "5 distant bodies", .distant_bodies = 5}, 3, SAME_SUMS);
}

static void hundreds_of_distant_bodies_change_nothing(void **state) {
  (void)state;
  compare((variation){.name = "600 distant bodies", .distant_bodies = 600}, 1, SAME_SUMS);
}

static void weight_may_be_applied_as_a_force(void **state) {
  (void)state;
  compare((variation){.name = "weight as a force", .weight_as_force = true}, 4, SAME_STEPS);
}

// Frames take a little over one step or two, which leaves a sliver for a step of its own.
static double game_loop_dt(void) {
  if (frame_left < 1e-9) {
    frame_left = (1 + random_below(&m.random, 2)) * STAGE_DT;
    frame_left += mechanism_ratio(&m, 1e-7, 1e-2);
  }
  double dt = fmin(frame_left, STAGE_DT);
  frame_left -= dt;
  return dt;
}

static double random_dt(void) { return mechanism_ratio(&m, 1e-3, 1.0 / 30); }
static double dt_with_one_instant(void) { return fabs(m.time - 1) < 1e-10 ? 1e-9 : m.dt; }
static double slow_motion_dt(void) { return m.time > 1 && m.time < 1.25 ? m.dt / 20 : m.dt; }

static void a_game_loop_may_step_by_what_remains(void **state) {
  (void)state;
  compare((variation){.name = "game loop", .next_dt = game_loop_dt}, 3, SAME_MOTION);
}

static void steps_may_be_of_random_lengths(void **state) {
  (void)state;
  compare((variation){.name = "random steps", .next_dt = random_dt}, 3, SAME_MOTION);
}

static void one_step_may_be_a_nanosecond(void **state) {
  (void)state;
  compare((variation){.name = "one step of 1e-9", .next_dt = dt_with_one_instant}, 3, SAME_STEPS);
}

static void time_may_switch_to_slow_motion_and_back(void **state) {
  (void)state;
  compare((variation){.name = "slow motion", .next_dt = slow_motion_dt}, 2, SAME_MOTION);
}

static void lengths_may_be_in_any_unit(void **state) {
  (void)state;
  compare((variation){.name = "lengths x0.001", .units = {0.001, 1, 1}}, 3, SAME_STEPS);
  compare((variation){.name = "lengths x100", .units = {100, 1, 1}}, 3, SAME_STEPS);
}

static void masses_may_be_in_any_unit(void **state) {
  (void)state;
  compare((variation){.name = "masses x1e-6", .units = {1, 1e-6, 1}}, 3, SAME_STEPS);
  compare((variation){.name = "masses x1e6", .units = {1, 1e6, 1}}, 3, SAME_STEPS);
}

static void time_may_be_in_a_small_unit(void **state) {
  (void)state;
  compare((variation){.name = "times x60", .units = {1, 1, 60}}, 2, SAME_MOTION);
}

static void time_may_be_in_a_large_unit(void **state) {
  (void)state;
  compare((variation){.name = "times x0.01", .units = {1, 1, 0.01}}, 2, SAME_MOTION);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_few_distant_bodies_change_nothing),
      cmocka_unit_test(hundreds_of_distant_bodies_change_nothing),
      cmocka_unit_test(weight_may_be_applied_as_a_force),
      cmocka_unit_test(a_game_loop_may_step_by_what_remains),
      cmocka_unit_test(steps_may_be_of_random_lengths),
      cmocka_unit_test(one_step_may_be_a_nanosecond),
      cmocka_unit_test(time_may_switch_to_slow_motion_and_back),
      cmocka_unit_test(lengths_may_be_in_any_unit),
      cmocka_unit_test(masses_may_be_in_any_unit),
      cmocka_unit_test(time_may_be_in_a_small_unit),
      cmocka_unit_test(time_may_be_in_a_large_unit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
