// Sharp teeth and thin cards.
#include "support/props.h"
#include "support/stage.h"

// Ten wide. Its teeth are one high, and point the way of `sign`.
static lam_shape *make_comb(int teeth, double sign) {
  lam_vec2 points[83] = {[0] = {10, -0.2 * sign}, {0, -0.2 * sign}};
  for (int i = 0; i <= 2 * teeth; i++)
    points[2 + i] = (lam_vec2){5.0 * i / teeth, sign * (i % 2)};
  return prop_polygon(points, 2 * teeth + 3);
}

static void a_comb_lands_in_its_mate_and_stays(void **state) {
  (void)state;
  const int rates[] = {240, 30, 1000, 60};
  for (int i = 0; i < 7; i++) {
    int teeth = 15 + 4 * i, rate = rates[i % 4];
    stage s = stage_on_earth();
    stage_name(&s, "%d teeth at %d Hz", teeth, rate);
    s.def.material.friction = i % 2 ? 0.5 : 0;
    stage_fix(&s, make_comb(teeth, 1), 0, 0, 0);
    lam_body comb = stage_add(&s, make_comb(teeth, -1), 5.0 / teeth, 3, 0);
    for (int step = 0; step < 1.5 * rate; step++) {
      assert_int_equal(lam_world_step(s.world, 1.0 / rate), LAM_OK);
      if (step > 0.7 * rate)
        assert_within(&s, stage_bottom(&s, comb), 0, 0.04);
    }
    assert_at_most(&s, stage_speed(&s, comb), 0.01);
    stage_close(&s);
  }
}

// Cards 2 mm thick, with a millimetre to fall on to each floor. Returns the last.
static lam_body build_house(stage *s, int storeys) {
  const double lean = 0.42, half = 0.2 * sin(lean) + 0.001 * cos(lean), height = 0.4 * cos(lean) + 0.002 * sin(lean);
  lam_body card = {0};
  for (int storey = 0; storey < storeys; storey++) {
    double floor = storey * (height + 0.005);
    for (int i = 0; i < storeys - storey; i++) {
      double x = 0.34 * (i + storey / 2.0);
      if (i)
        stage_add(s, prop_box(0.4, 0.002), x - 0.17, floor + height + 0.001 + 0.002 * (i % 2 == 0), 0);
      for (int side = -1; side <= 1; side += 2)
        card = stage_add(s, prop_box(0.002, 0.4), x + side * half, floor + height / 2, side * lean);
    }
  }
  return card;
}

static void a_house_of_cards_stands(void **state) {
  (void)state;
  for (int rate = 30; rate <= 120; rate *= 2) {
    stage s = stage_on_earth();
    stage_name(&s, "%d Hz", rate);
    s.def.material.friction = 0.7;
    stage_floor(&s);
    lam_body top = build_house(&s, 4);
    double height = stage_centre(&s, top).y;
    for (int i = 0; i < 3 * rate; i++)
      assert_int_equal(lam_world_step(s.world, 1.0 / rate), LAM_OK);
    assert_within(&s, stage_centre(&s, top).y, height, 0.015);
    assert_at_most(&s, stage_sum(&s).top_speed, 1e-3);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_comb_lands_in_its_mate_and_stays),
                                     cmocka_unit_test(a_house_of_cards_stands)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
