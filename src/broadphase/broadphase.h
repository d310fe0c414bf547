// The broad phase: a proxy for each part, whose box has room to move, and the pairs of boxes that newly meet.
#ifndef LAM_BROADPHASE_BROADPHASE_H
#define LAM_BROADPHASE_BROADPHASE_H

#include "base/codec.h"
#include "base/copy.h"
#include "broadphase/tree.h"

#include <stdatomic.h>

// A pair needs a dynamic proxy. An idle one is in no tree, and meets nothing.
typedef enum lam_proxy_kind { LAM_IDLE_PROXY, LAM_DYNAMIC_PROXY, LAM_KINEMATIC_PROXY, LAM_STATIC_PROXY } lam_proxy_kind;

typedef LAM_OF_BROADPHASE struct lam_proxy {
  lam_bounds box;    // With room to move.
  lam_bounds paired; // The box as it was when pairs were last looked for.
  bool moved;        // Since then.
  bool listed;       // In `moved`.
  bool placed;       // By the user since then, so that it may overlap others by any amount.
  lam_proxy_kind kind;
} lam_proxy;

enum { LAM_MOVING_TREE, LAM_STATIC_TREE, LAM_TREES };

typedef LAM_OF_BROADPHASE struct lam_broadphase {
  const lam_context *context;
  LAM_ARRAY(lam_proxy) proxies;
  lam_indices moved;
  atomic_bool any_moved;    // Whether a box has changed that is not listed there yet.
  LAM_ARRAY(bool) refitted; // For each proxy, whether it is one of those.
  lam_tree *trees[LAM_TREES];
  // Within a search.
  LAM_ARRAY(struct lam_finds) finds;
  lam_indices hits;
} lam_broadphase;

// False if memory runs out. It can be released all the same.
bool lam_start_broadphase(lam_broadphase *broadphase, const lam_context *context);
void lam_release_broadphase(lam_heap *heap, lam_broadphase *broadphase);
void lam_copy_broadphase(lam_copy *copy, lam_broadphase *to, const lam_broadphase *from);

// Makes room for ids below `limit`, and for `count` more proxies of a kind, so that nothing else here can fail.
bool lam_reserve_proxies(lam_broadphase *broadphase, lam_proxy_kind kind, int count, int limit);
// Moves a proxy to another tree. An id that is new starts idle, and must be the next.
void lam_set_proxy_kind(lam_broadphase *broadphase, int id, lam_proxy_kind kind, lam_bounds box);
// Gives a proxy a new box, which has met no other yet.
void lam_place_proxy(lam_broadphase *broadphase, int id, lam_bounds box);
// Changes a box if `need` has left it, or it is far too large. Returns how far `need` can move before it must be asked
// again. Safe for different proxies at once.
double lam_fit_proxy(lam_broadphase *broadphase, int id, lam_bounds need, lam_vec2 travel, double radius);
// Lists the boxes that this has changed: all of them, or one if it is the only one that can have been.
void lam_commit_proxies(lam_broadphase *broadphase);
void lam_commit_proxy(lam_broadphase *broadphase, int id);

// Finds the boxes in the moving tree that meet a proxy's, itself included and in no promised order, and returns how
// many there are; or -1 if memory runs out. The list is the caller's until the next search.
int lam_list_neighbours(lam_broadphase *broadphase, int id, int **others);

typedef struct lam_pair_maker {
  bool (*wants)(const void *user, int id, int other);              // Called on any thread.
  bool (*makes)(void *user, int id, const int *others, int count); // False if memory runs out.
  void *user;
} lam_pair_maker;

// Offers the boxes that newly meet, in an order that does not depend on the shape of the trees. False if memory runs
// out, and then the next call offers them again.
bool lam_offer_pairs(lam_broadphase *broadphase, lam_pair_maker maker);

// The warm state: the field of the world's record, those of a part's, and the list of moved boxes.
void lam_code_any_moved(lam_codec *codec, lam_broadphase *broadphase);
void lam_code_proxy(lam_codec *codec, lam_broadphase *broadphase, int id);
void lam_code_moved(lam_codec *codec, lam_broadphase *broadphase);

#endif
