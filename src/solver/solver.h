// The solver: moves bodies through one step in small sub-steps, holding a list of rows.
#ifndef LAM_SOLVER_SOLVER_H
#define LAM_SOLVER_SOLVER_H

#include "base/parallel.h"
#include "base/simd.h"

enum {
  LAM_SUBSTEPS = 12,
  // A firm row is solved this many times a sub-step, and so can be this many times stiffer.
  LAM_FIRM_PASSES = 8
};

// The gap of a second row that is not there.
#define LAM_NO_ROW 1e18F

// One patch between bodies a and b, along the world's axes: two normal rows and a friction row. The arms are how fast a
// row opens as its body turns. The tangent is right of the normal. Impulses are those of one sub-step.
typedef struct lam_row {
  _Alignas(16) float normal_x;
  float normal_y, arm_a, arm_b;
  float lever, tangent_arm_a, tangent_arm_b, friction; // The second row's arms are the first's plus `lever`.
  float gap[2], softness, surface_speed;               // The gaps come out as they are at the end of the step.
  float impulse[2], tangent_impulse;                   // In as a warm start, and out.
  float total;                                         // Out: the normal impulse of the whole step.
  float restitution, bounce_threshold;
  float slack; // How far the row may close while others are eased open.
  float ease;  // How far to open it by moving the bodies, with no change of velocity.
  float skew;  // What b's arm lacks, at the start of the step, for the two ends of a push to be on one line.
} lam_row;

// One thing that a joint holds: two anchors together (a point constraint), or one coordinate (a line constraint).
// Unlike a row, a constraint turns with its bodies from sub-step to sub-step. Its impulse is -(stiffness error +
// damping speed), within bounds.
typedef struct lam_constraint {
  _Alignas(16) float arm_a[2]; // From each centre to its anchor.
  float arm_b[2];
  float apart[2]; // From b's centre to a's.
  float axis[2]; // A line constraint's, which turns with b. For a point constraint, the velocity that it drives toward.
  float stiffness[2], damping,
      rest; // The error is the coordinate less `rest`. The second stiffness is for an error above 0.
  float least, most, speed;
  float radial;     // 1 or -1 if the axis follows the line between the anchors.
  float twist;      // 1 or -1 if the coordinate is the angle, with no axis.
  float exact;      // 1 if it is solved with its tree.
  float turn[2];    // The solver's. They start at 0.
  float impulse[2]; // In as a warm start, and out. A line constraint has one.
  float total[2];   // Out: the impulse on a in the whole step; or its torque, in the first.
} lam_constraint;

// A link is a row, or with one of the last two flags a constraint.
enum { LAM_LINK_FIRM = 1, LAM_LINK_BOUNCY = 2, LAM_LINK_EASED = 4, LAM_LINK_POINT = 8, LAM_LINK_LINE = 16 };

typedef struct lam_link {
  int row, a, b, flags; // A constraint's b is negative for the fixed world.
} lam_link;

// A body as the solver sees it. One with no inverse mass is never written to.
typedef struct lam_motion {
  quad velocity;     // x, y, spin, inverse mass. Out: the change over the step.
  quad acceleration; // x, y, angular, inverse inertia. Out: how far it moved, less its first velocity times the step.
  float x, y;        // Roughly where it is.
  int slot;          // This and the next belong to the schedule, and last as long as that does.
  int rows;          // How many touch it. With none, the rest is left as it was.
  bool supported;    // Out: whether rows end the step holding back a good part of its acceleration.
} lam_motion;

// A body in a tree of joints that is solved exactly. It comes after its parent.
typedef struct lam_branch {
  int body, parent; // The parent is a branch, or negative.
} lam_branch;

// A constraint within such a tree.
typedef struct lam_tree_link {
  int link, branch[2]; // Negative for an end with no mass.
} lam_tree_link;

typedef struct lam_problem {
  lam_motion *motions;
  const int *movers; // The bodies that have mass.
  int mover_count;
  lam_row *rows;
  lam_constraint *constraints;
  const lam_branch *branches;
  const lam_tree_link *tree_links;
  int branch_count, tree_link_count;
  const lam_link *links;
  int link_count;
  float dt;
  bool unchanged; // Whether the last schedule holds: same links, and same places and masses at their ends.
} lam_problem;

// A row is a spring whose stiffness is this fraction of mass / h^2, the most that one pass a sub-step can keep steady.
#define LAM_STIFFNESS 0.3
// In steps: how long a spring takes to push out an overlap. It damps the slowest modes of a tall pile best.
#define LAM_RELAXATION 6.0

// The `softness` of a row: its speed of sinking for each unit of impulse.
static inline double lam_softness(double inverse_masses) {
  return inverse_masses / (LAM_STIFFNESS * LAM_RELAXATION * LAM_SUBSTEPS);
}

typedef struct lam_solver lam_solver;

lam_solver *lam_solver_create(lam_heap *heap, int width);
void lam_solver_destroy(lam_heap *heap, lam_solver *solver);
// False if memory runs out, and then no row or velocity has changed.
bool lam_solve(lam_heap *heap, lam_solver *solver, lam_pool *pool, const lam_problem *problem);

#endif
