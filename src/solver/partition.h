// Islands, which are the bodies that links join, and the choice of the links that are solved directly.
//
// Every choice reads its own island and nothing else.
#ifndef LAM_SOLVER_PARTITION_H
#define LAM_SOLVER_PARTITION_H

#include "solver/solver.h"

typedef struct lam_island {
  int bodies, links;
  int loops;       // The pairs of its bodies that are linked, past those that a tree would have.
  int flags;       // Of all its links.
  double mass;     // Of its bodies,
  double heaviest; // the greatest among them,
  double span;     // and the sum of the squares of their reaches.
  double bracing;  // The loops again, with those through fixed bodies, where a link counts only as much as its lighter
                   // body can bear.
  bool grounded;   // Whether any link is to a fixed body. It is set only within the cap.
  bool direct;     // Whether its contacts are solved directly.
  int first_body;  // In `members`.
  int task;
  double relief; // What easing has gained in this step, past the least that counts.
  // While that is being decided again.
  bool wanted, overloaded;
  double stir; // The sum of its contacts' masses times their speeds squared.
} lam_island;

// Work that goes through all its sub-steps without waiting for any other: one large island, or as many small ones as
// stay in a processor's cache.
typedef struct lam_task {
  int first_island, end_island;
  int links, flags;
  int strips; // More than one only for a large island.
  // Those of the schedule and the systems.
  int first_group, end_group;
  int first_batch, end_batch;
  int direct_bodies;
  size_t numbers;
} lam_task;

typedef struct lam_partition {
  LAM_ARRAY(lam_island) islands;
  LAM_ARRAY(lam_task) tasks;
  lam_indices island_of;  // For each body with links.
  lam_indices members;    // Those bodies, island by island.
  lam_indices candidates; // The contacts of the islands that are within the cap.
} lam_partition;

// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_ISLAND(partition, island)                                                                             \
  for (lam_island *island = (partition)->islands.items;                                                                \
       island && island < (partition)->islands.items + (partition)->islands.count; island++)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool lam_has_mass(const lam_problem *problem, int body) {
  return body >= 0 && problem->motions[body].velocity[3] > 0;
}

// An end of a link that has mass.
static inline int lam_massive_end(const lam_problem *problem, const lam_link *link) {
  return lam_has_mass(problem, link->a) ? link->a : link->b;
}

static inline lam_island *lam_island_of(const lam_partition *partition, int body) {
  return &partition->islands.items[partition->island_of.items[body]];
}

// Counts the links between two bodies with mass, taking a run between the same two as one.
static inline bool lam_starts_bond(const lam_problem *problem, const lam_link *link, const lam_link *last) {
  return lam_has_mass(problem, link->a) && lam_has_mass(problem, link->b) &&
         !(last && last->a == link->a && last->b == link->b);
}

// Sets each mover's `rows` and `island`. False if memory runs out.
bool lam_find_islands(lam_heap *heap, lam_partition *partition, const lam_problem *problem);
// Decides whose contacts are solved directly in this step, and returns whether any island has changed.
bool lam_choose_direct(lam_partition *partition, const lam_problem *problem);
void lam_partition_destroy(lam_heap *heap, lam_partition *partition);

#endif
