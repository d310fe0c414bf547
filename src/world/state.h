// What a world holds. Everything is in flat arrays and refers to other things by index.
#ifndef LAM_WORLD_STATE_H
#define LAM_WORLD_STATE_H

#include "base/bits.h"
#include "broadphase/tree.h"
#include "lamina/body.h"
#include "lamina/filter.h"
#include "overlap/probe.h"
#include "solver/solver.h"
#include "world/event_state.h"
#include "world/joint_state.h"

#define LAM_NONE (-1)

typedef LAM_ARRAY(int) lam_indices;

// The head of a slot that an id can name. The generation is odd while the slot is in use.
typedef struct lam_slot {
  uint32_t generation;
  int next_free;
} lam_slot;

typedef struct lam_body_state {
  lam_slot slot;
  lam_body_type type;
  int first_part;
  int first_joint;           // A list of joint ends.
  lam_vec2 centre, rotation; // Of mass.
  double angle;
  lam_vec2 velocity;
  double spin;
  lam_vec2 force;
  double torque;
  double inverse_mass, inverse_inertia; // Zero for what contacts cannot change.
  double gravity_scale, linear_damping, angular_damping;
  double reach;    // From the centre to the furthest point of any part.
  double skin;     // The thinnest among its parts.
  float rest;      // How long it has been all but still.
  int next_asleep; // Round the ring of bodies that fell asleep with it.
  bool supported;  // Whether contacts held it up at the end of the last step.
  bool lock_rotation;
  bool escaping; // Buried in bodies that cannot move, and making for `exit`.
  bool trapped;  // The same, with no way out.
  bool disabled; // It is never awake, and has no pairs.
  bool sleepless;
  bool own_mass;      // Whether `mass` was given, instead of following the parts.
  int8_t search_wait; // Steps until the way out is looked for again.
  lam_vec2 exit;
  lam_vec2 place; // Where the solver takes it to be when it shares out work. It follows the centre in jumps.
  lam_mass mass;
  void *user_data;
} lam_body_state;

typedef struct lam_part_state {
  lam_slot slot;
  int body, next; // The body's next part.
  const lam_shape *shape;
  lam_vec2 arm;      // From the body's centre to the shape's centroid, along the body's axes.
  lam_vec2 rotation; // Of `pose`.
  lam_pose pose;
  lam_material material;
  lam_filter filter;
  bool sensor, contact_events;
  lam_vec2 one_way;
  lam_fluid fluid;
  int first_pair; // A list of pair ends: twice the pair's index, plus the side.
  void *user_data;
} lam_part_state;

// A shape's centroid and axes in the world. A disc keeps the world's axes, since its turning changes no overlap.
typedef struct lam_frame {
  lam_transform transform;
  double angle;
} lam_frame;

// A part's way through a step. Until the solver has run, `to` is a prediction. Between steps it is the present.
typedef struct lam_path {
  lam_frame from, to;
  lam_vec2 arm;  // From the body's centre to `from`.
  double turn;   // Of the body.
  double radius; // Of the circle about the frame that holds the shape and any skin.
  int links;     // How many rows and ties its body had in the last step that moved it.
} lam_path;

// The odometer is the furthest that any point of a part can have moved since it was made, along its paths and through
// every correction to their ends. Whatever holds for some more travel is not looked at until the odometer says so.
typedef struct lam_gauge {
  double odometer;
  double box_until; // The part stays in its box up to this reading.
} lam_gauge;

typedef struct lam_proxy {
  lam_bounds box;    // With room to move.
  lam_bounds paired; // The box as it was when pairs were last looked for.
  bool moved;        // Since then.
  bool listed;       // In the world's `moved`.
  bool placed;       // By the user since then, so that it may overlap others by any amount.
} lam_proxy;

enum {
  LAM_PAIR_LINK_FLAGS = LAM_LINK_FIRM | LAM_LINK_BOUNCY | LAM_LINK_EASED,
  LAM_PAIR_UNCHECKED = 8, // Has no clear pose yet.
  LAM_PAIR_BURIED = 16,   // Is too deep to have one.
  LAM_PAIR_QUEUED = 32,   // To be checked again, because one of its bodies was put back.
  LAM_PAIR_STRAYED = 64,  // Ended the step well past its clear pose.
  LAM_PAIR_STARVED = 128, // To be done again, with more memory.
  LAM_PAIR_PARTED = 256,  // Its boxes no longer meet.
  LAM_PAIR_AFAR = 512,    // Was plainly apart when the step began. Its poses are not kept up.
  LAM_PAIR_STALE = 1024   // What it takes from its shapes, materials and masses has yet to be worked out.
};

// The little that every pass needs of a pair. Side 0 is the shape with the smaller radius.
typedef struct lam_pair_key {
  int part[2], body[2];
  int first, count, capacity; // Its contacts, and their rows.
  int flags;
  int next_hashed;
  float margin; // The overlap is known to be shallow for this much travel past `until`.
  double until; // Its contacts and rows hold until the sum of its parts' odometers gets here.
} lam_pair_key;

typedef struct lam_pair {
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
  float friction, restitution, softness;
  float lever; // The walker's.
  uint32_t renewed;

  int next_queued;
  int next[2], previous[2]; // In each part's list. A free pair has the next free one in next[0].
  int8_t wait;              // Steps it has strayed for; or if buried, until its way out is looked for again.
  uint8_t seams;            // A bit for each side whose body has other parts.
  uint8_t statics;          // And for each that is static.
  bool hidden : 1;          // As its probe was.
  bool easing : 1;          // Born overlapping, and not yet out.
  bool one_way : 1;         // Whether either part is.
  bool special : 1;         // Whether either has a surface speed or rolling resistance.
} lam_pair;

// A patch, and the pose it was found at as an offset from the pair's `seen`.
typedef struct lam_contact {
  _Alignas(64) lam_patch patch;
  float x, y, angle;
  float time;   // The fraction of the step at which a new contact was met; negative for one that lasts.
  float torque; // On side 0: what rolling resistance has learnt that it takes to hold the pair still.
} lam_contact;

// Runs of contacts, taken from the end by any thread and packed together again when that is full.
typedef struct lam_contact_store {
  lam_contact *contacts;
  lam_row *rows;
  int *owners;        // The pair that each run was given to, at the run's first index.
  int capacity, room; // What may be used before packing, and what there is memory for.
  atomic_int used;
} lam_contact_store;

// What untangling has done to a body in this step. The last two fields outlast it.
typedef struct lam_hold {
  uint32_t step;         // The rest is stale unless this is the world's count.
  int moves;             // How often it was put back.
  int rank;              // How many put-backs it is from a body that cannot move; 0 if there is no such chain.
  int leader;            // The body that it rides with, or itself.
  int next, size;        // A leader heads the list of its riders.
  uint32_t last_ride;    // The last step in which it rode.
  uint32_t heaped_until; // The step up to which it counts as one of a crowd of buried bodies.
} lam_hold;

// The new neighbours of a box that moved.
enum { LAM_FINDS = 7 };
typedef struct lam_finds {
  int count, parts[LAM_FINDS];
} lam_finds;

// The boxes of parts that can move, of static ones, and of those of disabled bodies, which nothing searches.
enum { LAM_MOVING_TREE, LAM_STATIC_TREE, LAM_DISABLED_TREE, LAM_TREES };

struct lam_world {
  lam_heap heap;
  lam_error error;
  lam_vec2 gravity;
  double bounce_threshold;
  bool sleep;
  bool stepping;
  uint32_t step_count;
  double dt, rate; // The step, and its inverse.

  LAM_ARRAY(lam_body_state) bodies;
  LAM_ARRAY(lam_motion) motions; // These two have one for each body.
  LAM_ARRAY(lam_hold) holds;
  lam_bits awake;
  int free_body, body_count;

  LAM_ARRAY(lam_part_state) parts;
  LAM_ARRAY(lam_path) paths; // These three have one for each part.
  LAM_ARRAY(lam_gauge) gauges;
  LAM_ARRAY(lam_proxy) proxies;
  lam_indices moved;
  atomic_bool any_moved; // Whether a box has changed that is not listed there yet.
  lam_tree *trees[LAM_TREES];
  int free_part;

  LAM_ARRAY(lam_pair_key) keys;
  LAM_ARRAY(lam_pair) pairs;
  lam_bits active;     // Pairs with a body that is awake.
  lam_indices buckets; // The first pair with each hash of its parts.
  int free_pair;
  lam_contact_store store;

  lam_joints joints;

  lam_filter_callback *filter_callback;
  void *filter_user;
  bool resists_rolling; // Whether any part has ever had rolling resistance.
  lam_event_state events;

  // Within a step.
  lam_indices movers, active_pairs; // The two sets above, listed.
  lam_indices buried_pairs, fluids, scratch;
  LAM_ARRAY(lam_link) links; // Those of contacts, and then those of ties.
  LAM_ARRAY(lam_finds) finds;

  atomic_bool rescheduling; // Whether the solver's schedule is out of date.
  int placed_pairs;         // How many have been made for placed parts since the last sweep.
  int escaping;             // How many bodies are buried in fixed ones.
  bool noteworthy;          // Whether the last sweep left a pair parted, buried, strayed or touching a sleeper.

  lam_pool *pool;
  lam_solver *solver;
  lam_prober *probers; // One for each thread.
  int threads;
  double (*clock)(void);
  lam_stats stats;
};

static inline bool lam_is_awake(const lam_world *world, int body) { return lam_bits_has(&world->awake, body); }
static inline bool lam_is_dynamic(const lam_world *world, int body) {
  return world->bodies.items[body].type == LAM_DYNAMIC;
}
// Whether it may be awake.
static inline bool lam_can_move(const lam_body_state *body) { return body->type != LAM_STATIC && !body->disabled; }
static inline bool lam_is_part_disabled(const lam_world *world, int part) {
  return world->bodies.items[world->parts.items[part].body].disabled;
}
static inline int lam_tree_for(lam_body_type type, bool disabled) {
  return disabled ? LAM_DISABLED_TREE : type == LAM_STATIC ? LAM_STATIC_TREE : LAM_MOVING_TREE;
}
static inline lam_tree *lam_tree_of(const lam_world *world, int body) {
  return world->trees[lam_tree_for(world->bodies.items[body].type, world->bodies.items[body].disabled)];
}

// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are declared.
#define LAM_EACH_PART(world, body, part)                                                                               \
  for (int part = (world)->bodies.items[body].first_part; (part) != LAM_NONE; (part) = (world)->parts.items[part].next)
// `end` is twice a pair's index, plus the part's side of it.
#define LAM_EACH_PAIR_END(world, part, end)                                                                            \
  for (int end = (world)->parts.items[part].first_pair; (end) != LAM_NONE;                                             \
       (end) = (world)->pairs.items[(end) / 2].next[(end) % 2])

// NOLINTEND(bugprone-macro-parentheses)

#endif
