// A pair's manifold: its contacts' memory, and the forces that pass from old ones to new.
#include "contact/manifold.h"

#include "body/filter.h"
#include "body/motion.h"
#include "contact/pair_state.h"
#include "contact/tuning.h"
#include <string.h>

typedef struct cover_search {
  const lam_contacts *contacts;
  int part, visitor;
  lam_vec2 point;
} cover_search;

static bool holds_point(const lam_shape *shape, lam_transform frame, lam_vec2 point) {
  lam_vec2 local = transform_undo(frame, point);
  if (vec_dot(local, local) > shape->radius * shape->radius)
    return false;
  if (!shape->hull.count || shape->hull.radius > 0)
    return shape->circle > 0 || lam_outline_contains(lam_true_outline(shape), local);
  double height;
  lam_hull_face(&shape->hull, local, &height);
  return height <= 0;
}

static bool is_uncovered(void *context, int other) {
  const cover_search *search = context;
  const lam_contacts *contacts = search->contacts;
  const lam_part_state *cover = lam_part_at(contacts->bodies, other);
  return other == search->part || !lam_parts_collide(cover, lam_part_at(contacts->bodies, search->visitor)) ||
         (lam_is_one_way(cover) && !lam_is_one_way(lam_part_at(contacts->bodies, search->part))) ||
         !holds_point(cover->shape, lam_path_of(contacts->bodies, other)->to.transform, search->point);
}

// Static parts abut each other, and so do the parts of one body.
static bool is_covered(const void *context, int side, lam_pose pose, lam_vec2 point) {
  const lam_pair_walker *seams = context;
  const lam_contacts *contacts = seams->contacts;
  int part = seams->key->part[side];
  int body = seams->key->body[side];
  lam_vec2 local = side ? point : lam_pose_to_local(pose, point);
  cover_search search = {contacts, part, seams->key->part[!side],
                         transform_apply(lam_path_of(contacts->bodies, part)->to.transform, local)};
  if (lam_body_at(contacts->bodies, body)->type == LAM_STATIC)
    return !lam_tree_query(contacts->bodies->broadphase->trees[LAM_STATIC_TREE],
                           (lam_bounds){search.point, search.point}, is_uncovered, &search);
  LAM_EACH_PART(contacts->bodies, body, other) {
    if (!is_uncovered(&search, other))
      return true;
  }
  return false;
}

bool lam_parts_are_shallow(const lam_bodies *bodies, lam_prober *prober, int part, lam_vec2 offset, int other,
                           double skins) {
  lam_frame frames[2] = {lam_path_of(bodies, part)->from, lam_path_of(bodies, other)->from};
  const lam_shape *shapes[2] = {lam_part_at(bodies, part)->shape, lam_part_at(bodies, other)->shape};
  frames[0].transform.position = vec_add(frames[0].transform.position, offset);
  int a = shapes[1]->radius < shapes[0]->radius;
  lam_fit fit = lam_fit_shapes(shapes[a], shapes[!a]);
  lam_pairing pairing;
  lam_pair_shapes(shapes[a], shapes[!a], &fit, &pairing);
  lam_pose pose = lam_relative_pose(&frames[a], &frames[!a]);
  lam_walker walker;
  lam_start_walker(&walker, &pairing, prober, &pose, 1);
  return lam_walker_jump(&walker, pose, lam_min(skins * fit.skin, lam_clear_depth(&pairing)));
}

void lam_resume_walker(const lam_contacts *contacts, int index, lam_prober *prober, lam_pair_walker *pair_walker) {
  const lam_pair_key *key = &contacts->keys.items[index];
  const lam_pair *pair = &contacts->pairs.items[index];
  lam_pairing *pairing = &pair_walker->pairing;
  pair_walker->contacts = contacts;
  pair_walker->key = key;
  lam_pair_shapes(lam_part_at(contacts->bodies, key->part[0])->shape,
                  lam_part_at(contacts->bodies, key->part[1])->shape, &pair->fit, pairing);
  // A body may fall for a step, or be stopped, where that was not foreseen.
  double dt = contacts->context->dt, fall = UNFORESEEN_FALL * vec_rough_length(contacts->context->gravity) * dt * dt;
  pairing->range = lam_max(pairing->offset, lam_min(fall, MOST_RANGE * pair->radius));
  pairing->covered = is_covered;
  pairing->context = pair_walker;
  pairing->seams =
      pair->seams |
      (pair->statics && lam_tree_count(contacts->bodies->broadphase->trees[LAM_STATIC_TREE]) > 1 ? pair->statics : 0);
  lam_walker *walker = &pair_walker->walker;
  lam_start_walker(walker, pairing, prober, &pair->clear, pair->lever);
  walker->probed = pair->reach >= 0;
  walker->clearance = pair->clearance;
  walker->hidden = pair->hidden;
  for (int i = key->first; i < key->first + key->count; i++)
    if (!(contacts->store.contacts[i].patch.flags & LAM_PATCH_OLD))
      walker->patches[walker->count++] = contacts->store.contacts[i].patch;
}

bool lam_claim_contacts(lam_contacts *contacts, int index, int count) {
  lam_contact_store *store = &contacts->store;
  if (count <= contacts->keys.items[index].capacity)
    return true;
  int first = atomic_load_explicit(&store->used, memory_order_relaxed);
  do {
    if (count > store->capacity - first)
      return false;
  } while (!atomic_compare_exchange_weak_explicit(&store->used, &first, first + count, memory_order_relaxed,
                                                  memory_order_relaxed));
  for (int i = 0; i < count; i++)
    store->owners[first + i] = index;
  contacts->keys.items[index].first = first;
  contacts->keys.items[index].capacity = count;
  return true;
}

// Moves the runs that are in use to the start of the store.
static void pack_store(lam_contacts *contacts) {
  lam_contact_store *store = &contacts->store;
  int used = 0;
  for (int i = 0, end = store->used; i < end; i++) {
    int owner = store->owners[i];
    lam_pair_key *key = &contacts->keys.items[owner];
    if (key->first != i || !key->capacity)
      continue;
    i += key->capacity - 1;
    for (int k = 0; k < key->count && used != key->first; k++) {
      store->contacts[used + k] = store->contacts[key->first + k];
      store->rows[used + k] = store->rows[key->first + k];
    }
    key->first = used;
    key->capacity = key->count;
    for (int k = 0; k < key->count; k++)
      store->owners[used++] = owner;
  }
  store->used = used;
}

bool lam_grow_store(lam_heap *heap, lam_contact_store *store, int wanted) {
  int room = store->room;
  if (wanted > room && !(lam_grow(heap, &store->contacts, &room, store->used, wanted, sizeof *store->contacts) &&
                         lam_grow(heap, &store->rows, &room, store->used, wanted, sizeof *store->rows) &&
                         lam_grow(heap, &store->owners, &room, store->used, wanted, sizeof *store->owners)))
    return false;
  store->room = room;
  return true;
}

bool lam_reserve_contacts(lam_contacts *contacts, int count) {
  lam_contact_store *store = &contacts->store;
  if (count <= store->capacity - store->used)
    return true;
  pack_store(contacts);
  // With less to spare than this, packing would come round too often.
  int64_t wanted = (int64_t)store->used + store->used / 4 + count;
  if (wanted <= store->capacity)
    return true;
  wanted += wanted / 8;
  if (wanted > INT32_MAX / 8)
    return false;
  if (!lam_grow_store(contacts->context->heap, store, (int)wanted))
    return false;
  store->capacity = (int)wanted;
  return true;
}

void lam_trim_store(lam_contacts *contacts) {
  lam_heap *heap = contacts->context->heap;
  lam_contact_store *store = &contacts->store;
  pack_store(contacts);
  int used = store->capacity = store->used, rooms[3] = {store->room, store->room, store->room};
  lam_shrink(heap, &store->contacts, &rooms[0], used, used, sizeof *store->contacts);
  lam_shrink(heap, &store->rows, &rooms[1], used, used, sizeof *store->rows);
  lam_shrink(heap, &store->owners, &rooms[2], used, used, sizeof *store->owners);
  for (int i = 0; i < 3; i++)
    store->room = rooms[i] < store->room ? rooms[i] : store->room;
}

// What passes from an old contact to its successor.
typedef struct heritage {
  float force, moment, tangent_force; // The moment is about the start of the successor's tangent.
  float total, torque;
  bool any;
} heritage;

// The new patch that faces the same way as an old one and is nearest to it, or -1.
static int find_successor(const lam_walker *walker, const lam_patch *old, double along, double reach) {
  lam_vec2 normal = lam_patch_normal(old);
  lam_vec2 point = vec_step(vec_scale(old->height, normal), along, vec_right(normal));
  int best = -1;
  for (int i = 0; i < walker->count; i++) {
    const lam_patch *patch = &walker->patches[i];
    lam_vec2 own = lam_patch_normal(patch);
    double place = vec_cross(point, own);
    double miss =
        fabs(place - lam_clamp(place, patch->along[0], patch->along[1])) + fabs(vec_dot(point, own) - patch->height);
    if (vec_dot(own, normal) > 0.8 && miss < reach) {
      reach = miss;
      best = i;
    }
  }
  return best;
}

static lam_contact contact_at(const lam_patch *patch, lam_pose pose, lam_pose seen, float time) {
  lam_vec2 offset = vec_sub(pose.position, seen.position);
  return (lam_contact){*patch, (float)offset.x, (float)offset.y, (float)(pose.angle - seen.angle), time, 0};
}

// Force is carried over by its total and its centre of pressure.
static void inherit(lam_row *row, const lam_patch *patch, const heritage *from) {
  float second = 0;
  if (patch->flags & LAM_PATCH_TWO_ROWS)
    second = (float)lam_clamp((from->moment - from->force * patch->along[0]) / (patch->along[1] - patch->along[0]), 0,
                              from->force);
  *row = (lam_row){.force = {from->force - second, second}, .tangent_force = from->tangent_force, .total = from->total};
}

bool lam_renew_contacts(lam_contacts *contacts, int index, const lam_walker *walker, const lam_renewal *renewal) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  heritage heirs[LAM_MAX_PATCHES];
  memset(heirs, 0, (size_t)walker->count * sizeof *heirs);
  lam_contact kept[MOST_OLD];
  lam_row kept_rows[MOST_OLD];
  int kept_count = 0;
  double least_gap = 0;
  double reach = 0.3 * pair->radius + lam_pose_distance(pair->clear, walker->pose, pair->radius);
  for (int i = key->first; i < key->first + key->count; i++) {
    const lam_contact *old = &contacts->store.contacts[i];
    const lam_row *row = &contacts->store.rows[i];
    lam_pose found = lam_contact_pose(pair, old);
    least_gap = lam_min(least_gap, lam_patch_gap(&old->patch, vec_sub(renewal->start.position, found.position),
                                                 renewal->start.angle - found.angle));
    float load = row->force[0] + row->force[1];
    float share = load > 0 ? row->force[1] / load : 0.5F;
    float along = old->patch.along[0] + share * (old->patch.along[1] - old->patch.along[0]);
    int heir = find_successor(walker, &old->patch, along, reach);
    if (heir >= 0) {
      // The same point of pressure, measured along the new tangent.
      lam_vec2 turn = vec_unrotate(lam_patch_normal(&old->patch), lam_patch_normal(&walker->patches[heir]));
      heirs[heir].force += load;
      heirs[heir].moment += load * (float)(along * turn.x + old->patch.height * turn.y);
      heirs[heir].tangent_force += row->tangent_force;
      heirs[heir].total += row->total;
      heirs[heir].torque += old->torque;
      heirs[heir].any = true;
    } else if (kept_count < MOST_OLD && !(old->patch.flags & LAM_PATCH_CORNER) &&
               lam_pose_distance(found, renewal->start, pair->radius) <
                   (renewal->keep_old ? pair->fit.stride : KEEP * pair->fit.skin)) {
      kept_rows[kept_count] = *row;
      kept[kept_count] = contact_at(&old->patch, found, renewal->seen, -1);
      kept[kept_count++].patch.flags |= LAM_PATCH_OLD;
    }
  }
  if (!lam_claim_contacts(contacts, index, walker->count + kept_count))
    return false;

  double reuse = walker->hidden  ? 0.01 * pair->fit.skin
                 : walker->count ? (lam_are_jostled(contacts->bodies, key) ? JOSTLED_REUSE : LAM_REUSE) * pair->fit.skin
                                 : 0.9 * pair->fit.skin;
  double depth = 0;
  lam_count_contacts(contacts, index, walker->count + kept_count);
  for (int i = 0; i < walker->count; i++) {
    lam_contact *contact = &contacts->store.contacts[key->first + i];
    *contact = contact_at(&walker->patches[i], walker->pose, renewal->seen, heirs[i].any ? -1 : renewal->time);
    contact->torque = heirs[i].torque;
    depth = lam_max(depth, -lam_patch_gap(&contact->patch, vec(0, 0), 0));
    inherit(&contacts->store.rows[key->first + i], &contact->patch, &heirs[i]);
  }
  for (int i = 0; i < kept_count; i++) {
    contacts->store.contacts[key->first + walker->count + i] = kept[i];
    contacts->store.rows[key->first + walker->count + i] = kept_rows[i];
  }
  pair->seen = renewal->seen;
  pair->clear = walker->pose;
  pair->hidden = walker->hidden;
  pair->lag = (float)(depth + lam_pose_distance(walker->pose, renewal->seen, pair->radius) - walker->clearance);
  pair->limit = (float)lam_max(pair->fit.limit, lam_min(pair->limit, -2 * least_gap));
  pair->clearance = (float)walker->clearance;
  pair->reach = kept_count && renewal->keep_old ? 0 : (float)(reuse + walker->clearance);
  pair->least_gap = (float)least_gap;
  return true;
}
