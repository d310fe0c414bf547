// The tuning constants of the solver.
#ifndef LAM_SOLVER_TUNING_H
#define LAM_SOLVER_TUNING_H

// A row hits in the sub-step that would leave it this many skins open. At 0, or any round number, a drop from a round
// height would end exactly there, and rounding would choose which of a level body's feet bounces first.
#define HIT_GAP 0.0137F
// The other row of its patch hits with it, if that is within this many.
#define LEVEL_GAP 0.1F
enum { MOST_BOUNCE_ROUNDS = 32, MOST_STOPPING_PASSES = 40, LONE_STOPPING_PASSES = 6 };

enum { EASE_ROUNDS = 4 };

#endif
