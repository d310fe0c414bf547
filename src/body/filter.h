// Which parts meet.
#ifndef LAM_BODY_FILTER_H
#define LAM_BODY_FILTER_H

#include "body/bodies.h"

static inline bool lam_filters_meet(const lam_filter *a, const lam_filter *b) {
  if (a->group && a->group == b->group)
    return a->group > 0;
  return a->category & b->mask && b->category & a->mask;
}

// Whether two parts can push each other, as far as their own settings say.
static inline bool lam_parts_collide(const lam_part_state *a, const lam_part_state *b) {
  return !a->sensor && !b->sensor && lam_filters_meet(&a->filter, &b->filter);
}

static inline bool lam_is_one_way(const lam_part_state *part) { return part->one_way.x != 0 || part->one_way.y != 0; }

// Asks the user's callback, if there is one. Only for the thread that steps.
static inline bool lam_user_lets_meet(const lam_bodies *bodies, int part, int other) {
  return !bodies->filter_callback ||
         bodies->filter_callback(bodies->filter_user, lam_part_id(bodies, part), lam_part_id(bodies, other));
}

#endif
