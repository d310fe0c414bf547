// Checks how the records of a saved world refer to each other, and works out what is not saved.
//
// Each list is walked with a count of the items that are left to find. Every item names its one owner, so a list that
// ends has no item twice, and if the count comes to zero then every item is in its list.
#include "saved/sections.h"
#include "world/contacts.h"
#include "world/joints.h"
#include "world/mass.h"
#include "world/pairs.h"
#include "world/parts.h"

#define REQUIRE(...)                                                                                                   \
  do {                                                                                                                 \
    if (!lam_codec_require(codec, __VA_ARGS__))                                                                        \
      return;                                                                                                          \
  } while (0)

static bool is_body(const lam_world *world, int i) {
  return i >= 0 && i < world->bodies.count && world->bodies.items[i].slot.generation % 2;
}
static bool is_part(const lam_world *world, int i) {
  return i >= 0 && i < world->parts.count && world->parts.items[i].slot.generation % 2;
}
static bool is_joint(const lam_world *world, int i) {
  return i >= 0 && i < world->joints.keys.count && world->joints.keys.items[i].generation % 2;
}
static bool is_pair(const lam_world *world, int i) {
  return i >= 0 && i < world->keys.count && world->keys.items[i].part[0] != LAM_NONE;
}
static bool is_asleep(const lam_world *world, int i) {
  return is_body(world, i) && lam_can_move(&world->bodies.items[i]) && !lam_is_awake(world, i);
}

static int next_body(const lam_world *world, int i) { return world->bodies.items[i].slot.next_free; }
static int next_part(const lam_world *world, int i) { return world->parts.items[i].slot.next_free; }
static int next_joint(const lam_world *world, int i) { return world->joints.keys.items[i].next[0]; }
static int next_pair(const lam_world *world, int i) { return world->pairs.items[i].next[0]; }

// Returns how many slots are in use.
static int check_free_list(lam_codec *codec, const lam_world *world, const char *kind, int first, int count,
                           bool (*is_used)(const lam_world *, int), int (*next)(const lam_world *, int)) {
  int used = 0;
  for (int i = 0; i < count; i++)
    used += is_used(world, i);
  int left = count - used;
  for (; left > 0 && first >= 0 && first < count && !is_used(world, first); left--)
    first = next(world, first);
  lam_codec_require(codec, !left && first == LAM_NONE, "the list of free %s is wrong", kind);
  return used;
}

// Leaves the first body of each sleeper's ring in its hold's `leader`.
static void check_bodies(lam_codec *codec, lam_world *world) {
  lam_hold *holds = world->holds.items;
  for (int i = 0; i < world->bodies.count; i++)
    holds[i] = (lam_hold){.step = world->step_count, .leader = LAM_NONE};
  for (int i = 0; i < world->bodies.count; i++) {
    const lam_body_state *body = &world->bodies.items[i];
    bool moves = is_body(world, i) && lam_can_move(body);
    REQUIRE(moves || !lam_is_awake(world, i), "body %d cannot be awake", i);
    REQUIRE(body->type != LAM_STATIC || (body->velocity.x == 0 && body->velocity.y == 0 && body->spin == 0),
            "body %d is static, and has a velocity", i);
    if (!is_asleep(world, i) || holds[i].leader != LAM_NONE)
      continue;
    int member = i;
    do {
      REQUIRE(is_asleep(world, member) && holds[member].leader == LAM_NONE, "the sleepers with body %d are wrong", i);
      holds[member].leader = i;
      member = world->bodies.items[member].next_asleep;
    } while (member != i);
  }
}

static void check_parts(lam_codec *codec, lam_world *world) {
  int left = check_free_list(codec, world, "parts", world->free_part, world->parts.count, is_part, next_part);
  for (int body = 0; body < world->bodies.count; body++)
    LAM_EACH_PART(world, body, i) {
      REQUIRE(left-- > 0 && is_body(world, body) && is_part(world, i) && world->parts.items[i].body == body,
              "the parts of body %d are wrong", body);
    }
  REQUIRE(!left, "a part is on no body");
  for (int i = 0; i < world->parts.count; i++) {
    lam_part_state *part = &world->parts.items[i];
    if (!part->shape) {
      *part = (lam_part_state){.slot = part->slot};
      continue;
    }
    part->rotation = lam_direction(part->pose.angle);
    part->first_pair = LAM_NONE;
    world->resists_rolling |= part->material.rolling_resistance > 0;
  }
}

static void check_joints(lam_codec *codec, lam_world *world) {
  lam_joints *joints = &world->joints;
  joints->count = check_free_list(codec, world, "joints", joints->free, joints->keys.count, is_joint, next_joint);
  int left = 0;
  for (int i = 0; i < joints->keys.count; i++) {
    lam_joint_key *key = &joints->keys.items[i];
    key->first_tie = LAM_NONE;
    key->fresh = true;
    if (!is_joint(world, i))
      continue;
    int a = key->body[0], b = key->body[1];
    REQUIRE((a == LAM_NONE || is_body(world, a)) && is_body(world, b) && a != b, "the bodies of joint %d are wrong", i);
    REQUIRE(a == LAM_NONE || !lam_is_dynamic(world, a) || !lam_is_dynamic(world, b) || lam_is_joint_idle(world, i) ||
                world->holds.items[a].leader == world->holds.items[b].leader,
            "the bodies of joint %d do not sleep together", i);
    REQUIRE(lam_joint_is_sound(world, i), "joint %d has settings that its type cannot have", i);
    lam_choose_ties(key, &joints->states.items[i]);
    left += 1 + (a != LAM_NONE);
  }
  for (int body = 0; body < world->bodies.count; body++)
    LAM_EACH_JOINT_END(world, body, end) {
      REQUIRE(left-- > 0 && is_joint(world, end / 2) && joints->keys.items[end / 2].body[end % 2] == body,
              "the joints of body %d are wrong", body);
    }
  REQUIRE(!left, "a joint is missing from its body's list");
}

void lam_finish_owned(lam_codec *codec, lam_world *world) {
  if (!lam_codec_ok(codec))
    return;
  world->body_count =
      check_free_list(codec, world, "bodies", world->free_body, world->bodies.count, is_body, next_body);
  check_bodies(codec, world);
  check_parts(codec, world);
  check_joints(codec, world);
  for (int i = 0; i < world->bodies.count && lam_codec_ok(codec); i++) {
    lam_body_state *body = &world->bodies.items[i];
    if (!is_body(world, i))
      continue;
    // A release that finds another centre of mass leaves the body's origin where it was.
    lam_vec2 centre = body->mass.centre;
    lam_weigh_body(world, i);
    if (centre.x != body->mass.centre.x || centre.y != body->mass.centre.y)
      body->centre = vec_add(body->centre, vec_rotate(body->rotation, vec_sub(body->mass.centre, centre)));
  }
}

static void finish_pair(lam_codec *codec, lam_world *world, int index) {
  lam_pair_key *key = &world->keys.items[index];
  REQUIRE(is_part(world, key->part[0]) && is_part(world, key->part[1]), "the parts of pair %d are wrong", index);
  const lam_part_state *first = &world->parts.items[key->part[0]], *second = &world->parts.items[key->part[1]];
  int a = key->body[0] = first->body, b = key->body[1] = second->body;
  REQUIRE(a != b && (lam_is_dynamic(world, a) || lam_is_dynamic(world, b)) && !world->bodies.items[a].disabled &&
              !world->bodies.items[b].disabled && first->shape->radius <= second->shape->radius,
          "the parts of pair %d cannot meet", index);
  int patches = 0;
  for (int i = key->first; i < key->first + key->count; i++)
    patches += !(world->store.contacts[i].patch.flags & LAM_PATCH_OLD);
  int flags = key->flags;
  REQUIRE(patches <= LAM_MAX_PATCHES && key->count - patches <= LAM_MAX_PATCHES &&
              !(flags & (LAM_PAIR_QUEUED | LAM_PAIR_STARVED)),
          "the state of pair %d is wrong", index);
  key->flags = LAM_PAIR_STALE;
  lam_ready_pair(world, index, (lam_pose){0});
  key->flags = flags;
  if (!lam_is_awake(world, a) && !lam_is_awake(world, b))
    return;
  lam_bits_add(&world->active, index);
  // The solver must not get a row of a body that sleeps: a look at the pair wakes it.
  if (key->count &&
      ((is_asleep(world, a) && lam_is_dynamic(world, a)) || (is_asleep(world, b) && lam_is_dynamic(world, b))))
    key->until = -INFINITY;
}

void lam_finish_warm(lam_codec *codec, lam_world *world) {
  if (!lam_codec_ok(codec) ||
      !lam_codec_allocated(codec, lam_bits_reserve(codec->heap, &world->active, world->keys.count)))
    return;
  world->rate = world->dt > 0 ? 1 / world->dt : 0;
  for (int i = 0; i < world->moved.count; i++) {
    lam_proxy *proxy = &world->proxies.items[world->moved.items[i]];
    REQUIRE(!proxy->listed, "part %d is listed twice as moved", world->moved.items[i]);
    proxy->listed = true;
  }
  int left = 2 * check_free_list(codec, world, "pairs", world->free_pair, world->keys.count, is_pair, next_pair);
  for (int i = 0; i < world->keys.count && lam_codec_ok(codec); i++)
    if (is_pair(world, i))
      finish_pair(codec, world, i);
  for (int part = 0; part < world->parts.count; part++) {
    if (!is_part(world, part))
      continue;
    world->paths.items[part].radius = lam_path_radius(world->parts.items[part].shape);
    int previous = LAM_NONE;
    LAM_EACH_PAIR_END(world, part, end) {
      REQUIRE(left-- > 0 && is_pair(world, end / 2) && world->keys.items[end / 2].part[end % 2] == part,
              "the pairs of part %d are wrong", part);
      world->pairs.items[end / 2].previous[end % 2] = previous;
      previous = end;
    }
  }
  REQUIRE(!left, "a pair is missing from its part's list");
  lam_codec_allocated(codec, lam_reserve_buckets(world, world->keys.count));
}
