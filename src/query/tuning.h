// The tuning constants of queries and characters.
#ifndef LAM_QUERY_TUNING_H
#define LAM_QUERY_TUNING_H

// A character slides along at most this many surfaces in a move, and gets this many pushes out of an overlap.
enum { MOST_SLIDES = 12, RECOVERY_ROUNDS = 16 };

// The part of the gap that may be given up. A seam is never this high, so it stops nothing.
#define SLOP 0.1

// A disc is drawn with this many sides.
enum { CIRCLE_SIDES = 96 };

#endif
