// Shock propagation: passing a stop on through the prediction, before the solver runs.
//
// Bodies that fall together have no rows between them, though the first may be stopped within the step. So a body whose
// path is blocked has the path's end set back, and its neighbours look ahead again. Each body is set back once, and
// those that it then blocks give way whole. The name and the order are those of Guendelman, Bridson and Fedkiw.
#include "body/motion.h"
#include "contact/narrow.h"
#include "contact/pair_state.h"
#include "contact/rows.h"
#include "contact/tuning.h"
#include "overlap/formulas.h"

// One that is jostled has rows all round it already.
static bool can_give_way(const lam_contacts *contacts, const lam_pair_key *key, int side) {
  int body = key->body[side];
  return !contacts->bodies->gauges.items[key->part[side]].jostled && !lam_bits_has(&contacts->shocked, body) &&
         lam_is_awake(contacts->bodies, body) && lam_is_dynamic(contacts->bodies, body);
}

// Sets back the bodies of a pair whose paths end deep in one of its rows.
static void pass_on(lam_contacts *contacts, int index) {
  lam_bodies *bodies = contacts->bodies;
  const lam_pair_key *key = &contacts->keys.items[index];
  double gives[2];
  for (int side = 0; side < 2; side++)
    gives[side] = can_give_way(contacts, key, side) ? lam_body_at(bodies, key->body[side])->inverse_mass : 0;
  if (gives[0] + gives[1] == 0)
    return;
  const lam_path *a = lam_path_of(bodies, key->part[0]), *b = lam_path_of(bodies, key->part[1]);
  lam_vec2 travel = vec_sub(lam_travel_of(a), lam_travel_of(b)), push = {0, 0};
  double deepest = SHOCK_DEPTH * contacts->pairs.items[index].fit.skin;
  bool blocked = false;
  for (const lam_row *row = &contacts->store.rows[key->first]; row < &contacts->store.rows[key->first + key->count];
       row++) {
    double depth = lam_row_closing(row, travel, a->turn, b->turn);
    if (depth > deepest) {
      deepest = depth;
      push = vec_scale(LAM_BOUNCE(LAM_CORRECTION(-depth, 1 / (gives[0] + gives[1])), row->restitution),
                       vec(row->normal_x, row->normal_y));
      blocked = true;
    }
  }
  for (int side = 0; blocked && side < 2; side++)
    if (gives[side] > 0) {
      lam_bits_add(&contacts->shocked, key->body[side]);
      contacts->shock_front.items[contacts->shock_front.count++] = key->body[side];
      lam_shift_prediction(bodies, key->body[side], vec_scale(side ? -gives[side] : gives[side], push));
    }
}

// Lists the pairs of the front's bodies from `first` on. Those that had nothing in their way come first, and their
// number is returned; or -1 if memory runs out.
static int list_pairs(lam_contacts *contacts, int first) {
  lam_indices *pairs = &contacts->shock_pairs;
  int open = pairs->count = 0;
  for (int i = first; i < contacts->shock_front.count; i++)
    LAM_EACH_PART(contacts->bodies, contacts->shock_front.items[i], part) LAM_EACH_PAIR_END(contacts, part, end) {
      const lam_pair_key *key = &contacts->keys.items[end / 2];
      if (!can_give_way(contacts, key, !(end % 2)))
        continue;
      if (!lam_push(contacts->context->heap, *pairs, end / 2))
        return -1;
      if (!key->count && (key->state == LAM_PAIR_AFAR || key->state == LAM_PAIR_TRACKED) &&
          !lam_boxes_have_parted(contacts, key)) {
        pairs->items[pairs->count - 1] = pairs->items[open];
        pairs->items[open++] = end / 2;
      }
    }
  return open;
}

bool lam_propagate_shocks(lam_contacts *contacts) {
  lam_bodies *bodies = contacts->bodies;
  lam_indices *front = &contacts->shock_front;
  if (!lam_next_in_both(&contacts->blocked, &contacts->touching, &(lam_bit_cursor){.word = -1}))
    return true;
  if (!lam_bits_reserve(contacts->context->heap, &contacts->shocked, bodies->states.count) ||
      !lam_reserve(contacts->context->heap, *front, bodies->movers.count))
    return false;
  LAM_EACH_IN_BOTH(&contacts->blocked, &contacts->touching, pair) { pass_on(contacts, pair); }
  bool done = true;
  for (int first = 0; done && first < front->count;) {
    int open = list_pairs(contacts, first);
    first = front->count;
    done = open >= 0 && lam_look_again(contacts, contacts->shock_pairs.items, open);
    for (int i = 0; done && i < contacts->shock_pairs.count; i++)
      pass_on(contacts, contacts->shock_pairs.items[i]);
  }
  for (; front->count; front->count--)
    lam_bits_remove(&contacts->shocked, front->items[front->count - 1]);
  return done;
}
