// What a character feels of the world: what is in its way, and what it overlaps.
#ifndef LAM_CHARACTER_MOVER_H
#define LAM_CHARACTER_MOVER_H

#include "query/search.h"

typedef struct lam_mover {
  const lam_world *world;
  lam_query_filter filter;
  lam_solid solid;
  double gap; // That it keeps from surfaces.
  double dt;
  bool drop_through;
  lam_body carrier; // Left out while the character follows it. Otherwise zeroed.
  bool starved;     // Whether memory has run out.
} lam_mover;

// Moves as far as it can. Returns whether it was stopped, and then `hit` says by what.
bool lam_mover_advance(lam_mover *mover, lam_vec2 translation, lam_hit *hit);
// Gets out of overlap, and restores the gap where there is room. False, and unmoved, if it finds no way out.
bool lam_mover_recover(lam_mover *mover, lam_vec2 up);
// Goes with the one-way parts that have come up under it since its last move.
void lam_mover_catch(lam_mover *mover);
// The first surface of a part that a ray meets. It has a zero normal if there is none.
lam_vec2 lam_mover_feel(const lam_mover *mover, lam_vec2 origin, lam_vec2 translation);

static inline lam_vec2 lam_velocity_at(const lam_body_state *body, lam_vec2 point) {
  return vec_step(body->velocity, body->spin, vec_left(vec_sub(point, body->centre)));
}

#endif
