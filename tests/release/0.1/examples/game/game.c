// One step of play: controls in, then the world, then what its events mean.
#include "game.h"

static void drive(game *g, double stick) {
  // With no throttle the motor is a brake.
  for (int i = 0; i < 2; i++)
    lam_joint_set_motor(g->world, g->axles[i], (lam_motor){.speed = -16 * stick, .strength = 7});
}

static void walk(game *g, double stick, bool jump) {
  lam_character *hero = &g->hero;
  hero->velocity.x += 0.25 * (5 * stick - hero->velocity.x);
  hero->velocity.y = jump && hero->grounded ? 9 : hero->velocity.y - 20 * GAME_DT;
  lam_character_move(g->world, &g->hero_def, hero, GAME_DT);
  lam_body_move_to(g->world, g->hero_body, hero->pose, GAME_DT);
  if (stick != 0)
    g->facing = stick;
}

static void take_gems(game *g) {
  lam_sensor_events events = lam_world_sensor_events(g->world);
  for (int i = 0; i < events.begin_count; i++) {
    const lam_sensor_overlap *overlap = &events.begin[i];
    if (!lam_body_exists(g->world, overlap->sensor_body))
      continue; // Both reached it in this step.
    if (lam_body_equal(overlap->visitor_body, g->hero_body))
      g->hero_gems++;
    else
      g->car_gems++;
    lam_body_destroy(g->world, overlap->sensor_body);
  }
}

static void watch_bridge(game *g) {
  lam_contact_events events = lam_world_contact_events(g->world);
  for (int i = 0; i < events.begin_count; i++) // Only planks ask for these.
    g->on_bridge |= lam_part_filter(g->world, events.begin[i].touch.other_part).category == WHEEL;
  lam_bounds car = lam_body_bounds(g->world, g->car);
  g->crossed |= g->on_bridge && car.lower.x > g->bridge_ends[1].x && car.lower.y > g->bridge_ends[1].y - 1;
}

bool game_step(game *g, controls input) {
  double stick = input.right - input.left;
  drive(g, input.driving ? stick : 0);
  lam_world_step(g->world, GAME_DT);
  walk(g, input.driving ? 0 : stick, input.jump && !input.driving);
  take_gems(g);
  watch_bridge(g);

  lam_vec2 focus = input.driving ? lam_body_centre(g->world, g->car) : g->hero.pose.position;
  g->camera.x += 0.1 * (focus.x + 3 * stick - g->camera.x);
  g->camera.y += 0.05 * (focus.y + 1 - g->camera.y);
  return lam_world_error(g->world)->status == LAM_OK;
}
