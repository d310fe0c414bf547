// A row between two arcs, as its bodies move: the centre of the rounder one follows a curve of the other.
//
// It pushes along the normal at the start of a sub-step, but is told how its gap really changes. As in the SHAKE
// method, that turns a velocity without shortening it. The file that includes this defines `real`, a vector of either
// precision, and REAL(name), which names its functions.
#ifndef LAM_SOLVER_ARCS_H
#define LAM_SOLVER_ARCS_H

#include "solver/tuning.h"

// As in lam_row, at the start of the step.
typedef struct arc_row {
  real normal_x, normal_y, arm[2], tangent_arm[2];
  real centre, bend, bow, inverse_span, skin;
} arc_row;

typedef struct arc_body {
  real x, y, cosine_less_one, sine; // Since the start of the step.
  real velocity_x, velocity_y, spin;
} arc_body;

typedef struct turned_row {
  real normal_x, normal_y, arm[2], tangent_arm[2];
  real opened;  // Since the start of the step.
  real curving; // What the curves add to its speed, over the coming sub-step.
  // Above 1 if the arcs are no guide any more: the row has opened, or turns too fast for second order. It must then go
  // straight on for the rest of the step.
  real strain;
} turned_row;

static inline turned_row turn_row(const arc_row *row, const arc_body bodies[2], float h) {
  real zero = REAL(all)(0), arm_x[2], arm_y[2], moved_x[2], moved_y[2];
  for (int k = 0; k < 2; k++) {
    real height = row->centre - row->tangent_arm[k];
    real x = height * row->normal_x + row->arm[k] * row->normal_y,
         y = height * row->normal_y - row->arm[k] * row->normal_x;
    real swept_x = bodies[k].cosine_less_one * x - bodies[k].sine * y,
         swept_y = bodies[k].cosine_less_one * y + bodies[k].sine * x;
    arm_x[k] = x + swept_x, arm_y[k] = y + swept_y;
    moved_x[k] = bodies[k].x + swept_x, moved_y[k] = bodies[k].y + swept_y;
  }
#define OF_FLAT(field) REAL(select)(row->centre > 0, bodies[1].field, bodies[0].field)
  real x = moved_x[0] - moved_x[1], y = moved_y[0] - moved_y[1];
  real base_x = row->normal_x + (OF_FLAT(cosine_less_one) * row->normal_x - OF_FLAT(sine) * row->normal_y),
       base_y = row->normal_y + (OF_FLAT(cosine_less_one) * row->normal_y + OF_FLAT(sine) * row->normal_x);
  real way_x = base_x + row->bend * x, way_y = base_y + row->bend * y;
  real length = REAL(root)(way_x * way_x + way_y * way_y);
  // The bow is a cubic, which goes straight on past the stretch that it was fitted to.
  real place = (x * base_y - y * base_x) * row->inverse_span,
       u = REAL(max)(REAL(min)(place, REAL(all)(BOW_OVERRUN)), zero);
  real slope = row->bow * u * (3 * u - 2);
  real bend =
      row->bend + REAL(select)(place == u, row->bow * (6 * u - 2) * row->inverse_span * row->inverse_span, zero);
  turned_row now = {.opened = ((way_x + base_x) * x + (way_y + base_y) * y) / (length + 1) +
                              (row->bow * u * u * (u - 1) + slope * (place - u))};
  slope *= row->inverse_span * length;
  way_x += slope * base_y, way_y -= slope * base_x;
  real scale = 1 / REAL(max)(REAL(root)(way_x * way_x + way_y * way_y), REAL(all)(1e-9F));
  now.normal_x = scale * way_x, now.normal_y = scale * way_y;

  real slip = zero, inward[2], swing[2];
  for (int k = 0; k < 2; k++) {
    // The flat side's arm runs to where the centre now is.
    real share = REAL(select)(row->centre > 0, REAL(all)((float)k), REAL(all)((float)k - 1));
    real to_x = arm_x[k] + share * x, to_y = arm_y[k] + share * y;
    real height = to_x * now.normal_x + to_y * now.normal_y;
    now.arm[k] = to_x * now.normal_y - to_y * now.normal_x;
    now.tangent_arm[k] = row->centre - height;
    slip = (bodies[k].velocity_x * now.normal_y - bodies[k].velocity_y * now.normal_x - height * bodies[k].spin) - slip;
    inward[k] = bodies[k].spin * bodies[k].spin * height;
    real reach = REAL(abs)(height) + REAL(abs)(now.arm[k]);
    swing[k] = REAL(abs)(bodies[k].spin) * reach / (reach + REAL(abs)(row->centre) + row->skin);
  }
  now.curving = h / 2 * (slip * (bend * slip + 2 * OF_FLAT(spin)) + (inward[1] - inward[0]));
  real rate = REAL(max)(REAL(max)(swing[0], swing[1]), REAL(abs)(bend * slip + OF_FLAT(spin)));
  now.strain = REAL(max)(rate * (h / MOST_ARC_TURN), REAL(abs)(now.opened) / (MOST_ARC_GAP * row->skin));
  return now;
}

#endif
