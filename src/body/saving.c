// Bodies and parts in a saved world.
#include "body/motion.h"

LAM_SAVED_SIZE(lam_body_state, 256);
LAM_SAVED_SIZE(lam_part_state, 208);
LAM_SAVED_SIZE(lam_path, 112);
LAM_SAVED_SIZE(lam_gauge, 48);

// A small field can hide in padding, so those of the structs that users own are counted too.
#pragma GCC diagnostic error "-Wmissing-field-initializers"

__attribute__((unused)) static void count_fields(lam_body_state *b, lam_part_state *p, lam_filter *f) {
  *b = (lam_body_state){b->slot,          b->type,           b->first_part,

                        b->centre,        b->rotation,       b->angle,
                        b->velocity,      b->spin,           b->force,
                        b->torque,        b->inverse_mass,   b->inverse_inertia,
                        b->gravity_scale, b->linear_damping, b->angular_damping,
                        b->reach,         b->skin,

                        b->supported,     b->lock_rotation,  {0},
                        b->drowsy,

                        b->disabled,      b->sleepless,      b->own_mass,
                        b->burial,        b->tread,          {0},

                        b->exit,          b->place,          b->mass,
                        b->user_data};
  *p = (lam_part_state){p->slot,     p->body,     p->next,   p->shape,          p->arm,        p->rotation,  p->pose,
                        p->material, p->filter,   p->sensor, p->contact_events, p->hit_events, p->pre_solve, p->one_way,
                        p->fluid,    p->user_data};
  *f = (lam_filter){f->category, f->mask, f->group};
}

void lam_code_free_slots(lam_codec *codec, lam_bodies *bodies) {
  LAM_INDEX(bodies->free_body);
  LAM_INDEX(bodies->free_part);
}

bool lam_code_body_slot(lam_codec *codec, lam_bodies *bodies, int index) {
  if (!LAM_MAKE_ITEM(bodies->states) || !LAM_MAKE_ITEM(bodies->motions) ||
      !lam_codec_allocated(codec, lam_bits_reserve(codec->heap, &bodies->awake, index + 1) &&
                                      lam_bits_reserve(codec->heap, &bodies->dynamic, index + 1)))
    return false;
  lam_body_state *body = lam_body_at(bodies, index);
  LAM_BITS(body->slot.generation);
  LAM_INDEX(body->slot.next_free);
  LAM_SMALL(body->type, LAM_DYNAMIC, LAM_STATIC);
  LAM_INDEX(body->first_part);
  return true;
}

void lam_code_body_motion(lam_codec *codec, lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  LAM_SIGNED(body->centre, LAM_FURTHEST);
  LAM_SIGNED(body->mass.centre, LAM_FURTHEST);
  lam_code_rotation(codec, &body->rotation);
  LAM_SIGNED(body->angle, LAM_FURTHEST);
  LAM_SIGNED(body->velocity, LAM_STRONGEST);
  LAM_SIGNED(body->spin, LAM_STRONGEST);
  LAM_SIGNED(body->force, LAM_STRONGEST);
  LAM_SIGNED(body->torque, LAM_STRONGEST);
  LAM_SIGNED(body->gravity_scale, LAM_LARGEST);
  LAM_NUMBER(body->linear_damping, 0, LAM_LARGEST);
  LAM_NUMBER(body->angular_damping, 0, LAM_LARGEST);
  LAM_FLAG(body->lock_rotation);
  lam_bits_set(&bodies->dynamic, index, body->type == LAM_DYNAMIC);
  if (lam_code_flag(codec, "awake", lam_is_awake(bodies, index)))
    lam_bits_add(&bodies->awake, index);
}

void lam_code_body_options(lam_codec *codec, lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  LAM_FLAG(body->disabled);
  LAM_FLAG(body->sleepless);
  LAM_FLAG(body->own_mass);
  // Those that follow from the parts are worked out again.
  LAM_NUMBER(body->mass.mass, body->own_mass ? 1 / LAM_LARGEST : 0, body->own_mass ? LAM_LARGEST : DBL_MAX);
  LAM_NUMBER(body->mass.inertia, body->own_mass ? 1 / LAM_LARGEST : 0, body->own_mass ? LAM_LARGEST : DBL_MAX);
  if (!lam_codec_has_field(codec))
    return;
  LAM_FLAG(body->lock_axis[0]);
  LAM_FLAG(body->lock_axis[1]);
  LAM_FLAG(body->drowsy);
  bodies->any_locked |= body->lock_axis[0] || body->lock_axis[1];
  bodies->any_drowsy |= body->drowsy;
}

static void code_part(lam_codec *codec, lam_part_state *part, const lam_shape_list *shapes, int shape) {
  LAM_BITS(part->slot.generation);
  LAM_INDEX(part->slot.next_free);
  LAM_INDEX(part->body);
  LAM_INDEX(part->next);
  bool live = part->slot.generation % 2;
  LAM_NUMBER(shape, live ? 0 : LAM_NONE, live ? shapes->count - 1 : LAM_NONE);
  if (codec->in && live && lam_codec_ok(codec))
    part->shape = lam_shape_retain(shapes->items[shape]);
  LAM_SIGNED(part->pose, LAM_LARGEST);
  LAM_NUMBER(part->material.density, 0, LAM_LARGEST);
  LAM_NUMBER(part->material.friction, 0, LAM_LARGEST);
  LAM_NUMBER(part->material.restitution, 0, 1);
  LAM_SIGNED(part->material.surface_speed, LAM_LARGEST);
  LAM_NUMBER(part->material.rolling_resistance, 0, LAM_LARGEST);
  LAM_BITS(part->filter.category);
  LAM_BITS(part->filter.mask);
  LAM_NUMBER(part->filter.group, INT32_MIN, INT32_MAX);
  LAM_FLAG(part->sensor);
  LAM_FLAG(part->contact_events);
  LAM_SIGNED(part->one_way, LAM_LARGEST);
  LAM_NUMBER(part->fluid.density, 0, LAM_LARGEST);
  LAM_NUMBER(part->fluid.drag, 0, LAM_LARGEST);
  LAM_SIGNED(part->fluid.current, LAM_LARGEST);
  if (!lam_codec_has_field(codec))
    return;
  LAM_FLAG(part->hit_events);
  LAM_FLAG(part->pre_solve);
}

void lam_code_parts(lam_codec *codec, lam_bodies *bodies, const lam_shape_list *shapes, const int *shape_of) {
  lam_codec_section(codec, "PART", bodies->parts.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(bodies->parts) && LAM_MAKE_ITEM(bodies->paths) &&
         LAM_MAKE_ITEM(bodies->gauges))
    code_part(codec, lam_part_at(bodies, codec->record), shapes, shape_of ? shape_of[codec->record] : 0);
}

static int next_free_body(const void *bodies, int i) {
  return lam_is_body(bodies, i) ? LAM_IN_USE : lam_body_at(bodies, i)->slot.next_free;
}
static int next_free_part(const void *bodies, int i) {
  return lam_is_part(bodies, i) ? LAM_IN_USE : lam_part_at(bodies, i)->slot.next_free;
}

// Each list is walked with a count of the items that are left to find. Every item names its one owner, so a list that
// ends has no item twice, and if the count comes to zero then every item is in its list.
static void check_lists(lam_codec *codec, lam_bodies *bodies) {
  bodies->count = lam_check_free_list(codec, "bodies", bodies->free_body, bodies->states.count, next_free_body, bodies);
  int left = lam_check_free_list(codec, "parts", bodies->free_part, bodies->parts.count, next_free_part, bodies);
  for (int i = 0; i < bodies->states.count; i++) {
    const lam_body_state *body = lam_body_at(bodies, i);
    LAM_REQUIRE((lam_is_body(bodies, i) && lam_can_move(body)) || !lam_is_awake(bodies, i), "body %d cannot be awake",
                i);
    LAM_REQUIRE(body->type != LAM_STATIC || (body->velocity.x == 0 && body->velocity.y == 0 && body->spin == 0),
                "body %d is static, and has a velocity", i);
    LAM_EACH_PART(bodies, i, part) {
      LAM_REQUIRE(left-- > 0 && lam_is_body(bodies, i) && lam_is_part(bodies, part) &&
                      lam_part_at(bodies, part)->body == i,
                  "the parts of body %d are wrong", i);
    }
  }
  LAM_REQUIRE(!left, "a part is on no body");
}

static void finish_part(lam_codec *codec, lam_bodies *bodies, int index) {
  lam_part_state *part = lam_part_at(bodies, index);
  lam_path *path = lam_path_of(bodies, index);
  lam_proxy_kind kind = part->shape ? lam_proxy_kind_of(lam_body_at(bodies, part->body)) : LAM_IDLE_PROXY;
  if (!lam_codec_allocated(codec, lam_reserve_proxies(bodies->broadphase, kind, 1, bodies->parts.count)))
    return;
  lam_vec2 centre = part->shape ? lam_body_at(bodies, part->body)->centre : vec(0, 0);
  lam_set_proxy_kind(bodies->broadphase, index, kind, (lam_bounds){centre, centre});
  path->from.transform.rotation = path->to.transform.rotation = vec(1, 0);
  if (!part->shape) {
    *part = (lam_part_state){.slot = part->slot};
    return;
  }
  part->rotation = lam_direction(part->pose.angle);
  path->radius = lam_path_radius(part->shape);
  bodies->resists_rolling |= part->material.rolling_resistance > 0;
}

void lam_finish_bodies(lam_codec *codec, lam_bodies *bodies) {
  if (lam_codec_ok(codec))
    check_lists(codec, bodies);
  for (int i = 0; i < bodies->parts.count && lam_codec_ok(codec); i++)
    finish_part(codec, bodies, i);
  for (int i = 0; i < bodies->states.count && lam_codec_ok(codec); i++) {
    lam_body_state *body = lam_body_at(bodies, i);
    if (!lam_is_body(bodies, i))
      continue;
    // A release that finds another centre of mass leaves the body's origin where it was.
    lam_vec2 centre = body->mass.centre;
    lam_weigh_in_place(bodies, i);
    if (centre.x != body->mass.centre.x || centre.y != body->mass.centre.y)
      body->centre = vec_add(body->centre, vec_rotate(body->rotation, vec_sub(body->mass.centre, centre)));
  }
}

void lam_code_body_support(lam_codec *codec, lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  LAM_FLAG(body->supported);
  bool escaping = lam_code_flag(codec, "escaping", body->burial == LAM_ESCAPING);
  bool trapped = lam_code_flag(codec, "trapped", body->burial == LAM_TRAPPED);
  body->burial = escaping ? LAM_ESCAPING : trapped ? LAM_TRAPPED : LAM_IN_THE_OPEN;
}

void lam_code_body_places(lam_codec *codec, lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  LAM_SIGNED(body->exit, LAM_FURTHEST);
  LAM_SIGNED(body->place, LAM_FURTHEST);
  if (codec->old_rate == 0) {
    LAM_FLAG(bodies->motions.items[index].direct);
    LAM_FLAG(bodies->motions.items[index].piled);
    LAM_FINITE(body->lock_loads[0]);
    LAM_FINITE(body->lock_loads[1]);
  }
}

static void code_frame(lam_codec *codec, lam_frame *frame) {
  LAM_SIGNED(frame->transform.position, LAM_FURTHEST);
  lam_code_rotation(codec, &frame->transform.rotation);
  LAM_SIGNED(frame->angle, LAM_FURTHEST);
}

void lam_code_path(lam_codec *codec, lam_bodies *bodies, int part) {
  lam_path *path = lam_path_of(bodies, part);
  lam_gauge *gauge = &bodies->gauges.items[part];
  code_frame(codec, &path->from);
  code_frame(codec, &path->to);
  LAM_SIGNED(path->arm, LAM_FURTHEST);
  LAM_SIGNED(path->turn, LAM_FURTHEST);
  lam_pass_over(codec, 4);
  LAM_NUMBER(gauge->odometer, 0, LAM_STRONGEST);
  LAM_NUMBER(gauge->box_until, 0, LAM_STRONGEST);
  if (codec->old_rate == 0) {
    LAM_NUMBER(gauge->turning, 0, LAM_STRONGEST);
    LAM_FLAG(gauge->jostled);
    LAM_FLAG(gauge->rode);
    LAM_NUMBER(gauge->smothered, 0, INT32_MAX);
  }
  gauge->place = path->to.transform.position;
  lam_code_proxy(codec, bodies->broadphase, part);
}
