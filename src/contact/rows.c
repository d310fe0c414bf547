// From a pair's manifold to the solver's rows.
#include "contact/rows.h"

#include "body/motion.h"
#include "contact/manifold.h"
#include "contact/tuning.h"

// A patch, carried to a nearby pose.
typedef struct carried {
  lam_vec2 normal, arm; // Along b's axes, from a's centroid to the first row.
  double gap[2];
} carried;

// Each side is taken as an arc of its curvature. The contact then rolls and slides to where they are nearest.
static carried carry(const lam_patch *patch, lam_vec2 shift, double turn) {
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
  double rise = along * sine - (height + patch->radius) * versine;
  double slide = lam_clamp(patch->bend * slip, -0.5, 0.5);
  double tilt = share * sine - slide;
  double gap = away + rise + along * (turn - roll) + (0.5 * slide - share * sine) * slip;
  double lever = patch->along[1] - along;
  lam_vec2 arm = {along + (1 - share) * slip - patch->radius * sine - across,
                  height + (1 - share) * rise - share * away};
  double cosine = 1 - tilt * tilt * (0.5 + tilt * tilt / 8);
  return (carried){vec_step(vec_scale(cosine, normal), -tilt, tangent),
                   vec_rotate(tangent, arm),
                   {patch->gap[0] + gap, patch->gap[1] + gap + lever * (sine + turn - roll)}};
}

// When in the step a row should be exact: at the middle for a contact that slides or rolls, and otherwise when it acts.
static double time_of(const lam_pair *pair, const lam_contact *contact, lam_pose start, lam_pose end, bool swings) {
  lam_pose found = lam_contact_pose(pair, contact);
  const lam_patch *patch = &contact->patch;
  double first = lam_patch_gap(patch, vec_sub(start.position, found.position), start.angle - found.angle);
  double last = lam_patch_gap(patch, vec_sub(end.position, found.position), end.angle - found.angle);
  if (contact->time >= 0 &&
      (swings || fabs(end.angle - start.angle) > 1 || (contact->time < 1 && first - last <= pair->fit.skin)))
    return contact->time;
  if (first - last > pair->fit.skin)
    return lam_clamp(first / (first - last), 0, 1);
  if (last - first < 2 * pair->fit.skin && fabs(end.angle - start.angle) < 1)
    return 0.5;
  return lam_pose_distance(found, end, pair->radius) < lam_pose_distance(found, start, pair->radius);
}

// Where two parts are at some time of the step.
typedef struct instant {
  lam_pose pose;     // Of a, as b sees it.
  lam_vec2 rotation; // Of b.
  lam_vec2 arm[2];   // From each body's centre to a's centroid.
} instant;

static instant instant_at(const lam_path *a, const lam_path *b, lam_pose start, lam_pose end, double time) {
  instant now;
  if (lam_swing(a, b) > LAM_STRAIGHT_SWING) {
    lam_frame frames[2] = {lam_frame_on_path(a, time), lam_frame_on_path(b, time)};
    now.pose = lam_relative_pose(&frames[0], &frames[1]);
    now.rotation = frames[1].transform.rotation;
  } else {
    double turn = time * (b->to.angle - b->from.angle);
    now.rotation = vec_rotate(vec(1 - turn * turn / 2, turn * (1 - turn * turn / 6)), b->from.transform.rotation);
    lam_vec2 apart = vec_lerp(vec_sub(a->from.transform.position, b->from.transform.position),
                              vec_sub(a->to.transform.position, b->to.transform.position), time);
    now.pose = (lam_pose){vec_unrotate(now.rotation, apart), start.angle + time * (end.angle - start.angle)};
  }
  now.arm[0] = lam_turned_by(a->arm, time * a->turn);
  now.arm[1] = vec_add(lam_turned_by(b->arm, time * b->turn), vec_rotate(now.rotation, now.pose.position));
  return now;
}

// A spring would fling bodies that were born overlapping, so they get only as much of it as their load needs.
static double eased_sink(const lam_contacts *contacts, const lam_pair_key *key, const lam_row *row, int k) {
  const lam_body_state *a = lam_body_at(contacts->bodies, key->body[0]),
                       *b = lam_body_at(contacts->bodies, key->body[1]);
  double give = lam_row_give(row, a->inverse_mass + b->inverse_mass, a->inverse_inertia, b->inverse_inertia);
  return 0.2 * row->skin + 2 * row->force[k] * lam_contact_compliance(&contacts->context->pace, give);
}

// Two surfaces that run clockwise run against each other where they meet.
static float surface_speed_of(const lam_contacts *contacts, const lam_pair_key *key) {
  return (float)(lam_part_at(contacts->bodies, key->part[0])->material.surface_speed +
                 lam_part_at(contacts->bodies, key->part[1])->material.surface_speed);
}

void lam_write_rows(lam_contacts *contacts, int index, lam_pose start, lam_pose end) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
  lam_vec2 travel = vec_sub(lam_travel_of(a), lam_travel_of(b));
  double skin = pair->fit.skin;
  int flags = pair->restitution > 0 ? LAM_LINK_BOUNCY : 0;
  bool blocked = false;
  float surface_speed = pair->special ? surface_speed_of(contacts, key) : 0;
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_contact *contact = &contacts->store.contacts[i];
    lam_row *row = &contacts->store.rows[i];
    double time = time_of(pair, contact, start, end, contact->time < 1 && lam_swing(a, b) > LAM_STRAIGHT_SWING);
    contact->time = -1;
    instant now = instant_at(a, b, start, end, time);
    lam_pose found = lam_contact_pose(pair, contact);
    carried patch = carry(&contact->patch, vec_sub(now.pose.position, found.position), now.pose.angle - found.angle);
    lam_vec2 normal = vec_rotate(now.rotation, patch.normal);
    lam_vec2 point = vec_rotate(now.rotation, patch.arm);
    lam_vec2 arm_a = vec_add(now.arm[0], point);
    lam_vec2 arm_b = vec_add(now.arm[1], point);
    row->normal_x = (float)normal.x;
    row->normal_y = (float)normal.y;
    row->arm_a = (float)vec_cross(arm_a, normal);
    row->arm_b = (float)vec_cross(arm_b, normal);
    row->lever = contact->patch.along[1] - contact->patch.along[0];
    row->tangent_arm_a = (float)-vec_dot(arm_a, normal);
    row->tangent_arm_b = (float)-vec_dot(arm_b, normal);

    // Back along the solver's own straight line to the start of the step.
    double opened = time * (vec_dot(normal, travel) + row->arm_a * a->turn - row->arm_b * b->turn);
    double gap[2] = {patch.gap[0] - opened, patch.gap[1] - opened - time * row->lever * (a->turn - b->turn)};
    row->skin = (float)skin;
    row->ease = 0;
    row->skew = (float)(-time * vec_cross(travel, normal));
    for (int k = 0; k < 2; k++) {
      // A line from later in the step can cut through a shape that is known to be clear at its start.
      gap[k] = lam_max(gap[k], lam_min(pair->least_gap, patch.gap[k]));
      double most =
          pair->easing ? lam_min(eased_sink(contacts, key, row, k), LAM_MOST_SINK * skin) : LAM_MOST_SINK * skin;
      double excess = -most - gap[k];
      if (excess > 0) {
        gap[k] += excess;
        row->ease = (float)lam_max(row->ease,
                                   lam_min(excess, lam_max(LAM_EASE_SPEED * skin * contacts->context->dt, excess / 2)));
        flags |= LAM_LINK_EASED;
      }
    }
    row->gap[0] = (float)gap[0];
    row->gap[1] = contact->patch.flags & LAM_PATCH_TWO_ROWS ? (float)gap[1] : LAM_NO_ROW;
    blocked |= lam_row_closing(row, travel, a->turn, b->turn) > SHOCK_DEPTH * skin;
    row->friction = pair->friction;
    row->surface_speed = surface_speed;
    row->restitution = pair->restitution;
    row->bounce_threshold =
        (float)(contacts->context->bounce_threshold < 0 ? BOUNCE_SPEED * skin : contacts->context->bounce_threshold);
  }
  key->link_flags = (uint8_t)flags;
  key->blocked = blocked;
  pair->easing = pair->easing && flags & LAM_LINK_EASED;
}

bool lam_ease_pair(lam_contacts *contacts, int index, lam_vec2 way) {
  double distance = vec_length(way);
  if (distance == 0)
    return true;
  if (!lam_reserve_contacts(contacts, 1) || !lam_claim_contacts(contacts, index, 1))
    return false;
  lam_pair_key *key = &contacts->keys.items[index];
  double skin = contacts->pairs.items[index].fit.skin;
  key->count = 1;
  key->link_flags = LAM_LINK_EASED;
  contacts->store.contacts[key->first] = (lam_contact){.patch.flags = LAM_PATCH_OLD};
  contacts->store.rows[key->first] =
      (lam_row){.normal_x = (float)(way.x / distance),
                .normal_y = (float)(way.y / distance),
                .gap = {0, LAM_NO_ROW},
                .skin = (float)skin,
                .ease = (float)lam_min(distance, lam_max(LAM_EASE_SPEED * skin, 3 * distance) * contacts->context->dt)};
  return true;
}
