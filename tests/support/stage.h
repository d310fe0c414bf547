// Builds and watches worlds tersely, through the public API. Any call that the library refuses fails the test.
#ifndef LAM_TESTS_STAGE_H
#define LAM_TESTS_STAGE_H

#include "lamina/lamina.h"
#include "support/check.h"

#define STAGE_DT (1.0 / 60)
#define STAGE_PI 3.14159265358979323846
#define STAGE_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

typedef struct stage {
  lam_world *world;
  lam_body_def def; // The material, damping and so on of the bodies that are added next.
  lam_pose frame;   // Positions, angles and velocities of new bodies are given in this frame.
  char variant[96]; // Printed with a failure, to say which turn of a loop it was.
} stage;

stage stage_open(const lam_world_def *def);
// Gravity 10, straight down.
stage stage_on_earth(void);
// No gravity, and bounces at any speed.
stage stage_in_space(void);
void stage_close(stage *s);
__attribute__((format(printf, 2, 3))) void stage_name(stage *s, const char *format, ...);

// These take over the caller's reference to the shape.
lam_body stage_add(stage *s, lam_shape *shape, double x, double y, double angle);
lam_body stage_fix(stage *s, lam_shape *shape, double x, double y, double angle);
lam_part stage_attach(stage *s, lam_body body, lam_shape *shape, double x, double y);
// A static slab, 200 wide, whose top is y = 0.
lam_body stage_floor(stage *s);
// Sets a body's velocity and spin, and returns it.
lam_body stage_throw(stage *s, lam_body body, double vx, double vy, double spin);
// The same, and makes it kinematic.
lam_body stage_drive(stage *s, lam_body body, double vx, double vy, double spin);

void stage_step(stage *s);
void stage_run(stage *s, double seconds);

// The centre of mass and its velocity, in the stage's frame.
lam_vec2 stage_centre(stage *s, lam_body body);
lam_vec2 stage_velocity(stage *s, lam_body body);
double stage_speed(stage *s, lam_body body);
double stage_spin(stage *s, lam_body body);
double stage_angle(stage *s, lam_body body);
// The world's y at the lowest point of a body's first part.
double stage_bottom(stage *s, lam_body body);
// The area that the first parts of two bodies share, over the area of the smaller.
double stage_overlap(stage *s, lam_body first, lam_body second);

// Over the dynamic bodies. Energy is kinetic, and angular momentum is about the world's origin.
typedef struct stage_totals {
  double energy, angular_momentum, top_speed;
  lam_vec2 momentum;
} stage_totals;

stage_totals stage_sum(stage *s);

// Like assert_near, and they name the stage's variant. NaN fails them all.
#define assert_between(s, actual, low, high) stage_check(s, actual, low, high, #actual, __FILE__, __LINE__)
#define assert_at_most(s, actual, high) assert_between(s, actual, -INFINITY, high)
#define assert_at_least(s, actual, low) assert_between(s, actual, low, INFINITY)
#define assert_within(s, actual, expected, tolerance)                                                                  \
  assert_between(s, actual, (expected) - (tolerance), (expected) + (tolerance))
void stage_check(const stage *s, double actual, double low, double high, const char *text, const char *file, int line);

#endif
