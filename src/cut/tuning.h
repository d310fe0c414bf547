// The tuning constants of cutting.
#ifndef LAM_CUT_TUNING_H
#define LAM_CUT_TUNING_H

#include "lamina/cut.h"

// The polygon that an exact circle is drawn with would fill the terrain with points.
enum { CIRCLE_POINTS = 64 };

// Tiling: the points that a tile aims at, the deepest division, and the points that choose a border.
enum { TILE_GOAL = LAM_TILE_POINTS / 2, MOST_LEVELS = 40, SAMPLES = 24 };

// A joint breaks once the nearest material is this many times as far from its anchor as it was, and a skin more.
#define LOOSENING 1.1

// Shattering: the usual number of pieces, the sides of the ring of cracks round them, and the places that are tried for
// each.
enum { USUAL_SHARDS = 12, RIM_SIDES = 12, SHARD_TRIALS = 200 };

#endif
