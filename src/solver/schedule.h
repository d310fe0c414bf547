// The order of the pass's work.
//
// A large island is cut into strips that threads take whole, so that each keeps its bodies in its own cache. Rows
// within a strip form its group, and rows between strips form a last one. Any other task is one group. A group's rows
// are coloured so that no two of a colour share a body, and packed by colour into blocks of LAM_GROUP lanes. An island
// is cut only by its own size, so the order of its rows depends on no other island, nor on the number of threads or the
// SIMD width.
#ifndef LAM_SOLVER_SCHEDULE_H
#define LAM_SOLVER_SCHEDULE_H

#include "solver/systems.h"

// Each kind of link has blocks and colours of its own.
enum { LAM_ROWS, LAM_LINE_CONSTRAINTS, LAM_POINT_CONSTRAINTS, LAM_KINDS };

typedef float lam_column[LAM_GROUP];

// The columns of a block of constraints. They start with those of lam_constraint, in order.
typedef struct lam_constraint_block {
  _Alignas(64) uint32_t a[LAM_GROUP], b[LAM_GROUP];
  lam_column arm_a[2], arm_b[2], apart[2], axis[2], stiffness[2], damping, rest, least, most, speed, radial, twist,
      size, turn[2], impulse[2], total[2];
  lam_column lever[2]; // How fast a line constraint opens as each body turns.
} lam_constraint_block;

// What a pass reads and writes.
typedef struct lam_block {
  _Alignas(64) uint32_t a[LAM_GROUP], b[LAM_GROUP]; // The places of slots.
  lam_column normal_x, normal_y, arm_a, arm_b, lever, tangent_arm_a, tangent_arm_b, friction;
  lam_column gap[2], skin, surface_speed;
  lam_column impulse[2], tangent_impulse, total;
  lam_column softness, mass[2], coupling, joint_mass[2];
  union {
    struct {
      lam_column tangent_mass;
      lam_column tangent_coupling[2]; // The friction impulse that undoes the slip from a unit impulse on each row.
      lam_column restitution, bounce_threshold, skew; // If any of its rows is bouncy.
    };
    // After the last sub-step.
    struct {
      lam_column room[2]; // How far easing may close each row, from where the step began.
      lam_column share;   // Of the correction, in each round.
      lam_column lack;    // Before easing, or -1 if it does not count.
      lam_column inverse_mass[2];
    };
  };
} lam_block;

// Where a block's rows came from.
typedef struct lam_block_source {
  uint32_t row[LAM_GROUP]; // The place of each row's first quad.
  int count, flags;
} lam_block_source;

typedef struct lam_group {
  int first[LAM_KINDS], end[LAM_KINDS]; // Its blocks of each kind.
  // Slots: an idle one for empty lanes, the strip's bodies, and then a copy of a massless body for each row that has
  // one, so that no two lanes or threads share a slot. The first is a multiple of four, and so is the end.
  int first_slot, end_mover_slot, end_slot;
  int flags;   // Of all its links.
  int between; // The group of the rows between its task's strips.
} lam_group;

typedef struct lam_placement {
  int link, bin, a, b;
} lam_placement;

typedef struct lam_schedule {
  LAM_ARRAY(lam_group) groups;
  int slot_count;
  LAM_ARRAY(lam_block) blocks; // Of rows.
  LAM_ARRAY(lam_constraint_block) constraint_blocks;
  int first_constraint_block; // Blocks are numbered with all those of rows first.
  LAM_ARRAY(lam_block_source) sources;
  LAM_ARRAY(int) slot_bodies; // -1 for an idle slot.
  // Scratch.
  LAM_ARRAY(lam_placement) placements;
  LAM_ARRAY(uint32_t) colours;
  LAM_ARRAY(int) bins;
} lam_schedule;

static inline lam_constraint_block *lam_constraint_block_at(const lam_schedule *schedule, int index) {
  return &schedule->constraint_blocks.items[index - schedule->first_constraint_block];
}

// Leaves out the links that are `direct`. Fills in the groups, the slots, and each block's source and slots. False if
// memory runs out.
bool lam_make_schedule(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem, lam_partition *partition,
                       const bool *direct);
void lam_schedule_destroy(lam_heap *heap, lam_schedule *schedule);

#endif
