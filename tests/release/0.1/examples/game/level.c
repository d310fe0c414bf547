// Builds the level. A failed call leaves its error in the world, so one check at the end covers them all.
#include "game.h"

// Each bank is one concave outline, with its cave or overhang.
static const lam_vec2 west_bank[] = {{-50, -20},   {22, -20},    {19, -7},     {17.6, -3},   {18.2, -0.5}, {20, 1.1},
                                     {20, 2},      {17, 2},      {15, 1.7},    {13, 1},      {11.5, 0.8},  {10, 1},
                                     {8.5, 0.9},   {6.5, 0.2},   {5, 0},       {-4, 0},      {-6, -0.5},   {-9, -1.6},
                                     {-12, -2},    {-17, -2},    {-18, -1.4},  {-18.6, 0.4}, {-17.5, 2.2}, {-15, 3},
                                     {-13.4, 2.7}, {-12.8, 1.7}, {-12.2, 2.7}, {-9, 2.9},    {-6, 2.6},    {-4.2, 3.2},
                                     {-3.8, 4.2},  {-6, 5.4},    {-11, 6.6},   {-17, 7},     {-24, 9},     {-50, 10}};
static const lam_vec2 east_bank[] = {{28, -20},   {90, -20},   {90, 11},    {60, 10.5}, {50, 9.6},   {43, 9.2},
                                     {38, 8.4},   {35.4, 7.4}, {35.8, 6.5}, {38, 6},    {40, 6.2},   {40.7, 5.2},
                                     {41.4, 6.2}, {46, 6.6},   {52, 6.2},   {56, 5},    {57.5, 3},   {57.5, 0.6},
                                     {50, 0.6},   {47, 0.8},   {44, 1.5},   {42, 1.4},  {39.5, 1.2}, {37, 1.7},
                                     {35, 2},     {32, 2},     {32, 1.1},   {33.6, -1}, {33.8, -4},  {31, -8}};
static const lam_vec2 car_outline[] = {{-1.5, -0.3}, {1.5, -0.3}, {1.55, 0.05}, {1.3, 0.25},   {0.7, 0.35}, {0.3, 0.9},
                                       {-0.5, 0.9},  {-0.6, 0.1}, {-1.35, 0.1}, {-1.35, 0.45}, {-1.5, 0.45}};
static const lam_vec2 car_window[] = {{-0.38, 0.36}, {0.48, 0.36}, {0.2, 0.76}, {-0.35, 0.76}};
static const lam_vec2 gem_outline[] = {{0, -0.35}, {0.32, 0.1}, {0.18, 0.3}, {-0.18, 0.3}, {-0.32, 0.1}};
static const lam_vec2 gem_places[] = {{-6, 0.4}, {-10, -0.9}, {-14, -1.2}, {-16.8, 1},
                                      {11, 1.9}, {26, 1.9},   {38, 2.5},   {47, 1.8}};

static lam_body_def body_def(lam_body_type type, uint64_t category, lam_vec2 position) {
  lam_body_def def = lam_body_defaults();
  def.type = type, def.filter.category = category, def.position = position;
  return def;
}

// Takes over the reference to `shape`, which is NULL if it could not be made.
static lam_body add(game *g, lam_body_def def, lam_shape *shape) {
  def.shape = shape;
  lam_body body = shape ? lam_body_create(g->world, &def) : (lam_body){0};
  lam_shape_release(shape);
  lam_body_type_of(g->world, body); // Makes a missing shape an error of the world.
  return body;
}

static lam_shape *polygon(const lam_vec2 *points, int count) {
  lam_shape *shape;
  lam_shape_polygon(points, count, &shape, NULL);
  return shape;
}

static lam_shape *primitive(lam_primitive description) {
  lam_shape *shape;
  lam_shape_from_primitive(&description, &shape, NULL);
  return shape;
}

// The planks start in a shallow V, which gives the bridge its slack.
static lam_vec2 bridge_pin(const game *g, int i) {
  lam_vec2 from = g->bridge_ends[0], to = g->bridge_ends[1];
  return (lam_vec2){from.x + (to.x - from.x) * i / PLANKS, from.y - 0.08 * (i < PLANKS / 2 ? i : PLANKS - i)};
}

static void add_bridge(game *g) {
  g->bridge_ends[0] = (lam_vec2){20, 1.88}, g->bridge_ends[1] = (lam_vec2){32, 1.88};
  lam_joint_def pin = lam_joint_defaults(LAM_REVOLUTE);
  pin.motor.strength = 0.3; // A brake, to calm the swinging.
  for (int i = 0; i < PLANKS; i++) {
    lam_vec2 a = bridge_pin(g, i), b = bridge_pin(g, i + 1);
    lam_body_def def = body_def(LAM_DYNAMIC, WOOD, (lam_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2});
    def.angle = lam_angle_of((lam_vec2){b.x - a.x, b.y - a.y});
    def.material.density = 6, def.filter.mask = ~(uint64_t)ROCK, def.contact_events = true;
    g->planks[i] = add(g, def, primitive((lam_primitive){LAM_ROUNDED_BOX, 0.7, 0.24, 0.06, {0}}));
    pin.bodies[0] = pin.bodies[1], pin.bodies[1] = g->planks[i], pin.anchor = a;
    lam_joint_create(g->world, &pin);
  }
  pin.bodies[0] = (lam_body){0}, pin.anchor = g->bridge_ends[1];
  lam_joint_create(g->world, &pin);
}

static void add_car(game *g, lam_vec2 at) {
  // The window is a hole in the same shape.
  lam_vec2 points[COUNT(car_outline) + COUNT(car_window)];
  for (int i = 0; i < COUNT(points); i++)
    points[i] = i < COUNT(car_outline) ? car_outline[i] : car_window[i - COUNT(car_outline)];
  lam_rings rings = {.points = points, .sizes = (int[]){COUNT(car_outline), COUNT(car_window)}, .count = 2};
  lam_shape *shape;
  lam_shape_from_rings(&rings, &shape, NULL);
  g->car = add(g, body_def(LAM_DYNAMIC, CAR, at), shape);
  lam_body_set_mass(g->world, g->car, 4);

  for (int i = 0; i < 2; i++) {
    lam_body_def def = body_def(LAM_DYNAMIC, WHEEL, (lam_vec2){at.x + (i ? 1 : -1), at.y - 0.5});
    def.material.friction = 1.5, def.material.density = 1.5;
    lam_joint_def axle = lam_joint_defaults(LAM_WHEEL);
    axle.bodies[0] = g->car, axle.anchor = def.position;
    axle.bodies[1] = add(g, def, primitive((lam_primitive){.type = LAM_CIRCLE, .radius = 0.45}));
    axle.limit = (lam_limit){true, -0.2, 0.2};
    g->axles[i] = lam_joint_create(g->world, &axle);
  }
}

static void add_hero(game *g, lam_vec2 at) {
  lam_shape *shape = primitive((lam_primitive){.type = LAM_CAPSULE, .width = 0.7, .height = 1.3});
  lam_body_def def = body_def(LAM_KINEMATIC, HERO, at);
  def.filter.mask = GEM; // Nothing stops a kinematic body, so it would throw the car about.
  g->hero_body = add(g, def, shape);
  g->hero_def = lam_character_defaults();
  g->hero_def.shape = shape; // Kept alive by the body.
  g->hero_def.filter.ignore = g->hero_body;
  g->hero.pose.position = g->camera = at, g->facing = 1;
}

bool level_build(game *g) {
  *g = (game){.world = lam_world_create(NULL), .gems = COUNT(gem_places)};
  if (!g->world)
    return false;
  add(g, body_def(LAM_STATIC, ROCK, (lam_vec2){0, 0}), polygon(west_bank, COUNT(west_bank)));
  add(g, body_def(LAM_STATIC, ROCK, (lam_vec2){0, 0}), polygon(east_bank, COUNT(east_bank)));
  add_bridge(g);
  for (int i = 0; i < 3; i++) {
    lam_body_def def = body_def(LAM_DYNAMIC, WOOD, (lam_vec2){52, 1 + 0.8 * i});
    add(g, def, primitive((lam_primitive){LAM_ROUNDED_BOX, 0.8, 0.8, 0.08, {0}}));
  }
  for (int i = 0; i < g->gems; i++) {
    lam_body_def def = body_def(LAM_STATIC, GEM, gem_places[i]);
    def.sensor = true, def.filter.mask = HERO | CAR;
    add(g, def, polygon(gem_outline, COUNT(gem_outline)));
  }
  add_car(g, (lam_vec2){2, 1});
  add_hero(g, (lam_vec2){-2, 0.7});
  return lam_world_error(g->world)->status == LAM_OK;
}
