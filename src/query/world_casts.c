// Rays and moving shapes in a world.
#include "query/ranking.h"
#include "query/search.h"

typedef struct cast_query {
  const lam_world *world;
  lam_cast cast;
  int part; // That is being looked at.
  lam_hit best;
  lam_ranking *all; // NULL if only the first hit is wanted.
  bool starved;
} cast_query;

static double take_ray_hit(void *context, lam_hit hit) {
  cast_query *query = context;
  hit = lam_name_hit(query->world, query->part, hit);
  if (query->all)
    lam_ranking_offer(query->all, &hit);
  else
    lam_keep_first_hit(query->world, query->part, hit, &query->best);
  return query->best.fraction;
}

static void visit_ray(void *context, int part, const lam_solid *solid) {
  cast_query *query = context;
  lam_vec2 origin = query->cast.solid.frame.position, translation = query->cast.translation;
  double aside = vec_cross(vec_sub(solid->frame.position, origin), translation);
  query->part = part;
  if (fabs(aside) <= 1.01 * solid->shape->radius * vec_rough_length(translation))
    lam_solid_ray(solid, origin, translation, query->best.fraction, take_ray_hit, query);
}

static bool check_ray(lam_world *world, const char *call, const lam_query_filter *filter, lam_vec2 origin,
                      lam_vec2 translation) {
  return lam_check_query(world, call, filter) && lam_check_vector(world, call, "origin", origin) &&
         lam_check_vector(world, call, "translation", translation);
}

static cast_query start_query(const lam_world *world, const lam_shape *shape, lam_pose pose, lam_vec2 translation) {
  return (cast_query){world, {.solid = lam_solid_at(shape, pose), .translation = translation}, .best.fraction = 1};
}

static bool give_hit(lam_hit best, lam_hit *hit) {
  if (hit)
    *hit = best.part.generation ? best : (lam_hit){0};
  return best.part.generation;
}

bool lam_world_cast_ray(lam_world *world, lam_vec2 origin, lam_vec2 translation, const lam_query_filter *filter,
                        lam_hit *hit) {
  if (!check_ray(world, __func__, filter, origin, translation))
    return give_hit((lam_hit){0}, hit);
  cast_query query = start_query(world, NULL, (lam_pose){origin, 0}, translation);
  lam_search_along(world, filter, &query.cast.solid, 0, translation, &query.best.fraction, visit_ray, &query);
  return give_hit(query.best, hit);
}

static bool hit_precedes(const void *world, const void *first, const void *second) {
  const lam_hit *a = first, *b = second;
  return a->fraction != b->fraction ? a->fraction < b->fraction
                                    : lam_part_precedes(world, a->part.index, b->part.index);
}

int lam_world_cast_ray_all(lam_world *world, lam_vec2 origin, lam_vec2 translation, const lam_query_filter *filter,
                           lam_hit *hits, int capacity) {
  if (!check_ray(world, __func__, filter, origin, translation) || !lam_check_results(world, __func__, hits, capacity))
    return 0;
  lam_ranking all = {hits, capacity, sizeof *hits, hit_precedes, world, 0};
  cast_query query = start_query(world, NULL, (lam_pose){origin, 0}, translation);
  query.all = &all;
  lam_vec2 end = vec_add(origin, translation);
  lam_bounds bounds = {{lam_min(origin.x, end.x), lam_min(origin.y, end.y)},
                       {lam_max(origin.x, end.x), lam_max(origin.y, end.y)}};
  lam_search(world, filter, bounds, visit_ray, &query);
  return lam_ranking_finish(&all);
}

static void visit_shape(void *context, int part, const lam_solid *solid) {
  cast_query *query = context;
  const lam_solid *own = &query->cast.solid;
  // A shape that was moved to an earlier hit is in the part by some roundings, and still only touches it.
  query->cast.slop = 1e-13 * (own->shape->radius + solid->shape->radius + vec_rough_length(own->frame.position));
  lam_overlap overlap;
  lam_hit hit;
  if (!lam_solid_overlap(query->world->heap.allocator, own, solid, &overlap)) {
    query->starved = true;
    return;
  }
  if (overlap.area > query->cast.slop * lam_min(own->shape->perimeter, solid->shape->perimeter))
    lam_keep_first_hit(query->world, part, (lam_hit){.point = overlap.centroid}, &query->best);
  else if (lam_solid_cast(&query->cast, solid, vec(0, 0), query->best.fraction, &hit))
    lam_keep_first_hit(query->world, part, hit, &query->best);
}

bool lam_world_cast_shape(lam_world *world, const lam_shape *shape, lam_pose pose, lam_vec2 translation,
                          const lam_query_filter *filter, lam_hit *hit) {
  if (!lam_check_query(world, __func__, filter) || !lam_check_shape(world, __func__, shape) ||
      !lam_check_pose(world, __func__, pose) || !lam_check_vector(world, __func__, "translation", translation))
    return give_hit((lam_hit){0}, hit);
  cast_query query = start_query(world, shape, pose, translation);
  lam_search_along(world, filter, &query.cast.solid, 0, translation, &query.best.fraction, visit_shape, &query);
  if (query.starved)
    lam_out_of_memory(world, __func__);
  return give_hit(query.starved ? (lam_hit){0} : query.best, hit);
}
