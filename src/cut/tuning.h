// The tuning constants of cutting.
#ifndef LAM_CUT_TUNING_H
#define LAM_CUT_TUNING_H

#include "lamina/cut.h"

// The polygon that an exact circle is drawn with would fill the terrain with points.
enum { CIRCLE_POINTS = 64 };

// Tiling: the points that a tile aims at, the deepest division, and the points that choose a border.
enum { TILE_GOAL = LAM_TILE_POINTS / 2, MOST_LEVELS = 40, SAMPLES = 64 };

#endif
