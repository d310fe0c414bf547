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

static bool ask_callback(const lam_world *world, lam_part asker, int part) {
  atomic_int *asking = (atomic_int *)&world->asking;
  atomic_fetch_add_explicit(asking, 1, memory_order_relaxed);
  bool meets = world->bodies.filter_callback(world->bodies.filter_user, asker, lam_part_id(&world->bodies, part));
  atomic_fetch_sub_explicit(asking, 1, memory_order_relaxed);
  return meets;
}

static bool passes(const lam_world *world, const lam_query_filter *query, int index) {
  const lam_part_state *part = lam_part_at(&world->bodies, index);
  if ((part->sensor && !query->sensors) || (query->ignore.generation && query->ignore.index == (uint32_t)part->body) ||
      !lam_filters_meet(&query->filter, &part->filter))
    return false;
  int own = query->part.generation ? lam_part_at(&world->bodies, (int)query->part.index)->body : LAM_NONE;
  return (own == LAM_NONE || (own != part->body && !lam_joined_apart(&world->joints, own, part->body))) &&
         (!query->callback || !world->bodies.filter_callback || ask_callback(world, query->part, index));
}

static bool visit_proxy(void *context, int index) {
  const search *s = context;
  const lam_part_state *part = lam_part_at(&s->world->bodies, index);
  const lam_body_state *body = lam_body_at(&s->world->bodies, part->body);
  if (passes(s->world, &s->filter, index))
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
  return lam_may_query(world, call) &&
         (!filter ||
          (((!filter->ignore.index && !filter->ignore.generation) || lam_read_body(world, call, filter->ignore)) &&
           ((!filter->part.index && !filter->part.generation) || lam_read_part(world, call, filter->part))));
}
