// Random shapes, containers and worlds.
//
// No expression here draws two random numbers, as compilers differ in which they would draw first.
#ifndef LAM_TESTS_STRESS_INVENT_H
#define LAM_TESTS_STRESS_INVENT_H

#include "stress/plan.h"
#include "support/check.h"

// Uniform in its logarithm.
static inline double random_ratio(test_random *random, double low, double high) {
  return low * pow(high / low, random_between(random, 0, 1));
}

static inline bool one_in(test_random *random, int count) { return random_below(random, count) == 0; }

// A shape about `length` across. The drawing must start zeroed.
void invent_shape(test_random *random, double length, stress_drawing *drawing);
// Gives an empty plan its walls and fence, about `radius` from the origin of `pose`. `room` is the space inside, in
// the coordinates of `pose`, and must start zeroed.
void invent_container(test_random *random, double radius, lam_pose pose, stress_plan *plan, stress_drawing *room);
// Joins near neighbours among the bodies of a plan, and some of them to the fixed world.
void invent_joints(test_random *random, stress_plan *plan);
// A closed container with bodies in it, none of which overlap. Some worlds have joints, and some are crowds.
void invent_plan(uint64_t seed, stress_plan *plan);

#endif
