// One step of play: controls in, then the world, then what its events mean.
#include "game.h"

static void drive(game *g, double stick) {
  // With no throttle the motor is a brake.
  for (int i = 0; i < 2; i++)
    lam_joint_set_motor(g->world, g->axles[i], (lam_motor){.speed = 16 * stick, .strength = 7});
}

static void walk(game *g, double stick, bool jump) {
  lam_character *hero = &g->hero;
  hero->velocity.x += 0.25 * (5 * stick - hero->velocity.x);
  hero->velocity.y = jump && hero->grounded ? -9 : hero->velocity.y + 20 * GAME_DT;
  lam_character_move(g->world, &g->hero_def, hero, GAME_DT);
  if (stick != 0)
    g->facing = stick;
}

static void take_gems(game *g) {
  lam_sensor_events events = lam_world_sensor_events(g->world);
  for (int i = 0; i < events.begin_count; i++) {
    const lam_sensor_overlap *overlap = &events.begin[i];
    if (!lam_body_exists(g->world, overlap->sensor_body))
      continue; // Both reached it in this step.
    if (lam_body_equal(overlap->visitor_body, g->hero.body))
      g->hero_gems++;
    else
      g->car_gems++;
    lam_body_destroy(g->world, overlap->sensor_body);
  }
}

static void watch_bridge(game *g) {
  lam_contact_events events = lam_world_contact_events(g->world);
  for (int i = 0; i < events.begin_count; i++)
    g->on_bridge |= lam_part_filter(g->world, events.begin[i].touch.part).category == PLANK &&
                    lam_part_filter(g->world, events.begin[i].touch.other_part).category == WHEEL;
  lam_bounds car = lam_body_bounds(g->world, g->car);
  g->crossed |= g->on_bridge && car.lower.x > g->bridge_ends[1].x && car.upper.y < g->bridge_ends[1].y + 2;
}

static void throw_bomb(game *g) {
  lam_body_def def = lam_body_defaults();
  def.shape = g->bomb_shape, def.position = g->hero.pose.position, def.velocity = (lam_vec2){9 * g->facing, -2};
  def.filter = (lam_filter){BOMB, ROCK | WOOD | PLANK, 0};
  g->bomb = lam_body_create(g->world, &def);
}

static void tidy_after_cut(game *g) {
  meshes_forget_changed(&g->meshes, g->world);
  lam_cut_report report = lam_world_cut_report(g->world);
  for (int i = 0; i < report.emptied_count; i++)
    lam_body_destroy(g->world, report.emptied[i]);
}

// Wood that the blast reaches is shattered, and rock is dug out.
static void blow_up(game *g, lam_vec2 at) {
  lam_cut cut = lam_cut_defaults();
  cut.least_area = 0.01;
  lam_query_filter filter = lam_query_filter_defaults();
  filter.filter.mask = WOOD;
  lam_share near[16];
  int count = lam_world_query_shape(g->world, g->blast_shape, (lam_pose){at, 0}, &filter, near, COUNT(near));
  for (int i = 0; i < count && i < COUNT(near); i++) {
    lam_body_shatter(g->world, near[i].body, &(lam_shatter){.point = at, .pieces = 7, .seed = (uint32_t)i}, &cut);
    tidy_after_cut(g);
  }
  filter.filter.mask = ROCK;
  lam_world_subtract(g->world, g->blast_shape, (lam_pose){at, 0}, &filter, &cut);
  tidy_after_cut(g);
  lam_world_explode(g->world, at, 2.5 * BLAST_RADIUS, 3, ~(uint64_t)0);
  g->blast = at, g->since_blast = 0;
}

// A bomb goes off as it touches something. There is one at a time.
static void tend_bomb(game *g, bool wanted) {
  g->since_blast += GAME_DT;
  if (!lam_body_exists(g->world, g->bomb)) {
    if (wanted && g->since_blast > 0.3)
      throw_bomb(g);
    return;
  }
  lam_vec2 at = lam_body_centre(g->world, g->bomb);
  if (lam_body_contacts(g->world, g->bomb, NULL, 0) > 0 || at.y > LEVEL_DEPTH) {
    lam_body_destroy(g->world, g->bomb);
    blow_up(g, at);
  }
}

bool game_step(game *g, controls input) {
  double stick = input.right - input.left;
  drive(g, input.driving ? stick : 0);
  lam_world_step(g->world, GAME_DT);
  walk(g, input.driving ? 0 : stick, input.jump && !input.driving);
  take_gems(g);
  watch_bridge(g);
  tend_bomb(g, input.bomb && !input.driving);

  lam_vec2 focus = input.driving ? lam_body_centre(g->world, g->car) : g->hero.pose.position;
  g->camera.x += 0.1 * (focus.x + 3 * stick - g->camera.x);
  g->camera.y += 0.05 * (focus.y - 1 - g->camera.y);
  return lam_world_error(g->world)->status == LAM_OK;
}
