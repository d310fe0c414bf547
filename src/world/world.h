// A world: its modules, each of which owns its state, and what they share.
#ifndef LAM_WORLD_WORLD_H
#define LAM_WORLD_WORLD_H

#include "continuous/continuous.h"
#include "fluid/fluids.h"
#include "lamina/cut.h"

// What the last cut did.
typedef struct lam_cut_log {
  LAM_ARRAY(lam_part) parts, removed;
  LAM_ARRAY(lam_piece) pieces;
  LAM_ARRAY(lam_break_event) breaks;
  LAM_ARRAY(lam_body) emptied;
} lam_cut_log;

static inline void lam_forget_cut(lam_cut_log *log) {
  log->parts.count = log->removed.count = log->pieces.count = log->breaks.count = log->emptied.count = 0;
}

struct lam_world {
  lam_heap heap;
  lam_error error;
  atomic_bool failing; // While a query writes that error.
  atomic_int asking;   // How many queries are in the filter callback.
  lam_context context;

  lam_broadphase broadphase;
  lam_bodies bodies;
  lam_islands islands;
  lam_joints joints;
  lam_contacts contacts;
  lam_continuous continuous;
  lam_events events;
  lam_fluids fluids;

  lam_solver *solver;
  LAM_ARRAY(lam_link) links; // Those of contacts, and then those of joints.
  bool rescheduling;         // Whether the solver's schedule is out of date.

  lam_cut_log cut;
  lam_pre_solve_callback *pre_solve;
  void *pre_solve_user;

  lam_parallel_for *parallel_for;
  void *parallel_user;
  int max_lanes;
  double (*clock)(void);
  lam_stats stats;
};

// world.c
// Frees what the modules hold, in a world or a snapshot of one.
void lam_release_modules(lam_heap *heap, lam_world *world);
// Copies all that passes from step to step. `restoring` says that `to` is a whole world, and not a snapshot. False,
// with nothing changed, if memory runs out.
bool lam_copy_world(lam_world *to, const lam_world *from, bool restoring);
// The context's fields in a saved world.
void lam_code_step_count(lam_codec *codec, lam_world *world);
void lam_code_last_step(lam_codec *codec, lam_world *world);
void lam_code_pace(lam_codec *codec, lam_world *world);

// settings.c
// For a definition that has been checked. False, with nothing changed, if memory runs out.
bool lam_take_settings(lam_world *world, const lam_world_def *def);
// Two runs of fields in a saved world.
void lam_code_world_settings(lam_codec *codec, lam_world *world);
void lam_code_later_settings(lam_codec *codec, lam_world *world);

// pre_solve.c: asks the user about the contacts that have been found for this step.
void lam_pre_solve(lam_world *world);

// solve.c: gives the rows of the active pairs and joints to the solver. False if memory runs out.
bool lam_solve_world(lam_world *world);

#endif
