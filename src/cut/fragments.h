// A cut is planned as a list of fragments, and only then made.
#ifndef LAM_CUT_FRAGMENTS_H
#define LAM_CUT_FRAGMENTS_H

#include "geometry/combine.h"
#include "lamina/cut.h"
#include "query/solid.h"
#include "world/world.h"

// What will be a part.
typedef struct lam_fragment {
  const lam_shape *shape; // In the coordinates of `part`. The plan holds a reference, if it is `fresh`.
  int part;               // That it is, or comes from.
  bool fresh;
  int origin; // The piece that it was of before the cut, if the cut came near; or else LAM_NONE.
  int group;  // Fragments that touch have the same. LAM_NONE until it is looked at.
  bool loose;
} lam_fragment;

typedef LAM_ARRAY(lam_fragment) lam_fragments;

// A joint that leaves the body.
typedef struct lam_parting {
  int end;      // Twice its index, plus the body's side.
  int fragment; // That takes it, or LAM_NONE if it breaks.
} lam_parting;

typedef struct lam_plan {
  lam_world *world;
  int body;
  lam_fragments fragments;
  lam_fragments origins; // The pieces that the cut came near, as they were.
  lam_indices replaced;  // The parts that fresh fragments take the place of.
  LAM_ARRAY(lam_parting) partings;
  const int *chosen; // The only parts that may be cut, or NULL for all.
  int chosen_count;
  lam_status status; // Of the first failure, after which every call does nothing.
  lam_error error;
} lam_plan;

// Notes that memory ran out, unless `enough`. Returns whether the plan is still sound.
bool lam_plan_check(lam_plan *plan, bool enough);
// Runs a boolean into an empty region. Returns whether the plan is still sound.
bool lam_plan_combine(lam_plan *plan, lam_operand first, lam_operation operation, lam_operand second,
                      lam_region *result);
// Adds fresh fragments for a clean region: tiles if the body is static and it is large, and with `split` one for each
// piece.
void lam_plan_region(lam_plan *plan, const lam_region *region, int part, int origin, bool split);
// Copies the piece whose outer ring is `ring` into an empty region.
bool lam_copy_piece(lam_plan *plan, const lam_region *region, int ring, lam_region *piece);
// Makes a shape, or returns NULL if there is too little area or the plan fails.
lam_shape *lam_plan_shape(lam_plan *plan, const lam_region *region);

// Marks the fragments that have come away from the anchors, or from the largest of those they were joined to.
void lam_find_loose(lam_plan *plan);
// After that, finds the joints that go with them or break.
void lam_find_partings(lam_plan *plan);
// Unless a plan has failed, gives each body its fragments and makes a body of each loose group; `cut` may be NULL if
// there is none. Then closes the plans, and records any failure under the name of the call.
lam_status lam_carry_out(lam_world *world, const char *call, lam_plan *plans, int count, lam_cut *cut);
// The last part of that alone.
lam_status lam_plan_finish(lam_plan *plan, const char *call);

// Plans what a cut takes from one body.
typedef void lam_cutter(lam_plan *plan, const void *context, lam_cut *cut);
// Such a cut, for rings at a frame in the body's coordinates.
void lam_plan_subtraction(lam_plan *plan, lam_operand rings, lam_transform frame, lam_cut *cut);
// Checks `cut`, which may be NULL, has each plan made and carries them all out.
lam_status lam_cut_bodies(lam_world *world, const char *call, lam_plan *plans, int count, lam_cutter *cutter,
                          const void *context, lam_cut *cut);

static inline lam_transform lam_frame_of_body(const lam_body_state *body) {
  return (lam_transform){lam_origin_of(body).position, body->rotation};
}

static inline lam_fragment lam_whole_part(const lam_plan *plan, int part) {
  return (lam_fragment){lam_part_at(&plan->world->bodies, part)->shape, part, false, LAM_NONE, LAM_NONE, false};
}

static inline lam_operand lam_shape_operand(const lam_shape *shape) {
  return (lam_operand){shape->rings.points, shape->rings.sizes, shape->rings.count, LAM_WIND_POSITIVE};
}

// Where a fragment's centroid and axes are, in the body's coordinates.
static inline lam_transform lam_fragment_frame(const lam_world *world, const lam_fragment *fragment) {
  const lam_part_state *part = lam_part_at(&world->bodies, fragment->part);
  return (lam_transform){
      transform_apply((lam_transform){part->pose.position, part->rotation}, fragment->shape->centroid), part->rotation};
}

static inline lam_solid lam_fragment_solid(const lam_world *world, const lam_fragment *fragment) {
  return (lam_solid){fragment->shape, lam_fragment_frame(world, fragment)};
}

// Fragments closer than this touch. A slice is ten times as wide.
static inline double lam_touch_distance(const lam_body_state *body) {
  return 2e-10 * (body->reach + vec_length(body->mass.centre));
}

#endif
