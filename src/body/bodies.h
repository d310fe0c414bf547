// Bodies and their parts. Everything is in flat arrays and refers to other things by index.
#ifndef LAM_BODY_BODIES_H
#define LAM_BODY_BODIES_H

#include "base/bits.h"
#include "broadphase/broadphase.h"
#include "geometry/shape.h"
#include "lamina/body.h"
#include "lamina/filter.h"
#include "solver/solver.h"

// The head of a slot that an id can name. The generation is odd while the slot is in use.
typedef struct lam_slot {
  uint32_t generation;
  int next_free;
} lam_slot;

// Whether a body is buried in ones that cannot move, which hold it up.
typedef enum lam_burial {
  LAM_IN_THE_OPEN,
  LAM_ESCAPING, // Making for its `exit`.
  LAM_TRAPPED   // With no way out.
} lam_burial;

typedef LAM_OF_BODY struct lam_body_state {
  lam_slot slot;
  lam_body_type type;
  int first_part;
  lam_vec2 centre, rotation; // Of mass.
  double angle;
  lam_vec2 velocity;
  double spin;
  lam_vec2 force;
  double torque;
  double inverse_mass, inverse_inertia; // Zero for what contacts cannot change.
  double gravity_scale, linear_damping, angular_damping;
  double reach;   // From the centre to the furthest point of any part.
  double skin;    // The thinnest among its parts.
  bool supported; // Whether contacts held it up at the end of the last step.
  bool lock_rotation, lock_axis[2];
  bool drowsy;   // Whether it is to fall asleep as the next step begins.
  bool disabled; // It is never awake, and has no pairs.
  bool sleepless;
  bool own_mass; // Whether `mass` was given, instead of following the parts.
  uint8_t burial;
  int tread;           // One more than the index of its tread, if it is a character; or 0.
  float lock_loads[2]; // The last forces of its locks on x and y.
  lam_vec2 exit;
  lam_vec2 place; // Where the solver takes it to be when it shares out work. It follows the centre in jumps.
  lam_mass mass;
  void *user_data;
} lam_body_state;

typedef LAM_OF_BODY struct lam_part_state {
  lam_slot slot;
  int body, next; // The body's next part.
  const lam_shape *shape;
  lam_vec2 arm;      // From the body's centre to the shape's centroid, along the body's axes.
  lam_vec2 rotation; // Of `pose`.
  lam_pose pose;
  lam_material material;
  lam_filter filter;
  bool sensor, contact_events, hit_events, pre_solve;
  lam_vec2 one_way;
  lam_fluid fluid;
  void *user_data;
} lam_part_state;

// A shape's centroid and axes in the world. A disc keeps the world's axes, since its turning changes no overlap.
typedef struct lam_frame {
  lam_transform transform;
  double angle;
} lam_frame;

// A part's way through a step. Until the solver has run, `to` is a prediction. Between steps it is the present.
typedef LAM_OF_BODY struct lam_path {
  lam_frame from, to;
  lam_vec2 arm;  // From the body's centre to `from`.
  double turn;   // Of the body.
  double radius; // Of the circle about the frame that holds the shape and any skin.
} lam_path;

// The odometer is the furthest that any point of a part can have moved since it was made, along its paths and through
// every correction to their ends. Whatever holds for some more travel is not looked at until the gauge says so.
typedef LAM_OF_BODY struct lam_gauge {
  lam_vec2 place; // Where its path ends.
  double turning; // The share of the odometer that comes of turning.
  double odometer;
  double box_until; // The part stays in its box up to this reading.
  // Whether it is convex, is packed in a pile, and ended the last step within its thickness of where it was expected.
  // Two such parts can neither have tangled nor have passed each other.
  bool jostled;
  bool rode;     // Whether untangling took back its own motion in the last step.
  int smothered; // If it is buried in so many parts that most of its pairs must wait, how many boxes it meets; or 0.
} lam_gauge;

// How the body of a character meets the ground. Its other contacts have no friction.
typedef struct lam_tread {
  int body;
  bool drop_through;
  lam_vec2 up;       // A unit vector.
  double least_rise; // Of a normal that counts as ground.
  double grip;       // The friction there,
  double speed;      // and how fast it walks, along the level to the right of `up`.
  lam_vec2 shove;    // The velocity that impulses have given it since its last move.
} lam_tread;

// What keeps the pieces that touch it on their body, in that body's coordinates.
typedef struct lam_anchor {
  int body;
  lam_bounds box;
} lam_anchor;

typedef LAM_OF_BODY struct lam_bodies {
  const lam_context *context;
  lam_broadphase *broadphase; // A part's proxy has its index.

  LAM_ARRAY(lam_body_state) states;
  LAM_ARRAY(lam_motion) motions; // One for each body, which the solver is lent.
  lam_bits awake, dynamic;
  int free_body, count;

  LAM_ARRAY(lam_part_state) parts;
  LAM_ARRAY(lam_path) paths; // These two have one for each part.
  LAM_ARRAY(lam_gauge) gauges;
  int free_part;
  bool resists_rolling; // Whether any part has ever had rolling resistance,
  bool any_locked;      // and any body a lock on an axis.
  bool any_drowsy;

  LAM_ARRAY(lam_tread) treads;
  LAM_ARRAY(lam_anchor) anchors;

  lam_filter_callback *filter_callback;
  void *filter_user;

  lam_indices movers;  // The awake bodies, within a step.
  atomic_bool changed; // Whether the movers, their masses or their places have, since the solver last heard.
} lam_bodies;

static inline lam_body_state *lam_body_at(const lam_bodies *bodies, int body) { return &bodies->states.items[body]; }
static inline lam_part_state *lam_part_at(const lam_bodies *bodies, int part) { return &bodies->parts.items[part]; }
static inline lam_path *lam_path_of(const lam_bodies *bodies, int part) { return &bodies->paths.items[part]; }
static inline const lam_bounds *lam_box_of(const lam_bodies *bodies, int part) {
  return &bodies->broadphase->proxies.items[part].box;
}

// NULL unless the body is a character.
static inline const lam_tread *lam_tread_of(const lam_bodies *bodies, int body) {
  int tread = lam_body_at(bodies, body)->tread;
  return tread ? &bodies->treads.items[tread - 1] : NULL;
}

static inline bool lam_is_body(const lam_bodies *bodies, int i) {
  return i >= 0 && i < bodies->states.count && lam_body_at(bodies, i)->slot.generation % 2;
}
static inline bool lam_is_part(const lam_bodies *bodies, int i) {
  return i >= 0 && i < bodies->parts.count && lam_part_at(bodies, i)->slot.generation % 2;
}
static inline lam_body lam_body_id(const lam_bodies *bodies, int body) {
  return (lam_body){(uint32_t)body, lam_body_at(bodies, body)->slot.generation};
}
static inline lam_part lam_part_id(const lam_bodies *bodies, int part) {
  return (lam_part){(uint32_t)part, lam_part_at(bodies, part)->slot.generation};
}
static inline bool lam_has_body(const lam_bodies *bodies, lam_body id) {
  return lam_is_body(bodies, (int)id.index) && lam_body_at(bodies, (int)id.index)->slot.generation == id.generation;
}
static inline bool lam_has_part(const lam_bodies *bodies, lam_part id) {
  return lam_is_part(bodies, (int)id.index) && lam_part_at(bodies, (int)id.index)->slot.generation == id.generation;
}

static inline bool lam_is_awake(const lam_bodies *bodies, int body) { return lam_bits_has(&bodies->awake, body); }
static inline bool lam_is_dynamic(const lam_bodies *bodies, int body) { return lam_bits_has(&bodies->dynamic, body); }
// Whether it may be awake.
static inline bool lam_can_move(const lam_body_state *body) { return body->type != LAM_STATIC && !body->disabled; }
static inline bool lam_is_asleep(const lam_bodies *bodies, int body) {
  return lam_is_body(bodies, body) && lam_can_move(lam_body_at(bodies, body)) && !lam_is_awake(bodies, body);
}
static inline bool lam_is_part_disabled(const lam_bodies *bodies, int part) {
  return lam_body_at(bodies, lam_part_at(bodies, part)->body)->disabled;
}
static inline lam_proxy_kind lam_proxy_kind_for(lam_body_type type, bool disabled) {
  return disabled              ? LAM_IDLE_PROXY
         : type == LAM_DYNAMIC ? LAM_DYNAMIC_PROXY
         : type == LAM_STATIC  ? LAM_STATIC_PROXY
                               : LAM_KINEMATIC_PROXY;
}
static inline lam_proxy_kind lam_proxy_kind_of(const lam_body_state *body) {
  return lam_proxy_kind_for(body->type, body->disabled);
}
// What a body's locks leave of a vector.
static inline lam_vec2 lam_free_axes(const lam_body_state *body, lam_vec2 v) {
  return vec(body->lock_axis[0] ? 0 : v.x, body->lock_axis[1] ? 0 : v.y);
}
static inline lam_pose lam_origin_of(const lam_body_state *body) {
  return (lam_pose){vec_sub(body->centre, vec_rotate(body->rotation, body->mass.centre)), body->angle};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_PART(bodies, body, part)                                                                              \
  for (int part = lam_body_at(bodies, body)->first_part; (part) != LAM_NONE; (part) = lam_part_at(bodies, part)->next)
// NOLINTEND(bugprone-macro-parentheses)

// bodies.c. Nothing here wakes a body's island or reviews its pairs: see world/edit.h.
void lam_start_bodies(lam_bodies *bodies, const lam_context *context, lam_broadphase *broadphase);
void lam_release_bodies(lam_heap *heap, lam_bodies *bodies);
void lam_copy_bodies(lam_copy *copy, lam_bodies *to, const lam_bodies *from);
bool lam_reserve_body_slots(lam_bodies *bodies, int limit);
// Gives a body with no parts or velocity yet, which is not awake.
int lam_take_body_slot(lam_bodies *bodies, const lam_body_def *def);
void lam_free_body_slot(lam_bodies *bodies, int index);
// A body's damping, gravity scale, locks, leave to sleep and user data.
lam_body_def lam_body_options(const lam_body_state *body);
void lam_set_body_options(lam_bodies *bodies, int index, const lam_body_def *def);
// Needs room for the parts' proxies of the new kind.
void lam_set_body_kind(lam_bodies *bodies, int index, lam_body_type type, bool disabled);
// Leaves the parts to be placed.
void lam_set_origin(lam_bodies *bodies, int index, lam_pose pose);
void lam_set_velocity(lam_bodies *bodies, int index, lam_vec2 velocity, double spin);
void lam_add_force(lam_bodies *bodies, int index, lam_vec2 force, double torque);
void lam_set_burial(lam_bodies *bodies, int index, lam_burial burial, lam_vec2 exit);
void lam_set_filter_callback(lam_bodies *bodies, lam_filter_callback *callback, void *user);
// During a step, a body that wakes joins the movers. One that falls asleep stops.
void lam_set_awake(lam_bodies *bodies, int index, bool awake);
void lam_list_movers(lam_bodies *bodies);
void lam_set_drowsy(lam_bodies *bodies, int index, bool drowsy);
// Reads and clears `any_drowsy`.
bool lam_take_drowsiness(lam_bodies *bodies);
void lam_set_lock_load(lam_bodies *bodies, int index, int axis, float force);
// Reads and clears `changed`.
bool lam_take_body_changes(lam_bodies *bodies);

// extras.c: what few bodies have. Those that return bool are false, with nothing changed, if memory runs out.
bool lam_reserve_tread(lam_bodies *bodies);
// A body that has none needs the room.
void lam_set_tread(lam_bodies *bodies, const lam_tread *tread);
bool lam_set_anchors(lam_bodies *bodies, int index, const lam_bounds *boxes, int count);
void lam_drop_extras(lam_bodies *bodies, int index);
// Their sections in a saved world, after those of the bodies.
void lam_code_extras(lam_codec *codec, lam_bodies *bodies);

// parts.c
bool lam_reserve_part_slots(lam_bodies *bodies, lam_proxy_kind kind, int count);
// These two leave the body to be weighed.
int lam_take_part_slot(lam_bodies *bodies, int body, const lam_part_def *def);
void lam_free_part_slot(lam_bodies *bodies, int index);
lam_part_def lam_def_of_part(const lam_part_state *part);
void lam_redefine_part(lam_bodies *bodies, int index, const lam_part_def *def);
// Puts a part's path where its body now is, and then does the next.
void lam_restart_path(lam_bodies *bodies, int part);
// Gives a part a box that has met no other yet.
void lam_restart_box(lam_bodies *bodies, int part);
void lam_set_smothered(lam_bodies *bodies, int part, int neighbours);

// mass.c
// Works out what follows from a body's parts. Its origin stays where it is, and its parts keep their velocities.
void lam_weigh_body(lam_bodies *bodies, int index);
// The same for a body whose position and velocity are those of the right centre already.
void lam_weigh_in_place(lam_bodies *bodies, int index);
// NULL makes the mass follow the parts again.
void lam_set_own_mass(lam_bodies *bodies, int index, const lam_mass *mass);

// saving.c. A body's record has three runs of fields, between which other modules have theirs.
typedef LAM_ARRAY(const lam_shape *) lam_shape_list;
void lam_code_free_slots(lam_codec *codec, lam_bodies *bodies);
// Appends the body when reading. False if memory runs out.
bool lam_code_body_slot(lam_codec *codec, lam_bodies *bodies, int index);
void lam_code_body_motion(lam_codec *codec, lam_bodies *bodies, int index);
void lam_code_body_options(lam_codec *codec, lam_bodies *bodies, int index);
// `shape_of` gives each part's place in `shapes`, and is used only for writing.
void lam_code_parts(lam_codec *codec, lam_bodies *bodies, const lam_shape_list *shapes, const int *shape_of);
// Checks what has been read, and works out what is not saved.
void lam_finish_bodies(lam_codec *codec, lam_bodies *bodies);
// The warm state, likewise in runs.
void lam_code_body_support(lam_codec *codec, lam_bodies *bodies, int index);
void lam_code_body_places(lam_codec *codec, lam_bodies *bodies, int index);
void lam_code_path(lam_codec *codec, lam_bodies *bodies, int part);

#endif
