// Giving bodies parts and taking them away, for the calls on both.
#ifndef LAM_WORLD_PARTS_H
#define LAM_WORLD_PARTS_H

#include "world/state.h"

// Makes room for `count` more bodies, and adds one with no parts or velocity yet.
bool lam_reserve_bodies(lam_world *world, int count);
int lam_add_body(lam_world *world, const lam_body_def *def);
// Makes room for `count` more parts whose boxes go in this tree, so that adding or moving them cannot fail.
bool lam_reserve_parts(lam_world *world, lam_tree *tree, int count);
// These two leave the body to be refreshed.
int lam_add_part(lam_world *world, int body, const lam_part_def *def);
void lam_remove_part(lam_world *world, int index);
// Puts a part where its body now is, and forgets its pairs: it may overlap others by any amount.
void lam_place_part(lam_world *world, int part);

static inline double lam_path_radius(const lam_shape *shape) { return shape->radius + 1.5 * shape->skin_width; }
lam_part_def lam_def_of_part(const lam_part_state *part);

static inline lam_pose lam_origin_of(const lam_body_state *body) {
  return (lam_pose){vec_sub(body->centre, vec_rotate(body->rotation, body->mass.centre)), body->angle};
}

#endif
