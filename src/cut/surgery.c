// Carrying out a plan. All the memory is found first, so that nothing is left half done.
#include "cut/fragments.h"
#include "world/access.h"
#include "world/edit.h"

static int copy_part(lam_world *world, const lam_fragment *fragment, int body) {
  lam_part_def def = lam_def_of_part(lam_part_at(&world->bodies, fragment->part));
  def.shape = fragment->shape;
  return lam_add_part(world, body, &def);
}

static void release_group(lam_plan *plan, int group, lam_cut *cut) {
  lam_world *world = plan->world;
  double area = 0;
  for (int i = 0; i < plan->fragments.count; i++)
    area += plan->fragments.items[i].loose && plan->fragments.items[i].group == group
                ? plan->fragments.items[i].shape->area
                : 0;
  if (area < cut->least_area) {
    cut->area += area;
    return;
  }
  const lam_body_state *parent = lam_body_at(&world->bodies, plan->body);
  lam_body_def def = lam_body_defaults();
  def.position = lam_origin_of(parent).position;
  def.angle = parent->angle;
  def.linear_damping = parent->linear_damping;
  def.angular_damping = parent->angular_damping;
  def.gravity_scale = parent->gravity_scale;
  def.enabled = !parent->disabled;
  def.user_data = parent->user_data;
  int index = lam_add_body(world, &def);
  const lam_body_state *body = lam_body_at(&world->bodies, index);
  for (int i = 0; i < plan->fragments.count; i++)
    if (plan->fragments.items[i].loose && plan->fragments.items[i].group == group)
      copy_part(world, &plan->fragments.items[i], index);
  lam_refresh_mass(world, index);
  LAM_EACH_PART(&world->bodies, index, part) { lam_place_part(world, part); }
  lam_set_velocity(&world->bodies, index,
                   vec_step(parent->velocity, parent->spin, vec_left(vec_sub(body->centre, parent->centre))),
                   parent->spin);
  if (cut->count++ < cut->capacity)
    cut->bodies[cut->count - 1] = lam_body_id(&world->bodies, index);
}

// A replaced part keeps its id, and takes the largest of its fragments that stay. Returns whether there is one.
static bool renew_part(lam_plan *plan, int part) {
  lam_fragment *heir = NULL;
  for (int i = 0; i < plan->fragments.count; i++) {
    lam_fragment *fragment = &plan->fragments.items[i];
    if (fragment->part == part && fragment->fresh && !fragment->loose &&
        (!heir || fragment->shape->area > heir->shape->area))
      heir = fragment;
  }
  if (!heir)
    return false;
  lam_part_def def = lam_def_of_part(lam_part_at(&plan->world->bodies, part));
  def.shape = heir->shape;
  lam_redefine_part(&plan->world->bodies, part, &def);
  lam_shape_release(heir->shape);
  heir->fresh = false;
  return true;
}

void lam_carry_out(lam_plan *plan, lam_cut *cut) {
  lam_world *world = plan->world;
  int fresh = 0;
  int loose = 0;
  for (int i = 0; i < plan->fragments.count; i++) {
    fresh += plan->fragments.items[i].fresh;
    loose += plan->fragments.items[i].loose;
  }
  lam_indices *changed = &plan->replaced;
  int replaced = changed->count;
  const lam_body_state *body = lam_body_at(&world->bodies, plan->body);
  if (!lam_plan_check(plan,
                      lam_reserve_parts(world, lam_proxy_kind_of(body), fresh + loose) &&
                          lam_reserve_parts(world, lam_proxy_kind_for(LAM_DYNAMIC, body->disabled), fresh + loose) &&
                          lam_reserve_bodies(world, loose) && lam_reserve(&world->heap, *changed, replaced + fresh)))
    return;
  for (int i = 0; i < plan->fragments.count; i++)
    if (plan->fragments.items[i].loose && plan->fragments.items[i].group == i)
      release_group(plan, i, cut);
  for (int i = 0; i < replaced; i++)
    changed->items[i] = renew_part(plan, changed->items[i]) ? changed->items[i] : ~changed->items[i];
  for (int i = 0; i < plan->fragments.count; i++)
    if (plan->fragments.items[i].fresh && !plan->fragments.items[i].loose)
      changed->items[changed->count++] = copy_part(world, &plan->fragments.items[i], plan->body);
  for (int i = 0; i < plan->fragments.count; i++)
    if (!plan->fragments.items[i].fresh && plan->fragments.items[i].loose)
      lam_remove_part(world, plan->fragments.items[i].part);
  for (int i = 0; i < replaced; i++)
    if (changed->items[i] < 0)
      lam_remove_part(world, ~changed->items[i]);
  if (!changed->count)
    return;
  lam_refresh_mass(world, plan->body);
  for (int i = 0; i < changed->count; i++)
    if (changed->items[i] >= 0)
      lam_place_part(world, changed->items[i]);
}
