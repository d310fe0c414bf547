// A world to be tried, as plain numbers. It is only ever run from its scene file's text, so the file reproduces it.
#ifndef LAM_TESTS_STRESS_PLAN_H
#define LAM_TESTS_STRESS_PLAN_H

#include "base/vec.h"
#include "lamina/lamina.h"
#include <stdio.h>

enum { MAX_POINTS = 320, MAX_RINGS = 12, MAX_MOVERS = 500, MAX_BODIES = MAX_MOVERS + 32, MAX_JOINTS = 2 * MAX_MOVERS };

// Rings with the even-odd rule, or a circle.
typedef struct stress_drawing {
  const char *family;
  double circle;
  int point_count, ring_count;
  lam_vec2 points[MAX_POINTS];
  int sizes[MAX_RINGS];
} stress_drawing;

typedef struct planned_body {
  stress_drawing drawing;
  lam_body_def def; // Without its shape.
  bool removed;
} planned_body;

typedef struct planned_joint {
  int bodies[2];     // Indices in the plan. The first is the lower, and -1 for the fixed world.
  lam_joint_def def; // Without its bodies.
  lam_vec2 target;   // Of a motor or target joint.
  bool removed;
} planned_joint;

typedef struct stress_plan {
  lam_vec2 gravity;
  int steps;
  double scale;          // About the length of the largest body.
  bool violent;          // Whether the bodies start too fast for joints to be held to their limits.
  stress_drawing fence;  // The outside of the container, in the first wall's coordinates.
  int wall_count, count; // The walls come first.
  planned_body bodies[MAX_BODIES];
  int joint_count;
  planned_joint joints[MAX_JOINTS];
} stress_plan;

// Ends the program, for a fault of the instrument's own as against one of the engine's.
_Noreturn void give_up(const char *reason);

void begin_ring(stress_drawing *drawing);
void draw_point(stress_drawing *drawing, lam_vec2 point);
void draw_box(stress_drawing *drawing, double left, double bottom, double right, double top);
// Whether the point is inside an odd number of the rings.
bool drawing_contains(const stress_drawing *drawing, lam_vec2 point);
lam_shape *drawing_shape(const stress_drawing *drawing);

int kept_bodies(const stress_plan *plan);
// A joint goes with either of its bodies.
bool joint_is_kept(const stress_plan *plan, const planned_joint *joint);
int kept_joints(const stress_plan *plan);
// Whether it can do work: its motor runs, or its target is away from its anchor.
bool joint_drives(const planned_joint *joint);

// Writes a scene file. Bodies are named by family and index, so a name survives the removal of others.
void write_plan(const stress_plan *plan, FILE *stream);

#endif
