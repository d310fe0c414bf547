// Finding the trees among the joints, and choosing those that need to be solved exactly.
#include "world/joints.h"

#include <string.h>

// A tree is solved exactly if the ordinary pass would stretch it by this share, or any one joint by five times that. It
// stays so for this many steps after its load has halved.
#define MOST_STRETCH 0.01
enum { STRAIN_STEPS = 60 };

static bool has_mass(const lam_world *world, int body) { return lam_joined_body(world, body)->type == LAM_DYNAMIC; }

// Visits all that rigid ties join to `root`, breadth first, and keeps it if it is a tree of more than one joint.
static void grow_tree(lam_world *world, int root, int *seen) {
  lam_joints *joints = &world->joints;
  lam_joint_tree tree = {joints->stems.count, joints->stems.count};
  lam_stem *stems = joints->stems.items;
  stems[tree.end++] = (lam_stem){LAM_NONE, root, LAM_NONE};
  seen[root] = true;
  bool loops = false;
  for (int i = tree.first, branch = 0; i < tree.end; i++) {
    if (stems[i].body == LAM_NONE)
      continue;
    LAM_EACH_JOINT_END(world, stems[i].body, end) {
      const lam_joint_key *key = &joints->keys.items[end / 2];
      int other = key->body[!(end % 2)];
      if (!key->rigid || end / 2 == stems[i].joint || lam_is_joint_idle(world, end / 2))
        continue;
      if (!has_mass(world, other)) {
        stems[tree.end++] = (lam_stem){end / 2, LAM_NONE, branch};
      } else if (seen[other]) {
        loops = true;
      } else {
        seen[other] = true;
        stems[tree.end++] = (lam_stem){end / 2, other, branch};
      }
    }
    branch++;
  }
  if (loops || tree.end - tree.first < 3)
    return;
  joints->stems.count = tree.end;
  joints->trees.items[joints->trees.count++] = tree;
}

static bool plant_trees(lam_world *world) {
  lam_joints *joints = &world->joints;
  if (!lam_reserve(&world->heap, joints->stems, 2 * (int64_t)joints->count) ||
      !lam_reserve(&world->heap, joints->trees, joints->count) ||
      !lam_reserve(&world->heap, joints->branches, 2 * (int64_t)joints->count) ||
      !lam_reserve(&world->heap, joints->braces, 2 * (int64_t)joints->count) ||
      !lam_reserve(&world->heap, world->scratch, world->bodies.count))
    return false;
  int *seen = world->scratch.items;
  memset(seen, 0, (size_t)world->bodies.count * sizeof *seen);
  joints->stems.count = joints->trees.count = 0;
  for (int body = 0; body < world->bodies.count; body++)
    if (!seen[body] && world->bodies.items[body].first_joint != LAM_NONE && has_mass(world, body))
      grow_tree(world, body, seen);
  joints->planted = true;
  return true;
}

// The weight of a tree that hangs from something, and otherwise 0.
static double hanging_weight(const lam_world *world, lam_joint_tree tree) {
  double mass = 0;
  bool hangs = false;
  for (const lam_stem *stem = world->joints.stems.items + tree.first; stem < world->joints.stems.items + tree.end;
       stem++) {
    mass += stem->body == LAM_NONE ? 0 : 1 / world->bodies.items[stem->body].inverse_mass;
    hangs |= stem->body == LAM_NONE;
  }
  return hangs ? mass * vec_length(world->gravity) : 0;
}

// The share of its link's length that a joint would give in the ordinary pass.
static double stretch_of(const lam_world *world, int index, double force) {
  const lam_joint_key *key = &world->joints.keys.items[index];
  const lam_joint_state *joint = &world->joints.states.items[index];
  const lam_body_state *a = lam_joined_body(world, key->body[0]);
  const lam_body_state *b = lam_joined_body(world, key->body[1]);
  double load = (force + vec_rough_length(vec(joint->force[0], joint->force[1]))) * (a->inverse_mass + b->inverse_mass);
  if (key->rigid >> LAM_TIE_ANGLE & 1)
    load += fabsf(joint->torque) * (a->inverse_inertia * a->reach + b->inverse_inertia * b->reach);
  double h = world->dt / LAM_SUBSTEPS;
  double length = 2 * (a->inverse_mass > b->inverse_mass ? a : b)->reach + joint->length;
  return length > 0 ? load * h * h / (LAM_STIFFNESS * length) : 0;
}

// Whether a pin's anchors are further apart than its bodies are wide, as after a teleport. The exact pass would
// overshoot without bound, so the ordinary one draws them together first.
static bool is_torn(const lam_world *world, int index) {
  const lam_joint_key *key = &world->joints.keys.items[index];
  const lam_vec2 *anchors = world->joints.states.items[index].anchor;
  const lam_body_state *a = lam_joined_body(world, key->body[0]);
  const lam_body_state *b = lam_joined_body(world, key->body[1]);
  lam_vec2 gap = vec_sub(vec_add(a->centre, lam_arm_to(a, anchors[0])), vec_add(b->centre, lam_arm_to(b, anchors[1])));
  double width = 2 * (a->reach + b->reach);
  return key->rigid >> LAM_TIE_POINT & 1 && width > 0 && vec_dot(gap, gap) > width * width;
}

static bool is_strained(lam_world *world, lam_joint_tree tree) {
  const lam_stem *stems = world->joints.stems.items;
  if (!lam_is_awake(world, stems[tree.first].body))
    return false;
  double sum = 0;
  double most = 0;
  double guess = -1;
  int steps = 0;
  for (int i = tree.first + 1; i < tree.end; i++) {
    const lam_joint_key *key = &world->joints.keys.items[stems[i].joint];
    if (key->first_tie == LAM_NONE)
      return false;
    // A new joint has had no load yet, so half of the weight stands in.
    if (key->fresh && guess < 0)
      guess = hanging_weight(world, tree) / 2;
    double stretch = stretch_of(world, stems[i].joint, key->fresh ? guess : 0);
    sum += stretch;
    most = lam_max(most, stretch);
    steps = key->strain > steps ? key->strain : steps;
  }
  bool strained = lam_max(sum / (tree.end - tree.first - 1), most / 5) > (steps ? 0.5 : 1) * MOST_STRETCH;
  steps = strained ? STRAIN_STEPS : steps - (steps > 0);
  bool torn = false;
  for (int i = tree.first + 1; i < tree.end; i++) {
    torn = torn || (steps && is_torn(world, stems[i].joint));
    world->joints.keys.items[stems[i].joint].strain = (uint8_t)steps;
    world->joints.keys.items[stems[i].joint].fresh = false;
  }
  return steps > 0 && !torn;
}

static void list_tree(lam_world *world, lam_joint_tree tree, int first_link) {
  lam_joints *joints = &world->joints;
  int base = joints->branches.count;
  for (const lam_stem *stem = joints->stems.items + tree.first; stem < joints->stems.items + tree.end; stem++) {
    int from = stem->joint == LAM_NONE ? LAM_NONE : base + stem->from;
    int to = stem->body == LAM_NONE ? LAM_NONE : joints->branches.count++;
    if (to != LAM_NONE)
      joints->branches.items[to] = (lam_branch){stem->body, from};
    if (stem->joint == LAM_NONE)
      continue;
    lam_joint_key *key = &joints->keys.items[stem->joint];
    key->exact = true;
    // A tie's a is the joint's second body.
    bool outward = key->body[0] == joints->branches.items[from].body;
    for (int role = 0, link = first_link + key->first_tie; role <= LAM_TIE_ANGLE; link += key->roles >> role++ & 1)
      if (key->rigid >> role & 1)
        joints->braces.items[joints->braces.count++] = (lam_brace){link, {outward ? to : from, outward ? from : to}};
  }
}

bool lam_choose_trees(lam_world *world, int first_link) {
  lam_joints *joints = &world->joints;
  joints->branches.count = joints->braces.count = 0;
  if (!joints->active.count)
    return true;
  if (!joints->planted && !plant_trees(world))
    return false;
  for (int i = 0; i < joints->trees.count; i++)
    if (is_strained(world, joints->trees.items[i]))
      list_tree(world, joints->trees.items[i], first_link);
  return true;
}
