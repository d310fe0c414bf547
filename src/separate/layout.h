// A layout while it is being separated, and the measure of its overlaps.
#ifndef LAM_SEPARATE_LAYOUT_H
#define LAM_SEPARATE_LAYOUT_H

#include "broadphase/tree.h"
#include "geometry/shape.h"
#include "lamina/separate.h"

// As a neighbour: everything outside the container.
#define LAM_OUTSIDE (-1)

// Where an item's centroid is, and how it is turned.
typedef struct lam_place {
  lam_transform frame;
  double angle;
} lam_place;

// How much more an overlap with one neighbour counts, for having lasted.
typedef struct lam_grudge {
  int other;
  float weight;
} lam_grudge;

enum { LAM_GRUDGES = 12 };

typedef struct lam_piece {
  const lam_shape *shape;
  const lam_shape *padded; // By half the gap. The layout has a reference to it.
  lam_place place, home;
  double inverse_mass, inverse_inertia;
  double size;            // The root of its area.
  int64_t moved, cleared; // On the layout's clock: when it last moved, and was last found to overlap nothing.
  int streak;             // Rounds in a row in which it has overlapped something.
  int searches;           // How many it has had.
  double trouble;         // Its overlap when its streak was last reviewed.
  bool listed;
  bool joined; // Pinned, and next to another that is, so that they may be one wall.
  lam_grudge grudges[LAM_GRUDGES];
} lam_piece;

// An overlap of an item, with its derivatives by the x, y and angle of the item and then of the other.
typedef struct lam_clash {
  int other;
  double area, gradient[6];
} lam_clash;

typedef struct lam_layout {
  lam_heap heap;
  int width; // SIMD lanes.
  lam_piece *pieces;
  int count;
  const lam_shape *container;
  lam_transform container_frame;
  lam_tree *tree;
  LAM_ARRAY(int) neighbours;
  bool has_walls; // Whether any item is pinned.
  double extent;  // Across everything, at the start.
  int64_t clock;
  int64_t measures; // How many overlaps have been measured.
  uint64_t random;
  bool starved;
} lam_layout;

// The layout must be closed even if this fails. Running out of memory leaves no message.
lam_status lam_layout_open(lam_layout *layout, const lam_separate_def *def, const lam_item *items, int count,
                           lam_error *error);
void lam_layout_close(lam_layout *layout);

static inline lam_place lam_place_at(lam_vec2 centre, double angle) {
  return (lam_place){{centre, lam_direction(angle)}, angle};
}
lam_place lam_place_moved(const lam_place *place, lam_vec2 shift, double turn);
void lam_layout_move(lam_layout *layout, int item, lam_place place);
// Lists in `neighbours`, in rising order, what an item might overlap at a place, within `room` of it.
void lam_find_neighbours(lam_layout *layout, int item, const lam_place *place, double room);
// Whether the item, at a place, overlaps a neighbour by more than rounding. With `bare`, the gap is left out.
bool lam_measure_clash(lam_layout *layout, int item, const lam_place *place, int other, bool bare, lam_clash *clash);
// Whether an item's centroid can go from where it is to a point without passing through a large or joined pinned item.
bool lam_way_is_open(lam_layout *layout, int item, lam_vec2 to);
// From 0 to 1.
double lam_layout_random(lam_layout *layout);

#endif
