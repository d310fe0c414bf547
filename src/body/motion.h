// Moving bodies: where they are expected to go, and where the solver sent them.
#ifndef LAM_BODY_MOTION_H
#define LAM_BODY_MOTION_H

#include "body/bodies.h"

// A part's frame when its body has this centre and angle.
static inline lam_frame lam_frame_of(const lam_part_state *part, lam_vec2 centre, lam_vec2 rotation, double angle) {
  lam_vec2 position = vec_add(centre, vec_rotate(rotation, part->arm));
  if (part->shape->circle > 0)
    return (lam_frame){{position, {1, 0}}, 0};
  return (lam_frame){{position, vec_rotate(rotation, part->rotation)}, angle + part->pose.angle};
}

static inline double lam_path_radius(const lam_shape *shape) { return shape->radius + 1.5 * shape->skin_width; }

// a as b sees it.
static inline lam_pose lam_relative_pose(const lam_frame *a, const lam_frame *b) {
  return (lam_pose){transform_undo(b->transform, a->transform.position), a->angle - b->angle};
}

// Where a part is after a fraction of the step, its body moving and turning evenly.
lam_frame lam_frame_on_path(const lam_path *path, double time);

// Whether a straight line in b's frame is far from a's real way, because b turns or either part swings round its body.
static inline double lam_swing(const lam_path *a, const lam_path *b) {
  double swing = fabs(b->to.angle - b->from.angle);
  if (a->arm.x != 0 || a->arm.y != 0)
    swing = lam_max(swing, fabs(a->turn));
  return b->arm.x != 0 || b->arm.y != 0 ? lam_max(swing, fabs(b->turn)) : swing;
}

// Up to this swing, it is near enough.
#define LAM_STRAIGHT_SWING 0.2

// The furthest that a part's centroid leaves the straight line, as it swings round its body.
static inline double lam_bulge(const lam_path *path) {
  return (fabs(path->arm.x) + fabs(path->arm.y)) * lam_min(path->turn * path->turn / 8, 2);
}

static inline lam_vec2 lam_turned_by(lam_vec2 v, double angle) {
  return v.x == 0 && v.y == 0 ? v : vec_rotate(lam_direction(angle), v);
}

// How far a path's body moves.
static inline lam_vec2 lam_travel_of(const lam_path *path) {
  lam_vec2 swing = vec_sub(lam_turned_by(path->arm, path->turn), path->arm);
  return vec_sub(vec_sub(path->to.transform.position, path->from.transform.position), swing);
}

// The mean over a step of exp(-rate t), from the start of its series.
static inline double lam_mean_decay(double rate, double dt) {
  double x = rate * dt;
  double grown = 1 + x * (1.0 / 2 + x / 6);
  return grown / (1 + x * grown);
}

// Starts the paths and motions of the movers from `first` on, and fits their boxes to them.
void lam_predict_movers(lam_bodies *bodies, int first);
// Takes the solver's result, ends every mover's paths there, and clears the forces. False if a result has overflowed,
// and then that body stops where it was.
bool lam_advance_movers(lam_bodies *bodies);
// Leaves the first `count` movers where the step found them.
void lam_abandon_paths(lam_bodies *bodies, int count);
// Changes where a body ends the step.
void lam_move_end(lam_bodies *bodies, int index, lam_vec2 centre, double angle);
// After the last of those moves, for a body that rode.
void lam_note_rider(lam_bodies *bodies, int index);

// Moves the predicted end of a body's paths.
void lam_shift_prediction(lam_bodies *bodies, int index, lam_vec2 shift);
// These change what the solver will be given of a mover that has been predicted.
void lam_hold_still(lam_bodies *bodies, int index);
void lam_add_predicted_torque(lam_bodies *bodies, int index, double torque);

#endif
