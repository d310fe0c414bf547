// The tuning constants of fluids.
#ifndef LAM_FLUID_TUNING_H
#define LAM_FLUID_TUNING_H

// The buoyancy of a step is that of this far through it. A half would keep the energy of a bob, and more is steadier.
#define FORESIGHT 0.6
// A floating body stays awake until its weight is borne to within this share.
#define BALANCE 0.001

#endif
