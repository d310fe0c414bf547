// Questions about one point and an outline.
#include "geometry/outline.h"
#include "geometry/predicates.h"
#include <float.h>

#define STACK_SIZE (LAM_TREE_DEPTH * LAM_GROUP)

static double box_margin(const lam_outline *outline, lam_vec2 point) {
  return LAM_BOX_MARGIN * (outline->radius + fabs(point.x) + fabs(point.y)) + FLT_MIN;
}

static lam_vec2 box_centre(const lam_edge_node *node, int lane) { return vec(node->x[lane], node->y[lane]); }
static lam_vec2 box_axis(const lam_edge_node *node, int lane) { return vec(node->axis_x[lane], node->axis_y[lane]); }

static bool ray_may_meet(const lam_edge_node *node, int lane, lam_vec2 start, lam_vec2 direction, double margin) {
  lam_vec2 centre = vec_unrotate(direction, vec_sub(box_centre(node, lane), start));
  lam_vec2 axis = vec_unrotate(direction, box_axis(node, lane));
  double length = node->half_length[lane], width = node->half_width[lane];
  return fabs(centre.y) <= length * fabs(axis.y) + width * fabs(axis.x) + margin &&
         -centre.x <= length * fabs(axis.x) + width * fabs(axis.y) + margin;
}

// 1 for an edge that passes above the point going left, -1 going right, and otherwise 0.
static int edge_winding(lam_vec2 from, lam_vec2 to, lam_vec2 point, int nudge) {
  bool starts_right = nudge > 0 ? from.x > point.x : from.x >= point.x;
  bool ends_right = nudge > 0 ? to.x > point.x : to.x >= point.x;
  if (starts_right == ends_right)
    return 0;
  int side = lam_orientation(from, to, point);
  bool is_left = side != 0 ? side > 0 : lam_tie_is_left(from, to) == (nudge > 0);
  if (is_left != starts_right)
    return 0;
  return is_left ? 1 : -1;
}

int lam_outline_winding(const lam_outline *outline, lam_transform transform, lam_vec2 point, int nudge) {
  // The ray goes up, which is the short way out of a terrain.
  lam_vec2 start = transform_undo(transform, point), direction = vec_unrotate(transform.rotation, vec(0, 1));
  double margin = box_margin(outline, start) + 8 * DBL_EPSILON * (fabs(point.x) + fabs(point.y));
  const lam_bounds *bounds = &outline->bounds;
  if (start.x < bounds->lower.x - margin || start.x > bounds->upper.x + margin || start.y < bounds->lower.y - margin ||
      start.y > bounds->upper.y + margin)
    return 0;
  int stack[STACK_SIZE], waiting = 1, winding = 0;
  stack[0] = 0;
  while (waiting > 0) {
    const lam_edge_node *node = &outline->nodes[stack[--waiting]];
    for (int lane = 0; lane < node->count; lane++) {
      if (!ray_may_meet(node, lane, start, direction, margin))
        continue;
      int child = node->child[lane];
      if (child >= 0)
        stack[waiting++] = child;
      else
        winding += edge_winding(transform_apply(transform, outline->points[~child]),
                                transform_apply(transform, outline->points[outline->next[~child]]), point, nudge);
    }
  }
  return winding;
}

bool lam_outline_contains(const lam_outline *outline, lam_vec2 point) {
  return lam_outline_winding(outline, (lam_transform){.rotation = {1, 0}}, point, 1) > 0;
}

// A node or an edge, and a lower bound on the square of its distance.
typedef struct candidate {
  double square;
  int child;
} candidate;

static candidate child_candidate(const lam_edge_node *node, int lane, lam_vec2 point, double margin) {
  lam_vec2 local = vec_unrotate(box_axis(node, lane), vec_sub(point, box_centre(node, lane)));
  lam_vec2 gap = vec(lam_max(fabs(local.x) - node->half_length[lane] - margin, 0),
                     lam_max(fabs(local.y) - node->half_width[lane] - margin, 0));
  return (candidate){vec_dot(gap, gap), node->child[lane]};
}

// Pushes the children that may be within the square `best`, the nearest on top, and returns how many.
static int push_children(candidate *top, const lam_edge_node *node, lam_vec2 point, double margin, double best) {
  int count = 0;
  for (int lane = 0; lane < node->count; lane++) {
    candidate child = child_candidate(node, lane, point, margin);
    if (child.square > best)
      continue;
    top[count] = child;
    if (count > 0 && top[count - 1].square < child.square) {
      top[count] = top[count - 1];
      top[count - 1] = child;
    }
    count++;
  }
  return count;
}

lam_vec2 lam_outline_nearest(const lam_outline *outline, lam_vec2 point, int *edge) {
  double margin = box_margin(outline, point), best = INFINITY;
  lam_vec2 nearest = point;
  int nearest_edge = 0, waiting = 1;
  candidate stack[STACK_SIZE];
  stack[0] = (candidate){0, 0};
  while (waiting > 0) {
    candidate top = stack[--waiting];
    if (top.square > best)
      continue;
    if (top.child >= 0) {
      waiting += push_children(stack + waiting, &outline->nodes[top.child], point, margin, best);
      continue;
    }
    int index = ~top.child;
    lam_vec2 from = outline->points[index], to = outline->points[outline->next[index]];
    lam_vec2 foot = vec_lerp(from, to, vec_nearest_fraction(from, to, point)), gap = vec_sub(foot, point);
    double square = vec_dot(gap, gap);
    if (square < best || (square == best && index < nearest_edge)) {
      best = square;
      nearest = foot;
      nearest_edge = index;
    }
  }
  if (edge)
    *edge = nearest_edge;
  return nearest;
}
