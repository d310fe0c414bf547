// Carrying out a plan. All the memory is found first, so that nothing is left half done.
#include "cut/fragments.h"
#include "world/access.h"
#include "world/edit.h"

static int copy_part(lam_world *world, const lam_fragment *fragment, int body) {
  lam_part_def def = lam_def_of_part(lam_part_at(&world->bodies, fragment->part));
  def.shape = fragment->shape;
  return lam_add_part(world, body, &def);
}

static void note_change(lam_world *world, int part) {
  lam_place_part(world, part);
  world->cut.parts.items[world->cut.parts.count++] = lam_part_id(&world->bodies, part);
}

static void remove_part(lam_world *world, int part) {
  world->cut.removed.items[world->cut.removed.count++] = lam_part_id(&world->bodies, part);
  lam_remove_part(world, part);
}

// Gives a body the joints that go with a group, or breaks them if either is LAM_NONE. The plan of a joint's other body
// may have broken it already.
static void part_joints(const lam_plan *plan, int group, int body) {
  lam_world *world = plan->world;
  for (int i = 0; i < plan->partings.count; i++) {
    lam_parting parting = plan->partings.items[i];
    int joint = parting.end / 2;
    if ((parting.fragment == LAM_NONE ? LAM_NONE : plan->fragments.items[parting.fragment].group) != group ||
        !lam_is_joint(&world->joints, joint))
      continue;
    if (body != LAM_NONE) {
      lam_pass_joint(world, joint, parting.end % 2, body);
    } else {
      world->cut.breaks.items[world->cut.breaks.count++] = lam_break_of(&world->joints, joint);
      lam_remove_joint(world, joint);
    }
  }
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
    part_joints(plan, group, LAM_NONE);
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
  LAM_EACH_PART(&world->bodies, index, part) { note_change(world, part); }
  lam_set_velocity(&world->bodies, index,
                   vec_step(parent->velocity, parent->spin, vec_left(vec_sub(body->centre, parent->centre))),
                   parent->spin);
  part_joints(plan, group, index);
  world->cut.pieces.items[world->cut.pieces.count++] =
      (lam_piece){lam_body_id(&world->bodies, index), lam_body_id(&world->bodies, plan->body)};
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

static void operate(lam_plan *plan, lam_cut *cut) {
  lam_world *world = plan->world;
  lam_indices *changed = &plan->replaced;
  int replaced = changed->count;
  part_joints(plan, LAM_NONE, LAM_NONE);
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
      remove_part(world, plan->fragments.items[i].part);
  for (int i = 0; i < replaced; i++)
    if (changed->items[i] < 0)
      remove_part(world, ~changed->items[i]);
  if (!changed->count)
    return;
  lam_refresh_mass(world, plan->body);
  if (lam_body_at(&world->bodies, plan->body)->first_part == LAM_NONE)
    world->cut.emptied.items[world->cut.emptied.count++] = lam_body_id(&world->bodies, plan->body);
  for (int i = 0; i < changed->count; i++)
    if (changed->items[i] >= 0)
      note_change(world, changed->items[i]);
}

static bool make_room(lam_world *world, lam_plan *plans, int count) {
  lam_heap *heap = &world->heap;
  int parts = 0, loose = 0, replaced = 0, partings = 0;
  for (lam_plan *plan = plans; plan < plans + count; plan++) {
    for (int i = 0; i < plan->fragments.count; i++) {
      parts += plan->fragments.items[i].fresh || plan->fragments.items[i].loose;
      loose += plan->fragments.items[i].loose;
    }
    replaced += plan->replaced.count;
    partings += plan->partings.count;
    if (!lam_reserve(heap, plan->replaced, plan->replaced.count + plan->fragments.count))
      return false;
  }
  for (lam_plan *plan = plans; plan < plans + count; plan++) {
    const lam_body_state *body = lam_body_at(&world->bodies, plan->body);
    if (!lam_reserve_parts(world, lam_proxy_kind_of(body), parts) ||
        !lam_reserve_parts(world, lam_proxy_kind_for(LAM_DYNAMIC, body->disabled), parts))
      return false;
  }
  return lam_reserve_bodies(world, loose) && lam_reserve(heap, world->cut.parts, parts) &&
         lam_reserve(heap, world->cut.removed, replaced + loose) && lam_reserve(heap, world->cut.pieces, loose) &&
         lam_reserve(heap, world->cut.breaks, partings) && lam_reserve(heap, world->cut.emptied, count);
}

lam_status lam_carry_out(lam_world *world, const char *call, lam_plan *plans, int count, lam_cut *cut) {
  bool sound = true;
  for (int i = 0; i < count; i++)
    sound &= plans[i].status == LAM_OK;
  if (sound && (!count || lam_plan_check(plans, make_room(world, plans, count)))) {
    lam_forget_cut(&world->cut);
    for (int i = 0; i < count; i++)
      operate(&plans[i], cut);
  }
  lam_status status = LAM_OK;
  for (int i = 0; i < count; i++) {
    lam_status own = lam_plan_finish(&plans[i], call);
    status = own == LAM_OK ? status : own;
  }
  return status;
}

lam_cut_report lam_world_cut_report(const lam_world *world) {
  if (!world)
    return (lam_cut_report){0};
  const lam_cut_log *log = &world->cut;
  return (lam_cut_report){log->parts.items,   log->removed.items, log->pieces.items,  log->breaks.items,
                          log->emptied.items, log->parts.count,   log->removed.count, log->pieces.count,
                          log->breaks.count,  log->emptied.count};
}
