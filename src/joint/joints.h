// Joints: their settings, and their part in the step.
#ifndef LAM_JOINT_JOINTS_H
#define LAM_JOINT_JOINTS_H

#include "island/islands.h"
#include "lamina/joint.h"

// The constraints that a joint may have. Those of the first three are rigid, unless a spring takes their place.
enum {
  LAM_CONSTRAINT_POINT,
  LAM_CONSTRAINT_TRACK,
  LAM_CONSTRAINT_ANGLE,
  LAM_CONSTRAINT_SPRING,
  LAM_CONSTRAINT_MOTOR,
  LAM_CONSTRAINT_LOWER,
  LAM_CONSTRAINT_UPPER,
  LAM_CONSTRAINT_ROLES
};

// The little that every pass needs of a joint.
typedef LAM_OF_JOINT struct lam_joint_key {
  uint32_t generation; // Odd while it is in use.
  int body[2];         // The first is LAM_NONE for the fixed world.
  int next[2]; // In each body's list, as twice the index plus the side. A free joint has the next free one in next[0].
  int first_constraint; // In this step; LAM_NONE if it is not being solved.
  uint8_t roles;        // A bit for each constraint that it has.
  uint16_t link_flags[LAM_CONSTRAINT_ROLES];
  bool collide : 1;
  bool broken : 1;
} lam_joint_key;

typedef LAM_OF_JOINT struct lam_joint_state {
  lam_vec2 anchor[2];                    // In each body's coordinates.
  float loads[LAM_CONSTRAINT_ROLES + 1]; // The last force or torque, by role. The last is the point's second.
  float force[2], torque;
  float break_force, break_torque;
  lam_joint_type type;
  lam_vec2 axis;      // In the first body's coordinates.
  double angle;       // Between the bodies, where its own is 0.
  double frame_angle; // Of the first frame, on its body.
  double ratio; // A gear's; or for a rack, the inverse of the pinion's radius, which is negative right of the axis.
  double phase; // The mesh's coordinate, when it was last set.
  double length, max_force;
  lam_limit limit;
  lam_motor motor;
  lam_spring spring, angular_spring;
  bool separate_springs;
  lam_vec2 velocity;
  void *user_data;
} lam_joint_state;

typedef LAM_OF_JOINT struct lam_joints {
  const lam_context *context;
  lam_bodies *bodies;
  lam_islands *islands;

  LAM_ARRAY(lam_joint_key) keys;
  LAM_ARRAY(lam_joint_state) states;
  lam_indices first_ends; // For each body, its list of joint ends.
  int free, count;
  LAM_ARRAY(lam_break_event) breaks;

  // Within a step.
  lam_indices active;
  lam_indices locks; // Twice each body that is locked on an axis, plus the axis. Their constraints come last.
  int first_lock;
  LAM_ARRAY(lam_constraint) constraints;
} lam_joints;

// `end` is twice a joint's index, plus the body's side of it.
// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_JOINT_END(joints, body, end)                                                                          \
  for (int end = (joints)->first_ends.items[body]; (end) != LAM_NONE;                                                  \
       (end) = (joints)->keys.items[(end) / 2].next[(end) % 2])
// NOLINTEND(bugprone-macro-parentheses)

static inline bool lam_is_joint(const lam_joints *joints, int i) {
  return i >= 0 && i < joints->keys.count && joints->keys.items[i].generation % 2;
}
static inline lam_joint lam_joint_id(const lam_joints *joints, int index) {
  return (lam_joint){(uint32_t)index, joints->keys.items[index].generation};
}
static inline bool lam_is_jointed(const lam_joints *joints, int body) {
  return joints->first_ends.items[body] != LAM_NONE;
}

// The fixed world reads as a static body at the origin.
static inline const lam_body_state *lam_joined_body(const lam_bodies *bodies, int body) {
  static const lam_body_state fixed = {.type = LAM_STATIC, .rotation = {1, 0}};
  return body == LAM_NONE ? &fixed : lam_body_at(bodies, body);
}

// Whether either of its bodies is disabled.
static inline bool lam_is_joint_idle(const lam_joints *joints, int joint) {
  const int *ends = joints->keys.items[joint].body;
  return lam_joined_body(joints->bodies, ends[0])->disabled || lam_joined_body(joints->bodies, ends[1])->disabled;
}

// From a body's centre to a point given in its coordinates.
static inline lam_vec2 lam_arm_to(const lam_body_state *body, lam_vec2 local) {
  return vec_rotate(body->rotation, vec_sub(local, body->mass.centre));
}

static inline bool lam_is_geared(lam_joint_type type) { return type == LAM_GEAR || type == LAM_RACK; }

// The side of a joint whose lists are likely the shorter.
static inline int lam_quieter_side(const lam_bodies *bodies, const int ends[2]) {
  return lam_joined_body(bodies, ends[0])->type != LAM_DYNAMIC;
}

// joints.c. Nothing here wakes a body or reviews its pairs: see world/edit.h.
void lam_start_joints(lam_joints *joints, lam_islands *islands);
void lam_release_joints(lam_heap *heap, lam_joints *joints);
void lam_copy_joints(lam_copy *copy, lam_joints *to, const lam_joints *from);
bool lam_reserve_joint_lists(lam_joints *joints, int body_limit);
// Gives a new body its empty list.
void lam_open_joint_list(lam_joints *joints, int body);
// Gives a joint that has yet to take its settings, or LAM_NONE if memory runs out.
int lam_take_joint_slot(lam_joints *joints, const lam_joint_def *def);
void lam_free_joint_slot(lam_joints *joints, int index);
void lam_take_joint_settings(lam_joints *joints, int index, const lam_joint_def *def);
void lam_set_joint_frames(lam_joints *joints, int index, const lam_pose frames[2]);
void lam_move_joint_end(lam_joints *joints, int index, int side, int body);
// For a joint that is about to be destroyed.
lam_break_event lam_break_of(const lam_joints *joints, int index);
void lam_move_joint_target(lam_joints *joints, int index, lam_vec2 target);
lam_joint_reading lam_describe_joint(const lam_joints *joints, int index);
// The link flags of what a joint holds or limits rigidly.
int lam_rigid_measures(const lam_joints *joints, int index);
// Whether a joint keeps two bodies from meeting.
bool lam_joined_apart(const lam_joints *joints, int a, int b);

// constraints.c: the stages of a step, in order.
// Works out which constraints a joint has, from its settings.
void lam_choose_constraints(lam_joint_key *key, const lam_joint_state *joint);
// Forgets the last step's breaks, lists the joints of awake bodies, and returns how many constraints they have; or -1
// if memory runs out.
int lam_list_joints(lam_joints *joints);
void lam_write_constraints(lam_joints *joints);
void lam_forget_joint_loads(lam_joints *joints);
// Takes the solver's impulses, and lists the joints that they break.
void lam_read_constraints(lam_joints *joints);

// gears.c
// The coordinate that a gear or rack holds at 0, and its derivatives as a row of the solver has them.
typedef struct lam_mesh {
  double slip;
  lam_vec2 axis;
  double levers[2];
} lam_mesh;
lam_mesh lam_mesh_of(const lam_joints *joints, int index);
// Takes the wheels as they now stand.
void lam_engage_gear(lam_joints *joints, int index);

// locks.c: the constraints of bodies that are locked on an axis. The calls of constraints.c include these.
// Returns how many constraints there are with them, or -1 if memory runs out.
int lam_list_locks(lam_joints *joints, int constraints);
void lam_write_locks(lam_joints *joints);
void lam_read_locks(lam_joints *joints);

// saving.c
void lam_code_free_joint(lam_codec *codec, lam_joints *joints);
// Appends the list when reading.
void lam_code_joint_list(lam_codec *codec, lam_joints *joints, int body);
void lam_code_joints(lam_codec *codec, lam_joints *joints);
// Checks what has been read, and works out what is not saved.
void lam_finish_joints(lam_codec *codec, lam_joints *joints);
void lam_code_joint_loads(lam_codec *codec, lam_joints *joints, int index);

#endif
