// Finding the trees among the joints, and choosing those that need to be solved exactly.
#include "joint/joints.h"
#include "joint/tuning.h"

#include <string.h>

static bool has_mass(const lam_joints *joints, int body) {
  return lam_joined_body(joints->bodies, body)->type == LAM_DYNAMIC;
}

// Visits all that rigid constraints join to `root`, breadth first, and keeps it if it is a tree of more than one joint.
static void grow_tree(lam_joints *joints, int root, int *seen) {
  lam_joint_tree tree = {joints->tree_edges.count, joints->tree_edges.count};
  lam_tree_edge *tree_edges = joints->tree_edges.items;
  tree_edges[tree.end++] = (lam_tree_edge){LAM_NONE, root, LAM_NONE};
  seen[root] = true;
  bool loops = false;
  for (int i = tree.first, branch = 0; i < tree.end; i++) {
    if (tree_edges[i].body == LAM_NONE)
      continue;
    LAM_EACH_JOINT_END(joints, tree_edges[i].body, end) {
      const lam_joint_key *key = &joints->keys.items[end / 2];
      int other = key->body[!(end % 2)];
      if (!key->rigid || end / 2 == tree_edges[i].joint || lam_is_joint_idle(joints, end / 2))
        continue;
      if (!has_mass(joints, other)) {
        tree_edges[tree.end++] = (lam_tree_edge){end / 2, LAM_NONE, branch};
      } else if (seen[other]) {
        loops = true;
      } else {
        seen[other] = true;
        tree_edges[tree.end++] = (lam_tree_edge){end / 2, other, branch};
      }
    }
    branch++;
  }
  if (loops || tree.end - tree.first < 3)
    return;
  joints->tree_edges.count = tree.end;
  joints->trees.items[joints->trees.count++] = tree;
}

static bool plant_trees(lam_joints *joints) {
  if (!lam_reserve(joints->context->heap, joints->tree_edges, 2 * (int64_t)joints->count) ||
      !lam_reserve(joints->context->heap, joints->trees, joints->count) ||
      !lam_reserve(joints->context->heap, joints->branches, 2 * (int64_t)joints->count) ||
      !lam_reserve(joints->context->heap, joints->tree_links, 2 * (int64_t)joints->count) ||
      !lam_reserve(joints->context->heap, joints->seen, joints->bodies->states.count))
    return false;
  int *seen = joints->seen.items;
  memset(seen, 0, (size_t)joints->bodies->states.count * sizeof *seen);
  joints->tree_edges.count = joints->trees.count = 0;
  for (int body = 0; body < joints->bodies->states.count; body++)
    if (!seen[body] && lam_is_jointed(joints, body) && has_mass(joints, body))
      grow_tree(joints, body, seen);
  joints->planted = true;
  return true;
}

// The weight of a tree that hangs from something, and otherwise 0.
static double hanging_weight(const lam_joints *joints, lam_joint_tree tree) {
  double mass = 0;
  bool hangs = false;
  for (const lam_tree_edge *tree_edge = joints->tree_edges.items + tree.first;
       tree_edge < joints->tree_edges.items + tree.end; tree_edge++) {
    mass += tree_edge->body == LAM_NONE ? 0 : 1 / lam_body_at(joints->bodies, tree_edge->body)->inverse_mass;
    hangs |= tree_edge->body == LAM_NONE;
  }
  return hangs ? mass * vec_length(joints->context->gravity) : 0;
}

// The share of its link's length that a joint would give in the ordinary pass.
static double stretch_of(const lam_joints *joints, int index, double force) {
  const lam_joint_key *key = &joints->keys.items[index];
  const lam_joint_state *joint = &joints->states.items[index];
  const lam_body_state *a = lam_joined_body(joints->bodies, key->body[0]);
  const lam_body_state *b = lam_joined_body(joints->bodies, key->body[1]);
  double load = (force + vec_rough_length(vec(joint->force[0], joint->force[1]))) * (a->inverse_mass + b->inverse_mass);
  if (key->rigid >> LAM_CONSTRAINT_ANGLE & 1)
    load += fabsf(joint->torque) * (a->inverse_inertia * a->reach + b->inverse_inertia * b->reach);
  double h = joints->context->dt / LAM_SUBSTEPS;
  double length = 2 * (a->inverse_mass > b->inverse_mass ? a : b)->reach + joint->length;
  return length > 0 ? load * h * h / (LAM_STIFFNESS * length) : 0;
}

// Whether a pin's anchors are further apart than its bodies are wide, as after a teleport. The exact pass would
// overshoot without bound, so the ordinary one draws them together first.
static bool is_torn(const lam_joints *joints, int index) {
  const lam_joint_key *key = &joints->keys.items[index];
  const lam_vec2 *anchors = joints->states.items[index].anchor;
  const lam_body_state *a = lam_joined_body(joints->bodies, key->body[0]);
  const lam_body_state *b = lam_joined_body(joints->bodies, key->body[1]);
  lam_vec2 gap = vec_sub(vec_add(a->centre, lam_arm_to(a, anchors[0])), vec_add(b->centre, lam_arm_to(b, anchors[1])));
  double width = 2 * (a->reach + b->reach);
  return key->rigid >> LAM_CONSTRAINT_POINT & 1 && width > 0 && vec_dot(gap, gap) > width * width;
}

static bool is_strained(lam_joints *joints, lam_joint_tree tree) {
  const lam_tree_edge *tree_edges = joints->tree_edges.items;
  if (!lam_is_awake(joints->bodies, tree_edges[tree.first].body))
    return false;
  double sum = 0;
  double most = 0;
  double guess = -1;
  int steps = 0;
  for (int i = tree.first + 1; i < tree.end; i++) {
    const lam_joint_key *key = &joints->keys.items[tree_edges[i].joint];
    if (key->first_constraint == LAM_NONE)
      return false;
    // A new joint has had no load yet, so half of the weight stands in.
    if (key->fresh && guess < 0)
      guess = hanging_weight(joints, tree) / 2;
    double stretch = stretch_of(joints, tree_edges[i].joint, key->fresh ? guess : 0);
    sum += stretch;
    most = lam_max(most, stretch);
    steps = key->strain > steps ? key->strain : steps;
  }
  bool strained = lam_max(sum / (tree.end - tree.first - 1), most / 5) > (steps ? 0.5 : 1) * MOST_STRETCH;
  steps = strained ? STRAIN_STEPS : steps - (steps > 0);
  bool torn = false;
  for (int i = tree.first + 1; i < tree.end; i++) {
    torn = torn || (steps && is_torn(joints, tree_edges[i].joint));
    joints->keys.items[tree_edges[i].joint].strain = (uint8_t)steps;
    joints->keys.items[tree_edges[i].joint].fresh = false;
  }
  return steps > 0 && !torn;
}

static void list_tree(lam_joints *joints, lam_joint_tree tree, int first_link) {
  int base = joints->branches.count;
  for (const lam_tree_edge *tree_edge = joints->tree_edges.items + tree.first;
       tree_edge < joints->tree_edges.items + tree.end; tree_edge++) {
    int from = tree_edge->joint == LAM_NONE ? LAM_NONE : base + tree_edge->from;
    int to = tree_edge->body == LAM_NONE ? LAM_NONE : joints->branches.count++;
    if (to != LAM_NONE)
      joints->branches.items[to] = (lam_branch){tree_edge->body, from};
    if (tree_edge->joint == LAM_NONE)
      continue;
    lam_joint_key *key = &joints->keys.items[tree_edge->joint];
    key->exact = true;
    // A constraint's a is the joint's second body.
    bool outward = key->body[0] == joints->branches.items[from].body;
    for (int role = 0, link = first_link + key->first_constraint; role <= LAM_CONSTRAINT_ANGLE;
         link += key->roles >> role++ & 1)
      if (key->rigid >> role & 1)
        joints->tree_links.items[joints->tree_links.count++] =
            (lam_tree_link){link, {outward ? to : from, outward ? from : to}};
  }
}

bool lam_choose_trees(lam_joints *joints, int first_link) {
  joints->branches.count = joints->tree_links.count = 0;
  if (!joints->active.count)
    return true;
  if (!joints->planted && !plant_trees(joints))
    return false;
  for (int i = 0; i < joints->trees.count; i++)
    if (is_strained(joints, joints->trees.items[i]))
      list_tree(joints, joints->trees.items[i], first_link);
  return true;
}
