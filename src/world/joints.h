// Joints within a world: their part in the step, and in the lives of bodies.
#ifndef LAM_WORLD_JOINTS_H
#define LAM_WORLD_JOINTS_H

#include "world/state.h"

// `end` is twice a joint's index, plus the body's side of it.
// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_JOINT_END(world, body, end)                                                                           \
  for (int end = (world)->bodies.items[body].first_joint; (end) != LAM_NONE;                                           \
       (end) = (world)->joints.keys.items[(end) / 2].next[(end) % 2])
// NOLINTEND(bugprone-macro-parentheses)

// The fixed world reads as a static body at the origin.
static inline const lam_body_state *lam_joined_body(const lam_world *world, int body) {
  static const lam_body_state fixed = {.type = LAM_STATIC, .rotation = {1, 0}};
  return body == LAM_NONE ? &fixed : &world->bodies.items[body];
}

// Whether either of its bodies is disabled.
static inline bool lam_is_joint_idle(const lam_world *world, int joint) {
  const int *bodies = world->joints.keys.items[joint].body;
  return lam_joined_body(world, bodies[0])->disabled || lam_joined_body(world, bodies[1])->disabled;
}

// From a body's centre to a point given in its coordinates.
static inline lam_vec2 lam_arm_to(const lam_body_state *body, lam_vec2 local) {
  return vec_rotate(body->rotation, vec_sub(local, body->mass.centre));
}

// joint.c
void lam_remove_joint(lam_world *world, int index);
// Whether a joint keeps two bodies from meeting.
bool lam_joined_apart(const lam_world *world, int a, int b);
// Whether a joint's settings are such as the calls accept.
bool lam_joint_is_sound(lam_world *world, int index);
void lam_release_joints(lam_world *world);

// ties.c: the stages of a step, in order.
// Works out which ties a joint has, from its settings.
void lam_choose_ties(lam_joint_key *key, const lam_joint_state *joint);
// Wakes what moving kinematic bodies are joined to.
void lam_wake_joined(lam_world *world);
// Lists the joints of awake bodies, and returns how many ties they have; or -1 if memory runs out.
int lam_list_joints(lam_world *world);
void lam_write_ties(lam_world *world);
// Takes the solver's impulses, and removes the joints that they break.
void lam_read_ties(lam_world *world);

static inline int lam_tie_flags(int role) { return role == LAM_TIE_POINT ? LAM_LINK_POINT : LAM_LINK_LINE; }

// forest.c
// Chooses the trees to be solved exactly in this step, and lists their branches and braces. The first tie's link is
// `first_link`. False if memory runs out.
bool lam_choose_trees(lam_world *world, int first_link);

#endif
