// Debug drawing.
#include "lamina/draw.h"

#include "base/platform.h"
#include "body/motion.h"
#include "lamina/joint.h"
#include "overlap/links.h"
#include "query/search.h"
#include "query/tuning.h"
#include "world/world.h"

// Its memory is its own, and is used again from figure to figure.
typedef struct canvas {
  lam_world *world;
  const lam_draw_def *def;
  lam_heap heap;
  LAM_ARRAY(lam_vec2) points;
  LAM_ARRAY(lam_crossing) crossings;
  lam_indices links;
} canvas;

lam_draw_def lam_draw_defaults(void) { return (lam_draw_def){.outlines = true, .joints = true}; }

static void draw_line(const canvas *c, lam_vec2 from, lam_vec2 to, lam_draw_kind kind) {
  if (c->def->line)
    c->def->line(c->def->user, from, to, kind);
}

static void draw_polygon(const canvas *c, const lam_vec2 *points, int count, lam_draw_kind kind) {
  if (c->def->polygon)
    c->def->polygon(c->def->user, points, count, kind);
  else
    for (int i = 0; i < count; i++)
      draw_line(c, points[i], points[(i + 1) % count], kind);
}

static void trace_circle(lam_vec2 centre, double radius, lam_vec2 points[CIRCLE_SIDES]) {
  for (int i = 0; i < CIRCLE_SIDES; i++)
    points[i] = vec_step(centre, radius, lam_direction(2 * LAM_PI * i / CIRCLE_SIDES));
}

static bool is_in_view(const canvas *c, int part) {
  const lam_bounds *view = &c->def->view;
  return (view->lower.x == view->upper.x && view->lower.y == view->upper.y) ||
         lam_bounds_meet(view, lam_box_of(&c->world->bodies, part));
}

static lam_transform frame_of(const lam_world *world, int index) {
  const lam_part_state *part = lam_part_at(&world->bodies, index);
  const lam_body_state *body = lam_body_at(&world->bodies, part->body);
  return lam_frame_of(part, body->centre, body->rotation, body->angle).transform;
}

static lam_draw_kind kind_of(const lam_world *world, const lam_part_state *part) {
  lam_body_type type = lam_body_at(&world->bodies, part->body)->type;
  if (part->sensor)
    return LAM_DRAW_SENSOR;
  if (type != LAM_DYNAMIC)
    return type == LAM_STATIC ? LAM_DRAW_STATIC : LAM_DRAW_KINEMATIC;
  return lam_is_awake(&world->bodies, part->body) ? LAM_DRAW_DYNAMIC : LAM_DRAW_ASLEEP;
}

static void draw_disc(const canvas *c, const lam_part_state *part, lam_vec2 centre, lam_draw_kind kind) {
  double radius = part->shape->circle;
  if (c->def->circle) {
    c->def->circle(c->def->user, centre, radius, kind);
  } else {
    lam_vec2 points[CIRCLE_SIDES];
    trace_circle(centre, radius, points);
    draw_polygon(c, points, CIRCLE_SIDES, kind);
  }
  // A spoke shows how it turns.
  lam_vec2 spoke = vec_rotate(lam_body_at(&c->world->bodies, part->body)->rotation, part->rotation);
  draw_line(c, centre, vec_step(centre, radius, spoke), kind);
}

static bool draw_outline(canvas *c, int index) {
  const lam_part_state *part = lam_part_at(&c->world->bodies, index);
  lam_transform frame = frame_of(c->world, index);
  lam_draw_kind kind = kind_of(c->world, part);
  if (part->shape->circle > 0) {
    draw_disc(c, part, frame.position, kind);
    return true;
  }
  const lam_outline *outline = lam_true_outline(part->shape);
  for (const lam_ring *ring = outline->rings; ring < outline->rings + outline->ring_count; ring++) {
    if (!lam_reserve(&c->heap, c->points, ring->count))
      return false;
    for (int i = 0; i < ring->count; i++)
      c->points.items[i] = transform_apply(frame, outline->points[ring->first + i]);
    draw_polygon(c, c->points.items, ring->count, kind);
  }
  return true;
}

static bool draw_parts(canvas *c) {
  for (int i = 0; i < c->world->bodies.parts.count; i++) {
    if (lam_part_at(&c->world->bodies, i)->slot.generation % 2 == 0 || lam_is_part_disabled(&c->world->bodies, i) ||
        !is_in_view(c, i))
      continue;
    if (c->def->outlines && !draw_outline(c, i))
      return false;
    lam_bounds box = *lam_box_of(&c->world->bodies, i);
    if (c->def->boxes)
      draw_polygon(c, (lam_vec2[]){box.lower, {box.upper.x, box.lower.y}, box.upper, {box.lower.x, box.upper.y}}, 4,
                   LAM_DRAW_BOX);
  }
  return true;
}

// Two outlines, and their frames in the world.
typedef struct meeting {
  const lam_outline *outline[2];
  lam_transform frame[2];
} meeting;

// Follows one loop of the overlap, along a from where it enters b and along b from where it leaves. Its links are
// spent, and marked so by `count`.
static bool draw_loop(canvas *c, const meeting *m, int start, int count) {
  const lam_crossing *crossings = c->crossings.items;
  lam_vec2 chord = {0, 0}, middle = {0, 0};
  int corners = 0;
  c->points.count = 0;
  for (int at = start; c->links.items[at] != count; corners++) {
    int side = !crossings[at].enters, link = c->links.items[side * count + at], next = link < 0 ? ~link : link;
    const lam_outline *outline = m->outline[side];
    lam_vec2 point = transform_apply(m->frame[1], crossings[at].point);
    if (!lam_reserve(&c->heap, c->points, c->points.count + outline->count + 1))
      return false;
    c->points.items[c->points.count++] = point;
    int edge = crossings[at].edge[side], last = crossings[next].edge[side];
    int steps = last - edge + (link < 0 ? outline->rings[outline->ring_of[edge]].count : 0);
    for (int i = 0; i < steps && i < outline->count; i++) {
      edge = outline->next[edge];
      c->points.items[c->points.count++] = transform_apply(m->frame[side], outline->points[edge]);
    }
    chord = vec_step(chord, side ? 1 : -1, point);
    middle = vec_add(middle, point);
    c->links.items[at] = count;
    at = next;
  }
  if (corners && c->def->patches && c->points.count >= 3)
    draw_polygon(c, c->points.items, c->points.count, LAM_DRAW_PATCH);
  if (corners && c->def->gradients) {
    middle = vec_scale(1.0 / corners, middle);
    draw_line(c, middle, vec_add(middle, vec_left(chord)), LAM_DRAW_GRADIENT);
  }
  return true;
}

static bool draw_meeting(canvas *c, const meeting *m) {
  lam_transform a_in_b = transform_relative(m->frame[0], m->frame[1]);
  int count = 16;
  double clearance;
  do {
    if (count > INT32_MAX / 3 || !lam_reserve(&c->heap, c->crossings, count))
      return false;
    count = lam_find_crossings(lam_widest_lanes(), m->outline[0], m->outline[1], a_in_b, 0, c->crossings.items,
                               c->crossings.capacity, &clearance);
  } while (count > c->crossings.capacity);
  if (count == 0)
    return true;
  if (!lam_reserve(&c->heap, c->links, 3 * count))
    return false;
  int *links = c->links.items;
  lam_link_crossings(m->outline[0], m->outline[1], a_in_b, c->crossings.items, count, links, links + count,
                     links + 2 * count);
  for (int i = 0; i < count; i++)
    if (!draw_loop(c, m, i, count))
      return false;
  return true;
}

// Takes the outlines that a probe would, with a polygon in place of a disc.
static bool draw_pair(canvas *c, const lam_pair_key *key) {
  const lam_shape *a = lam_part_at(&c->world->bodies, key->part[0])->shape,
                  *b = lam_part_at(&c->world->bodies, key->part[1])->shape;
  lam_fit fit = lam_fit_shapes(a, b);
  lam_pairing pairing;
  lam_pair_shapes(a, b, &fit, &pairing);
  lam_outline discs[2] = {{0}, {0}};
  meeting m;
  bool fitted = true;
  for (int side = 0; side < 2; side++) {
    double radius = pairing.disc[side];
    m.frame[side] = frame_of(c->world, key->part[side]);
    m.outline[side] = radius > 0 ? &discs[side] : pairing.outline[side];
    if (radius > 0) {
      lam_vec2 points[CIRCLE_SIDES];
      trace_circle(vec(0, 0), radius + (side == 0 || pairing.disc[0] == 0 ? pairing.offset : 0), points);
      fitted = fitted && lam_outline_create(&c->heap, &discs[side], points, &(int){CIRCLE_SIDES}, 1, vec(0, 0));
    }
  }
  fitted = fitted && draw_meeting(c, &m);
  lam_outline_destroy(&c->heap, &discs[0]);
  lam_outline_destroy(&c->heap, &discs[1]);
  return fitted;
}

static bool draw_pairs(canvas *c) {
  const lam_world *world = c->world;
  for (int part = 0; part < world->bodies.parts.count; part++) {
    if (lam_part_at(&world->bodies, part)->slot.generation % 2 == 0 || !is_in_view(c, part))
      continue;
    LAM_EACH_PAIR_END(&world->contacts, part, end) {
      const lam_pair_key *key = &world->contacts.keys.items[end / 2];
      if (end % 2 == 0 && key->count && !draw_pair(c, key))
        return false;
    }
  }
  return true;
}

static void draw_joints(const canvas *c) {
  for (int i = 0; i < c->world->joints.keys.count; i++) {
    lam_joint joint = {(uint32_t)i, c->world->joints.keys.items[i].generation};
    if (!lam_joint_exists(c->world, joint) || lam_is_joint_idle(&c->world->joints, i))
      continue;
    lam_joint_def def = lam_joint_settings(c->world, joint);
    if (def.bodies[0].generation)
      draw_line(c, lam_body_centre(c->world, def.bodies[0]), def.anchor, LAM_DRAW_JOINT);
    draw_line(c, def.anchor, def.second_anchor, LAM_DRAW_JOINT);
    draw_line(c, def.second_anchor, lam_body_centre(c->world, def.bodies[1]), LAM_DRAW_JOINT);
  }
}

lam_status lam_world_draw(lam_world *world, const lam_draw_def *def) {
  if (!lam_may_change(world, __func__) || !lam_check_pointer(world, __func__, "def", def) ||
      !lam_check_bounds(world, __func__, def->view))
    return lam_failure(world);
  canvas c = {world, def, .heap = {.allocator = world->heap.allocator}};
  bool fitted = draw_parts(&c) && (!(def->patches || def->gradients) || draw_pairs(&c));
  if (fitted && def->joints)
    draw_joints(&c);
  lam_release_array(&c.heap, c.points);
  lam_release_array(&c.heap, c.crossings);
  lam_release_array(&c.heap, c.links);
  return fitted ? LAM_OK : lam_out_of_memory(world, __func__);
}
