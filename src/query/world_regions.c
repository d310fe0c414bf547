// The parts of a world that are at a point, in a box, under a shape or nearest to one.
#include "query/ranking.h"
#include "query/search.h"

typedef struct region_query {
  const lam_world *world;
  lam_bounds box;
  lam_solid solid;
  lam_ranking ranking;
  bool starved;
} region_query;

static bool part_precedes(const void *world, const void *first, const void *second) {
  return lam_part_precedes(world, ((const lam_part *)first)->index, ((const lam_part *)second)->index);
}

static bool share_precedes(const void *world, const void *first, const void *second) {
  return part_precedes(world, &((const lam_share *)first)->part, &((const lam_share *)second)->part);
}

static void visit_point(void *context, int part, const lam_solid *solid) {
  region_query *query = context;
  lam_part id = lam_part_id(&query->world->bodies, part);
  if (lam_solid_contains(solid, query->box.lower))
    lam_ranking_offer(&query->ranking, &id);
}

static void visit_box(void *context, int part, const lam_solid *solid) {
  region_query *query = context;
  lam_part id = lam_part_id(&query->world->bodies, part);
  if (lam_solid_meets_box(solid, query->box))
    lam_ranking_offer(&query->ranking, &id);
}

static int list_parts(const lam_world *world, lam_bounds box, const lam_query_filter *filter, lam_part_visitor *visit,
                      lam_part *parts, int capacity) {
  region_query query = {world, box, .ranking = {parts, capacity, sizeof *parts, part_precedes, world, 0}};
  lam_search(world, filter, box, visit, &query);
  return lam_ranking_finish(&query.ranking);
}

int lam_world_query_point(lam_world *world, lam_vec2 point, const lam_query_filter *filter, lam_part *parts,
                          int capacity) {
  if (!lam_check_query(world, __func__, filter) || !lam_check_vector(world, __func__, "point", point) ||
      !lam_check_results(world, __func__, parts, capacity))
    return 0;
  return list_parts(world, (lam_bounds){point, point}, filter, visit_point, parts, capacity);
}

int lam_world_query_box(lam_world *world, lam_bounds box, const lam_query_filter *filter, lam_part *parts,
                        int capacity) {
  if (!lam_check_query(world, __func__, filter) || !lam_check_bounds(world, __func__, box) ||
      !lam_check_results(world, __func__, parts, capacity))
    return 0;
  return list_parts(world, box, filter, visit_box, parts, capacity);
}

static void visit_share(void *context, int part, const lam_solid *solid) {
  region_query *query = context;
  const lam_world *world = query->world;
  lam_overlap overlap;
  if (!lam_solid_overlap(world->heap.allocator, &query->solid, solid, &overlap))
    query->starved = true;
  else if (overlap.area > 0)
    lam_ranking_offer(&query->ranking,
                      &(lam_share){lam_body_id(&world->bodies, lam_part_at(&world->bodies, part)->body),
                                   lam_part_id(&world->bodies, part), overlap.area, overlap.centroid});
}

int lam_world_query_shape(lam_world *world, const lam_shape *shape, lam_pose pose, const lam_query_filter *filter,
                          lam_share *shares, int capacity) {
  if (!lam_check_query(world, __func__, filter) || !lam_check_shape(world, __func__, shape) ||
      !lam_check_pose(world, __func__, pose) || !lam_check_results(world, __func__, shares, capacity))
    return 0;
  region_query query = {world, .solid = lam_solid_at(shape, pose),
                        .ranking = {shares, capacity, sizeof *shares, share_precedes, world, 0}};
  lam_search(world, filter, lam_solid_bounds(&query.solid, 0), visit_share, &query);
  if (!query.starved)
    return lam_ranking_finish(&query.ranking);
  lam_out_of_memory(world, __func__);
  return 0;
}

typedef struct nearest_query {
  const lam_world *world;
  lam_solid solid;
  double limit;
  lam_nearest best;
} nearest_query;

static void visit_nearest(void *context, int part, const lam_solid *solid) {
  nearest_query *query = context;
  const lam_world *world = query->world;
  lam_closest closest;
  if (!lam_solid_closest(&query->solid, solid, query->limit, &closest) ||
      (query->best.part.generation && closest.distance == query->limit &&
       !lam_part_precedes(world, (uint32_t)part, query->best.part.index)))
    return;
  query->best = (lam_nearest){lam_body_id(&world->bodies, lam_part_at(&world->bodies, part)->body),
                              lam_part_id(&world->bodies, part), closest};
  query->limit = closest.distance;
}

bool lam_world_query_nearest(lam_world *world, const lam_shape *shape, lam_pose pose, double max_distance,
                             const lam_query_filter *filter, lam_nearest *nearest) {
  if (nearest)
    *nearest = (lam_nearest){0};
  if (!lam_check_query(world, __func__, filter) || !lam_check_pose(world, __func__, pose) ||
      !lam_check_range(world, __func__, "max_distance", max_distance, 0, INFINITY))
    return false;
  double most = lam_min(max_distance, 1000 * LAM_LARGEST);
  nearest_query query = {world, lam_solid_at(shape, pose), .limit = most};
  // The box grows until it holds the best so far. Its first size affects only the time taken.
  double reach = lam_min(shape ? shape->radius : 0.25, most);
  for (;;) {
    lam_search(world, filter, lam_solid_bounds(&query.solid, reach), visit_nearest, &query);
    if (query.limit <= reach)
      break;
    reach = lam_min(4 * reach, query.limit);
  }
  if (nearest)
    *nearest = query.best;
  return query.best.part.generation;
}
