// The tuning constants of unburying, and then of untangling.
#ifndef LAM_CONTINUOUS_TUNING_H
#define LAM_CONTINUOUS_TUNING_H

enum {
  DIRECTIONS = 16,
  MOST_RINGS = 120,
  // Searches for ways out of one fixed body stop for the step once they have tried this many poses.
  MOST_TRIALS = 4000,
  // Steps between searches, on the way out and with none.
  SEARCH_PERIOD = 12,
  TRAPPED_PERIOD = 60,
  // A body buried in more moving ones than this is in a crowd.
  MOST_ALONE = 2,
  // It stays one of that heap until it has been clear for this many steps.
  HEAP_STEPS = 30,
  SUPPORT_ROUNDS = 4
};
// A heap that is wholly buried grows by this much of its size in a second, and by at most the second number in a step.
#define SWELL_RATE 2.0
#define MOST_SWELL 0.1

// A pair is stout if the smaller part's radius is less than this many strides.
#define STOUT 6.0

enum {
  MOST_MOVES = 8,
  // Trouble that has passed through this many bodies in a line is in a crowd.
  CROWD_DEPTH = 12,
  // A pair that cannot be put back for this many steps is crushed, and its clear pose is given up.
  MOST_STRAYING = 30
};

#endif
