// From a pair's manifold to the solver's rows.
#include "contact/rows.h"

#include "body/motion.h"
#include "contact/carry.h"
#include "contact/manifold.h"
#include "contact/pair_state.h"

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
  return EASED_SINK * row->skin + 2 * row->force[k] * lam_contact_compliance(&contacts->context->pace, give);
}

// Easing under a lasting load would make a concave pile stray and ride for ever, so its springs reach to the pair's
// limit. Those of a direct solve are far stiffer, and would store too much energy.
static double deepest_spring(const lam_contacts *contacts, const lam_pair_key *key, const lam_pair *pair) {
  const lam_motion *motion =
      &contacts->bodies->motions.items[key->body[!lam_is_dynamic(contacts->bodies, key->body[0])]];
  return !pair->fit.convex && motion->piled && !motion->direct ? pair->fit.limit : MOST_SINK * pair->fit.skin;
}

// How much of a depth to ease out in this step. It grows with the depth, or the deepest in a jam would give way most.
// Riding undoes a move that was too long for the neighbours' rows, and would do so for ever; so `gentle` bounds the
// next.
static double ease_of(const lam_contacts *contacts, const lam_pair_key *key, double depth, double skin, double rate,
                      double gentle) {
  const lam_gauge *gauges = contacts->bodies->gauges.items;
  double most = gauges[key->part[0]].rode || gauges[key->part[1]].rode ? lam_min(depth, gentle) : depth;
  return lam_min(most, lam_max(LAM_EASE_SPEED * skin, rate * depth) * contacts->context->dt);
}

static inline void aim_row(lam_row *row, const instant *now, const lam_carried *patch) {
  lam_vec2 normal = vec_rotate(now->rotation, patch->normal), point = vec_rotate(now->rotation, patch->arm);
  lam_vec2 arm_a = vec_add(now->arm[0], point), arm_b = vec_add(now->arm[1], point);
  row->normal_x = (float)normal.x;
  row->normal_y = (float)normal.y;
  row->arm_a = (float)vec_cross(arm_a, normal);
  row->arm_b = (float)vec_cross(arm_b, normal);
  row->tangent_arm_a = (float)-vec_dot(arm_a, normal);
  row->tangent_arm_b = (float)-vec_dot(arm_b, normal);
}

void lam_note_forerunners(const lam_contacts *contacts, int index, lam_forerunners *before) {
  const lam_pair_key *key = &contacts->keys.items[index];
  const lam_pair *pair = &contacts->pairs.items[index];
  for (int i = key->first; pair->fit.curved && i < key->first + key->count && before->count < MOST_FORERUNNERS; i++) {
    const lam_contact *contact = &contacts->store.contacts[i];
    before->items[before->count].patch = contact->patch;
    before->items[before->count].found = lam_contact_pose(pair, contact);
    before->count += lam_is_curved(&contact->patch);
  }
}

// Whether a row between arcs turns so far in the step that a straight one will not do. Its normal tilts as it slides,
// and its arm swings if the rounder arc is off its body's centre.
static bool is_turning(const lam_row *row, const lam_patch *patch, double bend, lam_vec2 travel,
                       const double turns[2]) {
  double centre = lam_centre_height(patch, 0), heights[2] = {row->tangent_arm_a - centre, row->tangent_arm_b - centre};
  double slip = vec_cross(travel, vec(row->normal_x, row->normal_y)) + heights[0] * turns[0] - heights[1] * turns[1];
  int round = centre < 0;
  double tilt = turns[!round] - bend * slip, off_centre = fabs(heights[round]) + fabsf(round ? row->arm_b : row->arm_a);
  return fabs(tilt) + fabs(turns[round] - tilt) * off_centre / (off_centre + fabs(centre)) >
         (bend < 0 ? LEAST_HOLLOW_TURN : LEAST_TURN);
}

// Gives a row the curve that it follows from the start of the step, and sets `first` to its patch there. Curvature
// changes along an outline, so the curve is fitted between the contact that the step began with and the one ahead.
// False if the two are apart at the start.
static bool curve_row(const lam_pair *pair, const lam_contact *contact, const lam_forerunners *before, lam_pose start,
                      lam_row *row, lam_carried *first) {
  const lam_patch *patch = &contact->patch;
  lam_pose found = lam_contact_pose(pair, contact);
  lam_carried now = lam_carry(patch, found, start), back = now;
  row->bend = (float)lam_bend_at(patch, back.gap[0]);
  row->bow = row->inverse_span = 0;
  double nearest = SAME_CURVE;
  for (int i = 0; i < before->count; i++) {
    const lam_patch *old = &before->items[i].patch;
    lam_carried began = lam_carry(old, before->items[i].found, start);
    if (vec_dot(began.normal, back.normal) < nearest || (old->bend == 0 && patch->bend == 0) ||
        vec_length(vec_sub(began.arm, back.arm)) > pair->fit.stride ||
        !lam_fit_bow(patch, found, start, &began, pair->fit.skin, row))
      continue;
    nearest = vec_dot(began.normal, back.normal);
    // The centre is that of the later patch.
    lam_vec2 centre = vec_step(back.arm, lam_centre_height(patch, back.gap[0]), back.normal);
    now = began;
    now.arm = vec_step(centre, -lam_centre_height(patch, began.gap[0]), began.normal);
  }
  if (now.gap[0] > CURVE_REACH * pair->fit.skin)
    return false;
  row->centre = (float)lam_centre_height(patch, now.gap[0]);
  *first = now;
  return true;
}

void lam_write_rows(lam_contacts *contacts, int index, lam_pose start, lam_pose end, const lam_forerunners *before) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
  lam_vec2 travel = vec_sub(lam_travel_of(a), lam_travel_of(b));
  double skin = pair->fit.skin, hollow = 0, deepest = deepest_spring(contacts, key, pair);
  int flags = pair->restitution > 0 ? LAM_LINK_BOUNCY : 0;
  bool blocked = false;
  float surface_speed =
      pair->special ? (float)lam_clockwise(contacts->context, lam_surface_of(contacts, key).speed) : 0;
  for (int i = 0; i < before->count; i++)
    hollow = lam_min(hollow, before->items[i].patch.bend);
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_contact *contact = &contacts->store.contacts[i];
    lam_row *row = &contacts->store.rows[i];
    double time = time_of(pair, contact, start, end, contact->time < 1 && lam_swing(a, b) > LAM_STRAIGHT_SWING);
    contact->time = -1;
    instant now = instant_at(a, b, start, end, time);
    lam_carried patch = lam_carry(&contact->patch, lam_contact_pose(pair, contact), now.pose);
    aim_row(row, &now, &patch);
    row->centre = 0;
    if (lam_is_curved(&contact->patch) && !(contact->patch.flags & LAM_PATCH_OLD) &&
        is_turning(row, &contact->patch, contact->patch.bend != 0 ? contact->patch.bend : hollow, travel,
                   (double[]){a->turn, b->turn}) &&
        curve_row(pair, contact, before, start, row, &patch)) {
      now = instant_at(a, b, start, end, time = 0);
      aim_row(row, &now, &patch);
      flags |= LAM_LINK_CURVED;
    }
    lam_vec2 normal = {row->normal_x, row->normal_y};
    row->lever = contact->patch.along[1] - contact->patch.along[0];

    // Back along the solver's own straight line to the start of the step.
    double opened = time * (vec_dot(normal, travel) + row->arm_a * a->turn - row->arm_b * b->turn);
    double gap[2] = {patch.gap[0] - opened, patch.gap[1] - opened - time * row->lever * (a->turn - b->turn)};
    row->skin = (float)skin;
    row->ease = 0;
    row->skew = (float)(-time * vec_cross(travel, normal));
    for (int k = 0; k < 2; k++) {
      // A line from later in the step can cut through a shape that is known to be clear at its start.
      gap[k] = lam_max(gap[k], lam_min(pair->least_gap, patch.gap[k]));
      double most = pair->easing ? lam_min(eased_sink(contacts, key, row, k), MOST_SINK * skin) : deepest;
      double excess = -most - gap[k];
      if (excess > 0) {
        gap[k] += excess;
        row->ease = (float)lam_max(row->ease, ease_of(contacts, key, excess, skin, EASE_RATE, deepest * GENTLE_EASE));
        flags |= LAM_LINK_EASED;
      }
    }
    row->gap[0] = (float)gap[0];
    row->gap[1] = contact->patch.flags & LAM_PATCH_TWO_ROWS ? (float)gap[1] : LAM_NO_ROW;
    blocked |= lam_row_closing(row, travel, a->turn, b->turn) > SHOCK_DEPTH * skin;
    row->friction = pair->friction;
    row->surface_speed = surface_speed;
    row->restitution = pair->restitution;
    if (pair->special)
      lam_tread_on_row(contacts, key, row);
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
  bool moving = lam_is_dynamic(contacts->bodies, key->body[0]) && lam_is_dynamic(contacts->bodies, key->body[1]);
  lam_count_contacts(contacts, index, 1);
  key->link_flags = LAM_LINK_EASED;
  contacts->store.contacts[key->first] = (lam_contact){.patch.flags = LAM_PATCH_OLD};
  contacts->store.rows[key->first] =
      (lam_row){.normal_x = (float)(way.x / distance),
                .normal_y = (float)(way.y / distance),
                .gap = {0, LAM_NO_ROW},
                .skin = (float)skin,
                .ease = (float)ease_of(contacts, key, distance, skin, moving ? EASE_RATE : ESCAPE_RATE,
                                       contacts->pairs.items[index].fit.stride / 2)};
  return true;
}
