// Scenes and art with y down, and the keys that games need.
#include "support/check.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/io.h"
#include "lamina/lamina.h"

enum { SIDE = 120 };

// Single quotes stand for double ones.
__attribute__((format(printf, 1, 2))) static lam_scene *parse(const char *format, ...) {
  char text[2048];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  for (char *c = text; *c; c++)
    *c = (char)(*c == '\'' ? '"' : *c);
  lam_scene *scene;
  lam_error error;
  if (lam_scene_parse(LAMINA_SOURCE_DIR "/scenes/s.json", text, strlen(text), NULL, &scene, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return scene;
}

static void draw(lam_scene *scene, uint8_t pixels[3 * SIDE * SIDE]) {
  lam_picture *picture;
  assert_int_equal(lam_scene_create_picture(scene, &picture, NULL), LAM_OK);
  assert_int_equal(lam_scene_add_frame(scene, picture, NULL), LAM_OK);
  lam_picture_style style = lam_scene_picture_style(scene);
  style.pixels = SIDE;
  char *bytes;
  size_t size;
  FILE *stream = open_memstream(&bytes, &size);
  assert_int_equal(lam_picture_write(picture, &style, stream, NULL), LAM_OK);
  (void)fclose(stream);
  png_image png = {.version = PNG_IMAGE_VERSION};
  assert_true(png_image_begin_read_from_memory(&png, bytes, size));
  png.format = PNG_FORMAT_RGB;
  assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
  free(bytes);
  lam_picture_destroy(picture);
  lam_scene_destroy(scene);
}

// The view is fitted, so the origin of the art does not show.
static void art_looks_the_same_either_way(void **state) {
  (void)state;
  const char *const shapes[] = {"{'file': 'art/sprite.png', 'height': 2}", "{'file': 'art/logo.svg'}, 'split': true",
                                "{'text': 'Fg'}", "{'text': 'Fg'}, 'split': true", "{'path': 'M0 0h4v1h-3v3h-1z'}"};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
    static uint8_t up[3 * SIDE * SIDE], down[3 * SIDE * SIDE];
    draw(parse("{'bodies': [{'shape': %s, 'angle': 0.4}]}", shapes[i]), up);
    draw(parse("{'y_down': true, 'bodies': [{'shape': %s, 'angle': -0.4}]}", shapes[i]), down);
    double difference = 0;
    for (size_t k = 0; k < sizeof up; k++)
      difference += abs(up[k] - down[k]);
    assert_near(difference / sizeof up, 0, 0.2);
  }
}

// Red and green over blue and clear, shared by two halves.
static void a_look_is_upright_either_way(void **state) {
  (void)state;
  const char *image =
      "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAYAAABytg0kAAAAE0lEQVR4nGP4z8DwHwyBNIhgAAA/0gX7yxemzgAAAABJRU5ErkJggg==";
  const uint8_t expected[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {0x11, 0x22, 0x33}};
  for (int down = 0; down < 2; down++) {
    static uint8_t pixels[3 * SIDE * SIDE];
    draw(parse("{'y_down': %s, 'view': [0, 0, 2, 2], 'looks': {'tiles': {'image': 'data:image/png;base64,%s',"
               "'bounds': [0, 0, 2, 2], 'crisp': true}}, 'bodies': ["
               "{'shape': {'rings': [[[0, 0], [1, 0], [1, 2], [0, 2]]]}, 'look': 'tiles', 'colour': '#123'},"
               "{'shape': {'rings': [[[1, 0], [2, 0], [2, 2], [1, 2]]]}, 'look': 'tiles', 'colour': '#123'}]}",
               down ? "true" : "false", image),
         pixels);
    for (size_t i = 0; i < 4; i++)
      assert_memory_equal(pixels + 3 * (SIDE * (SIDE / 4 + (i / 2) * (SIDE / 2)) + SIDE / 4 + i % 2 * SIDE / 2),
                          expected[i], 3);
  }
}

static void a_sprite_keeps_the_coordinates_of_its_pixels(void **state) {
  (void)state;
  png_image png = {.version = PNG_IMAGE_VERSION};
  assert_true(png_image_begin_read_from_file(&png, LAMINA_SOURCE_DIR "/scenes/art/sprite.png"));
  png_image_free(&png);
  lam_vec2 centres[2];
  for (int down = 0; down < 2; down++) {
    lam_scene *scene =
        parse("{'y_down': %s, 'bodies': [{'shape': {'file': 'art/sprite.png'}}]}", down ? "true" : "false");
    centres[down] = lam_body_centre(lam_scene_world(scene), lam_scene_body(scene, 0));
    assert_near(lam_world_gravity(lam_scene_world(scene)).y, down ? 10 : -10, 0);
    lam_scene_destroy(scene);
  }
  assert_near(centres[0].y + centres[1].y, png.height, 1e-9);
}

static void the_keys_of_a_game_reach_the_world(void **state) {
  (void)state;
  lam_scene *scene =
      parse("{'y_down': true, 'gravity': [0, -10], 'accuracy': 2, 'friction_mixing': 'least',"
            "'restitution_mixing': 'mean', 'bodies': ["
            "{'name': 'a', 'shape': {'circle': 1}, 'asleep': true, 'mass': 2, 'anchors': [[0, 1, 2, 3]]},"
            "{'name': 'b', 'shape': {'polyline': [[9, 0], [12, 0]], 'depth': [0, 2]}, 'lock_y': true,"
            " 'pre_solve': true}], 'joints': [{'type': 'revolute', 'bodies': ['a']}]}");
  lam_world *world = lam_scene_world(scene);
  lam_body a = lam_scene_body(scene, 0), b = lam_scene_body(scene, 1);
  lam_world_def def = lam_world_settings(world);
  assert_true(def.gravity.y == -10 && def.accuracy == 2);
  assert_true(def.friction_mixing == LAM_MIX_LEAST && def.restitution_mixing == LAM_MIX_MEAN);
  lam_bounds anchor;
  assert_int_equal(lam_body_anchors(world, a, &anchor, 1), 1);
  assert_true(anchor.lower.y == 1 && anchor.upper.x == 2);
  lam_part part;
  lam_body_parts(world, b, &part, 1);
  assert_true(lam_part_pre_solve(world, part));
  assert_near(lam_body_mass(world, b).mass, 6, 1e-9);
  assert_int_equal(lam_world_step(world, 1.0 / 60), LAM_OK);
  assert_false(lam_body_awake(world, a));
  assert_near(lam_body_pose(world, b).position.y, 0, 0);
  lam_scene_destroy(scene);
}

static void a_saved_world_keeps_those_keys(void **state) {
  (void)state;
  lam_scene *scene;
  assert_int_equal(lam_scene_read(LAMINA_SOURCE_DIR "/scenes/arcade.json", NULL, &scene, NULL), LAM_OK);
  lam_world *world = lam_scene_world(scene), *copy = lam_world_create(NULL);
  static char bytes[1 << 17];
  for (int round = 0; round < 4; round++) {
    size_t size = lam_world_save(world, bytes, sizeof bytes);
    assert_in_range(size, 1, sizeof bytes);
    assert_int_equal(lam_world_load(copy, bytes, size), LAM_OK);
    for (int step = 0; step < 50; step++)
      lam_world_step(world, 1.0 / 60), lam_world_step(copy, 1.0 / 60);
    assert_int_equal(lam_world_hash(copy), lam_world_hash(world));
  }
  assert_true(lam_world_settings(copy).y_down && lam_body_anchors(copy, lam_scene_body(scene, 0), NULL, 0) == 1);
  lam_world_destroy(copy);
  lam_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(art_looks_the_same_either_way),
      cmocka_unit_test(a_look_is_upright_either_way),
      cmocka_unit_test(a_sprite_keeps_the_coordinates_of_its_pixels),
      cmocka_unit_test(the_keys_of_a_game_reach_the_world),
      cmocka_unit_test(a_saved_world_keeps_those_keys),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
