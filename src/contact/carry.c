// Carrying a patch: by series for corners and faces, and in closed form between arcs.
#include "contact/carry.h"

#include "contact/tuning.h"
#include "patch/arcs.h"

static lam_carried carry_flat(const lam_patch *patch, lam_vec2 shift, double turn) {
  lam_vec2 normal = lam_patch_normal(patch);
  lam_vec2 tangent = vec_right(normal);
  double roll = lam_clamp(turn, -MOST_ROLL, MOST_ROLL);
  double square = roll * roll;
  double sine = roll * (1 - square * (1.0 / 6 - square / 120));
  double versine = square * (0.5 - square / 24);
  double along = patch->along[0];
  double height = patch->height;
  double share = patch->share;
  double across = vec_dot(shift, tangent);
  double away = vec_dot(shift, normal);
  double slip = across - along * versine - height * sine;
  double rise = along * sine - height * versine;
  double tilt = share * sine;
  double gap = away + rise + along * (turn - roll) - tilt * slip;
  double lever = patch->along[1] - along;
  lam_vec2 arm = {along + (1 - share) * slip - across, height + (1 - share) * rise - share * away};
  double cosine = 1 - tilt * tilt * (0.5 + tilt * tilt / 8);
  return (lam_carried){vec_step(vec_scale(cosine, normal), -tilt, tangent),
                       vec_rotate(tangent, arm),
                       {patch->gap[0] + gap, patch->gap[1] + gap + lever * (sine + turn - roll)}};
}

// The centre of the rounder arc at another pose.
typedef struct circle {
  lam_vec2 centre; // From a's centroid.
  lam_vec2 moved;  // How far a's copy of it has left b's.
  lam_vec2 normal; // The patch's, turned with the flatter side.
} circle;

static circle move_circle(const lam_patch *patch, lam_vec2 shift, double turn) {
  lam_vec2 normal = lam_patch_normal(patch);
  double height = lam_centre_height(patch, patch->gap[0]);
  lam_vec2 centre = vec_rotate(vec_right(normal), vec(patch->along[0], patch->height + height));
  lam_vec2 rotation = lam_direction(turn), turned = vec_rotate(rotation, centre);
  return (circle){height > 0 ? turned : vec_sub(centre, shift), vec_add(shift, vec_sub(turned, centre)),
                  height > 0 ? normal : vec_rotate(rotation, normal)};
}

lam_carried lam_carry(const lam_patch *patch, lam_pose found, lam_pose pose) {
  lam_vec2 shift = vec_sub(pose.position, found.position);
  if (!lam_is_curved(patch))
    return carry_flat(patch, shift, pose.angle - found.angle);
  circle now = move_circle(patch, shift, pose.angle - found.angle);
  double gap = patch->gap[0] + lam_circle_distance(lam_bend_at(patch, patch->gap[0]), now.moved, &now.normal);
  return (lam_carried){now.normal, vec_step(now.centre, -lam_centre_height(patch, gap), now.normal), {gap, gap}};
}

// The circle that leaves the first contact and passes through the second, and a cubic for the tilt that it lacks there.
bool lam_fit_bow(const lam_patch *patch, lam_pose found, lam_pose start, const lam_carried *first, double skin,
                 lam_row *row) {
  circle back = move_circle(patch, vec_sub(start.position, found.position), start.angle - found.angle);
  lam_vec2 chord = vec_step(vec_scale(-1, back.moved), first->gap[0] - patch->gap[0], back.normal);
  double span = vec_cross(chord, first->normal), cosine = vec_dot(first->normal, back.normal);
  if (fabs(span) < LEAST_SPAN * skin || cosine < 0.5)
    return false;
  double bend = -2 * vec_dot(chord, first->normal) / vec_dot(chord, chord);
  row->bend = (float)bend;
  row->bow = (float)(span * vec_cross(back.normal, vec_step(first->normal, bend, chord)) / cosine);
  row->inverse_span = (float)(1 / span);
  return true;
}
