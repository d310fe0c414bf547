// Visiting the parts in a box or along a path.
#include "query/search.h"

#include "body/filter.h"
#include "body/motion.h"

lam_query_filter lam_query_filter_defaults(void) { return (lam_query_filter){.filter = {UINT64_MAX, UINT64_MAX, 0}}; }

typedef struct search {
  const lam_world *world;
  lam_query_filter filter;
  lam_part_visitor *visit;
  void *context;
} search;

static bool passes(const lam_query_filter *query, const lam_part_state *part) {
  if ((part->sensor && !query->sensors) || (query->ignore.generation && query->ignore.index == (uint32_t)part->body))
    return false;
  return lam_filters_meet(&query->filter, &part->filter);
}

static bool visit_proxy(void *context, int index) {
  const search *s = context;
  const lam_part_state *part = lam_part_at(&s->world->bodies, index);
  const lam_body_state *body = lam_body_at(&s->world->bodies, part->body);
  if (passes(&s->filter, part))
    s->visit(s->context, index,
             &(lam_solid){part->shape, lam_frame_of(part, body->centre, body->rotation, body->angle).transform});
  return true;
}

void lam_search(const lam_world *world, const lam_query_filter *filter, lam_bounds bounds, lam_part_visitor *visit,
                void *context) {
  search s = {world, filter ? *filter : lam_query_filter_defaults(), visit, context};
  for (int tree = LAM_MOVING_TREE; tree <= LAM_STATIC_TREE; tree++)
    lam_tree_query(world->broadphase.trees[tree], bounds, visit_proxy, &s);
}

void lam_search_along(const lam_world *world, const lam_query_filter *filter, const lam_solid *solid, double room,
                      lam_vec2 translation, const double *limit, lam_part_visitor *visit, void *context) {
  // One box round a long slanting path would hold most of a crowded world.
  int pieces = (int)lam_clamp(sqrt(world->bodies.parts.count) / 4, 1, 64);
  if (vec_rough_length(translation) < 4 * lam_solid_radius(solid))
    pieces = 1;
  lam_bounds own = lam_solid_bounds(solid, room);
  for (int i = 0; i < pieces && (double)i / pieces <= *limit; i++) {
    lam_vec2 from = vec_scale((double)i / pieces, translation), to = vec_scale((i + 1.0) / pieces, translation);
    lam_bounds swept = {vec_add(own.lower, vec(lam_min(from.x, to.x), lam_min(from.y, to.y))),
                        vec_add(own.upper, vec(lam_max(from.x, to.x), lam_max(from.y, to.y)))};
    lam_search(world, filter, swept, visit, context);
  }
}

void lam_keep_first_hit(const lam_world *world, int part, lam_hit hit, lam_hit *best) {
  if (!best->part.generation || hit.fraction < best->fraction ||
      (hit.fraction == best->fraction && lam_part_precedes(world, (uint32_t)part, best->part.index)))
    *best = lam_name_hit(world, part, hit);
}

bool lam_check_query(lam_world *world, const char *call, const lam_query_filter *filter) {
  return lam_may_change(world, call) && (!filter || (!filter->ignore.index && !filter->ignore.generation) ||
                                         lam_read_body(world, call, filter->ignore));
}

bool lam_check_pointer(lam_world *world, const char *call, const char *name, const void *pointer) {
  if (!pointer)
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: %s is NULL", call, name);
  return pointer;
}

bool lam_check_results(lam_world *world, const char *call, const void *items, int capacity) {
  return lam_check_range(world, call, "capacity", capacity, 0, INT32_MAX) &&
         (capacity == 0 || lam_check_pointer(world, call, "the array", items));
}

bool lam_check_bounds(lam_world *world, const char *call, lam_bounds bounds) {
  return lam_check_vector(world, call, "lower", bounds.lower) &&
         lam_check_range(world, call, "upper.x", bounds.upper.x, bounds.lower.x, LAM_LARGEST) &&
         lam_check_range(world, call, "upper.y", bounds.upper.y, bounds.lower.y, LAM_LARGEST);
}
