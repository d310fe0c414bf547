// The life, snapshot and saving of what untangling and unburying remember.
#include "continuous/continuous.h"

LAM_SAVED_SIZE(lam_hold, 56);
LAM_SAVED_SIZE(lam_grave, 20);

void lam_start_continuous(lam_continuous *continuous, lam_contacts *contacts) {
  *continuous = (lam_continuous){.context = contacts->context, .bodies = contacts->bodies, .contacts = contacts};
}

void lam_release_continuous(lam_heap *heap, lam_continuous *continuous) {
  lam_release_all(heap, continuous->holds.items, continuous->graves.items, continuous->members.items,
                  continuous->next_queued.items, continuous->swells.items, continuous->crowds.items,
                  continuous->crowd_parents.items, continuous->supports.items);
}

void lam_trim_continuous(lam_continuous *continuous) {
  lam_release_array(continuous->context->heap, continuous->next_queued);
  lam_release_array(continuous->context->heap, continuous->supports);
}

void lam_copy_continuous(lam_copy *copy, lam_continuous *to, const lam_continuous *from) {
  LAM_COPY_ARRAY(holds);
  LAM_COPY_ARRAY(graves);
  LAM_COPY_VALUE(escaping);
}

bool lam_reserve_holds(lam_continuous *continuous, int body_limit) {
  lam_heap *heap = continuous->context->heap;
  return lam_reserve(heap, continuous->holds, body_limit) && lam_reserve(heap, continuous->graves, body_limit);
}

void lam_clear_hold(lam_continuous *continuous, int body) {
  continuous->graves.count = continuous->holds.count += body == continuous->holds.count;
  continuous->holds.items[body] = (lam_hold){.step = continuous->context->step_count};
  continuous->graves.items[body] = (lam_grave){0};
}

void lam_code_escaping(lam_codec *codec, lam_continuous *continuous) {
  LAM_NUMBER(continuous->escaping, 0, continuous->graves.count);
}

void lam_code_search_wait(lam_codec *codec, lam_continuous *continuous, int body) {
  lam_grave *grave = &continuous->graves.items[body];
  LAM_SMALL(grave->search_wait, 0, INT8_MAX);
}

void lam_code_hold(lam_codec *codec, lam_continuous *continuous, int body) {
  LAM_BITS(continuous->holds.items[body].last_ride);
  LAM_BITS(continuous->graves.items[body].heaped_until);
}
