// Tall and top-heavy columns stand, as rigid blocks would.
#include "support/mechanism.h"

enum { CRATES = 40 };

typedef struct column_style {
  bool pebbles, dropped, weight_as_force;
} column_style;

static mechanism m;

// A column of 40 that buckles leans e times further every two seconds or so.
static void stand_column(const char *name, column_style style, int trials) {
  for (int seed = 0; seed < test_trials(trials); seed++) {
    mechanism_open(&m, name, seed);
    if (style.weight_as_force)
      mechanism_apply_weight_as_force(&m);
    mechanism_wall(&m, 20, 2, (lam_vec2){0, -1});
    double gap = style.dropped ? mechanism_between(&m, 0.005, 0.03) : 0;
    lam_vec2 at = {0, -0.5};
    lam_body top = {0};
    for (int i = 0; i < CRATES; i++) {
      bool ledge = style.pebbles && i % 3 == 1;
      at = (lam_vec2){mechanism_between(&m, -0.015, 0.015), at.y + 1 + gap};
      top = mechanism_box(&m, ledge ? 1.5 : 1, 1, at, 1);
      for (int side = -1; ledge && side <= 1; side += 2)
        mechanism_box(&m, 0.08, 0.06, (lam_vec2){at.x + 0.64 * side, at.y + 0.53}, 0.005);
    }
    m.fall = 1;
    double lean = 0;
    while (m.time < 8) {
      mechanism_step(&m, m.dt);
      lean = fmax(lean, fabs(mechanism_centre(&m, top).x - at.x));
    }
    assert_at_most(&m.s, lean, 0.1);
    assert_within(&m.s, mechanism_centre(&m, top).y, CRATES - 0.5, 0.1);
    assert_at_most(&m.s, mechanism_top_speed(&m), 0.05);
    assert_at_most(&m.s, m.gain, 0.01);
    mechanism_close(&m);
  }
}

static void a_column_of_40_stands(void **state) {
  (void)state;
  stand_column("column", (column_style){0}, 4);
}

static void it_stands_with_pebbles_on_its_ledges(void **state) {
  (void)state;
  stand_column("column with pebbles", (column_style){.pebbles = true}, 3);
}

static void it_stands_when_dropped_from_small_gaps(void **state) {
  (void)state;
  stand_column("dropped column", (column_style){.dropped = true}, 3);
  stand_column("dropped column with pebbles", (column_style){.pebbles = true, .dropped = true}, 2);
}

static void it_stands_with_its_weight_applied_as_a_force(void **state) {
  (void)state;
  stand_column("column under forces", (column_style){.weight_as_force = true}, 2);
}

static void a_light_crate_bears_1000_times_its_mass(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(12); seed++) {
    mechanism_open(&m, "heavy on light", seed);
    mechanism_wall(&m, 20, 2, (lam_vec2){0, -1});
    mechanism_box(&m, 1, 1, (lam_vec2){0, 0.5}, 1);
    double side = mechanism_between(&m, 1, 2), x = mechanism_between(&m, -0.25, 0.25);
    double drop = random_below(&m.random, 2) ? mechanism_between(&m, 0, 0.3) : 0;
    lam_body heavy = mechanism_box(&m, side, side, (lam_vec2){x, 1 + side / 2 + drop}, 1000);
    m.fall = 1;
    mechanism_run(&m, 3);
    assert_within(&m.s, mechanism_centre(&m, heavy).y - side / 2, 1, 0.01);
    assert_within(&m.s, mechanism_centre(&m, heavy).x, x, 0.02);
    assert_at_most(&m.s, mechanism_top_speed(&m), 0.01);
    assert_at_most(&m.s, m.gain, 0.01);
    mechanism_close(&m);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_column_of_40_stands),
      cmocka_unit_test(it_stands_with_pebbles_on_its_ledges),
      cmocka_unit_test(it_stands_when_dropped_from_small_gaps),
      cmocka_unit_test(it_stands_with_its_weight_applied_as_a_force),
      cmocka_unit_test(a_light_crate_bears_1000_times_its_mass),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
