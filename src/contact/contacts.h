// Contacts: a pair for each two parts whose boxes meet, and its manifold of patches and rows.
#ifndef LAM_CONTACT_CONTACTS_H
#define LAM_CONTACT_CONTACTS_H

#include "joint/joints.h"
#include "lamina/events.h"
#include "patch/probe.h"

// Only pair_state.c changes this.
typedef enum lam_pair_state {
  LAM_PAIR_PLACED,    // New, beside a part that the user put there. Its poses are not set.
  LAM_PAIR_AFAR,      // Was plainly apart when the step began. Its poses are not kept up.
  LAM_PAIR_UNCHECKED, // Has no clear pose yet, or is passing through a one-way part.
  LAM_PAIR_TRACKED,   // Its clear pose follows the real one.
  LAM_PAIR_STRAYED,   // Ended the step well past its clear pose.
  LAM_PAIR_BURIED,    // Is too deep to have one.
  LAM_PAIR_PARTED     // Its boxes no longer meet.
} lam_pair_state;

// The little that every pass needs of a pair. Side 0 is the shape with the smaller radius.
typedef LAM_OF_CONTACT struct lam_pair_key {
  int part[2], body[2];
  int first, count, capacity; // Its manifold: contacts, and their rows.
  uint8_t state;
  uint8_t link_flags; // Of its rows.
  bool stale : 1;     // What it takes from its shapes, materials and masses has yet to be worked out.
  bool blocked : 1;   // Whether its predicted path runs deep into one of its rows.
  bool lost : 1;      // Whether its clear pose is far from both ends of that path.
  bool starved : 1;   // To be done again, with more memory.
  int next_hashed;
  float margin;   // The overlap is known to be shallow for this much travel past `until`.
  double until;   // Its contacts and rows hold until its reading gets here.
  float apart[2]; // From side 1 to side 0, when that was set.
} lam_pair_key;

typedef LAM_OF_CONTACT struct lam_pair {
  lam_pose seen; // The pose that the contacts were found for.
  lam_pose clear;
  lam_pose clear_before; // At the start of the step, if `renewed` is this step.
  float reach;           // How far from `seen` the contacts hold.
  float lag;             // The most that the overlap can be deep there.
  float clearance;
  float least_gap; // That is known at the start of the step.
  float limit;     // The deepest overlap that a step may end with: the fit's, or more for a pair born deeper.
  lam_fit fit;
  float radius; // Of side 0.
  float friction, restitution;
  float lever; // The walker's.
  uint32_t renewed;

  int next[2], previous[2]; // In each part's list. A free pair has the next free one in next[0].
  int8_t wait;              // Steps it has strayed for; or if buried, until its way out is looked for again.
  uint8_t seams;            // A bit for each side whose body has other parts.
  uint8_t statics;          // And for each that is static.
  bool hidden : 1;          // As its probe was.
  bool easing : 1;          // Born overlapping, and not yet out.
  bool one_way : 1;         // Whether either part is.
  bool special : 1;         // Whether either has a surface speed or rolling resistance, or is a character.
} lam_pair;

// A patch, and the pose it was found at as an offset from the pair's `seen`.
typedef LAM_OF_CONTACT struct lam_contact {
  _Alignas(64) lam_patch patch;
  float x, y, angle;
  float time;   // The fraction of the step at which a new contact was met; negative for one that lasts.
  float torque; // On side 0: what rolling resistance has learnt that it takes to hold the pair still.
} lam_contact;

// Runs of contacts, taken from the end by any thread and packed together again when that is full.
typedef LAM_OF_CONTACT struct lam_contact_store {
  lam_contact *contacts;
  lam_row *rows;
  int *owners;        // The pair that each run was given to, at the run's first index.
  int capacity, room; // What may be used before packing, and what there is memory for.
  atomic_int used;
} lam_contact_store;

// A contact kept from an earlier pose.
enum { LAM_PATCH_OLD = 8 };

typedef LAM_OF_CONTACT struct lam_contacts {
  const lam_context *context;
  lam_bodies *bodies;
  lam_islands *islands;
  const lam_joints *joints;

  LAM_ARRAY(lam_pair_key) keys;
  LAM_ARRAY(lam_pair) pairs;
  lam_indices first_ends; // For each part, its list of pair ends.
  lam_bits active;        // Pairs with a body that is awake.
  lam_bits touching;      // Those with a manifold.
  lam_indices buckets;    // The first pair with each hash of its parts.
  int free_pair, live_pairs;
  bool any_smothered;       // Whether any part may be.
  uint32_t destroyed_pairs; // A running count, which tells others when to look for theirs again.
  int placed_pairs;         // How many have been made for placed parts since the last sweep.
  lam_contact_store store;

  // Within a step.
  lam_indices active_pairs, buried_pairs;
  lam_bits reviewed; // The pairs that the last sweep left parted, buried, strayed or touching a sleeper.
  lam_bits blocked;  // And those that have been found to be in this step.
  lam_bits shocked;  // The bodies whose paths have been set back,
  lam_indices shock_front, shock_pairs; // in order; and the pairs of the latest.
  lam_prober *probers;                  // One for each thread.
  int prober_count;
} lam_contacts;

// `end` is twice a pair's index, plus the part's side of it.
// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_PAIR_END(contacts, part, end)                                                                         \
  for (int end = (contacts)->first_ends.items[part]; (end) != LAM_NONE;                                                \
       (end) = (contacts)->pairs.items[(end) / 2].next[(end) % 2])
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_TOUCHING_PAIR(contacts, pair) LAM_EACH_IN_BOTH(&(contacts)->active, &(contacts)->touching, pair)
// NOLINTEND(bugprone-macro-parentheses)

// The side of a pair that gives way more easily.
static inline int lam_lighter_side(const lam_bodies *bodies, const lam_pair_key *key) {
  return lam_body_at(bodies, key->body[1])->inverse_mass > lam_body_at(bodies, key->body[0])->inverse_mass;
}

static inline bool lam_are_jostled(const lam_bodies *bodies, const lam_pair_key *key) {
  return bodies->gauges.items[key->part[0]].jostled & bodies->gauges.items[key->part[1]].jostled;
}

// The pose that a contact was found at.
static inline lam_pose lam_contact_pose(const lam_pair *pair, const lam_contact *contact) {
  return (lam_pose){vec_add(pair->seen.position, vec(contact->x, contact->y)), pair->seen.angle + contact->angle};
}

// The calls that return bool are false if memory runs out, unless they say otherwise.

// contacts.c
void lam_start_contacts(lam_contacts *contacts, lam_joints *joints);
// In place of those that it has.
bool lam_make_probers(lam_contacts *contacts, int threads, int width);
void lam_release_contacts(lam_heap *heap, lam_contacts *contacts);
void lam_copy_contacts(lam_copy *copy, lam_contacts *to, const lam_contacts *from);
// Lists the active pairs.
void lam_begin_contacts(lam_contacts *contacts);
// Forces that overflowed would do so again in every step, and spread to whatever they touch.
void lam_forget_contact_forces(lam_contacts *contacts);
// In this step.
int lam_count_probes(const lam_contacts *contacts);

// pairs.c
bool lam_reserve_pair_lists(lam_contacts *contacts, int part_limit);
// Makes room in each set of pairs.
bool lam_reserve_pair_sets(lam_contacts *contacts, int limit);
// Gives a new part its empty list.
void lam_open_pair_list(lam_contacts *contacts, int part);
// Makes the pairs of the boxes that have changed. After a failure the next call makes the rest.
bool lam_find_pairs(lam_contacts *contacts);
// The pair of two parts, or LAM_NONE.
int lam_pair_of(const lam_contacts *contacts, int a, int b);
void lam_destroy_pair(lam_contacts *contacts, int index);
// Destroys a part's pairs, and wakes what it touched.
void lam_forget_pairs(lam_contacts *contacts, int part);
// Wakes a body's island and its pairs, unless the body is static. During a step, they join the movers and active pairs.
void lam_wake(lam_contacts *contacts, int first);
// Between steps: stops a dynamic body and all that it touches or is joined to, and puts them to sleep if they may.
void lam_lull(lam_contacts *contacts, int first);
// Lets go of the pairs of the movers that have fallen asleep.
void lam_rest_pairs(lam_contacts *contacts);

// smother.c
// Before the paths are predicted: has each smothered part placed again.
void lam_uncover_parts(lam_contacts *contacts);
// After that, and before pairs are found: marks the placed parts that are buried in many others.
bool lam_find_smothered(lam_contacts *contacts);

// trim.c: between steps, if most of the pairs have gone, renumbers the rest and frees memory. Returns whether it did.
bool lam_trim_contacts(lam_contacts *contacts);

// narrow.c
// Before the solver: finds what the active pairs from `first` on will meet on their predicted paths, writes their rows,
// and wakes what they touch. Returns where the pairs of the woken bodies start, or -1 if memory runs out.
int lam_look_ahead(lam_contacts *contacts, int first);
// After it: takes the clear pose along the real path of each pair that went elsewhere, and marks those that strayed.
bool lam_follow_up(lam_contacts *contacts);
// The same for one pair, after one of its bodies has been moved. With `together`, they end the step as they began it,
// with respect to each other.
bool lam_check_end(lam_contacts *contacts, int pair, bool together);
// Whether two parts would be clear of each other at the start of the step, with the first moved by `offset`. If
// `passing`, they need only be shallow enough for their gradient to part them.
bool lam_parts_are_clear(lam_contacts *contacts, int part, lam_vec2 offset, int other, bool passing);

// shock.c: after the look-ahead, finds the contacts that come of bodies being stopped or struck within the step.
bool lam_propagate_shocks(lam_contacts *contacts);

// pair_state.c
// Has a pair take its materials and masses afresh, before it is next used.
void lam_outdate_pair(lam_contacts *contacts, int index);
// Drops a pair's manifold and its clear pose. It is tried afresh in the next step.
void lam_uncheck_pair(lam_contacts *contacts, int index);
// The same for one that is too deep, unless it is one-way and may pass.
void lam_bury_pair(lam_contacts *contacts, int index);
// Has the pairs of its bodies start again with no force, as if born where they are.
void lam_unload_pair(lam_contacts *contacts, int index);
// Has its next check walk the whole way from the start of the step.
void lam_doubt_pair(lam_contacts *contacts, int index);
// Takes those that have been unchecked off the list of buried pairs.
void lam_relist_buried(lam_contacts *contacts);
// Counts one more step that it has strayed for, and returns how many that makes.
int lam_count_straying(lam_contacts *contacts, int index);
// Notes where a buried pair is clear, and for how many steps that will be trusted.
void lam_set_way_out(lam_contacts *contacts, int index, lam_vec2 clear, int steps);

// rows.c
// Gives a buried pair the one row that moves side 0 by `way`, in the world's axes.
bool lam_ease_pair(lam_contacts *contacts, int index, lam_vec2 way);

// surface.c
// What a pair's materials make of its contacts.
lam_surface lam_surface_of(const lam_contacts *contacts, const lam_pair_key *key);
// Gives a pair's rows another surface for this step.
void lam_resurface_pair(lam_contacts *contacts, int index, lam_surface surface);
// Gives a row the grip and the stride of a character that stands on it.
void lam_tread_on_row(const lam_contacts *contacts, const lam_pair_key *key, lam_row *row);

// rolling.c
// Adds the torques of rolling resistance to the movers' accelerations.
void lam_resist_rolling(lam_contacts *contacts);

// saving.c: the warm state.
void lam_code_free_pair(lam_codec *codec, lam_contacts *contacts);
void lam_code_pair_list(lam_codec *codec, lam_contacts *contacts, int part);
// After reading, it checks the pairs and works out what is not saved.
void lam_code_pairs(lam_codec *codec, lam_contacts *contacts);

#endif
