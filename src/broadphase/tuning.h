// The tuning constants of the broad phase.
#ifndef LAM_BROADPHASE_TUNING_H
#define LAM_BROADPHASE_TUNING_H

// A new box has room for this share of the shape's radius all round, and for one more step like this one.
#define BOX_ROOM 0.07
// Unless that step is over this many radii: the pairs in the room would then cost more than a new box each step.
#define MOST_LEAD 0.4

// Boxes are ordered in this many classes of size, each this many times the last.
enum { SIZE_CLASSES = 4, SIZE_CLASS_RATIO = 8 };

// Rebuilding a tree: the boxes that place its origin, and its cost in queries.
enum { ORIGIN_SAMPLES = 9, REBUILD_QUERIES_A_BOX = 2 };
// Leaves can shrink and mingle at once, as a falling cloud does when it lands, so moves always count for something.
static const double least_looseness = 0.02;

#endif
