// Every container lies between a ring that is star-shaped about the origin and a larger copy of that ring.
#include "stress/invent.h"

enum { MAX_TILES = 30 };

static planned_body *add_wall(stress_plan *plan, const char *family, lam_pose pose, lam_material material) {
  planned_body *wall = &plan->bodies[plan->count++];
  plan->wall_count = plan->count;
  wall->drawing.family = family;
  wall->def = lam_body_defaults();
  wall->def.type = LAM_STATIC;
  wall->def.position = pose.position;
  wall->def.angle = pose.angle;
  wall->def.material = material;
  return wall;
}

// Flat sides, each cut into equal lengths. The first is level, at the bottom.
static void draw_polygon(stress_drawing *room, double radius, int sides, int cuts) {
  for (int side = 0; side < sides; side++) {
    lam_vec2 from = lam_direction(LAM_PI * (2 * side - 1) / sides - LAM_PI / 2);
    lam_vec2 to = lam_direction(LAM_PI * (2 * side + 1) / sides - LAM_PI / 2);
    for (int cut = 0; cut < cuts; cut++)
      draw_point(room, vec_scale(radius / lam_direction(LAM_PI / sides).x, vec_lerp(from, to, (double)cut / cuts)));
  }
}

static void draw_room(test_random *random, stress_drawing *room, double radius, bool tiled) {
  begin_ring(room);
  if (one_in(random, 3)) {
    int count = (int)random_ratio(random, 8, tiled ? MAX_TILES : 120);
    double depth = random_ratio(random, 0.01, 0.4);
    for (int i = 0; i < count; i++)
      draw_point(room, vec_scale(radius * random_between(random, 1, 1 + depth), lam_direction(2 * LAM_PI * i / count)));
    return;
  }
  int sides = one_in(random, 2) ? 4 : (int)random_ratio(random, 3, MAX_TILES);
  draw_polygon(room, radius, sides, tiled ? 1 + random_below(random, MAX_TILES / sides) : 1);
}

// Each tile has an origin of its own, so that neighbours abut only to within rounding, as they do in a game.
static void add_tiles(stress_plan *plan, const stress_drawing *room, double growth, lam_pose pose,
                      lam_material material) {
  for (int i = 0; i < room->point_count; i++) {
    lam_vec2 from = room->points[i], to = room->points[(i + 1) % room->point_count];
    stress_drawing *tile =
        &add_wall(plan, "tile", (lam_pose){lam_pose_to_world(pose, from), pose.angle}, material)->drawing;
    begin_ring(tile);
    draw_point(tile, vec(0, 0));
    draw_point(tile, vec_sub(vec_scale(growth, from), from));
    draw_point(tile, vec_sub(vec_scale(growth, to), from));
    draw_point(tile, vec_sub(to, from));
  }
}

static void draw_copy(stress_drawing *drawing, const stress_drawing *room, double growth, lam_vec2 origin) {
  begin_ring(drawing);
  for (int i = 0; i < room->point_count; i++)
    draw_point(drawing, vec_sub(vec_scale(growth, room->points[i]), origin));
}

void invent_container(test_random *random, double radius, lam_pose pose, stress_plan *plan, stress_drawing *room) {
  bool tiled = one_in(random, 4);
  bool turning = !tiled && one_in(random, 3);
  bool thin = one_in(random, 3);
  double growth = 1 + (thin ? random_ratio(random, 0.002, 0.02) : random_ratio(random, 0.05, 0.5));
  lam_material material = {.density = 1, .friction = random_between(random, 0, 1)};
  draw_room(random, room, radius, tiled);
  draw_copy(&plan->fence, room, growth, tiled ? room->points[0] : vec(0, 0));
  if (tiled) {
    add_tiles(plan, room, growth, pose, material);
    return;
  }
  planned_body *wall = add_wall(plan, turning ? "drum" : "wall", pose, material);
  draw_copy(&wall->drawing, room, growth, vec(0, 0));
  draw_copy(&wall->drawing, room, 1, vec(0, 0));
  if (turning) {
    wall->def.type = LAM_KINEMATIC;
    wall->def.spin = random_ratio(random, 0.2, 6);
    wall->def.spin *= one_in(random, 2) ? 1 : -1;
  }
}
