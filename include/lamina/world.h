// A world holds bodies and moves them through time.
//
// Worlds share nothing but immutable shapes, so each may be used from a thread of its own. A call on a world that
// fails changes nothing, returns a status (or a zero value or id) and leaves its reason in lam_world_error.
#ifndef LAMINA_WORLD_H
#define LAMINA_WORLD_H

#include "lamina/base.h"

// The most threads that can share a step.
#define LAM_MAX_THREADS 64

// Bodies, joints and the contacts between them.
typedef struct lam_world lam_world;

// The host's own threads. It calls task(context, i) once for each i below count, on any threads and in any order,
// and returns when all the calls have. Tasks never wait for each other.
typedef void lam_parallel_for(void *user, int count, void (*task)(void *context, int index), void *context);

// How a pair of parts gets one value from those of their two materials.
typedef enum lam_mixing {
  LAM_MIX_USUAL,     // Geometric for friction, and greatest for restitution.
  LAM_MIX_GEOMETRIC, // The root of the product.
  LAM_MIX_MEAN,      // Half the sum.
  LAM_MIX_PRODUCT,   // The product.
  LAM_MIX_LEAST,     // The smaller.
  LAM_MIX_GREATEST   // The larger.
} lam_mixing;

// How to make a world. Start from lam_world_defaults.
typedef struct lam_world_def {
  lam_vec2 gravity;               // An acceleration. Default (0, -10).
  double bounce_threshold;        // Approach speed below which nothing bounces. Negative, the default, follows the
                                  // size of each pair's shapes: about 1 for shapes 1 across.
  double hit_threshold;           // Approach speed above which a contact makes a hit event. Negative as above.
  bool sleep;                     // Whether groups of bodies at rest stop costing time. Default true.
  int threads;                    // 1 (default) to LAM_MAX_THREADS, the caller's included. Results do not depend on it.
  lam_parallel_for *parallel_for; // NULL, the default, starts a built-in pool when threads is above 1.
  void *parallel_user;            // Passed to `parallel_for`.
  int max_lanes;                  // Widest SIMD to use: 4, 8 or 16 (default). Results do not depend on it.
  double (*clock)(void);          // Seconds from any origin. If set, lam_world_stats has times by stage.
  lam_allocator allocator;        // For the world, but not its shapes. Zeroed, the default, means malloc.
  // Whether y points down, as on a screen. A gravity or a character's `up` that is left at its default is then turned
  // over, and conveyors run clockwise as the screen shows them. Trace art with its own `y_down` set. Default false.
  bool y_down;
  lam_mixing friction_mixing, restitution_mixing; // Default LAM_MIX_USUAL.
  // Scales the number of sub-steps, from 0.25 to 4. Stiffness goes with its square. Default 1, which 0 also means.
  double accuracy;
} lam_world_def;

// The last step, in figures.
typedef struct lam_stats {
  int bodies;       // Of every type.
  int awake_bodies; // Dynamic and kinematic bodies that were moved.
  int pairs;        // Pairs of shapes whose boxes overlap, one of them awake.
  int patches;      // Overlap patches given to the solver.
  int probes;       // Searches for the overlap of a pair.
  int buried;       // Bodies deep inside another, whether on their way out or with no way out.
  int lanes;        // SIMD width in use.
  size_t bytes;     // Memory that the world holds, shapes apart.
  double broad_phase_seconds, narrow_phase_seconds, solver_seconds, other_seconds; // Wall time, if there is a `clock`.
} lam_stats;

// The definition that each field describes as its default.
LAM_API lam_world_def lam_world_defaults(void);
// Says what is wrong with a definition, if anything.
LAM_API lam_status lam_world_def_check(const lam_world_def *def, lam_error *error);
// NULL gives the defaults. Returns NULL if lam_world_def_check refuses the definition, or memory runs out. The caller
// frees the world with lam_world_destroy.
LAM_API lam_world *lam_world_create(const lam_world_def *def);
// Frees the world and all that is in it. NULL is allowed.
LAM_API void lam_world_destroy(lam_world *world);

// Advances by `dt` seconds, from 1e-9 to 1e9, and clears the forces that were applied. Steps may differ in length; 0
// does nothing. A step that fails with LAM_ERROR_MEMORY may have moved the bodies.
LAM_API lam_status lam_world_step(lam_world *world, double dt);

// The most recent failure, or status LAM_OK if there has been none since lam_world_clear_error. Owned by the world.
LAM_API const lam_error *lam_world_error(const lam_world *world);
// Sets that status to LAM_OK.
LAM_API void lam_world_clear_error(lam_world *world);

// The present settings. Zeroed for a NULL world.
LAM_API lam_world_def lam_world_settings(const lam_world *world);
// Takes every setting but the allocator, with the gravity exactly as given. A change to the physics wakes every body.
LAM_API lam_status lam_world_set_settings(lam_world *world, const lam_world_def *def);
// An acceleration. Changing it wakes every body.
LAM_API lam_vec2 lam_world_gravity(const lam_world *world);
LAM_API lam_status lam_world_set_gravity(lam_world *world, lam_vec2 gravity);
// Zeroed for a NULL world.
LAM_API lam_stats lam_world_stats(const lam_world *world);
// A digest of every body's pose and velocity. Equal runs give equal hashes on every platform.
LAM_API uint64_t lam_world_hash(const lam_world *world);

#endif
