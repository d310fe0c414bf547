// Video, numbered pictures and staging, checked by decoding the frames.
#include "program.h"

// A red box that crosses 60 of 80 pixels in a second, a hidden wall, and a blue box that enters half way.
static void write_scene(void) {
  write_file("s.json",
             "{\"steps\": 60, \"gravity\": [0, 0], \"view\": [0, 0, 8, 4], \"background\": \"#fff\", \"bodies\": ["
             "{\"shape\": {\"box\": [1, 1]}, \"position\": [1, 3], \"velocity\": [6, 0], \"colour\": \"#f00\"},"
             "{\"shape\": {\"box\": [1, 1]}, \"position\": [4, 1], \"type\": \"static\", \"hidden\": true},"
             "{\"shape\": {\"box\": [1, 1]}, \"position\": [1, 1], \"velocity\": [8, 0], \"enter\": 0.5, \"colour\": "
             "\"#00f\"}]}");
}

enum { WIDTH = 80, HEIGHT = 40, MAX_FRAMES = 100 };
static uint8_t frames[MAX_FRAMES][HEIGHT][WIDTH][4];

static size_t decode(const char *input) {
  setenv("INPUT", input, 1);
  expect_success("ffmpeg -v error -y $INPUT -fps_mode passthrough -f rawvideo -pix_fmt rgba frames");
  FILE *stream = fopen("frames", "rb");
  size_t count = fread(frames, sizeof *frames, MAX_FRAMES, stream);
  fclose(stream);
  return count;
}

static void check_pixel(int frame, int x, int y, uint32_t rgba) {
  for (int i = rgba ? 0 : 3; i < 4; i++)
    assert_near(frames[frame][y][x][i], rgba >> (24 - 8 * i) & 0xFF, 12);
}

static void check_clip(const char *file, const char *input, bool transparent) {
  char script[256];
  snprintf(script, sizeof script, "lamina run s.json --render %s --size 80x40 --fps 25 %s", file,
           transparent ? "--transparent" : "");
  expect_success(script);
  assert_int_equal(decode(input), 25);
  uint32_t empty = transparent ? 0 : 0xFFFFFFFF;
  check_pixel(0, 10, 10, 0xFF0000FF);
  check_pixel(20, 10, 10, empty);
  check_pixel(20, 58, 10, 0xFF0000FF);
  check_pixel(12, 10, 30, empty);
  check_pixel(13, 12, 30, 0x0000FFFF);
  // The wall is not seen, and stops the blue box.
  check_pixel(24, 41, 30, empty);
  check_pixel(24, 30, 30, 0x0000FFFF);
}

static void each_format_has_the_frames(void **state) {
  (void)state;
  write_scene();
  check_clip("a.mp4", "-i a.mp4", false);
  check_clip("a.mov", "-i a.mov", false);
  check_clip("a.mov", "-i a.mov", true);
  check_clip("a.webm", "-c:v libvpx-vp9 -i a.webm", true);
  check_clip("a.gif", "-i a.gif", true);
  check_clip("f%04d.png", "-i f%04d.png", true);
}

static void frames_lie_between_steps(void **state) {
  (void)state;
  write_scene();
  expect_success("lamina run s.json --render f%d.png --size 80x40 --fps 240 --steps 2 --transparent");
  assert_int_equal(decode("-i f%d.png"), 8);
  for (int i = 0; i < 4; i++)
    assert_near(frames[i][10][15][3], 64 * i, 2);
}

static void a_saved_scene_keeps_its_staging_and_vectors(void **state) {
  (void)state;
  write_scene();
  expect_success("lamina run s.json --steps 9 --save s.lam && lamina run s.lam --render a.png && lamina run s.json "
                 "--render b.png && cmp a.png b.png");
  expect_success(
      "lamina drop $SCENES/art/logo.svg -o l.json && lamina run l.json --steps 0 --save l.lam --render a.svg && "
      "lamina run l.lam --steps 0 --render b.svg && cmp a.svg b.svg && ! grep '<image' a.svg");
}

static void video_may_go_down_a_pipe_and_have_any_name(void **state) {
  (void)state;
  write_scene();
  assert_int_equal(
      shell("lamina run s.json --render /dev/stdout --format mp4 --size 80x40 --fps 29.97 | cat >piped").status, 0);
  assert_int_equal(decode("-i piped"), 30);
  expect_success("lamina run s.json --render './-a:b $(x).mp4' --pixels 81 && test -s './-a:b $(x).mp4'");
}

static void failures_leave_nothing(void **state) {
  (void)state;
  write_scene();
  expect_complaint("PATH=/nowhere lamina run s.json --render a.mp4", 1, "needs the program ffmpeg");
  write_file("ffmpeg", "#!/bin/sh\necho half; echo 'Unknown encoder' >&2; exit 1\n");
  expect_complaint("chmod +x ffmpeg; PATH=$PWD lamina run s.json --render a.mp4", 1, "ffmpeg failed: Unknown encoder");
  expect_complaint("mkdir f3.png; lamina run s.json --render f%d.png --size 80x40", 1, "f3.png: cannot write");
  expect_complaint("lamina run s.json --render a.mp4 --transparent", 2, "cannot be transparent");
  expect_complaint("lamina run s.json --render a.mp4 --size 81x40", 2, "even");
  expect_complaint("lamina run s.json --render a.gif --fps 60", 2, "to 50");
  shell("timeout 0.3 \"$LAMINA\" run s.json --steps 60000 --render g%d.png");
  assert_string_equal(shell("ls -A | xargs").out, "drop.json f3.png ffmpeg s.json\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(each_format_has_the_frames),
      program_test(frames_lie_between_steps),
      program_test(a_saved_scene_keeps_its_staging_and_vectors),
      program_test(video_may_go_down_a_pipe_and_have_any_name),
      program_test(failures_leave_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
