// The tuning constants of bodies.
#ifndef LAM_BODY_TUNING_H
#define LAM_BODY_TUNING_H

// Mass and inertia stay within this factor of 1, so that the solver's single precision can hold their inverses.
#define MASS_RANGE 1e30
// The speed limit, in each step: a dynamic body travels at most this many times its reach, and turns this many radians.
#define MOST_TRAVEL 8192.0
#define MOST_TURN 10.0

#endif
