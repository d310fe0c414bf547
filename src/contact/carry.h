// Carrying a patch from the pose that it was found at to another.
#ifndef LAM_CONTACT_CARRY_H
#define LAM_CONTACT_CARRY_H

#include "contact/contacts.h"

typedef struct lam_carried {
  lam_vec2 normal, arm; // Along b's axes, from a's centroid to the first row.
  double gap[2];
} lam_carried;

// Whether a patch lies between two arcs. It then has one row.
static inline bool lam_is_curved(const lam_patch *patch) { return patch->radius > 0 || patch->bend != 0; }

// How far along the normal it is from a's side of a curved patch to the centre of the rounder arc. That is positive if
// the arc is a's, and is never 0.
static inline double lam_centre_height(const lam_patch *patch, double gap) {
  const double least = 1e-30;
  return patch->share > 0.5F ? -lam_max(patch->radius / patch->share + gap, least)
                             : lam_max(patch->radius / (1 - patch->share), least);
}

// The curvature of the way on which the centre of that arc keeps a gap.
static inline double lam_bend_at(const lam_patch *patch, double gap) {
  return patch->bend / lam_max(1 + patch->bend * gap, 0.5);
}

lam_carried lam_carry(const lam_patch *patch, lam_pose found, lam_pose pose);
// Sets the curve of a row that starts as `first`, at the pose `start`, so that it leads into a curved patch that was
// found later. False if the two are too near each other to show one.
bool lam_fit_bow(const lam_patch *patch, lam_pose found, lam_pose start, const lam_carried *first, double skin,
                 lam_row *row);

#endif
