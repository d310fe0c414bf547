// Scenes that are read correctly.
#include "support/check.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/events.h"
#include "lamina/filter.h"
#include "lamina/io.h"

#define JSON(...) #__VA_ARGS__

static lam_scene *parse_bytes(const void *bytes, size_t size) {
  lam_scene *scene;
  lam_error error;
  if (lam_scene_parse("scene.json", bytes, size, NULL, &scene, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return scene;
}

static lam_scene *parse(const char *text) { return parse_bytes(text, strlen(text)); }

static lam_part part_of(lam_scene *scene, int body, int index) {
  lam_part parts[4] = {0};
  assert_true(lam_body_parts(lam_scene_world(scene), lam_scene_body(scene, body), parts, 4) > index);
  return parts[index];
}

static const lam_shape *shape_of(lam_scene *scene, int body) {
  return lam_part_shape(lam_scene_world(scene), part_of(scene, body, 0));
}

static void defaults_are_as_documented(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({"bodies" : [ {"shape" : {"circle" : 1}} ]}));
  lam_world *world = lam_scene_world(scene);
  assert_near(lam_scene_dt(scene), 1.0 / 60, 0);
  assert_int_equal(lam_scene_steps(scene), 600);
  assert_near(lam_world_gravity(world).y, -10, 0);
  assert_string_equal(lam_scene_body_name(scene, 0), "b0");
  assert_int_equal(lam_body_type_of(world, lam_scene_body(scene, 0)), LAM_DYNAMIC);
  assert_near(lam_part_material(world, part_of(scene, 0, 0)).friction, 0.6, 0);
  assert_null(lam_scene_body_name(scene, 1));
  assert_false(lam_body_exists(world, lam_scene_body(scene, -1)));
  lam_scene_destroy(scene);
}

static void a_given_mass_takes_the_rest_from_the_parts(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "bodies" : [
      {"shape" : {"circle" : 1}, "mass" : 6, "enabled" : false},
      {"shape" : {"box" : [ 1, 2 ]}, "centre" : [ 0, -1 ], "spin" : 3, "velocity" : [ 2, 0 ], "can_sleep" : false}
    ]
  }));
  lam_world *world = lam_scene_world(scene);
  lam_body disc = lam_scene_body(scene, 0), box = lam_scene_body(scene, 1);
  assert_near(lam_body_mass(world, disc).inertia, 3, 1e-12);
  assert_near(lam_body_mass(world, box).mass, 2, 1e-12);
  assert_near(lam_body_centre(world, box).y, -1, 0);
  assert_near(lam_body_velocity(world, box).x, 2, 0);
  assert_false(lam_body_enabled(world, disc) || lam_body_can_sleep(world, box));
  lam_scene_destroy(scene);
}

static void parts_inherit_filters_and_surfaces(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "bodies" : [ {
      "shape" : {"circle" : 1},
      "filter" : {"category" : [ 1, 63 ], "group" : -2},
      "sensor" : true,
      "one_way" : [ 0, 1 ],
      "contact_events" : true,
      "surface_speed" : -3,
      "rolling_resistance" : 0.5,
      "parts" : [ {"shape" : {"circle" : 1}, "sensor" : false, "filter" : {"mask" : [2]}} ]
    } ]
  }));
  lam_world *world = lam_scene_world(scene);
  for (int i = 0; i < 2; i++) {
    lam_part part = part_of(scene, 0, i);
    lam_filter filter = lam_part_filter(world, part);
    assert_true(filter.category == (UINT64_C(1) << 63 | 2) && filter.group == -2);
    assert_int_equal(filter.mask, i ? 4 : UINT64_MAX);
    assert_int_equal(lam_part_sensor(world, part), !i);
    assert_true(lam_part_contact_events(world, part));
    assert_near(lam_part_one_way(world, part).y, 1, 0);
    assert_near(lam_part_material(world, part).surface_speed, -3, 0);
    assert_near(lam_part_material(world, part).rolling_resistance, 0.5, 0);
  }
  lam_scene_destroy(scene);
}

static void every_key_reaches_the_world(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "bodies" : [
      {
        "shape" : "slab",
        "name" : "lift",
        "type" : "kinematic",
        "position" : [ 1, 2 ],
        "angle" : 3,
        "velocity" : [ 4, 5 ],
        "spin" : 6,
        "density" : 7,
        "friction" : 8,
        "restitution" : 0.5,
        "linear_damping" : 9,
        "angular_damping" : 10,
        "gravity_scale" : -1
      },
      {"shape" : "slab", "lock_rotation" : true}
    ],
    "shapes" : {"slab" : {"box" : [ 2, 1 ]}},
    "gravity" : [ 1, 0 ],
    "dt" : 0.01,
    "steps" : 7.0,
    "view" : [ 0, 1, 2, 3 ],
    "background" : "#1aF",
    "lamina" : 1
  }));
  lam_world *world = lam_scene_world(scene);
  lam_body body = lam_scene_body(scene, lam_scene_find_body(scene, "lift"));
  lam_pose pose = lam_body_pose(world, body);
  lam_material material = lam_part_material(world, part_of(scene, 0, 0));
  const double counting[] = {pose.position.x,
                             pose.position.y,
                             pose.angle,
                             lam_body_velocity(world, body).x,
                             lam_body_velocity(world, body).y,
                             lam_body_spin(world, body),
                             material.density,
                             material.friction,
                             lam_body_linear_damping(world, body),
                             lam_body_angular_damping(world, body)};
  for (int i = 0; i < 10; i++)
    assert_near(counting[i], i + 1, 1e-12);
  assert_near(material.restitution, 0.5, 0);
  assert_near(lam_body_gravity_scale(world, body), -1, 0);
  assert_int_equal(lam_body_type_of(world, body), LAM_KINEMATIC);
  assert_true(lam_body_rotation_locked(world, lam_scene_body(scene, 1)));
  assert_near(lam_world_gravity(world).x, 1, 0);
  assert_near(lam_scene_dt(scene), 0.01, 0);
  assert_int_equal(lam_scene_steps(scene), 7);
  assert_near(lam_scene_picture_style(scene).view.upper.x, 2, 0);
  assert_int_equal(lam_scene_picture_style(scene).background, 0x11AAFF);
  lam_scene_destroy(scene);
}

static void each_kind_of_shape_has_its_area(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "bodies" : [
      {"shape" : {"box" : [ 2, 3 ]}}, {"shape" : {"circle" : 2}}, {"shape" : {"capsule" : [ 5, 2 ]}},
      {"shape" : {"rounded_box" : [ 4, 3, 1 ]}}, {"shape" : {"ellipse" : [ 4, 2 ]}},
      {"shape" : {"rings" : [ [ [ 0, 0 ], [ 4, 0 ], [ 0, 4 ] ], [ [ 1, 1 ], [ 2, 1 ], [ 1, 2 ] ] ]}},
      {"shape" : {"rings" : [ [ [ 0, 0 ], [ 4, 0 ], [ 0, 4 ] ], [ [ 1, 1 ], [ 2, 1 ], [ 1, 2 ] ] ], "fill" : "nonzero"}}
    ]
  }));
  const double areas[] = {6, 4 * M_PI, 6 + M_PI, 8 + M_PI, 2 * M_PI, 7.5, 8};
  for (int i = 0; i < 7; i++)
    assert_near(lam_shape_area(shape_of(scene, i)), areas[i], 0.005 * areas[i]);
  lam_scene_destroy(scene);
}

static void parts_have_their_own_pose_and_inherit_material(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "bodies" : [ {
      "shape" : {"box" : [ 1, 1 ]},
      "friction" : 0.1,
      "velocity" : [ 1, 0 ],
      "spin" : 2,
      "parts" : [ {"shape" : {"box" : [ 1, 1 ]}, "position" : [ 4, 0 ], "angle" : 0.5, "density" : 3} ]
    } ]
  }));
  lam_world *world = lam_scene_world(scene);
  lam_body body = lam_scene_body(scene, 0);
  assert_near(lam_body_mass(world, body).mass, 4, 1e-12);
  assert_near(lam_body_centre(world, body).x, 3, 1e-12);
  assert_near(lam_body_velocity(world, body).y, 0, 0);
  assert_near(lam_part_pose(world, part_of(scene, 0, 1)).angle, 0.5, 0);
  assert_near(lam_part_material(world, part_of(scene, 0, 1)).friction, 0.1, 0);
  lam_scene_destroy(scene);
}

static void equal_descriptions_share_a_shape(void **state) {
  (void)state;
  lam_scene *scene = parse(JSON({
    "shapes" : {"crate" : {"box" : [ 1, 1 ]}},
    "bodies" :
        [ {"shape" : "crate"}, {"shape" : {"box" : [ 1.0, 1e0 ]}}, {"shape" : {"box" : [ 1, 1.0000000000000002 ]}} ]
  }));
  assert_ptr_equal(shape_of(scene, 0), shape_of(scene, 1));
  assert_ptr_not_equal(shape_of(scene, 0), shape_of(scene, 2));
  lam_scene_destroy(scene);
}

static void thousands_of_bodies_are_found_by_name(void **state) {
  (void)state;
  enum { COUNT = 5000 };
  static char text[COUNT * 64];
  int size = sprintf(text, "{\"bodies\": [");
  for (int i = 0; i < COUNT; i++)
    size +=
        sprintf(text + size, "{\"shape\": {\"circle\": 0.4}, \"position\": [%d, 0]}%s", i, i < COUNT - 1 ? "," : "]}");
  lam_scene *scene = parse(text);
  assert_int_equal(lam_scene_body_count(scene), COUNT);
  for (int i = 0; i < COUNT; i++) {
    char name[16];
    sprintf(name, "b%d", i);
    lam_body body = lam_scene_body(scene, lam_scene_find_body(scene, name));
    assert_near(lam_body_pose(lam_scene_world(scene), body).position.x, i, 0);
  }
  assert_int_equal(lam_scene_find_body(scene, "b5000"), -1);
  lam_scene_destroy(scene);
}

static void the_list_of_bodies_is_found_among_lookalikes(void **state) {
  (void)state;
  const char *const texts[] = {
      "{\"shapes\": {\"bodies\": {\"box\": [1, 1]}}, \"bodies\" : [{\"shape\": \"bodies\", \"name\": \"]\\\"},\"}]}",
      "{\"b\\u006fdies\": [{\"shape\": {\"circle\": 1}, \"name\": \"]\\\"},\"}]}"};
  for (int i = 0; i < 2; i++) {
    lam_scene *scene = parse(texts[i]);
    assert_int_equal(lam_scene_body_count(scene), 1);
    assert_string_equal(lam_scene_body_name(scene, 0), "]\"},");
    lam_scene_destroy(scene);
  }
}

static void expect_encoded_name(const void *bytes, size_t size) {
  lam_scene *scene = parse_bytes(bytes, size);
  assert_string_equal(lam_scene_body_name(scene, 0), "é 🙂");
  lam_scene_destroy(scene);
}

static void every_unicode_encoding_is_read(void **state) {
  (void)state;
#define SAMPLE "\uFEFF{\r\n\"bodies\": [{\"shape\": {\"circle\": 1}, \"name\": \"é 🙂\"}]}\r\n"
  static const char narrow[] = SAMPLE;
  static const uint_least16_t middle[] = u"" SAMPLE;
  static const uint_least32_t wide[] = U"" SAMPLE;
  expect_encoded_name(narrow, sizeof narrow - 1);
  for (size_t width = 2; width <= 4; width += 2) {
    const char *native = width == 2 ? (const char *)middle : (const char *)wide;
    size_t size = (width == 2 ? sizeof middle : sizeof wide) - width;
    char swapped[sizeof wide];
    for (size_t i = 0; i < size; i++)
      swapped[i] = native[i ^ (width - 1)];
    for (size_t skipped = 0; skipped <= width; skipped += width) {
      expect_encoded_name(native + skipped, size - skipped);
      expect_encoded_name(swapped + skipped, size - skipped);
    }
  }
}

// Pashto's decimal point is two bytes. The build makes that locale where it can.
static void the_hosts_locale_changes_nothing(void **state) {
  (void)state;
  setenv("LOCPATH", LAMINA_LOCALES, 1);
  if (!setlocale(LC_ALL, "ps_AF.UTF-8"))
    skip();
  lam_scene *scene = parse(JSON({"dt" : 0.25, "bodies" : [ {"shape" : {"circle" : 1.5}} ]}));
  char *bytes;
  size_t size;
  FILE *stream = open_memstream(&bytes, &size);
  assert_int_equal(lam_scene_save(scene, 0, stream, NULL), LAM_OK);
  (void)fclose(stream);
  lam_scene_destroy(scene);
  scene = parse_bytes(bytes, size);
  free(bytes);
  assert_int_equal(strlen(localeconv()->decimal_point), 2);
  setlocale(LC_ALL, "C");
  assert_near(lam_scene_dt(scene), 0.25, 0);
  assert_near(lam_shape_circle_radius(shape_of(scene, 0)), 1.5, 0);
  lam_scene_destroy(scene);
}

static void a_shape_file_is_read(void **state) {
  (void)state;
  lam_shape *shape;
  assert_int_equal(lam_shape_read(LAMINA_SOURCE_DIR "/scenes/shapes/ell.json", &shape, NULL), LAM_OK);
  assert_near(lam_shape_area(shape), 5, 1e-12);
  lam_shape_release(shape);
  lam_error error;
  assert_int_equal(lam_shape_read(LAMINA_SOURCE_DIR "/scenes/demo.json", &shape, &error), LAM_ERROR_FORMAT);
  assert_null(shape);
  assert_non_null(strstr(error.message, "this is a scene"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(defaults_are_as_documented),
      cmocka_unit_test(every_key_reaches_the_world),
      cmocka_unit_test(a_given_mass_takes_the_rest_from_the_parts),
      cmocka_unit_test(parts_inherit_filters_and_surfaces),
      cmocka_unit_test(each_kind_of_shape_has_its_area),
      cmocka_unit_test(parts_have_their_own_pose_and_inherit_material),
      cmocka_unit_test(equal_descriptions_share_a_shape),
      cmocka_unit_test(thousands_of_bodies_are_found_by_name),
      cmocka_unit_test(the_list_of_bodies_is_found_among_lookalikes),
      cmocka_unit_test(every_unicode_encoding_is_read),
      cmocka_unit_test(the_hosts_locale_changes_nothing),
      cmocka_unit_test(a_shape_file_is_read),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
