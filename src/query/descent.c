// The walk down two edge trees.
#include "query/descent.h"

// An oriented box in b's frame, around a node or an edge.
typedef struct box {
  lam_vec2 centre, axis;
  double half_length, half_width;
  int child;
} box;

static box root_box(const lam_outline *outline, lam_transform frame, lam_vec2 half_size) {
  if (!outline)
    return (box){frame.position, frame.rotation, half_size.x, half_size.y, ~0};
  lam_vec2 half = vec_scale(0.5, vec_sub(outline->bounds.upper, outline->bounds.lower));
  return (box){transform_apply(frame, vec_add(outline->bounds.lower, half)), frame.rotation, half.x, half.y, 0};
}

static box child_box(const lam_edge_node *node, int lane, const lam_transform *frame) {
  box child = {vec(node->x[lane], node->y[lane]), vec(node->axis_x[lane], node->axis_y[lane]), node->half_length[lane],
               node->half_width[lane], node->child[lane]};
  if (frame) {
    child.centre = transform_apply(*frame, child.centre);
    child.axis = vec_rotate(frame->rotation, child.axis);
  }
  return child;
}

// Along the axes of `own`, how far apart the centres of two boxes can be while they touch.
static lam_vec2 joint_size(const box *own, const box *other, double room) {
  double along = fabs(vec_dot(own->axis, other->axis)), across = fabs(vec_cross(own->axis, other->axis));
  return vec(own->half_length + other->half_length * along + other->half_width * across + room,
             own->half_width + other->half_length * across + other->half_width * along + room);
}

static double least_distance(const box *own, const box *other, double margin) {
  lam_vec2 apart = vec_unrotate(own->axis, vec_sub(other->centre, own->centre)), size = joint_size(own, other, margin);
  // The axes are unit vectors only to single precision.
  return (1 - LAM_BOX_MARGIN) * vec_length(vec(lam_max(fabs(apart.x) - size.x, 0), lam_max(fabs(apart.y) - size.y, 0)));
}

// Narrows a span of time to that in which |place + time speed| <= size.
static void clip_span(double place, double speed, double size, double span[2]) {
  if (speed == 0) {
    span[0] = fabs(place) > size ? INFINITY : span[0];
    return;
  }
  double ahead = speed > 0 ? -place : place, rate = 1 / fabs(speed);
  span[0] = lam_max((ahead - size) * rate, span[0]);
  span[1] = lam_min((ahead + size) * rate, span[1]);
}

static void clip_to_box(const box *own, const box *other, lam_vec2 motion, double room, double span[2]) {
  lam_vec2 apart = vec_unrotate(own->axis, vec_sub(other->centre, own->centre)), size = joint_size(own, other, room);
  lam_vec2 speed = vec_unrotate(own->axis, motion);
  clip_span(apart.x, speed.x, size.x, span);
  clip_span(apart.y, speed.y, size.y, span);
}

// No edges in the two boxes do better than this. NaN, which passes no test, if they never meet.
static double bound(const lam_descent *descent, const box *a, const box *b, double margin) {
  if (!descent->moving)
    return lam_max(least_distance(a, b, margin), least_distance(b, a, margin));
  double span[2] = {0, 1};
  clip_to_box(b, a, descent->translation, descent->reach + margin, span);
  if (descent->a && span[0] <= span[1])
    clip_to_box(a, b, vec_scale(-1, descent->translation), descent->reach + margin, span);
  return span[0] <= span[1] ? span[0] : NAN;
}

static void descend(lam_descent *descent, const box *a, const box *b, double margin) {
  if (a->child < 0 && b->child < 0) {
    descent->visit(descent, ~a->child, ~b->child);
    return;
  }
  bool open_a = b->child < 0 || (a->child >= 0 && a->half_length + a->half_width > b->half_length + b->half_width);
  const lam_edge_node *node = open_a ? &descent->a->nodes[a->child] : &descent->b->nodes[b->child];
  struct {
    box box;
    double bound;
  } children[LAM_GROUP];
  int count = 0;
  for (int lane = 0; lane < node->count; lane++) {
    box child = child_box(node, lane, open_a ? &descent->a_in_b : NULL);
    double least = bound(descent, open_a ? &child : a, open_a ? b : &child, margin);
    if (!(least <= descent->best))
      continue;
    int place = count++;
    for (; place > 0 && children[place - 1].bound > least; place--)
      children[place] = children[place - 1];
    children[place].box = child;
    children[place].bound = least;
  }
  for (int i = 0; i < count && children[i].bound <= descent->best; i++)
    descend(descent, open_a ? &children[i].box : a, open_a ? b : &children[i].box, margin);
}

void lam_descend(lam_descent *descent) {
  box a = root_box(descent->a, descent->a_in_b, descent->half_size);
  box b = root_box(descent->b, (lam_transform){.rotation = {1, 0}}, vec(0, 0));
  double sizes = (descent->a ? descent->a->radius : vec_rough_length(descent->half_size)) +
                 (descent->b ? descent->b->radius : 0) + descent->reach;
  double margin = 2 * LAM_BOX_MARGIN * sizes + 1e-14 * vec_rough_length(descent->a_in_b.position);
  if (bound(descent, &a, &b, margin) <= descent->best)
    descend(descent, &a, &b, margin);
}
