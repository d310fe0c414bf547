// The state of a pair: every change of it, and of how long the pair may be let be.
#include "contact/pair_state.h"

#include "body/filter.h"

void lam_hold_pair(const lam_contacts *contacts, lam_pair_key *key, double slack, float margin) {
  const lam_gauge *a = &contacts->bodies->gauges.items[key->part[0]],
                  *b = &contacts->bodies->gauges.items[key->part[1]];
  lam_vec2 apart = vec_sub(a->place, b->place);
  key->apart[0] = (float)apart.x;
  key->apart[1] = (float)apart.y;
  key->until = a->turning + b->turning + (slack - FLT_EPSILON * (fabs(apart.x) + fabs(apart.y)));
  key->margin = margin;
}

void lam_count_contacts(lam_contacts *contacts, int index, int count) {
  if (!count != !contacts->keys.items[index].count)
    lam_bits_set_shared(&contacts->touching, index, count);
  contacts->keys.items[index].count = count;
}

void lam_expire_pair(lam_pair_key *key) { key->until = -INFINITY; }

void lam_start_pair(lam_pair_key *key, bool placed) {
  key->state = placed ? LAM_PAIR_PLACED : LAM_PAIR_AFAR;
  key->stale = true;
  lam_expire_pair(key);
}

void lam_outdate_pair(lam_contacts *contacts, int index) {
  contacts->keys.items[index].stale = true;
  lam_expire_pair(&contacts->keys.items[index]);
}

void lam_take_pair_constants(const lam_contacts *contacts, const lam_pair_key *key, lam_pair *pair) {
  const lam_part_state *a = lam_part_at(contacts->bodies, key->part[0]);
  const lam_part_state *b = lam_part_at(contacts->bodies, key->part[1]);
  pair->fit = lam_fit_shapes(a->shape, b->shape);
  pair->radius = (float)a->shape->radius;
  lam_surface surface = lam_surface_of(contacts, key);
  pair->friction = (float)surface.friction;
  pair->restitution = (float)surface.restitution;
  pair->one_way = lam_is_one_way(a) || lam_is_one_way(b);
  pair->special = a->material.surface_speed != 0 || b->material.surface_speed != 0 ||
                  a->material.rolling_resistance > 0 || b->material.rolling_resistance > 0;
  pair->seams = pair->statics = 0;
  for (int side = 0; side < 2; side++) {
    const lam_body_state *body = lam_body_at(contacts->bodies, key->body[side]);
    pair->special |= body->tread != 0;
    pair->statics |= (body->type == LAM_STATIC) << side;
    pair->seams |= (lam_part_at(contacts->bodies, body->first_part)->next != LAM_NONE) << side;
  }
  const lam_body_state *lighter = lam_body_at(contacts->bodies, key->body[lam_lighter_side(contacts->bodies, key)]);
  pair->lever = lighter->inverse_inertia > 0 ? (float)lighter->reach : INFINITY;
}

void lam_ready_pair(lam_contacts *contacts, int index, lam_pose start) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  if (key->stale)
    lam_take_pair_constants(contacts, key, pair);
  if (key->state == LAM_PAIR_AFAR || key->state == LAM_PAIR_PLACED) {
    key->state = key->state == LAM_PAIR_AFAR ? LAM_PAIR_TRACKED : LAM_PAIR_UNCHECKED;
    pair->seen = pair->clear = pair->clear_before = start;
    pair->reach = -1;
    pair->lag = pair->clearance = 0;
    pair->limit = pair->fit.limit;
    pair->renewed = contacts->context->step_count;
    pair->wait = 0;
    pair->hidden = pair->easing = false;
  }
  key->stale = false;
}

void lam_rewind_pair(lam_contacts *contacts, int index) {
  lam_pair *pair = &contacts->pairs.items[index];
  if (pair->renewed != contacts->context->step_count)
    return;
  pair->clear = pair->clear_before;
  pair->clearance = 0;
  lam_doubt_pair(contacts, index);
}

void lam_track_pair(lam_pair_key *key, bool strayed) { key->state = strayed ? LAM_PAIR_STRAYED : LAM_PAIR_TRACKED; }

void lam_pass_pair(const lam_contacts *contacts, lam_pair_key *key, double gap) {
  key->state = LAM_PAIR_AFAR;
  lam_hold_pair(contacts, key, gap, 0);
}

void lam_part_pair(lam_pair_key *key) { key->state = LAM_PAIR_PARTED; }

void lam_doubt_pair(lam_contacts *contacts, int index) { contacts->pairs.items[index].reach = -1; }

void lam_uncheck_pair(lam_contacts *contacts, int index) {
  lam_pair_key *key = &contacts->keys.items[index];
  key->state = LAM_PAIR_UNCHECKED;
  lam_count_contacts(contacts, index, 0);
  key->blocked = false;
  lam_expire_pair(key);
  lam_doubt_pair(contacts, index);
}

static void unload_body(lam_contacts *contacts, int body) {
  LAM_EACH_PART(contacts->bodies, body, part) LAM_EACH_PAIR_END(contacts, part, end) {
    lam_pair_key *key = &contacts->keys.items[end / 2];
    for (int i = key->first; i < key->first + key->count; i++) {
      lam_row *row = &contacts->store.rows[i];
      row->force[0] = row->force[1] = row->tangent_force = 0;
    }
    contacts->pairs.items[end / 2].easing = key->count > 0;
    lam_expire_pair(key);
  }
}

void lam_unload_pair(lam_contacts *contacts, int index) {
  for (int side = 0; side < 2; side++)
    if (lam_is_dynamic(contacts->bodies, contacts->keys.items[index].body[side]))
      unload_body(contacts, contacts->keys.items[index].body[side]);
}

void lam_bury_pair(lam_contacts *contacts, int index) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  if (!pair->one_way && key->state != LAM_PAIR_BURIED)
    pair->wait = 0;
  lam_uncheck_pair(contacts, index);
  if (!pair->one_way)
    key->state = LAM_PAIR_BURIED;
}

void lam_relist_buried(lam_contacts *contacts) {
  lam_indices *list = &contacts->buried_pairs;
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    kept += contacts->keys.items[list->items[kept] = list->items[i]].state == LAM_PAIR_BURIED;
  list->count = kept;
}

int lam_count_straying(lam_contacts *contacts, int index) { return ++contacts->pairs.items[index].wait; }

void lam_set_way_out(lam_contacts *contacts, int index, lam_vec2 clear, int steps) {
  contacts->pairs.items[index].clear.position = clear;
  contacts->pairs.items[index].wait = (int8_t)steps;
}

// A file has the state as bits, between the link flags and the bit for `stale`.
void lam_code_pair_state(lam_codec *codec, lam_pair_key *key) {
  enum { LINK_FLAGS = 7, STALE = 1024 };
  static const int bits[] = {
      [LAM_PAIR_PLACED] = 520, [LAM_PAIR_AFAR] = 512,  [LAM_PAIR_UNCHECKED] = 8, [LAM_PAIR_TRACKED] = 0,
      [LAM_PAIR_STRAYED] = 64, [LAM_PAIR_BURIED] = 16, [LAM_PAIR_PARTED] = 256};
  int flags = key->link_flags | bits[key->state] | (key->stale ? STALE : 0);
  LAM_NUMBER(flags, 0, 2 * STALE - 1);
  LAM_NOT_NAN(key->margin);
  LAM_NOT_NAN(key->until);
  for (int k = 0; k < 2 && codec->old_rate == 0; k++)
    LAM_FINITE(key->apart[k]);
  // The first revision had another use for the bit of a curve.
  key->link_flags = flags & LINK_FLAGS & (codec->old_rate > 0 ? ~LAM_LINK_CURVED : ~0);
  key->stale = flags & STALE;
  flags &= flags & bits[LAM_PAIR_PARTED] ? bits[LAM_PAIR_PARTED] : ~(LINK_FLAGS | STALE);
  for (key->state = 0; key->state < LAM_PAIR_PARTED && bits[key->state] != flags;)
    key->state++;
  lam_codec_require(codec, bits[key->state] == flags, "the state of pair %d is wrong", codec->record);
}
