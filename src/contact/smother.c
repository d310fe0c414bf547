// Parts that are placed on top of a great many others. All their pairs would number the square of the parts, and a few
// for each are enough to spread the heap. The rest are made as it thins.
#include "base/index_sort.h"
#include "body/filter.h"
#include "contact/pairs.h"
#include "contact/tuning.h"

// The same for a pair in every step, so that the sample only grows.
static bool is_sampled(int a, int b, int neighbours, int wanted) {
  return (int64_t)(lam_hash_parts(a, b) * (uint64_t)neighbours >> 32) < wanted;
}

bool lam_is_postponed(const lam_contacts *contacts, int a, int b) {
  int first = contacts->bodies->gauges.items[a].smothered, second = contacts->bodies->gauges.items[b].smothered;
  return first && second && !is_sampled(a, b, first > second ? first : second, SMOTHERED_PAIRS);
}

void lam_uncover_parts(lam_contacts *contacts) {
  for (int part = 0; contacts->any_smothered && part < contacts->bodies->parts.count; part++)
    if (contacts->bodies->gauges.items[part].smothered) {
      lam_set_smothered(contacts->bodies, part, 0);
      if (lam_is_part(contacts->bodies, part) && !lam_is_part_disabled(contacts->bodies, part))
        lam_restart_box(contacts->bodies, part);
    }
  contacts->any_smothered = false;
}

static bool is_buried_in(lam_contacts *contacts, int part, int other) {
  const lam_part_state *a = lam_part_at(contacts->bodies, part), *b = lam_part_at(contacts->bodies, other);
  return a->body != b->body && lam_is_dynamic(contacts->bodies, b->body) && lam_is_awake(contacts->bodies, b->body) &&
         lam_parts_collide(a, b) && !lam_joined_apart(contacts->joints, a->body, b->body) &&
         !lam_parts_are_clear(contacts, part, vec(0, 0), other, true) &&
         lam_user_lets_meet(contacts->bodies, part, other);
}

static bool is_smothered(lam_contacts *contacts, int part, int *others, int neighbours) {
  int count = 0, buried = 0;
  for (int i = 0; i < neighbours; i++)
    if (is_sampled(part, others[i], neighbours, MOST_NEIGHBOURS))
      others[count++] = others[i];
  lam_sort_ints(others, count);
  for (int i = 0; i < count && buried < SMOTHERING; i++)
    buried += is_buried_in(contacts, part, others[i]);
  return buried == SMOTHERING;
}

bool lam_find_smothered(lam_contacts *contacts) {
  lam_broadphase *broadphase = contacts->bodies->broadphase;
  for (int i = 0; i < broadphase->moved.count; i++) {
    int part = broadphase->moved.items[i];
    const lam_proxy *proxy = &broadphase->proxies.items[part];
    if (!proxy->placed || proxy->kind != LAM_DYNAMIC_PROXY ||
        !lam_is_awake(contacts->bodies, lam_part_at(contacts->bodies, part)->body))
      continue;
    int *others, neighbours = lam_list_neighbours(broadphase, part, &others);
    if (neighbours < 0)
      return false;
    if (neighbours > MOST_NEIGHBOURS && is_smothered(contacts, part, others, neighbours)) {
      lam_set_smothered(contacts->bodies, part, neighbours);
      contacts->any_smothered = true;
    }
  }
  return true;
}
