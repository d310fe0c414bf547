// What a world holds of its joints.
#ifndef LAM_WORLD_JOINT_STATE_H
#define LAM_WORLD_JOINT_STATE_H

#include "lamina/joint.h"
#include "solver/solver.h"

// The ties that a joint may have. Those of the first three are rigid, unless a spring takes their place.
enum {
  LAM_TIE_POINT,
  LAM_TIE_TRACK,
  LAM_TIE_ANGLE,
  LAM_TIE_SPRING,
  LAM_TIE_MOTOR,
  LAM_TIE_LOWER,
  LAM_TIE_UPPER,
  LAM_TIE_ROLES
};

// The little that every pass needs of a joint.
typedef struct lam_joint_key {
  uint32_t generation; // Odd while it is in use.
  int body[2];         // The first is LAM_NONE for the fixed world.
  int next[2]; // In each body's list, as twice the index plus the side. A free joint has the next free one in next[0].
  int first_tie;  // In this step; LAM_NONE if it is not being solved.
  uint8_t roles;  // A bit for each tie that it has,
  uint8_t rigid;  // and for each of those that is rigid.
  uint8_t strain; // For how many more steps its load asks for its tree to be solved exactly.
  bool fresh : 1; // Whether its load has yet to be guessed.
  bool exact : 1; // In this step.
  bool collide : 1;
  bool broken : 1;
} lam_joint_key;

typedef struct lam_joint_state {
  lam_vec2 anchor[2];               // In each body's coordinates.
  float impulse[LAM_TIE_ROLES + 1]; // Of a sub-step, by role; the last is the point's second.
  float force[2], torque;
  float break_force, break_torque;
  lam_joint_type type;
  lam_vec2 axis; // In the first body's coordinates.
  double angle;  // Between the bodies when it was made.
  double length, max_force;
  lam_limit limit;
  lam_motor motor;
  lam_spring spring;
  lam_vec2 velocity;
  void *user_data;
} lam_joint_state;

// Dynamic bodies that rigid ties join without a loop.
typedef struct lam_joint_tree {
  int first, end; // Its stems.
} lam_joint_tree;

// A joint of a tree. One that reaches a new body comes before the others on that body.
typedef struct lam_stem {
  int joint; // LAM_NONE for the root.
  int body;  // The body that it reaches, or LAM_NONE if its other end has no mass.
  int from;  // The branch that it leaves, counted within the tree.
} lam_stem;

typedef struct lam_joints {
  LAM_ARRAY(lam_joint_key) keys;
  LAM_ARRAY(lam_joint_state) states;
  int free, count;
  LAM_ARRAY(lam_break_event) breaks;

  // Worked out from the rest.
  bool planted; // Whether the trees are up to date.
  LAM_ARRAY(lam_joint_tree) trees;
  LAM_ARRAY(lam_stem) stems;

  // Within a step.
  LAM_ARRAY(int) active;
  LAM_ARRAY(lam_tie) ties;
  LAM_ARRAY(lam_branch) branches;
  LAM_ARRAY(lam_brace) braces;
} lam_joints;

#endif
