// A batch of systems while it is solved: what the direct kernels share.
#ifndef LAM_SOLVER_DIRECT_H
#define LAM_SOLVER_DIRECT_H

#include "solver/passes.h"
#include "solver/wide.h"

typedef wide real;
#define REAL(name) wide_##name
#include "solver/arcs.h"

// A direction of push: a gets (x, y, arm_a), and b the opposite of (x, y, arm_b).
typedef struct direct_jacobian {
  wide x, y, arm_a, arm_b;
} direct_jacobian;

// The one kind of row. Its impulse is `base` less `weight` times its speed, held within its bounds.
typedef struct direct_row {
  direct_jacobian j;
  wide base, weight, least, most;
  wide curving;    // The part of its speed that `base` expects from the arcs of its anchors.
  wide tolerance;  // As an impulse.
  wide side;       // -1 or 1 at a bound, and 0 between them. A guess going in to a minimisation, and true coming out.
  wide raw, slope; // The impulse before the bounds, and the speed that a Newton step adds.
  wide factored;   // Its weight in the factor.
  // From sub-step to sub-step.
  wide impulse, last_side;
} direct_row;

typedef struct direct_node {
  wide mass[3];
  wide bend;               // The implicit part of its geometric stiffness.
  wide aim[3], u[3];       // The velocity that a minimisation stays near, and the one that it finds.
  wide step[3];            // A Newton step.
  wide lower[3], pivot[3]; // Its block of the matrix; then of the factor, with the pivots inverted.
  // From sub-step to sub-step.
  wide inverse_mass, inverse_inertia;
  wide velocity[3], shift[3];
  wide pushed[3]; // What the system's rows added to the velocity.
  wide2 rotation;
  wide2 arc; // Times an arm, the speed by which its tip's chord over a sub-step differs from its tangent.
} direct_node;

// The block of the matrix between a later node, by row, and an earlier one.
typedef struct direct_edge {
  wide at[3][3];
} direct_edge;

// A link's numbers, as in lam_row or lam_constraint.
typedef struct direct_link {
  union {
    struct {
      wide gap[2], skin, friction, surface_speed, restitution, bounce_threshold, skew, ease;
      wide arm[2];    // Those of b, set aside during a bounce.
      arc_row curve;  // Of a row that turns.
      wide first_gap; // At the start of the step. Turning changes `gap`.
    };
    struct {
      wide2 arm_a, arm_b, apart, axis;
      wide stiffness, damping, rest, least, most, speed, sense, lever_b, size;
    };
  };
  wide mass; // That its stiffness follows.
  wide total[2];
} direct_link;

typedef struct direct_state {
  wide newton_steps, bounce_steps; // That are left.
  wide factored;                   // 1 if the factor is that of the rows' present directions.
  wide missed;                     // 1 if a sub-step may have left its joints open.
} direct_state;

typedef struct direct_batch {
  const lam_pass *pass;
  const lam_batch *batch;
  const lam_pattern *pattern;
  const lam_term *terms;
  const lam_bond *bonds;
  const int *columns, *below, *targets;
  const int *bodies[WIDE_LANES], *link_indices[WIDE_LANES]; // An empty lane repeats the first.
  direct_state *state;
  direct_node *nodes;
  direct_row *rows;
  direct_edge *edges;
  direct_link *links;
  double most_error; // In a joint's sizes. One that is further open is drawn together no faster.
} direct_batch;

// A contact has two rows and friction. A length has a second row across it, for its geometric stiffness.
static inline int lam_rows_of_link(int flags) {
  return !(flags & LAM_LINK_JOINT) ? 3 : flags & (LAM_LINK_POINT | LAM_LINK_LENGTH) ? 2 : 1;
}

// In numbers for each lane.
static inline size_t lam_direct_size(const lam_pattern *p) {
  return (sizeof(direct_state) + p->nodes * sizeof(direct_node) + p->rows * sizeof(direct_row) +
          p->edges * sizeof(direct_edge) + p->terms * sizeof(direct_link)) /
         sizeof(wide);
}

static inline wide direct_speed(const direct_jacobian *j, const wide a[3], const wide b[3]) {
  return (j->x * (a[0] - b[0]) + j->y * (a[1] - b[1])) + (j->arm_a * a[2] - j->arm_b * b[2]);
}

// The inverse of the mass that a direction meets.
static inline wide direct_give(const direct_jacobian *j, const direct_node *a, const direct_node *b) {
  return (a->inverse_mass + b->inverse_mass) * (j->x * j->x + j->y * j->y) + a->inverse_inertia * j->arm_a * j->arm_a +
         b->inverse_inertia * j->arm_b * j->arm_b;
}

static inline wide direct_impulse(const direct_row *row) { return wide_clamp(row->raw, row->least, row->most); }

static inline wide direct_side(const direct_row *row, wide impulse) {
  return wide_select(impulse <= row->least, wide_all(-1), wide_select(impulse >= row->most, wide_all(1), WIDE_ZERO));
}

// direct_kernel.c
// Each node's quad in one of the tables of slots, into its `aim`. A node with no mass gets zero.
void LAM_KERNEL(lam_read_slots)(const direct_batch *d, const quad *table);
// Writes each mover's `u` there, in the lanes of the mask.
void LAM_KERNEL(lam_write_slots)(const direct_batch *d, quad *table, wide_mask mask);
// Works out each node's `arc` from its velocity.
void LAM_KERNEL(lam_set_arcs)(const direct_batch *d);

// direct_bounds_kernel.c
// Holds each point's pull within its circle, in the lanes of a minimisation that finished. Returns those that still
// are.
wide_mask LAM_KERNEL(lam_bound_points)(const direct_batch *d, wide_mask finished);

// direct_rows_kernel.c
void LAM_KERNEL(lam_load_links)(const direct_batch *d);
// Sets every row for the coming sub-step, and the nodes' geometric stiffness.
void LAM_KERNEL(lam_write_direct_rows)(const direct_batch *d);
void LAM_KERNEL(lam_store_links)(const direct_batch *d);

// minimise_kernel.c
// In the lanes of the mask, finds the `u` that is nearest to `aim`, by mass, given the rows' costs. It starts from `u`,
// and spends Newton steps from `budget`. Returns the lanes that finished.
wide_mask LAM_KERNEL(lam_minimise)(const direct_batch *d, wide_mask mask, wide *budget);

// direct_impact_kernel.c
void LAM_KERNEL(lam_bounce_system)(const direct_batch *d);
void LAM_KERNEL(lam_ease_system)(const direct_batch *d);
void LAM_KERNEL(lam_judge_system)(const direct_batch *d);
void LAM_KERNEL(lam_mend_system)(const direct_batch *d);

// Loops over the batch `d`.
#define EACH_LANE for (int lane = 0; lane < WIDE_LANES; lane++)
#define EACH_NODE for (direct_node *node = d->nodes; node < d->nodes + d->pattern->nodes; node++)
#define EACH_MOVER for (direct_node *node = d->nodes; node < d->nodes + d->pattern->movers; node++)
#define EACH_ROW for (direct_row *row = d->rows; row < d->rows + d->pattern->rows; row++)
#define EACH_AXIS for (int k = 0; k < 3; k++)

// A term with all that belongs to it.
typedef struct direct_item {
  int flags;
  direct_link *link;
  direct_row *rows;
  direct_node *a, *b;
} direct_item;

static inline direct_item direct_item_at(const direct_batch *d, int index) {
  const lam_term *term = &d->terms[index];
  return (direct_item){term->flags, &d->links[index], &d->rows[term->first_row], &d->nodes[term->a],
                       &d->nodes[term->b]};
}

// A contact's gap on one of its two rows, after its bodies have moved by these shifts.
static inline wide direct_gap(const direct_item *item, int k, const wide a[3], const wide b[3]) {
  return item->link->gap[k] + direct_speed(&item->rows[k].j, a, b);
}

#endif
