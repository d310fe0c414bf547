// Joints between two bodies, or between a body and the fixed world.
//
// Unless it is made from local frames, a joint takes the bodies as they stand: its angle and translation are 0 there.
// Both are those of the second body as the first sees it. Calls that change a joint wake its bodies, and destroying a
// body destroys its joints. Calls fail as those of body.h do.
#ifndef LAMINA_JOINT_H
#define LAMINA_JOINT_H

#include "lamina/body.h"

// The id of a joint.
typedef struct lam_joint {
  uint32_t index, generation; // A slot, and which use of it. Only their equality has meaning.
} lam_joint;

// Whether two ids are the same.
static inline bool lam_joint_equal(lam_joint a, lam_joint b) {
  return a.index == b.index && a.generation == b.generation;
}

// The kinds of joint. After each, what its limit, motor and spring act on.
typedef enum lam_joint_type {
  LAM_REVOLUTE,  // A pin. All three: the angle.
  LAM_PRISMATIC, // Slides along the axis without turning. All three: the translation.
  LAM_DISTANCE,  // A rod between two anchors, rigid unless one of the three is on: the length. A limit alone is a rope.
  LAM_WELD,      // No movement at all. A spring makes it give.
  LAM_WHEEL,     // Slides along the axis and turns. Limit and spring: the translation. Motor: the angle.
  LAM_MOTOR,     // Drives the anchor at `velocity` and the angle by the motor. A spring draws both to their targets.
  LAM_TARGET,    // Drags the anchor toward a target point by its spring.
  LAM_FILTER,    // Holds nothing. It only keeps the two bodies from meeting.
  LAM_GEAR,      // Two wheels, whose axles are the anchors, turn in a ratio. Other joints must hold the axles.
  LAM_RACK       // The second body rolls, about its anchor, on the line through the first anchor along the axis.
} lam_joint_type;

// The range that a joint may move in.
typedef struct lam_limit {
  bool enabled;        // Default false.
  double lower, upper; // Radians or lengths.
} lam_limit;

// What drives a joint.
typedef struct lam_motor {
  double speed;    // Radians or lengths a second. At 0 the motor is a brake.
  double strength; // The most torque or force. 0 is off.
} lam_motor;

// Its stiffness follows the two bodies' masses, so that they alone would swing at its frequency.
typedef struct lam_spring {
  double hertz;         // 0 is off.
  double damping_ratio; // 0 swings for ever, and 1 just does not overshoot.
  double rest;          // The angle or translation at which it is slack. A distance joint uses its length instead.
} lam_spring;

// How to make a joint. Start from lam_joint_defaults.
typedef struct lam_joint_def {
  lam_joint_type type;    // Fixed once the joint is made.
  lam_body bodies[2];     // A zeroed first id means the fixed world.
  lam_vec2 anchor;        // In world coordinates, as are the next two.
  lam_vec2 second_anchor; // Of a distance, gear or rack joint, on the second body.
  lam_vec2 axis;          // By default (1, 0), and for a wheel (0, 1). It turns with the first body.
  double length;          // Of a distance joint. Negative, the default, takes the distance between the anchors.
  lam_limit limit;        // Default off.
  lam_motor motor;        // Default off.
  lam_spring spring; // By default off, but for a wheel (4 Hz) and a target (5 Hz), each with a damping ratio of 0.7.
  lam_vec2 velocity; // Of a motor joint, along the world's axes.
  double max_force;  // Of a motor or target joint. Default INFINITY.
  // The joint breaks at the end of a step whose reaction is above either. Default INFINITY.
  double break_force, break_torque;
  bool collide;    // Whether the two bodies still meet. Default false, but for a target.
  void *user_data; // The caller's, and never read. Default NULL.
  // With `local`, these take the place of the anchors. Each is in its body's coordinates, and the axis is in the first
  // frame's. The joint's angle and translation are 0 where they coincide, however the bodies stand now.
  bool local;
  lam_pose frames[2]; // Default zero.
  // Of a gear: the second wheel's turns for each of the first's, the other way. Negative for a belt. Default 1.
  double ratio;
  // A weld or motor joint may have a spring of its own for the angle, and then `spring` is for the anchor alone. That
  // is so if this is set, or `angular_spring` is on. Default false.
  bool separate_springs;
  lam_spring angular_spring; // Default off.
} lam_joint_def;

// A joint at present.
typedef struct lam_joint_reading {
  lam_joint_type type;       // As it was made.
  lam_body bodies[2];        // The first is zeroed for the fixed world.
  lam_vec2 anchors[2];       // On each body. The first is the target of a motor or target joint.
  lam_vec2 axis;             // A unit vector. A distance joint's runs from anchor to anchor.
  double angle, spin;        // Radians, and radians a second.
  double translation, speed; // Along the axis.
  lam_vec2 force;            // The reaction on the second body at its anchor, as a mean over the last step.
  double torque;             // Likewise.
} lam_joint_reading;

// A joint whose reaction passed `break_force` or `break_torque`.
typedef struct lam_break_event {
  lam_joint joint;       // No longer exists.
  lam_body bodies[2];    // Those that it joined.
  lam_vec2 point, force; // Its anchor in world coordinates, and its last reaction.
  double torque;         // Of that reaction.
  void *user_data;       // The joint's.
} lam_break_event;

// What happened to joints in the last step.
typedef struct lam_joint_events {
  const lam_break_event *broken; // Owned by the world.
  int broken_count;              // The length of that array.
} lam_joint_events;

// The defaults of a type. Set at least the second body and the anchor.
LAM_API lam_joint_def lam_joint_defaults(lam_joint_type type);
// Returns a zeroed id on failure. A limit, motor or spring that the type has no use for is an error.
LAM_API lam_joint lam_joint_create(lam_world *world, const lam_joint_def *def);
// The bodies stay. It makes no break event.
LAM_API lam_status lam_joint_destroy(lam_world *world, lam_joint joint);
// Whether an id names a joint. It records no error.
LAM_API bool lam_joint_exists(const lam_world *world, lam_joint joint);
// These write up to `capacity` joints, and return how many there are.
LAM_API int lam_world_joints(const lam_world *world, lam_joint *joints, int capacity);
LAM_API int lam_body_joints(lam_world *world, lam_body body, lam_joint *joints, int capacity);
// The joints that broke in the last step. The array is the world's, and lasts until its next step.
LAM_API lam_joint_events lam_world_joint_events(const lam_world *world);

// Where the joint is, how it moves and what it carries. Zeroed on failure.
LAM_API lam_joint_reading lam_joint_read(lam_world *world, lam_joint joint);
// The joint's present settings, with its anchors and axis where they now are, and its frames. `local` is false.
LAM_API lam_joint_def lam_joint_settings(lam_world *world, lam_joint joint);
// Takes every setting from `length` on. Type, bodies, anchors, axis and frames stay as they are.
LAM_API lam_status lam_joint_set_settings(lam_world *world, lam_joint joint, const lam_joint_def *def);
// Moves the joint on its bodies, to frames in their coordinates. The axis turns with the first.
LAM_API lam_status lam_joint_set_frames(lam_world *world, lam_joint joint, lam_pose first, lam_pose second);

// Short forms of lam_joint_set_settings, for what changes often.
LAM_API lam_status lam_joint_set_limit(lam_world *world, lam_joint joint, lam_limit limit);
LAM_API lam_status lam_joint_set_motor(lam_world *world, lam_joint joint, lam_motor motor);
LAM_API lam_status lam_joint_set_spring(lam_world *world, lam_joint joint, lam_spring spring);
// Moves the first anchor of a motor or target joint to a point of the world.
LAM_API lam_status lam_joint_set_target(lam_world *world, lam_joint joint, lam_vec2 target);

#endif
