// Finding the parts that a query has to look at, and the checks that queries share.
#ifndef LAM_QUERY_SEARCH_H
#define LAM_QUERY_SEARCH_H

#include "query/solid.h"
#include "world/access.h"

typedef void lam_part_visitor(void *context, int part, const lam_solid *solid);

// Visits the parts that pass a filter and may meet `bounds`, in no promised order.
void lam_search(const lam_world *world, const lam_query_filter *filter, lam_bounds bounds, lam_part_visitor *visit,
                void *context);
// The same for those that may come within `room` of a moving solid, up to the fraction `*limit`, which the visitor may
// lower. Nearer parts tend to come first, and a part may come more than once.
void lam_search_along(const lam_world *world, const lam_query_filter *filter, const lam_solid *solid, double room,
                      lam_vec2 translation, const double *limit, lam_part_visitor *visit, void *context);

// The order of results, and of ties.
static inline bool lam_part_precedes(const lam_world *world, uint32_t first, uint32_t second) {
  int a = lam_part_at(&world->bodies, first)->body, b = lam_part_at(&world->bodies, second)->body;
  return a != b ? a < b : first < second;
}

static inline lam_hit lam_name_hit(const lam_world *world, int part, lam_hit hit) {
  hit.part = lam_part_id(&world->bodies, part);
  hit.body = lam_body_id(&world->bodies, lam_part_at(&world->bodies, part)->body);
  return hit;
}

// Replaces `best` if the hit on this part comes before it. With no hit yet, `best` is zeroed but for its fraction.
void lam_keep_first_hit(const lam_world *world, int part, lam_hit hit, lam_hit *best);

// Whether the world can be asked, and the filter, which may be NULL, is valid.
bool lam_check_query(lam_world *world, const char *call, const lam_query_filter *filter);

#endif
