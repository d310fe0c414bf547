// Pairs and their manifolds in a saved world.
#include "contact/manifold.h"
#include "contact/pair_state.h"
#include "contact/pairs.h"

LAM_SAVED_SIZE(lam_pair_key, 56);
LAM_SAVED_SIZE(lam_pair, 152);
LAM_SAVED_SIZE(lam_patch, 44);
LAM_SAVED_SIZE(lam_row, 96);

enum { MOST_CONTACTS = 2 * LAM_MAX_PATCHES };

void lam_code_free_pair(lam_codec *codec, lam_contacts *contacts) { LAM_INDEX(contacts->free_pair); }

void lam_code_pair_list(lam_codec *codec, lam_contacts *contacts, int part) {
  int first_pair = contacts->first_ends.items[part];
  LAM_INDEX(first_pair);
  contacts->first_ends.items[part] = lam_is_part(contacts->bodies, part) ? first_pair : LAM_NONE;
}

static void code_pair(lam_codec *codec, lam_pair_key *key, lam_pair *pair) {
  for (int side = 0; side < 2; side++) {
    LAM_INDEX(key->part[side]);
    LAM_INDEX(pair->next[side]);
  }
  LAM_NUMBER(key->count, 0, key->part[0] == LAM_NONE ? 0 : MOST_CONTACTS);
  lam_code_pair_state(codec, key);
  LAM_SIGNED(pair->seen, LAM_FURTHEST);
  LAM_SIGNED(pair->clear, LAM_FURTHEST);
  LAM_SIGNED(pair->clear_before, LAM_FURTHEST);
  LAM_FINITE(pair->reach);
  LAM_FINITE(pair->lag);
  LAM_FINITE(pair->clearance);
  LAM_NOT_NAN(pair->least_gap);
  LAM_NUMBER(pair->limit, 0, FLT_MAX);
  LAM_BITS(pair->renewed);
  pair->wait = (int8_t)lam_code_small(codec, "wait", pair->wait, INT8_MIN, INT8_MAX);
  LAM_FLAG(pair->hidden);
  LAM_FLAG(pair->easing);
}

static void code_contact(lam_codec *codec, lam_contact *contact, lam_row *row) {
  lam_patch *patch = &contact->patch;
  LAM_SIGNED(patch->normal_x, 2);
  LAM_SIGNED(patch->normal_y, 2);
  for (int k = 0; k < 2; k++) {
    LAM_FINITE(patch->along[k]);
    LAM_FINITE(patch->gap[k]);
    LAM_FINITE(row->gap[k]);
    lam_code_force(codec, "force", &row->force[k]);
  }
  LAM_FINITE(patch->height);
  LAM_FINITE(patch->share);
  LAM_FINITE(patch->radius);
  LAM_FINITE(patch->bend);
  LAM_NUMBER(patch->flags, 0, 2 * LAM_PATCH_OLD - 1);
  LAM_FINITE(contact->x);
  LAM_FINITE(contact->y);
  LAM_FINITE(contact->angle);
  LAM_SIGNED(contact->time, 1);
  LAM_FINITE(contact->torque);
  LAM_FINITE(row->normal_x);
  LAM_FINITE(row->normal_y);
  LAM_FINITE(row->arm_a);
  LAM_FINITE(row->arm_b);
  LAM_FINITE(row->lever);
  LAM_FINITE(row->tangent_arm_a);
  LAM_FINITE(row->tangent_arm_b);
  LAM_NUMBER(row->friction, 0, FLT_MAX);
  lam_pass_over(codec, 4);
  LAM_FINITE(row->surface_speed);
  lam_code_force(codec, "tangent_force", &row->tangent_force);
  LAM_FINITE(row->total);
  LAM_NUMBER(row->restitution, 0, 1);
  LAM_FINITE(row->bounce_threshold);
  LAM_FINITE(row->skin);
  LAM_FINITE(row->ease);
  LAM_FINITE(row->skew);
}

// Each pair's in turn, so that the bytes do not depend on where threads put them.
static void code_contacts(lam_codec *codec, lam_contacts *contacts) {
  int64_t total = 0;
  for (int i = 0; i < contacts->keys.count; i++)
    total += contacts->keys.items[i].count;
  lam_codec_section(codec, "cont", (int)total);
  if (!lam_codec_require(codec, codec->count == total && (uint64_t)total <= (codec->in ? codec->size / 64 : INT32_MAX),
                         "the pairs and their contacts differ in number") ||
      (codec->in && !lam_codec_allocated(codec, lam_reserve_contacts(contacts, codec->count))))
    return;
  for (int i = 0; i < contacts->keys.count; i++) {
    const lam_pair_key *key = &contacts->keys.items[i];
    if (codec->in)
      lam_claim_contacts(contacts, i, key->count);
    for (int k = key->first; k < key->first + key->count && lam_codec_next(codec); k++) {
      if (codec->in) {
        contacts->store.contacts[k] = (lam_contact){0};
        contacts->store.rows[k] = (lam_row){0};
      }
      code_contact(codec, &contacts->store.contacts[k], &contacts->store.rows[k]);
    }
  }
  lam_codec_next(codec);
}

static bool is_pair(const lam_contacts *contacts, int i) {
  return i >= 0 && i < contacts->keys.count && contacts->keys.items[i].part[0] != LAM_NONE;
}

static int next_free(const void *owner, int i) {
  const lam_contacts *contacts = owner;
  return is_pair(contacts, i) ? LAM_IN_USE : contacts->pairs.items[i].next[0];
}

static void finish_pair(lam_codec *codec, lam_contacts *contacts, int index) {
  lam_pair_key *key = &contacts->keys.items[index];
  LAM_REQUIRE(lam_is_part(contacts->bodies, key->part[0]) && lam_is_part(contacts->bodies, key->part[1]),
              "the parts of pair %d are wrong", index);
  const lam_part_state *first = lam_part_at(contacts->bodies, key->part[0]),
                       *second = lam_part_at(contacts->bodies, key->part[1]);
  int a = key->body[0] = first->body, b = key->body[1] = second->body;
  LAM_REQUIRE(a != b && (lam_is_dynamic(contacts->bodies, a) || lam_is_dynamic(contacts->bodies, b)) &&
                  !lam_body_at(contacts->bodies, a)->disabled && !lam_body_at(contacts->bodies, b)->disabled &&
                  first->shape->radius <= second->shape->radius,
              "the parts of pair %d cannot meet", index);
  int patches = 0;
  for (int i = key->first; i < key->first + key->count; i++)
    patches += !(contacts->store.contacts[i].patch.flags & LAM_PATCH_OLD);
  LAM_REQUIRE(patches <= LAM_MAX_PATCHES && key->count - patches <= LAM_MAX_PATCHES, "the state of pair %d is wrong",
              index);
  // The first revision flattened calm curves, and marked them so.
  for (int i = key->first; i < key->first + key->count; i++)
    contacts->store.contacts[i].patch.flags &= LAM_PATCH_TWO_ROWS | LAM_PATCH_CORNER | LAM_PATCH_OLD;
  lam_take_pair_constants(contacts, key, &contacts->pairs.items[index]);
  // The first revision's gaps allowed for its own stiffness.
  if (codec->old_rate > 0)
    lam_expire_pair(key);
  lam_bits_set(&contacts->touching, index, key->count);
  if (!lam_is_awake(contacts->bodies, a) && !lam_is_awake(contacts->bodies, b))
    return;
  lam_bits_add(&contacts->active, index);
  // The solver must not get a row of a body that sleeps: a look at the pair wakes it.
  if (key->count && ((lam_is_asleep(contacts->bodies, a) && lam_is_dynamic(contacts->bodies, a)) ||
                     (lam_is_asleep(contacts->bodies, b) && lam_is_dynamic(contacts->bodies, b))))
    lam_expire_pair(key);
}

static void finish_pairs(lam_codec *codec, lam_contacts *contacts) {
  if (!lam_codec_ok(codec) || !lam_codec_allocated(codec, lam_reserve_pair_sets(contacts, contacts->keys.count)))
    return;
  contacts->live_pairs =
      lam_check_free_list(codec, "pairs", contacts->free_pair, contacts->keys.count, next_free, contacts);
  contacts->any_smothered = true;
  int left = 2 * contacts->live_pairs;
  for (int i = 0; i < contacts->keys.count && lam_codec_ok(codec); i++)
    if (is_pair(contacts, i))
      finish_pair(codec, contacts, i);
  for (int part = 0; part < contacts->bodies->parts.count; part++) {
    if (!lam_is_part(contacts->bodies, part))
      continue;
    int previous = LAM_NONE;
    LAM_EACH_PAIR_END(contacts, part, end) {
      LAM_REQUIRE(left-- > 0 && is_pair(contacts, end / 2) && contacts->keys.items[end / 2].part[end % 2] == part,
                  "the pairs of part %d are wrong", part);
      contacts->pairs.items[end / 2].previous[end % 2] = previous;
      previous = end;
    }
  }
  LAM_REQUIRE(!left, "a pair is missing from its part's list");
  lam_codec_allocated(codec, lam_reserve_buckets(contacts, contacts->keys.count));
}

void lam_code_pairs(lam_codec *codec, lam_contacts *contacts) {
  lam_codec_section(codec, "pair", contacts->keys.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(contacts->keys) && LAM_MAKE_ITEM(contacts->pairs))
    code_pair(codec, &contacts->keys.items[codec->record], &contacts->pairs.items[codec->record]);
  code_contacts(codec, contacts);
  if (codec->in)
    finish_pairs(codec, contacts);
}
