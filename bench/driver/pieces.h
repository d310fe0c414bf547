// Cuts outlines into convex pieces for the other engines, as a careful user of them would.
#ifndef BENCH_PIECES_H
#define BENCH_PIECES_H

#include "common/scene.h"

// Fills in the pieces of every shape.
void bench_cut_pieces(bench_scene *scene);

#endif
