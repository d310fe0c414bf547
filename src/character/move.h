// One move of a character: what those with a mass and those without share.
#ifndef LAM_CHARACTER_MOVE_H
#define LAM_CHARACTER_MOVE_H

#include "character/mover.h"
#include "lamina/character.h"

typedef struct lam_move {
  lam_mover mover;
  lam_character next;
  lam_vec2 up, right;
  double least_rise; // Of a normal that counts as ground.
  double step_height, snap_distance;
  double sole; // How far the lowest point is below the centroid.
} lam_move;

static inline double rise(const lam_move *m, lam_vec2 v) { return vec_dot(v, m->up); }
static inline lam_vec2 level(const lam_move *m, lam_vec2 v) { return vec_scale(vec_dot(v, m->right), m->right); }
static inline bool is_walkable(const lam_move *m, lam_vec2 normal) { return rise(m, normal) >= m->least_rise; }
static inline double foot_height(const lam_move *m) { return rise(m, m->mover.solid.frame.position) - m->sole; }

// The way along a walkable surface that makes the same headway as `v`.
static inline lam_vec2 along_ground(const lam_move *m, lam_vec2 v, lam_vec2 normal) {
  lam_vec2 flat = level(m, v);
  return vec_step(flat, -vec_dot(flat, normal) / rise(m, normal), m->up);
}

// move.c
lam_move lam_start_move(const lam_world *world, const lam_character_def *def, const lam_character *last, double dt);
// Whether a hit is one to stand on. On the edge of a ledge the normal of a round shape leans, so there the hit is
// given the normal of the ledge itself.
bool lam_is_support(const lam_move *m, lam_hit *hit, double foot);
void lam_stand_on(lam_move *m, const lam_hit *hit);
// Goes down to ground within `distance`, or stays where it is.
bool lam_settle_down(lam_move *m, double distance, double foot, lam_hit *hit);
// Tries to get past an obstacle by going up, on and down. What is left of the way stays in `*way`.
bool lam_step_up(lam_move *m, lam_vec2 *way);
// The whole move of a character with no mass, into `m->next`.
void lam_glide(lam_move *m, const lam_character *last);

// body.c: the whole move of one with a mass, from a definition that has been checked.
lam_status lam_drive_character(lam_world *world, const char *call, const lam_character_def *def,
                               lam_character *character, double dt);

#endif
