// The tuning constants of the search for crossings.
#ifndef LAM_OVERLAP_TUNING_H
#define LAM_OVERLAP_TUNING_H

// A box that is apart is opened for a better clearance only if the gap is under this share of the half-widths. A closer
// bound costs more than the probes that it would save.
#define CLOSE 0.25F

// Fractions come from lam_turn, and are good to well within this.
#define FRACTION_DOUBT 1e-9

#endif
