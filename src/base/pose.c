// Points between a shape's own coordinates and the world's.
#include "base/vec.h"

lam_vec2 lam_pose_to_world(lam_pose pose, lam_vec2 point) {
  return transform_apply((lam_transform){pose.position, lam_direction(pose.angle)}, point);
}

lam_vec2 lam_pose_to_local(lam_pose pose, lam_vec2 point) {
  return transform_undo((lam_transform){pose.position, lam_direction(pose.angle)}, point);
}
