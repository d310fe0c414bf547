// Judging whether a pair with a one-way part is solid.
#include "contact/one_way.h"

#include "body/filter.h"
#include "body/motion.h"
#include "contact/manifold.h"
#include "contact/tuning.h"

// The solid side of one of a pair's parts, along the axes of side 1, as the normal of a patch would point.
static lam_vec2 solid_normal(const lam_contacts *contacts, const lam_pair_key *key, int side) {
  lam_vec2 way = vec_rotate(lam_body_at(contacts->bodies, key->body[side])->rotation,
                            lam_part_at(contacts->bodies, key->part[side])->one_way);
  return vec_unrotate(lam_path_of(contacts->bodies, key->part[1])->from.transform.rotation,
                      vec_scale(side ? 1 : -1, way));
}

bool lam_meets_open_side(const lam_contacts *contacts, const lam_pair_key *key, const lam_walker *walker) {
  for (int side = 0; side < 2 && walker->count; side++) {
    if (!lam_is_one_way(lam_part_at(contacts->bodies, key->part[side])))
      continue;
    lam_vec2 way = solid_normal(contacts, key, side);
    bool solid = false;
    for (int i = 0; i < walker->count; i++)
      solid |= vec_dot(lam_patch_normal(&walker->patches[i]), way) > LEAST_COSINE * vec_length(way);
    const lam_tread *tread = lam_tread_of(contacts->bodies, key->body[!side]);
    if (!solid || (tread && tread->drop_through))
      return true;
  }
  return false;
}

bool lam_sibling_is_passing(const lam_contacts *contacts, const lam_pair_key *key, lam_prober *prober) {
  for (int side = 0; side < 2; side++) {
    const lam_part_state *platform = lam_part_at(contacts->bodies, key->part[side]);
    if (!lam_is_one_way(platform) || !lam_is_dynamic(contacts->bodies, key->body[!side]))
      continue;
    LAM_EACH_PART(contacts->bodies, key->body[!side], part) {
      if (part != key->part[!side] && lam_parts_collide(platform, lam_part_at(contacts->bodies, part)) &&
          !lam_parts_are_shallow(contacts->bodies, prober, part, vec(0, 0), key->part[side], 2 * LAM_ONE_WAY_DEPTH))
        return true;
    }
  }
  return false;
}
