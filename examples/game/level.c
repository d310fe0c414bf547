// Builds the level. A failed call leaves its error in the world, so one check at the end covers them all.
#include "game.h"

static const lam_vec2 car_outline[] = {{-1.5, 0.3},   {1.5, 0.3},     {1.55, -0.05}, {1.3, -0.25},
                                       {0.7, -0.35},  {0.3, -0.9},    {-0.5, -0.9},  {-0.6, -0.1},
                                       {-1.35, -0.1}, {-1.35, -0.45}, {-1.5, -0.45}};
static const lam_vec2 car_window[] = {{-0.38, -0.36}, {0.48, -0.36}, {0.2, -0.76}, {-0.35, -0.76}};
static const lam_vec2 gem_outline[] = {{0, 0.35}, {0.32, -0.1}, {0.18, -0.3}, {-0.18, -0.3}, {-0.32, -0.1}};
// The third and fourth are in a sealed cave.
static const lam_vec2 gem_places[] = {{16, 13.7}, {13, 15},   {6.4, 15.3}, {4.6, 15.2},
                                      {33, 12.1}, {48, 12.1}, {60, 11.5},  {69, 12.2}};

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
  return (lam_vec2){from.x + (to.x - from.x) * i / PLANKS, from.y + 0.08 * (i < PLANKS / 2 ? i : PLANKS - i)};
}

static void add_bridge(game *g) {
  g->bridge_ends[0] = (lam_vec2){41.9, 12.12}, g->bridge_ends[1] = (lam_vec2){54.1, 12.12};
  lam_joint_def pin = lam_joint_defaults(LAM_REVOLUTE);
  pin.bodies[1] = g->terrain; // So the bridge falls when its end is dug out.
  pin.motor.strength = 0.3;   // A brake, to calm the swinging.
  for (int i = 0; i < PLANKS; i++) {
    lam_vec2 a = bridge_pin(g, i), b = bridge_pin(g, i + 1);
    lam_body_def def = body_def(LAM_DYNAMIC, PLANK, (lam_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2});
    def.angle = lam_angle_of((lam_vec2){b.x - a.x, b.y - a.y});
    def.material.density = 6, def.filter.mask = ~(uint64_t)ROCK, def.contact_events = true;
    g->planks[i] = add(g, def, primitive((lam_primitive){LAM_ROUNDED_BOX, 0.7, 0.24, 0.06, {0}}));
    pin.bodies[0] = pin.bodies[1], pin.bodies[1] = g->planks[i], pin.anchor = a;
    lam_joint_create(g->world, &pin);
  }
  pin.bodies[0] = g->terrain, pin.anchor = g->bridge_ends[1];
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
    lam_body_def def = body_def(LAM_DYNAMIC, WHEEL, (lam_vec2){at.x + (i ? 1 : -1), at.y + 0.5});
    def.material.friction = 1.5, def.material.density = 1.5;
    lam_joint_def axle = lam_joint_defaults(LAM_WHEEL);
    axle.bodies[0] = g->car, axle.anchor = def.position;
    axle.bodies[1] = add(g, def, primitive((lam_primitive){.type = LAM_CIRCLE, .radius = 0.45}));
    axle.limit = (lam_limit){true, -0.2, 0.2};
    g->axles[i] = lam_joint_create(g->world, &axle);
  }
}

static void add_hero(game *g, lam_vec2 at) {
  g->hero_shape = primitive((lam_primitive){.type = LAM_CAPSULE, .width = 0.7, .height = 1.3});
  g->hero_def = lam_character_defaults();
  g->hero_def.shape = g->hero_shape, g->hero_def.mass = 2, g->hero_def.filter.filter.category = HERO;
  g->hero.pose.position = g->camera = at, g->facing = 1;
}

bool level_build(game *g, const lam_shape *terrain) {
  lam_world_def world = lam_world_defaults();
  world.y_down = true;
  *g = (game){.world = lam_world_create(&world), .gems = COUNT(gem_places), .since_blast = 1};
  if (!g->world)
    return false;
  g->terrain = add(g, body_def(LAM_STATIC, ROCK, (lam_vec2){0, 0}), lam_shape_retain(terrain));
  // Rock that is cut off from the bottom of the picture falls.
  lam_body_set_anchors(g->world, g->terrain, &(lam_bounds){{0, LEVEL_DEPTH - 0.5}, {LEVEL_WIDTH, LEVEL_DEPTH}}, 1);
  lam_body_tile(g->world, g->terrain);
  add_bridge(g);
  static const lam_vec2 crate_places[] = {{18.2, 13.6}, {18.2, 12.8}, {74, 13}, {74, 12.2}, {74, 11.4}};
  for (int i = 0; i < COUNT(crate_places); i++)
    add(g, body_def(LAM_DYNAMIC, WOOD, crate_places[i]),
        primitive((lam_primitive){LAM_ROUNDED_BOX, 0.8, 0.8, 0.08, {0}}));
  for (int i = 0; i < g->gems; i++) {
    lam_body_def def = body_def(LAM_STATIC, GEM, gem_places[i]);
    def.sensor = true, def.filter.mask = HERO | CAR;
    add(g, def, polygon(gem_outline, COUNT(gem_outline)));
  }
  add_car(g, (lam_vec2){24, 13});
  add_hero(g, (lam_vec2){20.5, 13.3});
  g->bomb_shape = primitive((lam_primitive){.type = LAM_CIRCLE, .radius = 0.15});
  g->blast_shape = primitive((lam_primitive){.type = LAM_CIRCLE, .radius = BLAST_RADIUS});
  return lam_world_error(g->world)->status == LAM_OK;
}

void level_destroy(game *g) {
  lam_world_destroy(g->world);
  meshes_destroy(&g->meshes);
  lam_shape_release(g->hero_shape);
  lam_shape_release(g->bomb_shape);
  lam_shape_release(g->blast_shape);
}
