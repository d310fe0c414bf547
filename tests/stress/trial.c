// Running a plan, and checking each step.
#include "stress/trial.h"

#include "lamina/scene.h"
#include "stress/solid.h"
#include "support/mechanism.h"
#include <stdlib.h>

typedef struct subject {
  int index; // In the plan.
  lam_body body;
  stress_solid solid;
  lam_pose pose;
  lam_bounds bounds;
  bool wall, moved;
  uint8_t looks_at_fault[MAX_BODIES]; // In a crowd, how many running, with each earlier subject.
} subject;

typedef struct stress_trial {
  const stress_plan *plan;
  lam_world *world;
  bool closed, driven; // Whether the container is whole, and whether anything does work on the bodies.
  bool joints_hold;    // Whether nothing can crush or tear the joints.
  bool crowded;
  double floor; // The height from which potential energy counts.
  double start_energy;
  int count;
  subject subjects[MAX_BODIES];
  int joint_count;
  lam_joint joints[MAX_JOINTS];
  const planned_joint *planned[MAX_JOINTS]; // What each of those was made from.
} stress_trial;

lam_scene *load_plan(const stress_plan *plan) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  if (!stream)
    give_up("out of memory");
  write_plan(plan, stream);
  if (fclose(stream) != 0)
    give_up("out of memory");
  lam_scene *scene;
  lam_error error;
  if (lam_scene_parse("plan", text, size, NULL, &scene, &error) != LAM_OK)
    give_up(error.message);
  free(text);
  return scene;
}

static fault blame(fault found, const subject *first, const subject *second) {
  found.bodies[0] = first->index;
  found.bodies[1] = second ? second->index : -1;
  return found;
}

static double energy(const stress_trial *trial) {
  double sum = 0;
  for (const subject *s = trial->subjects; s < trial->subjects + trial->count; s++) {
    if (s->wall)
      continue;
    lam_mass mass = lam_body_mass(trial->world, s->body);
    lam_vec2 velocity = lam_body_velocity(trial->world, s->body);
    double spin = lam_body_spin(trial->world, s->body);
    double height = lam_body_centre(trial->world, s->body).y - trial->floor;
    sum += mass.mass * (vec_dot(velocity, velocity) / 2 - trial->plan->gravity.y * height);
    sum += mass.inertia * spin * spin / 2;
  }
  return sum;
}

// A removed wall still counts, so that shrinking leaves the measure of energy alone.
static double floor_height(const stress_plan *plan) {
  lam_pose pose = {plan->bodies[0].def.position, plan->bodies[0].def.angle};
  double lowest = INFINITY;
  for (int i = 0; i < plan->fence.point_count; i++)
    lowest = lam_min(lowest, lam_pose_to_world(pose, plan->fence.points[i]).y);
  return lowest;
}

static void list_joints(stress_trial *trial) {
  const stress_plan *plan = trial->plan;
  for (const planned_joint *joint = plan->joints; joint < plan->joints + plan->joint_count; joint++)
    if (joint_is_kept(plan, joint)) {
      trial->planned[trial->joint_count++] = joint;
      trial->driven |= joint_drives(joint);
    }
  if (lam_world_joints(trial->world, trial->joints, MAX_JOINTS) != trial->joint_count)
    give_up("the scene has other joints than its plan");
}

static void start(stress_trial *trial, lam_scene *scene, GEOSContextHandle_t geos) {
  const stress_plan *plan = trial->plan;
  trial->world = lam_scene_world(scene);
  trial->closed = true;
  int movers = 0;
  for (int i = 0; i < plan->count; i++) {
    if (plan->bodies[i].removed) {
      trial->closed &= i >= plan->wall_count;
      continue;
    }
    trial->driven |= plan->bodies[i].def.type == LAM_KINEMATIC;
    movers += plan->bodies[i].def.type != LAM_STATIC;
    lam_body body = lam_scene_body(scene, trial->count);
    lam_part part;
    lam_body_parts(trial->world, body, &part, 1);
    trial->subjects[trial->count++] = (subject){.index = i,
                                                .body = body,
                                                .solid = solid_create(geos, lam_part_shape(trial->world, part)),
                                                .pose.angle = NAN,
                                                .wall = i < plan->wall_count};
  }
  trial->crowded = movers > CROWD;
  // So far, only a drum counts as driving.
  trial->joints_hold = !plan->violent && !trial->driven;
  list_joints(trial);
  trial->floor = floor_height(plan);
  trial->start_energy = energy(trial);
}

static fault read_poses(stress_trial *trial) {
  for (subject *s = trial->subjects; s < trial->subjects + trial->count; s++) {
    lam_pose pose = lam_body_pose(trial->world, s->body);
    if (!vec_finite(pose.position) || !isfinite(pose.angle) || !vec_finite(lam_body_velocity(trial->world, s->body)) ||
        !isfinite(lam_body_spin(trial->world, s->body)))
      return blame(make_fault(FAULT_NAN, NAN, 0), s, NULL);
    s->moved =
        pose.angle != s->pose.angle || pose.position.x != s->pose.position.x || pose.position.y != s->pose.position.y;
    s->pose = pose;
    if (s->moved)
      s->bounds = lam_shape_bounds(s->solid.shape, pose);
  }
  return no_fault();
}

static fault find_escape(const stress_trial *trial) {
  for (const subject *s = trial->subjects; trial->closed && s < trial->subjects + trial->count; s++) {
    int outside = 0;
    for (int i = 0; !s->wall && i < s->solid.count; i++) {
      lam_vec2 middle = lam_pose_to_world(s->pose, s->solid.pieces[i].middle);
      outside += !drawing_contains(&trial->plan->fence, lam_pose_to_local(trial->subjects[0].pose, middle));
    }
    if (outside)
      return blame(make_fault(FAULT_ESCAPE, outside, 0), s, NULL);
  }
  return no_fault();
}

static bool bounds_meet(lam_bounds a, lam_bounds b) {
  return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y;
}

// A joint's first body is always the earlier.
static bool may_overlap(const stress_trial *trial, const subject *earlier, const subject *later) {
  for (int i = 0; i < trial->joint_count; i++) {
    const planned_joint *joint = trial->planned[i];
    if (joint->bodies[0] == earlier->index && joint->bodies[1] == later->index && !joint->def.collide)
      return true;
  }
  return false;
}

static fault judge_pair(const stress_trial *trial, const subject *earlier, const subject *later) {
  if (!bounds_meet(earlier->bounds, later->bounds) || may_overlap(trial, earlier, later))
    return no_fault();
  fault found = judge_overlap(&later->solid, later->pose, &earlier->solid, earlier->pose);
  if (trial->crowded && (found.kind == FAULT_DEEP || found.kind == FAULT_STABBED))
    found.limit *= CROWD_SINK;
  return found.figure > found.limit ? blame(found, earlier, later) : no_fault();
}

// In a crowd, this sees only the pairs with a wall.
static fault find_overlap(const stress_trial *trial) {
  fault worst = no_fault();
  for (const subject *a = trial->subjects; a < trial->subjects + trial->count; a++)
    for (const subject *b = trial->subjects; !a->wall && b < a && (b->wall || !trial->crowded); b++)
      if (a->moved || b->moved)
        worst = worse_fault(worst, judge_pair(trial, b, a));
  return worst;
}

static fault find_lasting_overlap(stress_trial *trial) {
  fault worst = no_fault();
  for (int a = 0; a < trial->count; a++)
    for (int b = 0; b < a; b++) {
      if (trial->subjects[b].wall)
        continue;
      fault found = judge_pair(trial, &trial->subjects[b], &trial->subjects[a]);
      uint8_t *looks = &trial->subjects[a].looks_at_fault[b];
      *looks = found.kind == FAULT_NONE ? 0 : *looks + 1;
      if (*looks >= CROWD_LOOKS)
        worst = worse_fault(worst, found);
    }
  return worst;
}

static fault find_loose_joint(const stress_trial *trial) {
  fault worst = no_fault();
  for (int i = 0; trial->joints_hold && i < trial->joint_count; i++) {
    joint_error error = measure_joint(trial->world, trial->joints[i]);
    double gap = lam_max(error.gap, error.past_length) / trial->plan->scale;
    fault found = gap > GAP_LIMIT ? make_fault(FAULT_GAP, gap, GAP_LIMIT)
                                  : make_fault(FAULT_BENT, lam_max(error.twist, error.past_angle), BENT_LIMIT);
    found.bodies[0] = trial->planned[i]->bodies[1];
    found.bodies[1] = trial->planned[i]->bodies[0];
    if (found.figure > found.limit)
      worst = worse_fault(worst, found);
  }
  return worst;
}

static fault find_gain(const stress_trial *trial) {
  double gain = energy(trial) - trial->start_energy;
  if (trial->driven || gain <= ENERGY_LIMIT * trial->start_energy)
    return no_fault();
  return make_fault(FAULT_ENERGY, gain / trial->start_energy, ENERGY_LIMIT);
}

static fault take_step(stress_trial *trial, int step, double dt) {
  lam_status status = lam_world_step(trial->world, dt);
  fault found = status == LAM_OK ? read_poses(trial) : make_fault(FAULT_STEP, status, LAM_OK);
  if (found.kind != FAULT_NONE)
    return found;
  found = worse_fault(find_escape(trial), find_overlap(trial));
  if (trial->crowded && step % CROWD_PERIOD == 0)
    found = worse_fault(found, find_lasting_overlap(trial));
  return worse_fault(found, worse_fault(find_loose_joint(trial), find_gain(trial)));
}

fault try_plan(const stress_plan *plan) {
  GEOSContextHandle_t geos = GEOS_init_r();
  lam_scene *scene = load_plan(plan);
  stress_trial trial = {.plan = plan};
  start(&trial, scene, geos);
  fault found = no_fault();
  for (int step = 1; step <= plan->steps && found.kind == FAULT_NONE; step++) {
    found = take_step(&trial, step, lam_scene_dt(scene));
    found.step = step;
  }
  found.hash = lam_world_hash(trial.world);
  for (int i = 0; i < trial.count; i++)
    solid_destroy(&trial.subjects[i].solid);
  lam_scene_destroy(scene);
  GEOS_finish_r(geos);
  return found;
}
