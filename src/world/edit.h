// Changes to a world that reach several of its modules. Only those that return bool can fail, for want of memory.
#ifndef LAM_WORLD_EDIT_H
#define LAM_WORLD_EDIT_H

#include "world/world.h"

// Makes room for `count` more bodies, and adds one with no parts or velocity yet.
bool lam_reserve_bodies(lam_world *world, int count);
int lam_add_body(lam_world *world, const lam_body_def *def);
void lam_remove_body(lam_world *world, int index);
// Gives a body another type, or takes it out of the simulation or back in.
bool lam_recast_body(lam_world *world, int index, lam_body_type type, bool disabled);
void lam_teleport_body(lam_world *world, int index, lam_pose pose);
// Puts to sleep the bodies that were made to start so.
void lam_start_sleepers(lam_world *world);
// Weighs a body again, after a change to its parts or its mass.
void lam_refresh_mass(lam_world *world, int index);

// Makes room for `count` more parts with proxies of this kind.
bool lam_reserve_parts(lam_world *world, lam_proxy_kind kind, int count);
// These two leave the body to be refreshed.
int lam_add_part(lam_world *world, int body, const lam_part_def *def);
void lam_remove_part(lam_world *world, int index);
// Puts a part where its body now is, and forgets its pairs: it may overlap others by any amount.
void lam_place_part(lam_world *world, int part);

void lam_change_joint(lam_world *world, int index, const lam_joint_def *def);
// Moves one end to another body, whose coordinates are the same.
void lam_pass_joint(lam_world *world, int index, int side, int body);
void lam_remove_joint(lam_world *world, int index);
void lam_wake_joint(lam_world *world, int index);

// Makes the entries that modules keep for each body and part, for those that a saved world has just brought.
bool lam_enrol_loaded(lam_world *world);

#endif
