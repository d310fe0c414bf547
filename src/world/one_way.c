#include "world/one_way.h"

#include "world/filter.h"
#include "world/motion.h"

// The least cosine between a solid normal and the solid side. Walls are open, though they lean a little.
#define LEAST_COSINE 0.1

// The solid side of one of a pair's parts, along the axes of side 1, as the normal of a patch would point.
static lam_vec2 solid_normal(const lam_world *world, const lam_pair_key *key, int side) {
  lam_vec2 way = vec_rotate(world->bodies.items[key->body[side]].rotation, world->parts.items[key->part[side]].one_way);
  return vec_unrotate(world->paths.items[key->part[1]].from.transform.rotation, vec_scale(side ? 1 : -1, way));
}

bool lam_meets_open_side(const lam_world *world, const lam_pair_key *key, const lam_walker *walker) {
  for (int side = 0; side < 2 && walker->count; side++) {
    if (!lam_is_one_way(&world->parts.items[key->part[side]]))
      continue;
    lam_vec2 way = solid_normal(world, key, side);
    bool solid = false;
    for (int i = 0; i < walker->count; i++)
      solid |= vec_dot(lam_patch_normal(&walker->patches[i]), way) > LEAST_COSINE * vec_length(way);
    if (!solid)
      return true;
  }
  return false;
}

// Whether two parts began the step deeper in each other than a contact would let them.
static bool is_deep(const lam_world *world, int part, int other, lam_prober *prober) {
  const lam_shape *shapes[2] = {world->parts.items[part].shape, world->parts.items[other].shape};
  const lam_frame *frames[2] = {&world->paths.items[part].from, &world->paths.items[other].from};
  int a = shapes[1]->radius < shapes[0]->radius;
  lam_pose pose = lam_relative_pose(frames[a], frames[!a]);
  if (vec_length(pose.position) > shapes[0]->radius + shapes[1]->radius)
    return false;
  lam_fit fit = lam_fit_shapes(shapes[a], shapes[!a]);
  lam_pairing pairing;
  lam_pair_shapes(shapes[a], shapes[!a], &fit, &pairing);
  lam_walker walker;
  lam_start_walker(&walker, &pairing, prober, &pose, 1);
  return !lam_walker_jump(&walker, pose, 2 * LAM_ONE_WAY_DEPTH * fit.skin);
}

bool lam_sibling_is_passing(const lam_world *world, const lam_pair_key *key, lam_prober *prober) {
  for (int side = 0; side < 2; side++) {
    const lam_part_state *platform = &world->parts.items[key->part[side]];
    if (!lam_is_one_way(platform) || !lam_is_dynamic(world, key->body[!side]))
      continue;
    LAM_EACH_PART(world, key->body[!side], part) {
      if (part != key->part[!side] && lam_parts_collide(platform, &world->parts.items[part]) &&
          is_deep(world, part, key->part[side], prober))
        return true;
    }
  }
  return false;
}

void lam_let_pass(lam_world *world, int index) {
  lam_pair_key *key = &world->keys.items[index];
  key->count = 0;
  key->flags = LAM_PAIR_UNCHECKED | (key->flags & LAM_PAIR_QUEUED);
  world->pairs.items[index].reach = -1;
}
