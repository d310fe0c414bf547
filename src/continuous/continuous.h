// The last line of defence: bodies that end a step deep in each other, and those that begin one so.
#ifndef LAM_CONTINUOUS_CONTINUOUS_H
#define LAM_CONTINUOUS_CONTINUOUS_H

#include "contact/contacts.h"

// What the bodies of an island owe for being lifted, in one step, and what they have to pay with.
typedef struct lam_account {
  double work, energy;
} lam_account;

// What untangling has done to a body in this step.
typedef LAM_OF_CONTINUOUS struct lam_hold {
  uint32_t step;       // The rest is stale unless this is the world's count.
  int moves;           // How often it was put back.
  int rank;            // How many put-backs it is from a body that cannot move; 0 if there is no such chain.
  int depth;           // How many bodies the trouble has passed through to reach it.
  int leader;          // The body that it rides with, or itself.
  int next, size;      // A leader heads the list of its riders.
  uint32_t last_ride;  // The last step in which it rode. This outlasts the step.
  bool frozen;         // Whether its mechanism has been put back where it began the step, to stay there.
  bool listed;         // While its mechanism is being listed.
  lam_account account; // Of the island whose first body it is. It is cleared when untangling starts.
} lam_hold;

// A body of a mechanism.
typedef struct lam_member {
  int body;
  int parent, end; // The member that it was reached from, and that one's end of their joint.
  lam_pose goal;
} lam_member;

// How a body is buried.
typedef LAM_OF_CONTINUOUS struct lam_grave {
  int moving, fixed; // In how many bodies of each sort, in this step.
  int trials;        // Of a fixed body: the poses that have been tried in this step for those that are buried in it.
  uint32_t heaped_until; // The step up to which it counts as one of a crowd of buried bodies.
  int8_t search_wait;    // Steps until the way out is looked for again.
} lam_grave;

// A heap, in one step.
typedef struct lam_crowd {
  lam_vec2 centre, shift; // It swells about the one, and moves by the other.
  double mass, buried;    // Of all its bodies, and of those that are buried.
  double share;           // Of that, for which it has room.
} lam_crowd;

typedef LAM_OF_CONTINUOUS struct lam_continuous {
  const lam_context *context;
  lam_bodies *bodies;
  lam_contacts *contacts;

  LAM_ARRAY(lam_hold) holds; // These two have one for each body.
  LAM_ARRAY(lam_grave) graves;
  int escaping; // How many bodies are buried in fixed ones.
  LAM_ARRAY(lam_member) members;
  lam_indices next_queued;     // For each pair, while untangling.
  LAM_ARRAY(lam_vec2) swells;  // How far each body moves with its heap. Empty in a step with no heap.
  LAM_ARRAY(lam_crowd) crowds; // Each at the root of its bodies.
  lam_indices crowd_parents;
  lam_indices supports; // The pairs of heaps with fixed bodies.
} lam_continuous;

// continuous.c
void lam_start_continuous(lam_continuous *continuous, lam_contacts *contacts);
void lam_release_continuous(lam_heap *heap, lam_continuous *continuous);
// Frees the workspace that follows the number of pairs.
void lam_trim_continuous(lam_continuous *continuous);
void lam_copy_continuous(lam_copy *copy, lam_continuous *to, const lam_continuous *from);
bool lam_reserve_holds(lam_continuous *continuous, int body_limit);
// For a new body.
void lam_clear_hold(lam_continuous *continuous, int body);
// The warm state: the field of the world's record, and two runs of a body's.
void lam_code_escaping(lam_codec *codec, lam_continuous *continuous);
void lam_code_search_wait(lam_codec *codec, lam_continuous *continuous, int body);
void lam_code_hold(lam_codec *codec, lam_continuous *continuous, int body);

// buried.c: writes the rows of the buried pairs, and counts their bodies into `count`. False if memory runs out.
bool lam_unbury(lam_continuous *continuous, int *count);
// untangle.c: moves the bodies of the pairs that strayed from their clear poses, until none does. Likewise.
bool lam_untangle(lam_continuous *continuous);

#endif
