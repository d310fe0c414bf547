// The rings that a cut takes away or adds.
#ifndef LAM_CUT_TOOL_H
#define LAM_CUT_TOOL_H

#include "cut/fragments.h"
#include "cut/tuning.h"

// Rings in the body's coordinates, and the same in those of one of its parts. The caller releases `on_body`.
typedef struct lam_tool {
  lam_operand rings;
  lam_vec2 *on_body, *on_part;
  int count;
  lam_bounds box;
} lam_tool;

// A shape's rings, or for an exact circle a coarser one in `circle`.
lam_operand lam_tool_rings(const lam_shape *shape, lam_vec2 circle[CIRCLE_POINTS]);
bool lam_open_tool(lam_plan *plan, lam_operand rings, lam_transform in_body, lam_tool *t);
lam_operand lam_tool_on(const lam_tool *t, const lam_part_state *part);
bool lam_is_near(const lam_plan *plan, const lam_tool *t, int part);

lam_transform lam_frame_of_part(const lam_part_state *part);
// A pose of the world, in a body's coordinates.
lam_transform lam_in_body(const lam_body_state *body, lam_pose pose);

#endif
