// Builds each scene of the benchmark.
#include "driver/scenes.h"
#include "common/outline.h"
#include "lamina/text.h"

#define PI 3.14159265358979323846

// The same numbers on every platform, which rand does not give.
static double random_between(uint64_t *state, double low, double high) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

// Rings are added to the newest shape, and points to the newest ring.
static int add_shape(bench_scene *s) {
  BENCH_APPEND(s->shapes, s->shape_count, (bench_shape){.rings.first = s->ring_count, .points.first = s->point_count});
  return s->shape_count - 1;
}

static void add_ring(bench_scene *s) {
  BENCH_APPEND(s->ring_sizes, s->ring_count, 0);
  s->shapes[s->shape_count - 1].rings.count++;
}

static void add_point(bench_scene *s, double x, double y) {
  BENCH_APPEND(s->points, s->point_count, (lam_vec2){x, y});
  s->ring_sizes[s->ring_count - 1]++;
  s->shapes[s->shape_count - 1].points.count++;
}

static void add_polar_point(bench_scene *s, double radius, double turns) {
  lam_vec2 direction = lam_direction(2 * PI * turns);
  add_point(s, radius * direction.x, radius * direction.y);
}

static void add_rectangle(bench_scene *s, double width, double height) {
  add_ring(s);
  add_point(s, -width / 2, -height / 2);
  add_point(s, width / 2, -height / 2);
  add_point(s, width / 2, height / 2);
  add_point(s, -width / 2, height / 2);
}

static int add_box(bench_scene *s, double width, double height) {
  int shape = add_shape(s);
  add_rectangle(s, width, height);
  return shape;
}

static bench_body *add_body(bench_scene *s, int shape, lam_body_type type, double x, double y) {
  BENCH_APPEND(s->bodies, s->body_count, (bench_body){.shape = shape, .type = type, .pose.position = {x, y}});
  return &s->bodies[s->body_count - 1];
}

// Drops a grid of bodies, drawn from the shapes so far, into a bin.
static void add_pile(bench_scene *s, int columns, int rows, double pitch) {
  int kinds = s->shape_count;
  double inner = columns * pitch / 2 + 0.5;
  double top = (rows + 4) * pitch;
  const lam_vec2 right_half[] = {{inner + 2, -2}, {inner + 2, top}, {inner, top}, {inner, 0}};
  add_body(s, add_shape(s), LAM_STATIC, 0, 0);
  add_ring(s);
  for (int i = 0; i < 4; i++)
    add_point(s, right_half[i].x, right_half[i].y);
  for (int i = 3; i >= 0; i--)
    add_point(s, -right_half[i].x, right_half[i].y);

  uint64_t random = 1;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      double x = (column - (columns - 1) / 2.0) * pitch + random_between(&random, -0.01, 0.01);
      int shape = (int)random_between(&random, 0, kinds);
      add_body(s, shape, LAM_DYNAMIC, x, (row + 0.6) * pitch)->pose.angle = random_between(&random, -PI, PI);
    }
}

static void pyramid(bench_scene *s, int base) {
  add_body(s, add_box(s, 4 * base, 2), LAM_STATIC, 0, -1);
  int crate = add_box(s, 1, 1);
  for (int row = 0; row < base; row++)
    for (int i = 0; i < base - row; i++)
      add_body(s, crate, LAM_DYNAMIC, i + (row - base) / 2.0, row + 0.5);
}

static void tumbler(bench_scene *s, int side) {
  add_body(s, add_box(s, 21, 21), LAM_KINEMATIC, 0, 0)->spin = 0.44;
  add_rectangle(s, 19, 19);
  int chip = add_box(s, 0.25, 0.25);
  double middle = (side - 1) / 2.0;
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++)
      add_body(s, chip, LAM_DYNAMIC, 0.4 * (column - middle), 0.4 * (row - middle));
}

static void discs(bench_scene *s, int side) {
  for (int i = 0; i < 5; i++) {
    int shape = add_shape(s);
    s->shapes[shape].radius = 0.3 + 0.05 * i;
  }
  add_pile(s, side, side, 1.05);
}

// Beads pinned to their neighbours, and hung by the top row in a sideways swing.
static void net(bench_scene *s, int side) {
  int bead = add_shape(s);
  s->shapes[bead].radius = 0.25;
  for (int i = 0; i < side * side; i++) {
    int row = i / side, column = i % side;
    double x = column + 0.3 * row, y = -row;
    add_body(s, bead, row || column % 4 ? LAM_DYNAMIC : LAM_STATIC, x, y);
    if (row)
      BENCH_APPEND(s->pins, s->pin_count, (bench_pin){{i - side, i}, {x - 0.15, y + 0.5}});
    if (column)
      BENCH_APPEND(s->pins, s->pin_count, (bench_pin){{i - 1, i}, {x - 0.5, y}});
  }
}

// Rope bridges of 40 planks, one above another, each with crates dropped on it.
static void bridges(bench_scene *s, int count) {
  enum { PLANKS = 40 };
  int plank = add_box(s, 1, 0.25), crate = add_box(s, 0.8, 0.8);
  for (int bridge = 0; bridge < count; bridge++) {
    for (int i = -1; i <= PLANKS; i++) {
      add_body(s, plank, i < 0 || i == PLANKS ? LAM_STATIC : LAM_DYNAMIC, i, 6 * bridge);
      if (i >= 0)
        BENCH_APPEND(s->pins, s->pin_count, (bench_pin){{s->body_count - 2, s->body_count - 1}, {i - 0.5, 6 * bridge}});
    }
    for (int i = 4; i < PLANKS; i += 4)
      add_body(s, crate, LAM_DYNAMIC, i, 6 * bridge + 1.5);
  }
}

static void tetrominoes(bench_scene *s, int side) {
  // L, T and S, as the digits x and y of each corner.
  const char *const outlines[] = {"003031111202", "0030312122121101", "0020213132121101"};
  for (int i = 0; i < 3; i++) {
    add_shape(s);
    add_ring(s);
    for (const char *corner = outlines[i]; *corner; corner += 2)
      add_point(s, 0.4 * (corner[0] - '0' - 1.5), 0.4 * (corner[1] - '0' - 1));
  }
  add_pile(s, side, side, 1.5);
}

// The depth of the pile is the same for any number of columns.
static void stars(bench_scene *s, int columns) {
  for (int tips = 5; tips <= 7; tips++) {
    add_shape(s);
    add_ring(s);
    for (int i = 0; i < 2 * tips; i++)
      add_polar_point(s, i % 2 ? 0.3 : 0.7, i / (2.0 * tips));
  }
  add_pile(s, columns, 30, 1.45);
}

// Adds a copy of an outline, centred on its box.
static void add_centred(bench_scene *s, const lam_shape *outline) {
  lam_bounds box = lam_shape_bounds(outline, (lam_pose){0});
  lam_rings rings = lam_shape_rings(outline);
  const lam_vec2 *point = rings.points;
  add_shape(s);
  for (int ring = 0; ring < rings.count; ring++) {
    add_ring(s);
    for (int i = 0; i < rings.sizes[ring]; i++, point++)
      add_point(s, point->x - (box.lower.x + box.upper.x) / 2, point->y - (box.lower.y + box.upper.y) / 2);
  }
}

static void letters(bench_scene *s, int side) {
  lam_font *font;
  lam_error error;
  if (lam_font_open("DejaVuSerif-Bold.ttf", &font, &error) != LAM_OK)
    bench_fail("%s", error.message);
  for (const char *letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&@"; *letter; letter++) {
    lam_text text = {.characters = (char[]){*letter, 0}, .height = 1};
    lam_shape *glyph;
    if (lam_shape_from_text(font, &text, &glyph, &error) != LAM_OK)
      bench_fail("%s", error.message);
    add_centred(s, glyph);
    lam_shape_release(glyph);
  }
  lam_font_close(font);
  add_pile(s, side, side, 1.9);
}

static void gears(bench_scene *s, int side) {
  enum { BORE_SIDES = 24 };
  // Along the pitch, in teeth, and out from the pitch circle.
  const lam_vec2 tooth[] = {{-0.32, -0.06}, {-0.12, 0.06}, {0.12, 0.06}, {0.32, -0.06}};
  for (int teeth = 16; teeth <= 24; teeth += 4) {
    add_shape(s);
    add_ring(s);
    for (int i = 0; i < teeth; i++)
      for (int k = 0; k < 4; k++)
        add_polar_point(s, teeth / 36.0 + tooth[k].y, (i + tooth[k].x) / teeth);
    add_ring(s);
    for (int i = 0; i < BORE_SIDES; i++)
      add_polar_point(s, teeth / 90.0, (double)i / BORE_SIDES);
  }
  add_pile(s, side, side, 1.5);
}

// The same smooth, lobed outlines at any level of detail.
static void blobs(bench_scene *s, int vertices) {
  enum { WAVES = 4 };
  const int lobes[WAVES] = {2, 3, 5, 7};
  uint64_t random = 2;
  for (int kind = 0; kind < 8; kind++) {
    double heights[WAVES], phases[WAVES];
    for (int k = 0; k < WAVES; k++) {
      heights[k] = random_between(&random, 0.04, 0.1);
      phases[k] = random_between(&random, 0, 2 * PI);
    }
    add_shape(s);
    add_ring(s);
    for (int i = 0; i < vertices; i++) {
      double turns = (double)i / vertices;
      double radius = 0.6;
      for (int k = 0; k < WAVES; k++)
        radius += heights[k] * lam_direction(2 * PI * lobes[k] * turns + phases[k]).y;
      add_polar_point(s, radius, turns);
    }
  }
  add_pile(s, 15, 15, 2.05);
}

// Shelves of 1,000 crates each, in stacks of four.
static void awake(bench_scene *s, int shelves) {
  int shelf = add_box(s, 380, 1);
  int crate = add_box(s, 1, 1);
  for (int level = 0; level < shelves; level++) {
    add_body(s, shelf, LAM_STATIC, 0, 7 * level - 0.5);
    for (int stack = 0; stack < 250; stack++)
      for (int i = 0; i < 4; i++)
        add_body(s, crate, LAM_DYNAMIC, 1.5 * (stack - 124.5), 7 * level + i + 0.5);
  }
  s->settings.warm_up = 10;
  s->settings.steps = 60;
}

static void asleep(bench_scene *s, int shelves) {
  awake(s, shelves);
  s->settings.sleep = true;
  s->settings.warm_up = 120;
}

const bench_recipe bench_recipes[] = {
    {"pyramid", pyramid, 100, false, NULL}, {"tumbler", tumbler, 45, false, NULL},
    {"discs", discs, 50, false, NULL},      {"tetrominoes", tetrominoes, 40, false, NULL},
    {"stars", stars, 30, false, NULL},      {"letters", letters, 25, false, NULL},
    {"gears", gears, 20, false, NULL},      {"blobs64", blobs, 64, false, NULL},
    {"blobs256", blobs, 256, false, NULL},  {"blobs1024", blobs, 1024, false, "blobs256"},
    {"net", net, 70, false, NULL},          {"bridges", bridges, 50, false, NULL},
    {"scale1", stars, 30, true, NULL},      {"scale10", stars, 300, true, "scale1"},
    {"awake", awake, 100, true, NULL},      {"asleep", asleep, 100, true, "awake"},
};
const int bench_recipe_count = sizeof bench_recipes / sizeof *bench_recipes;

bench_scene bench_scene_build(const bench_recipe *recipe) {
  bench_scene scene = {.settings.steps = 600};
  recipe->build(&scene, recipe->size);
  lam_shape **outlines = bench_outlines_create(&scene);
  for (int i = 0; i < scene.shape_count; i++)
    scene.shapes[i].mass =
        (lam_mass){lam_shape_area(outlines[i]), lam_shape_centroid(outlines[i]), lam_shape_inertia(outlines[i])};
  bench_outlines_destroy(&scene, outlines);
  return scene;
}
