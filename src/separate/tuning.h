// The tuning constants of separating and nesting. Those of the search were chosen by the fill of nested strips.
#ifndef LAM_SEPARATE_TUNING_H
#define LAM_SEPARATE_TUNING_H

// Of any length or angle.
#define LARGEST 1e15
// Overlap below this share of the smaller area is rounding; and below this share of the squared radii, an estimate's.
#define NOTHING 1e-12
#define ESTIMATED_NOTHING 6e-7
// An offset may fall short by 1%, and its mitres reach this many times as far.
#define OFFSET_EXCESS 1.012
#define LONGEST_MITRE 1.7
// A nest simplifies an outline of more points than this, by this share of its thickness.
enum { FEW_POINTS = 40 };
#define ROUGHNESS 0.006

// In sizes of the smaller item: the longest push, and how far the meekest and the boldest go past touching.
#define LONGEST_PUSH 0.25
#define LEAST_EXTRA 0.003
#define MOST_EXTRA 0.03
#define MOST_TURN 0.4

// In a search, what a move of one size and any overlap at all cost, beside an overlap of one square size.
#define MOVE_COST 0.45
#define TOUCH_COST 0.04
// What a round does to a penalty: for a slight overlap and for a deep one, and whether or not there is one.
#define SLIGHT_GROWTH 1.35
#define DEEP_GROWTH 1.55
#define PENALTY_DECAY 0.98F
// In sizes of the item: the first stride of each stage of refining, and how far a correction goes past touching.
#define COARSE_STRIDE 0.25
#define FINE_STRIDE 0.03
#define EXACT_STRIDE 0.0015
#define SEARCH_EXTRA 1e-4

// The shares of a nest's length that an attempt takes off. Failures halve it down to the least, which gets more rounds.
#define FIRST_CUT 0.02
#define MOST_CUT 0.05
#define LEAST_CUT 0.002
// An attempt fails after this many rounds with no gain, and one at the least cut after it has done so this many times.
enum { STALE_ROUNDS = 75, STRIKES = 2 };
// The next attempt starts from a failed one whose overlap is within this factor of the last that was kept.
#define ACCEPTANCE 1.5

// At effort 1 a search ends after measuring this many overlaps, and separating so many more for each item.
#define PATIENCE 1e7
#define PATIENCE_EACH 3000.0
// Threads share their best nest, and progress is reported, after each has measured this many.
enum { SPELL = 30000 };
enum { REVIEW_PERIOD = 6, HOMEWARD_PASSES = 3 };

#endif
