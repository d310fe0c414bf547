// The solver: moves bodies through one step in sub-steps, each with the least change of velocity that its rows allow.
#ifndef LAM_SOLVER_SOLVER_H
#define LAM_SOLVER_SOLVER_H

#include "base/context.h"
#include "base/simd.h"
#include "base/vec.h"

// The gap of a second row that is not there.
#define LAM_NO_ROW 1e18F
// The bound of a row that has none.
#define LAM_UNBOUNDED 1e30F

// The rows of one patch between bodies a and b, along the world's axes: two on the normal, and one of friction. The
// arms are how fast a row opens as its body turns. The tangent is right of the normal.
typedef struct lam_row {
  _Alignas(16) float normal_x;
  float normal_y, arm_a, arm_b;
  float lever, tangent_arm_a, tangent_arm_b, friction; // The second row's arms are the first's plus `lever`.
  float gap[2], skin, surface_speed;                   // The gaps come out as they are at the end of the step.
  float force[2], tangent_force;                       // In as a warm start, and out.
  float total;                                         // Out: the normal impulse of the whole step.
  float restitution, bounce_threshold;
  float skew; // What b's arm lacks, at the start of the step, for the two ends of a push to be on one line.
  float ease; // How far to open it by moving the bodies, with no change of velocity.
  // A row between arcs turns as it goes. The centre of the rounder arc is `centre` along the normal from the contact:
  // above 0 for a's, below for b's, and 0 in a straight row. It follows a circle of curvature `bend` on the other body,
  // and the gap gains bow u^2 (u - 1), where u is how far it has slid times `inverse_span`. This lasts for one step.
  float centre, bend, bow, inverse_span;
} lam_row;

// The rows of one thing that a joint holds: two anchors together (a point), or one coordinate (a line). They turn with
// their bodies from sub-step to sub-step. An impulse is -(stiffness error + damping speed), within bounds.
typedef struct lam_constraint {
  _Alignas(16) float arm_a[2]; // From each centre to its anchor.
  float arm_b[2];
  float apart[2];     // From b's centre to a's.
  float axis[2];      // A line's, which turns with b. For a point, the velocity that it drives toward.
  float stiffness[2]; // The second is for an error above 0.
  float damping;
  float rest; // The error is the coordinate less this.
  float least, most, speed;
  float radial;   // 1 or -1 if the axis follows the line between the anchors. With a twist, b's lever instead.
  float twist;    // a's lever, if the coordinate is an angle. Its axis, which only a gear has, then does not turn.
  float size;     // Of the joint and its bodies.
  float turn[2];  // The solver's. They start at 0.
  float force[2]; // In as a warm start, and out. A line has one.
  float total[2]; // Out: the impulse on a in the whole step; or its torque, in the first.
} lam_constraint;

enum {
  // A contact's.
  LAM_LINK_CURVED = 1,
  LAM_LINK_BOUNCY = 2,
  LAM_LINK_EASED = 4,
  // What a joint's constraint measures. It has one of these.
  LAM_LINK_POINT = 8,
  LAM_LINK_SLIDE = 16,
  LAM_LINK_LENGTH = 32,
  LAM_LINK_ANGLE = 64,
  LAM_LINK_JOINT = LAM_LINK_POINT | LAM_LINK_SLIDE | LAM_LINK_LENGTH | LAM_LINK_ANGLE,
  // What it does, if it is no spring. A direct solve makes these stiffer than the pass can.
  LAM_LINK_RIGID = 128,
  LAM_LINK_MOTOR = 256,
  // It stays in the pass: a spring that is the whole of its joint.
  LAM_LINK_SOFT = 512
};

// An edge of the graph of bodies: a patch or a constraint.
typedef struct lam_link {
  int row, a, b, flags; // A constraint's b is negative for the fixed world.
} lam_link;

// A body as the solver sees it. One with no inverse mass is never written to.
typedef struct lam_motion {
  quad velocity;     // x, y, spin, inverse mass. Out: the change over the step.
  quad acceleration; // x, y, angular, inverse inertia. Out: how far it moved, less its first velocity times the step.
  float x, y;        // Roughly where it is.
  float reach;
  int rows;       // How many links touch it. With none, the rest is left as it was.
  int island;     // The lowest index among the bodies that links join it to. This and `rows` last as the schedule does.
  int slot;       // The schedule's.
  bool piled;     // Out: whether its island is a large one.
  bool supported; // Out: whether rows end the step holding back a good part of its acceleration.
  bool direct;    // In and out: whether its contacts were solved directly.
} lam_motion;

// Whether a body is in a pile, with too many rows to have any room.
static inline bool lam_is_packed(const lam_motion *motion) { return motion->piled && motion->rows > 2; }

typedef struct lam_problem {
  lam_motion *motions;
  int body_count;
  const lam_vec2 *swells; // Where easing starts each body from, or NULL.
  const int *movers;
  int mover_count;
  lam_row *rows;
  lam_constraint *constraints;
  const lam_link *links; // Those of contacts come first.
  int link_count;
  lam_pace pace;
  float dt;
  bool unchanged; // Whether the last schedule holds: same links, and same places and masses at their ends.
} lam_problem;

// pace.c
lam_pace lam_next_pace(lam_pace last, double dt, double accuracy);
// The impulses of a step shorter than the grain are mostly the noise of the last one's, which would be a great force.
// So it changes a force only by this share.
static inline float lam_force_share(const lam_pace *pace) {
  return pace->substeps > 1 || pace->substep > pace->grain ? 1 : (float)(pace->substep / pace->grain);
}
// The `stiffness` and `damping` of a rigid constraint, for each unit of mass.
typedef struct lam_spring_rates {
  double stiffness, damping;
} lam_spring_rates;
lam_spring_rates lam_joint_rates(const lam_pace *pace);
// How far a unit force sinks a contact in the pass. `give` is the inverse of the mass that its normal meets.
double lam_contact_compliance(const lam_pace *pace, double give);

// That, between bodies with these inverse masses and inertias. Where there are two rows, each also meets the other.
static inline double lam_row_give(const lam_row *row, double masses, double inertia_a, double inertia_b) {
  double a = row->arm_a + row->lever / 2, b = row->arm_b + row->lever / 2;
  double middle = masses + inertia_a * a * a + inertia_b * b * b,
         rocking = (inertia_a + inertia_b) * row->lever * row->lever / 4;
  return row->lever == 0 ? middle : 2 * (middle > rocking ? middle : rocking);
}

// solver.c
typedef struct lam_solver lam_solver;

lam_solver *lam_solver_create(lam_heap *heap, int width);
// Frees its plan and its workspace. The next problem must not be `unchanged`.
void lam_trim_solver(lam_heap *heap, lam_solver *solver);
void lam_solver_destroy(lam_heap *heap, lam_solver *solver);
// False if memory runs out, and then no velocity has changed.
bool lam_solve(lam_heap *heap, lam_solver *solver, lam_pool *pool, const lam_problem *problem);

#endif
