// The calls on characters.
#include "character/move.h"
#include "world/edit.h"

lam_character_def lam_character_defaults(void) {
  return (lam_character_def){.up = {0, 1},
                             .max_slope = 0.87,
                             .step_height = -1,
                             .snap_distance = -1,
                             .filter = lam_query_filter_defaults(),
                             .strength = -1};
}

static bool check_body(lam_world *world, const char *call, const lam_character_def *def, lam_body body) {
  const char *fault = NULL;
  if (def->mass > 0 && (def->filter.ignore.generation || def->filter.part.generation || def->filter.sensors))
    fault =
        "a character with a mass takes no ignore, part or sensors from its filter; a filter joint keeps a body away";
  else if (!body.index && !body.generation)
    return true;
  else if (!lam_read_body(world, call, body))
    return false;
  else if (!lam_tread_of(&world->bodies, (int)body.index))
    fault = "the body is not a character's";
  else if (lam_body_type_of(world, body) != LAM_DYNAMIC || lam_body_parts(world, body, NULL, 0) == 0)
    fault = "a character's body must stay dynamic, and keep its part";
  if (fault)
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: %s", call, fault);
  return !fault;
}

static bool check_move(lam_world *world, const char *call, const lam_character_def *def, const lam_character *character,
                       double dt) {
  return lam_check_query(world, call, def ? &def->filter : NULL) && lam_check_pointer(world, call, "def", def) && def &&
         lam_check_shape(world, call, def->shape) && lam_check_pointer(world, call, "the character", character) &&
         lam_check_range(world, call, "the length of up", vec_length(def->up), 1 / LAM_LARGEST, LAM_LARGEST) &&
         lam_check_range(world, call, "max_slope", def->max_slope, 0, 1.5) &&
         lam_check_number(world, call, "step_height", def->step_height) &&
         lam_check_number(world, call, "snap_distance", def->snap_distance) &&
         lam_check_range(world, call, "dt", dt, 0, 1e9) && lam_check_pose(world, call, character->pose) &&
         lam_check_vector(world, call, "velocity", character->velocity) &&
         lam_check_vector(world, call, "ground_point", character->ground_point) &&
         lam_check_vector(world, call, "ground_normal", character->ground_normal) &&
         lam_check_vector(world, call, "ground_anchor", character->ground_anchor) &&
         lam_check_number(world, call, "last_speed", character->last_speed) &&
         lam_check_number(world, call, "strength", def->strength) &&
         (def->mass == 0 || lam_check_range(world, call, "mass", def->mass, 1 / LAM_LARGEST, LAM_LARGEST)) &&
         ((def->mass == 0 && !character->body.generation) || lam_may_change(world, call)) &&
         check_body(world, call, def, character->body);
}

lam_status lam_character_move(lam_world *world, const lam_character_def *def, lam_character *character, double dt) {
  if (!check_move(world, __func__, def, character, dt))
    return lam_failure(world);
  if (def->mass > 0)
    return lam_drive_character(world, __func__, def, character, dt);
  lam_move m = lam_start_move(world, def, character, dt);
  bool had_mass = character->body.generation;
  if (had_mass)
    lam_body_parts(world, character->body, &m.mover.filter.part, 1);
  lam_glide(&m, character);
  if (m.mover.starved)
    return lam_out_of_memory(world, __func__);
  if (had_mass)
    lam_remove_body(world, (int)character->body.index);
  *character = m.next;
  return LAM_OK;
}
