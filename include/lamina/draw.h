// Debug drawing: a world as polygons, circles and lines, given to the caller's callbacks in world coordinates.
#ifndef LAMINA_DRAW_H
#define LAMINA_DRAW_H

#include "lamina/world.h"

// What a figure shows, from which the caller picks a colour.
typedef enum lam_draw_kind {
  LAM_DRAW_DYNAMIC,   // The outline of a part of a dynamic body that is awake.
  LAM_DRAW_KINEMATIC, // Of a kinematic body.
  LAM_DRAW_STATIC,    // Of a static body.
  LAM_DRAW_ASLEEP,    // Of a dynamic body that sleeps.
  LAM_DRAW_SENSOR,    // Of a sensor, on any body.
  LAM_DRAW_PATCH,     // A polygon, from `patches`.
  LAM_DRAW_GRADIENT,  // A line, from `gradients`.
  LAM_DRAW_BOX,       // A polygon, from `boxes`.
  LAM_DRAW_JOINT      // A line, from `joints`.
} lam_draw_kind;

// Any callback may be NULL. Without `polygon` or `circle`, those figures go to `line` edge by edge. Callbacks must not
// change the world.
typedef struct lam_draw_def {
  // One closed ring, which may be concave; that of a hole runs clockwise. The points last only for the call.
  void (*polygon)(void *user, const lam_vec2 *points, int count, lam_draw_kind kind);
  void (*circle)(void *user, lam_vec2 centre, double radius, lam_draw_kind kind); // An exact circle.
  void (*line)(void *user, lam_vec2 from, lam_vec2 to, lam_draw_kind kind);       // One straight line.
  void *user;                                                                     // Passed to each callback.
  lam_bounds view; // What is wholly outside may be left out. Zeroed, the default, is everything.
  bool outlines;   // Default true.
  bool joints;     // Lines from each body's centre to its anchor, and between the anchors. Default true.
  bool patches;    // The overlap of each touching pair, skin included. Default false, like the rest.
  bool gradients;  // A line from each patch, the way that it pushes the smaller shape, as long as the patch is wide.
  bool boxes;      // Those of the broad phase.
} lam_draw_def;

// Outlines and joints, with no callbacks.
LAM_API lam_draw_def lam_draw_defaults(void);
// Changes nothing in the world. If memory runs out, some figures may have been drawn already.
LAM_API lam_status lam_world_draw(lam_world *world, const lam_draw_def *def);

#endif
