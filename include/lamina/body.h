// Bodies, and the parts that give them shape and mass.
//
// Ids are plain values. A zeroed id names nothing, and the id of a destroyed object stays invalid. Vectors and points
// are in world coordinates unless a comment says otherwise. Calls that move or push a body wake it.
//
// A call fails with LAM_ERROR_STALE for an id that names nothing, with LAM_ERROR_ARGUMENT for a NaN or a number out of
// range, and with LAM_ERROR_BUSY for a change during a step. One that reads then gives zero. See lam_world_error.
#ifndef LAMINA_BODY_H
#define LAMINA_BODY_H

#include "lamina/shape.h"
#include "lamina/world.h"

// The id of a rigid body.
typedef struct lam_body {
  uint32_t index, generation; // A slot, and which use of it. Only their equality has meaning.
} lam_body;

// The id of one shape on a body, with its material.
typedef struct lam_part {
  uint32_t index, generation; // A slot, and which use of it. Only their equality has meaning.
} lam_part;

// Whether two ids are the same.
static inline bool lam_body_equal(lam_body a, lam_body b) { return a.index == b.index && a.generation == b.generation; }
static inline bool lam_part_equal(lam_part a, lam_part b) { return a.index == b.index && a.generation == b.generation; }

// What moves a body.
typedef enum lam_body_type {
  LAM_DYNAMIC,   // Moved by forces and contacts.
  LAM_KINEMATIC, // Moves at the velocity it is given, whatever is in the way.
  LAM_STATIC     // Does not move.
} lam_body_type;

// What a part is made of.
typedef struct lam_material {
  double density;     // Mass per area, not negative. Default 1.
  double friction;    // Not negative. A pair mixes its two as the world says. Default 0.6.
  double restitution; // From 0 (default) to 1. Mixed likewise.
  // How fast the surface runs clockwise round the shape, as a conveyor's belt does. A pair uses the sum. Default 0.
  double surface_speed;
  // A length, not negative: rolling meets a torque of this times the normal force. A pair uses the larger. Default 0.
  double rolling_resistance;
} lam_material;

// Two parts meet if each one's category is in the other's mask. Within a group other than 0 that is overruled: parts of
// a positive group always meet, and those of a negative one never do.
typedef struct lam_filter {
  uint64_t category; // The layers that it is in, as bits. Default 1.
  uint64_t mask;     // The layers that it meets. Default all.
  int32_t group;     // Default 0.
} lam_filter;

// What makes a sensor push the dynamic bodies that overlap it.
typedef struct lam_fluid {
  double density;   // Not negative. 0, the default, is no fluid.
  double drag;      // The rate a second at which it takes the speed of what floats in it. Default 2.
  lam_vec2 current; // Its velocity, along the world's axes, beside that of its own body.
} lam_fluid;

// How to make a part. Start from lam_part_defaults.
typedef struct lam_part_def {
  const lam_shape *shape; // The world keeps a reference of its own.
  lam_pose pose;          // Of the shape in the body's coordinates.
  lam_material material;  // Its density, and how its surface acts.
  lam_filter filter;      // What it meets.
  bool sensor;            // Reports overlap and pushes nothing. Its density still gives it mass.
  bool contact_events;    // Whether its contacts are reported in lam_world_contact_events.
  // Solid only for what comes from this side, along the body's axes. Zero, the default, for all sides.
  lam_vec2 one_way;
  lam_fluid fluid; // With a density, the part is a sensor too.
  void *user_data; // The caller's, and never read. Default NULL.
  bool hit_events; // Whether its hits are reported even without `contact_events`. That costs less.
  bool pre_solve;  // Whether the world's pre-solve callback is asked about its contacts.
} lam_part_def;

// How to make a body. Start from lam_body_defaults.
typedef struct lam_body_def {
  lam_body_type type;     // Default LAM_DYNAMIC.
  const lam_shape *shape; // The first part, at the body's origin, or NULL. The world keeps a reference of its own.
  lam_material material;  // The first part's, as in lam_part_def.
  lam_filter filter;      // Likewise.
  bool sensor;            // Likewise.
  bool contact_events;    // Likewise.
  lam_vec2 one_way;       // Likewise.
  lam_fluid fluid;        // Likewise.
  lam_vec2 position;      // Of the body's origin.
  double angle;           // Radians.
  lam_vec2 velocity;      // Of the centre of mass.
  double spin;            // Radians a second.
  double linear_damping;  // The rate a second at which velocity decays. Default 0.
  double angular_damping; // The same for spin.
  double gravity_scale;   // Multiplies the world's gravity. Default 1.
  bool lock_rotation;     // Keeps the spin at 0. Default false.
  bool enabled;           // Default true. See lam_body_set_enabled.
  bool can_sleep;         // Default true.
  void *user_data;        // The caller's, and never read. Default NULL.
  bool hit_events;        // The first part's, as in lam_part_def.
  bool pre_solve;         // Likewise.
  bool lock_x, lock_y;    // Keep the centre of mass from moving along that axis of the world. Default false.
  // Puts a dynamic body to sleep as the next step begins, by lam_body_sleep, unless it has been pushed or woken by
  // then. Until then it can be given parts and joints. Default false.
  bool asleep;
} lam_body_def;

// A dynamic body whose parts have no mass moves as if its mass were 1, and is not turned by contacts.
typedef struct lam_mass {
  double mass;     // Density times area.
  lam_vec2 centre; // In the body's coordinates.
  double inertia;  // About the centre: mass times length squared.
} lam_mass;

// A dynamic body at rest at the origin, with no shape.
LAM_API lam_body_def lam_body_defaults(void);
// The world owns the body. Returns a zeroed id on failure.
LAM_API lam_body lam_body_create(lam_world *world, const lam_body_def *def);
// Destroys its parts and joints too.
LAM_API lam_status lam_body_destroy(lam_world *world, lam_body body);
// Whether an id names a body. It records no error.
LAM_API bool lam_body_exists(const lam_world *world, lam_body body);
// Writes up to `capacity` of the world's bodies, and returns how many there are.
LAM_API int lam_world_bodies(const lam_world *world, lam_body *bodies, int capacity);
// The same, with their poses. `bodies` may be NULL.
LAM_API int lam_world_poses(lam_world *world, lam_body *bodies, lam_pose *poses, int capacity);
// The same for those that were awake in the last step, and still exist. Both arrays are needed.
LAM_API int lam_world_moved_poses(lam_world *world, lam_body *bodies, lam_pose *poses, int capacity);

// The angle counts whole turns: it is not wrapped.
LAM_API lam_pose lam_body_pose(lam_world *world, lam_body body);
// Teleports. If the body then overlaps others, they ease apart.
LAM_API lam_status lam_body_set_pose(lam_world *world, lam_body body, lam_pose pose);
// The centre of mass.
LAM_API lam_vec2 lam_body_centre(lam_world *world, lam_body body);
// Mass, centre and inertia, which follow from the parts unless they are overridden.
LAM_API lam_mass lam_body_mass(lam_world *world, lam_body body);
// Scales the densities of its parts, of which one must be above 0. The centre stays, and the inertia follows.
LAM_API lam_status lam_body_set_mass(lam_world *world, lam_body body, double mass);
// Gives it a mass, centre and inertia that no longer follow its parts, whatever is added or cut. Mass and inertia are
// above 0. NULL makes them follow again. The body's origin stays where it is.
LAM_API lam_status lam_body_override_mass(lam_world *world, lam_body body, const lam_mass *mass);
// Whether such a mass is in force.
LAM_API bool lam_body_mass_overridden(lam_world *world, lam_body body);
// The box round its parts. With no parts, that is the point at its origin.
LAM_API lam_bounds lam_body_bounds(lam_world *world, lam_body body);

// Velocity is that of the centre of mass. A static body has none, and setting it is an error.
LAM_API lam_vec2 lam_body_velocity(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_velocity(lam_world *world, lam_body body, lam_vec2 velocity);
// Radians a second. Setting it is an error for a static body, and gives 0 if rotation is locked.
LAM_API double lam_body_spin(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_spin(lam_world *world, lam_body body, double spin);
// The velocity of the body's material at a point.
LAM_API lam_vec2 lam_body_velocity_at(lam_world *world, lam_body body, lam_vec2 point);
// Sets the velocity and spin that take a kinematic body to `target` in `dt` seconds, turning the shorter way. It keeps
// them afterwards, so call this before each step. A dynamic body is still subject to forces and contacts.
LAM_API lam_status lam_body_move_to(lam_world *world, lam_body body, lam_pose target, double dt);

// Forces and torques last for the next step; impulses act at once. Only dynamic bodies respond. Those without a point
// act at the centre of mass.
LAM_API lam_status lam_body_apply_force(lam_world *world, lam_body body, lam_vec2 force);
LAM_API lam_status lam_body_apply_force_at(lam_world *world, lam_body body, lam_vec2 force, lam_vec2 point);
LAM_API lam_status lam_body_apply_torque(lam_world *world, lam_body body, double torque);
LAM_API lam_status lam_body_apply_impulse(lam_world *world, lam_body body, lam_vec2 impulse);
LAM_API lam_status lam_body_apply_impulse_at(lam_world *world, lam_body body, lam_vec2 impulse, lam_vec2 point);
LAM_API lam_status lam_body_apply_angular_impulse(lam_world *world, lam_body body, double impulse);
// Pushes each solid part whose category is in `mask` away from `centre`, at its centroid, by `impulse` for each length
// of the width that it shows. The push fades to nothing for a centroid at `radius`, and walls give no shelter. A
// negative impulse pulls.
LAM_API lam_status lam_world_explode(lam_world *world, lam_vec2 centre, double radius, double impulse, uint64_t mask);

// A body that becomes static loses its velocity and spin.
LAM_API lam_body_type lam_body_type_of(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_type(lam_world *world, lam_body body, lam_body_type type);
// Rates a second at which velocity and spin decay, not negative.
LAM_API double lam_body_linear_damping(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_linear_damping(lam_world *world, lam_body body, double rate);
LAM_API double lam_body_angular_damping(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_angular_damping(lam_world *world, lam_body body, double rate);
// What the world's gravity is multiplied by for this body.
LAM_API double lam_body_gravity_scale(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_gravity_scale(lam_world *world, lam_body body, double scale);
// Whether the body is kept from turning. Locking it sets its spin to 0.
LAM_API bool lam_body_rotation_locked(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_rotation_locked(lam_world *world, lam_body body, bool lock);
// Whether its centre of mass is kept from moving along the world's x, and y. Locking sets that velocity to 0. It can
// still be teleported.
LAM_API bool lam_body_x_locked(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_x_locked(lam_world *world, lam_body body, bool lock);
LAM_API bool lam_body_y_locked(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_y_locked(lam_world *world, lam_body body, bool lock);
// The caller's pointer, which the world neither reads nor frees.
LAM_API void *lam_body_user_data(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_user_data(lam_world *world, lam_body body, void *user_data);
// A static body is never awake.
LAM_API bool lam_body_awake(lam_world *world, lam_body body);
// Wakes the body, and the group that sleeps with it.
LAM_API lam_status lam_body_wake(lam_world *world, lam_body body);
// Stops a dynamic body, with all that it touches or is joined to, and puts them to sleep if they all may. It is an
// error for other types of body.
LAM_API lam_status lam_body_sleep(lam_world *world, lam_body body);
// A body that cannot sleep keeps awake all that it touches or is joined to.
LAM_API bool lam_body_can_sleep(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_can_sleep(lam_world *world, lam_body body, bool can_sleep);
// A disabled body keeps its pose, velocity and settings, and costs a step no time. It does not move or take forces;
// nothing meets, senses or finds it; and its joints hold nothing. If it overlaps others when enabled, they ease apart.
LAM_API bool lam_body_enabled(lam_world *world, lam_body body);
LAM_API lam_status lam_body_set_enabled(lam_world *world, lam_body body, bool enabled);

// A solid part at the body's origin, of the default material, with no shape.
LAM_API lam_part_def lam_part_defaults(void);
// Adds a shape to a body, whose mass follows. Returns a zeroed id on failure.
LAM_API lam_part lam_part_create(lam_world *world, lam_body body, const lam_part_def *def);
// The body's mass follows. The body stays, even with no parts.
LAM_API lam_status lam_part_destroy(lam_world *world, lam_part part);
// Whether an id names a part. It records no error.
LAM_API bool lam_part_exists(const lam_world *world, lam_part part);
// Writes up to `capacity` of a body's parts, oldest first, and returns how many there are.
LAM_API int lam_body_parts(lam_world *world, lam_body body, lam_part *parts, int capacity);

// The body that the part is on.
LAM_API lam_body lam_part_body(lam_world *world, lam_part part);
// In the body's coordinates.
LAM_API lam_pose lam_part_pose(lam_world *world, lam_part part);
// Borrowed: it lasts as long as the part has it.
LAM_API const lam_shape *lam_part_shape(lam_world *world, lam_part part);
// The world keeps a reference of its own. If the body then overlaps others, they ease apart.
LAM_API lam_status lam_part_set_shape(lam_world *world, lam_part part, const lam_shape *shape);
// The body's mass follows a change of density.
LAM_API lam_material lam_part_material(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_material(lam_world *world, lam_part part, lam_material material);
// Its density is 0 if the part is no fluid.
LAM_API lam_fluid lam_part_fluid(lam_world *world, lam_part part);
// A density makes the part a sensor. It stays one when the density is set to 0.
LAM_API lam_status lam_part_set_fluid(lam_world *world, lam_part part, lam_fluid fluid);
// The caller's pointer, which the world neither reads nor frees.
LAM_API void *lam_part_user_data(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_user_data(lam_world *world, lam_part part, void *user_data);

#endif
