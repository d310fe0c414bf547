// Shattering: what is taken away is a disc, less the Voronoi cells of points in it, each a hair smaller than its own.
#include "cut/fragments.h"
#include "cut/tuning.h"
#include "world/access.h"

// In the body's axes, from the point of the blow.
typedef struct pattern {
  lam_vec2 blow; // In the body's coordinates.
  double radius, half_crack;
  uint64_t random;
  lam_vec2 rim[RIM_SIDES];
  lam_vec2 *sites;
  int count;
} pattern;

// From 0 to 1.
static double next_random(pattern *p) {
  p->random = p->random * 6364136223846793005U + 1442695040888963407U;
  return (double)(p->random >> 11) * 0x1p-53;
}

static bool holds(const lam_plan *plan, lam_vec2 point) {
  LAM_EACH_PART(&plan->world->bodies, plan->body, part) {
    lam_fragment whole = lam_whole_part(plan, part);
    lam_solid solid = lam_fragment_solid(plan->world, &whole);
    if (vec_rough_length(vec_sub(point, solid.frame.position)) < 1.1 * solid.shape->radius &&
        lam_solid_contains(&solid, point))
      return true;
  }
  return false;
}

// An even spread of distances crowds them round the blow.
static void scatter_sites(const lam_plan *plan, pattern *p, int wanted) {
  for (int trial = 0; trial < SHARD_TRIALS * wanted && p->count < wanted; trial++) {
    double distance = 0.85 * p->radius * next_random(p);
    p->sites[p->count] = vec_scale(distance, lam_direction(2 * LAM_PI * next_random(p)));
    p->count += holds(plan, vec_add(p->blow, p->sites[p->count]));
  }
}

// Keeps what is up to `most` along `normal`, and returns how many points that has: one more at most.
static int clip(const lam_vec2 *from, int count, lam_vec2 normal, double most, lam_vec2 *to) {
  int kept = 0;
  for (int i = 0, last = count - 1; i < count && kept <= count; last = i++) {
    double before = vec_dot(from[last], normal) - most, height = vec_dot(from[i], normal) - most;
    if ((before > 0) != (height > 0))
      to[kept++] = vec_lerp(from[last], from[i], before / (before - height));
    if (height <= 0 && kept <= count)
      to[kept++] = from[i];
  }
  return kept;
}

// Appends a site's cell, wound as a hole. Each of `spare` has room for the rim's points and one for each site.
static bool add_cell(lam_heap *heap, const pattern *p, int site, lam_vec2 *const spare[2], lam_region *cracks) {
  int count = RIM_SIDES, turn = 0;
  for (int i = 0; i < count; i++)
    spare[0][count - 1 - i] = vec_scale(1 - 2.5 * p->half_crack / p->radius, p->rim[i]);
  for (int other = 0; other < p->count; other++) {
    lam_vec2 apart = vec_sub(p->sites[other], p->sites[site]);
    if (other == site)
      continue;
    double middle = vec_dot(vec_lerp(p->sites[site], p->sites[other], 0.5), apart);
    count = clip(spare[turn], count, apart, middle - p->half_crack * vec_length(apart), spare[!turn]);
    turn = !turn;
  }
  for (int i = 0; i < count; i++)
    if (!lam_push(heap, cracks->points, spare[turn][i]))
      return false;
  return lam_push(heap, cracks->sizes, count);
}

static bool draw_cracks(lam_heap *heap, pattern *p, lam_vec2 *const spare[2], lam_region *cracks) {
  bool done = lam_push(heap, cracks->sizes, RIM_SIDES);
  for (int i = 0; done && i < RIM_SIDES; i++) {
    p->rim[i] = vec_scale(p->radius, lam_direction((i + 0.7 * next_random(p)) * (2 * LAM_PI / RIM_SIDES)));
    done = lam_push(heap, cracks->points, p->rim[i]);
  }
  for (int site = 0; done && site < p->count; site++)
    done = add_cell(heap, p, site, spare, cracks);
  return done;
}

static void plan_shatter(lam_plan *plan, const void *context, lam_cut *cut) {
  const lam_shatter *shatter = context;
  lam_heap *heap = &plan->world->heap;
  const lam_body_state *body = lam_body_at(&plan->world->bodies, plan->body);
  int wanted = shatter->pieces ? shatter->pieces : USUAL_SHARDS, room = wanted + RIM_SIDES;
  // The rim's sides are up to a tenth nearer than its corners.
  double whole = 1.18 * (vec_length(vec_sub(shatter->point, body->centre)) + body->reach);
  pattern p = {.blow = transform_undo(lam_frame_of_body(body), shatter->point),
               .radius = shatter->radius > 0 ? lam_min(shatter->radius, whole) : whole,
               .half_crack = 5 * lam_touch_distance(body),
               .random = shatter->seed * 0x9e3779b97f4a7c15U,
               .sites = lam_allocate(heap, 3 * (size_t)room, sizeof(lam_vec2))};
  if (!p.sites) {
    lam_plan_check(plan, false);
    return;
  }
  if (p.radius > 1000 * p.half_crack)
    scatter_sites(plan, &p, wanted);
  lam_region cracks = {0};
  if (p.count &&
      lam_plan_check(plan, draw_cracks(heap, &p, (lam_vec2 *[]){p.sites + room, p.sites + room + room}, &cracks)))
    lam_plan_subtraction(plan, lam_region_operand(&cracks), (lam_transform){p.blow, {1, 0}}, cut);
  lam_region_release(heap, &cracks);
  lam_release(heap, p.sites);
}

lam_status lam_body_shatter(lam_world *world, lam_body body, const lam_shatter *shatter, lam_cut *cut) {
  if (!lam_edit_body(world, __func__, body) || !lam_check_pointer(world, __func__, "the shatter", shatter) ||
      !lam_check_vector(world, __func__, "point", shatter->point) ||
      !lam_check_range(world, __func__, "radius", shatter->radius, 0, INFINITY) ||
      !lam_check_range(world, __func__, "pieces", shatter->pieces, 0, LAM_MAX_SHARDS))
    return lam_failure(world);
  return lam_cut_bodies(world, __func__, &(lam_plan){.world = world, .body = (int)body.index}, 1, plan_shatter, shatter,
                        cut);
}
