// A layout while it is being separated, and the measure of its overlaps.
#ifndef LAM_SEPARATE_LAYOUT_H
#define LAM_SEPARATE_LAYOUT_H

#include "broadphase/tree.h"
#include "geometry/shape.h"
#include "separate/tuning.h"

// As a neighbour: everything outside the container.
#define LAM_OUTSIDE (-1)

// Where an item's centroid is, and how it is turned.
typedef struct lam_place {
  lam_transform frame;
  double angle;
  lam_bounds box; // Round the item, about its centroid. It is exact on sheets.
} lam_place;

// How much more an overlap with one neighbour counts, for having lasted.
typedef struct lam_penalty {
  int other;
  float weight;
} lam_penalty;

enum { LAM_PENALTIES = 16 };

typedef struct lam_piece {
  const lam_shape *shape;
  const lam_shape *padded;         // By half the gap.
  const struct lam_strips *strips; // Of that; or NULL.
  lam_place place, home;
  const lam_place *turns; // The angles that it may take, if there is a list of them.
  int turn_count;
  double inverse_mass, inverse_inertia;
  double size;            // The root of its area.
  int64_t moved, cleared; // On the layout's clock: when it last moved, and was last found to overlap nothing.
  int streak;             // Rounds in a row in which it has overlapped something.
  int searches;           // How many it has had.
  double trouble;         // Its overlap when its streak was last reviewed.
  bool listed;
  bool joined;   // Pinned, and next to another that is, so that they may be one wall.
  int64_t round; // In which its penalties were last brought up to date.
  lam_penalty penalties[LAM_PENALTIES];
} lam_piece;

// An overlap of an item, with its derivatives by the x, y and angle of the item and then of the other.
typedef struct lam_clash {
  int other;
  double area, gradient[6];
} lam_clash;

// Equal sheets in a row along x, of which the last is cut short. No item's box ever leaves them.
typedef struct lam_sheets {
  lam_bounds room; // On the first.
  double pitch;    // From one to the next. It is 0 for a layout that has no sheets.
  int last;
  double end; // Of the room on that one.
} lam_sheets;

typedef struct lam_layout {
  lam_heap heap;
  int width; // SIMD lanes.
  lam_piece *pieces;
  int count;
  double padding;             // The furthest that a padded shape reaches beyond its own.
  const lam_shape *container; // With sheets, on the first of them.
  lam_transform container_frame;
  lam_sheets sheets;
  lam_tree *tree;
  LAM_ARRAY(int) neighbours;
  bool has_walls; // Whether any item is pinned.
  double extent;  // Across everything, at the start.
  int64_t clock;
  int64_t round;
  int64_t measures; // How many overlaps have been measured.
  uint64_t random;
  bool starved;
} lam_layout;

// Makes room for the pieces, which the caller fills and then inserts. The layout must be closed even if this fails.
bool lam_layout_open(lam_layout *layout, lam_allocator allocator, int count, double gap);
void lam_layout_close(lam_layout *layout);
void lam_layout_insert(lam_layout *layout, int item);

static inline bool lam_pose_is_in_range(lam_pose pose) {
  return fabs(pose.position.x) <= LARGEST && fabs(pose.position.y) <= LARGEST && fabs(pose.angle) <= LARGEST;
}

lam_place lam_place_at(const lam_layout *layout, const lam_shape *shape, lam_vec2 centre, double angle);
lam_place lam_place_moved(const lam_layout *layout, int item, const lam_place *place, lam_vec2 shift, double turn);
static inline lam_pose lam_place_pose(const lam_place *place, const lam_shape *shape) {
  return (lam_pose){vec_sub(place->frame.position, vec_rotate(place->frame.rotation, shape->centroid)), place->angle};
}

static inline int lam_sheet_at(const lam_sheets *sheets, double x) {
  return sheets->last ? (int)lam_clamp((x - sheets->room.lower.x) / sheets->pitch, 0, sheets->last) : 0;
}
// Slides a place onto the sheet that it is at, if there are sheets. Returns false if it does not fit there.
bool lam_place_confine(const lam_sheets *sheets, lam_place *place);
lam_transform lam_container_frame(const lam_layout *layout, const lam_place *place);

void lam_layout_move(lam_layout *layout, int item, lam_place place);
// Lists in `neighbours` what an item might overlap at a place, within `room` of it: in any order, or in rising order.
void lam_collect_neighbours(lam_layout *layout, int item, const lam_place *place, double room);
void lam_find_neighbours(lam_layout *layout, int item, const lam_place *place, double room);
// Whether the item, at a place, overlaps a neighbour by more than rounding. With `bare`, the gap is left out.
bool lam_measure_clash(lam_layout *layout, int item, const lam_place *place, int other, bool bare, lam_clash *clash);
// The same with the gap, quickly where it can: it may then miss a slight overlap, and gives no gradient for turning.
bool lam_estimate_clash(lam_layout *layout, int item, const lam_place *place, int other, lam_clash *clash);
// Whether an item's centroid can go from where it is to a point without passing through a large or joined pinned item.
bool lam_way_is_open(lam_layout *layout, int item, lam_vec2 to);
// From 0 to 1.
double lam_layout_random(lam_layout *layout);
// From 0 to count - 1.
static inline int lam_layout_pick(lam_layout *layout, int count) { return (int)(lam_layout_random(layout) * count); }

#endif
