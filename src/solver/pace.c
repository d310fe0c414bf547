// Dividing a step into sub-steps, and choosing the grain that sets every stiffness.
#include "base/vec.h"
#include "solver/solver.h"
#include "solver/tuning.h"

lam_pace lam_next_pace(lam_pace last, double dt, double accuracy) {
  double wanted = dt >= SHORT_STEP ? lam_max(USUAL_GRAIN, dt / MOST_SUBSTEPS)
                                   : lam_max(USUAL_GRAIN * (dt / SHORT_STEP) * (dt / SHORT_STEP), dt / USUAL_SUBSTEPS);
  wanted /= accuracy;
  // One odd step, long or short, must leave the springs as they were.
  double usual = last.usual_grain;
  usual = usual > 0 ? lam_clamp(wanted, usual - STIFFENING * dt, 2 * usual) : wanted;
  double grain = lam_max(usual, dt / (MOST_SUBSTEPS * accuracy));
  int substeps = (int)lam_max(ceil(dt / grain - 0.01), 1);
  double relaxation = lam_clamp(RELAXATION * USUAL_GRAIN, RELAXATION * grain, LONGEST_RELAXATION * grain);
  double patience = lam_max(last.patience - IMPATIENCE * dt, 0);
  return (lam_pace){usual, patience, grain, dt / substeps, relaxation + patience, substeps};
}

lam_spring_rates lam_joint_rates(const lam_pace *pace) {
  double stiffness = JOINT_STIFFNESS * pace->substep / (pace->grain * pace->grain);
  return (lam_spring_rates){stiffness, stiffness * (pace->substep + pace->relaxation)};
}

double lam_contact_compliance(const lam_pace *pace, double give) {
  return give * pace->grain * pace->grain / CONTACT_STIFFNESS;
}
