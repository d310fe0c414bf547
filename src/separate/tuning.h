// The tuning constants of separating.
#ifndef LAM_SEPARATE_TUNING_H
#define LAM_SEPARATE_TUNING_H

// Overlap below this share of the smaller area is rounding.
#define NOTHING 1e-12
// The offset may fall short by 1%.
#define PADDING 0.506

// In sizes of the smaller item: the longest push, and how far the meekest and the boldest go past touching.
#define LONGEST_PUSH 0.25
#define LEAST_EXTRA 0.003
#define MOST_EXTRA 0.03
#define MOST_TURN 0.4
// In a search, what a move of one size costs beside an overlap of one square size.
#define MOVE_COST 0.45
#define GRUDGE_GROWTH 1.2
#define GRUDGE_DECAY 0.95

// At effort 1 it gives up after measuring this many overlaps, and so many more for each item.
#define PATIENCE 1e7
#define PATIENCE_EACH 3000.0
enum { REVIEW_PERIOD = 6, HOMEWARD_PASSES = 3 };

#endif
