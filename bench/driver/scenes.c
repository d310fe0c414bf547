// Builds each scene of the benchmark.
#include "driver/scenes.h"
#include "common/outline.h"
#include "driver/kit.h"
#include "lamina/text.h"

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
      BENCH_APPEND(s->pins, s->pin_count, (bench_pin){{i - side, i}, {x - 0.15, y + 0.5}, 0});
    if (column)
      BENCH_APPEND(s->pins, s->pin_count, (bench_pin){{i - 1, i}, {x - 0.5, y}, 0});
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
        BENCH_APPEND(s->pins, s->pin_count,
                     (bench_pin){{s->body_count - 2, s->body_count - 1}, {i - 0.5, 6 * bridge}, 0});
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

// Discs, boxes and hexagons of about this size. Returns the first.
static int add_rubble(bench_scene *s, double size) {
  int first = add_shape(s);
  s->shapes[first].radius = size / 2;
  add_box(s, size, 0.7 * size);
  add_shape(s);
  add_ring(s);
  for (int i = 0; i < 6; i++)
    add_polar_point(s, 0.55 * size, i / 6.0);
  return first;
}

// A paddle turns in a round drum that is a third full.
static void drum(bench_scene *s, int side) {
  enum { WALL_SIDES = 96 };
  double radius = 0.42 * side;
  add_body(s, add_box(s, 2.2 * radius, 2.2 * radius), LAM_STATIC, 0, 0);
  add_ring(s);
  for (int i = 0; i < WALL_SIDES; i++)
    add_polar_point(s, radius, (double)i / WALL_SIDES);
  add_body(s, add_box(s, 1.7 * radius, 1), LAM_KINEMATIC, 0, 0)->spin = 0.6;
  int rubble = add_rubble(s, 0.45);
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++) {
      double y = 0.52 * (row - (side - 1) / 2.0);
      add_body(s, rubble + (row + column) % 3, LAM_DYNAMIC, 0.52 * (column - (side - 1) / 2.0),
               y + (y < 0 ? -0.6 : 0.6));
    }
}

// A tilted blade runs through a field of bouncy rubble, five deep.
static void plough(bench_scene *s, int columns) {
  s->settings.restitution = 0.1;
  add_body(s, add_box(s, 400, 2), LAM_STATIC, 100, -1);
  bench_body *blade = add_body(s, add_box(s, 0.5, 6), LAM_KINEMATIC, -3, 2.5);
  blade->pose.angle = 0.7;
  blade->velocity.x = 0.055 * columns;
  int rubble = add_rubble(s, 0.5);
  for (int row = 0; row < 5; row++)
    for (int column = 0; column < columns; column++)
      add_body(s, rubble + (row + column) % 3, LAM_DYNAMIC, 0.6 * column + 0.1 * row, 0.3 + 0.6 * row);
}

// Figures of ten boxes, whose joints have limits, fall into a heap.
static void ragdolls(bench_scene *s, int side) {
  enum { LIMBS = 10 };
  static const struct {
    int parent;
    lam_vec2 centre, size, pin;
  } limbs[LIMBS] = {{-1, {0, 0.3}, {0.4, 0.6}, {0, 0}},
                    {0, {0, 0.75}, {0.24, 0.28}, {0, 0.6}},
                    {0, {-0.38, 0.5}, {0.34, 0.12}, {-0.2, 0.5}},
                    {2, {-0.73, 0.5}, {0.34, 0.1}, {-0.55, 0.5}},
                    {0, {0.38, 0.5}, {0.34, 0.12}, {0.2, 0.5}},
                    {4, {0.73, 0.5}, {0.34, 0.1}, {0.55, 0.5}},
                    {0, {-0.11, -0.23}, {0.16, 0.44}, {-0.11, 0}},
                    {6, {-0.11, -0.68}, {0.13, 0.44}, {-0.11, -0.45}},
                    {0, {0.11, -0.23}, {0.16, 0.44}, {0.11, 0}},
                    {8, {0.11, -0.68}, {0.13, 0.44}, {0.11, -0.45}}};
  for (int i = 0; i < LIMBS; i++)
    add_box(s, limbs[i].size.x, limbs[i].size.y);
  add_body(s, add_box(s, 20 * side, 2), LAM_STATIC, 0, -1);
  uint64_t random = 3;
  for (int row = 0; row < side / 2; row++)
    for (int column = 0; column < 2 * side; column++) {
      double x = 2.4 * (column - side) + random_between(&random, -0.25, 0.25), y = 1.5 + 2.2 * row;
      for (int i = 0, first = s->body_count; i < LIMBS; i++) {
        add_body(s, i, LAM_DYNAMIC, x + limbs[i].centre.x, y + limbs[i].centre.y);
        if (i)
          BENCH_APPEND(s->pins, s->pin_count,
                       (bench_pin){{first + limbs[i].parent, first + i}, {x + limbs[i].pin.x, y + limbs[i].pin.y}, 1});
      }
    }
}

// Each body is five separate tiles, which are five parts in every engine.
static void compounds(bench_scene *s, int side) {
  // As the digits x and y of each tile.
  const char *const layouts[] = {"0111211012", "0001021020", "0010111222"};
  for (int i = 0; i < 3; i++) {
    int shape = add_shape(s);
    s->shapes[shape].compound = true;
    for (const char *tile = layouts[i]; *tile; tile += 2) {
      add_ring(s);
      for (int k = 0; k < 4; k++)
        add_point(s, 0.4 * (tile[0] - '1') + (k == 1 || k == 2 ? 0.19 : -0.19),
                  0.4 * (tile[1] - '1') + (k > 1 ? 0.19 : -0.19));
    }
  }
  add_pile(s, side, side, 1.8);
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
    {"pyramid", pyramid, 100, false, NULL},  {"tumbler", tumbler, 45, false, NULL},
    {"discs", discs, 50, false, NULL},       {"tetrominoes", tetrominoes, 40, false, NULL},
    {"stars", stars, 30, false, NULL},       {"letters", letters, 25, false, NULL},
    {"gears", gears, 20, false, NULL},       {"blobs64", blobs, 64, false, NULL},
    {"blobs256", blobs, 256, false, NULL},   {"blobs1024", blobs, 1024, false, "blobs256"},
    {"net", net, 70, false, NULL},           {"bridges", bridges, 50, false, NULL},
    {"drum", drum, 50, false, NULL},         {"plough", plough, 180, false, NULL},
    {"ragdolls", ragdolls, 14, false, NULL}, {"compounds", compounds, 28, false, NULL},
    {"scale1", stars, 30, true, NULL},       {"scale10", stars, 300, true, "scale1"},
    {"awake", awake, 100, true, NULL},       {"asleep", asleep, 100, true, "awake"},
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
