// Building an outline's tree of boxes.
#ifndef LAM_GEOMETRY_EDGE_TREE_H
#define LAM_GEOMETRY_EDGE_TREE_H

#include "geometry/outline.h"

// Sets `nodes` of an outline whose other fields are complete. False if memory runs out.
bool lam_edge_tree_build(lam_heap *heap, lam_outline *outline);

#endif
