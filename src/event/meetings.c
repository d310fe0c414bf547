// The events of contacts that begin, end and hit. Only pairs that are awake are measured, and only changes are sorted.
#include "event/events.h"
#include "event/order.h"
#include "event/tuning.h"

enum { GRAIN = 256, PREFETCH = 6 };
enum { BEGINS = 1, ENDS = 2, HITS = 4, IS_OVER = 8 };

// The end of a pair whose part asks for its events, or LAM_NONE. `quiet` is whether it asks for hits alone.
static int reporter_of(const lam_events *events, int pair, bool *quiet) {
  const int *parts = events->contacts->keys.items[pair].part;
  int asks[2];
  for (int side = 0; side < 2; side++) {
    const lam_part_state *part = lam_part_at(events->bodies, parts[side]);
    asks[side] = part->contact_events ? 2 : part->hit_events;
  }
  int side = asks[0] != asks[1] ? asks[1] > asks[0] : parts[1] < parts[0];
  *quiet = asks[side] < 2;
  return asks[side] ? 2 * pair + side : LAM_NONE;
}

static bool is_of_pair(const lam_contacts *contacts, const lam_meeting *meeting) {
  if (meeting->end == LAM_NONE || meeting->end / 2 >= contacts->keys.count)
    return false;
  const int *parts = contacts->keys.items[meeting->end / 2].part;
  return parts[meeting->end % 2] == (int)meeting->event.touch.part.index &&
         parts[!(meeting->end % 2)] == (int)meeting->event.touch.other_part.index;
}

// The end of the pair that a meeting now belongs to, or LAM_NONE.
static int find_end(const lam_events *events, const lam_meeting *meeting) {
  const lam_touch *touch = &meeting->event.touch;
  if (!lam_has_part(events->bodies, touch->part) || !lam_has_part(events->bodies, touch->other_part))
    return LAM_NONE;
  int pair = is_of_pair(events->contacts, meeting)
                 ? meeting->end / 2
                 : lam_pair_of(events->contacts, (int)touch->part.index, (int)touch->other_part.index);
  bool quiet = false;
  int end = pair == LAM_NONE ? LAM_NONE : reporter_of(events, pair, &quiet);
  return end != LAM_NONE && quiet == meeting->quiet &&
                 events->contacts->keys.items[pair].part[end % 2] == (int)touch->part.index
             ? end
             : LAM_NONE;
}

// Pairs come and go, so each meeting finds its own again. One that has none is over.
static void follow_pairs(lam_events *events) {
  for (int i = 0; i < events->meetings.count; i++) {
    lam_meeting *meeting = &events->meetings.items[i];
    if (!events->doubted && is_of_pair(events->contacts, meeting))
      continue;
    meeting->end = find_end(events, meeting);
    if (meeting->end != LAM_NONE)
      events->meeting_of.items[meeting->end / 2] = i;
    else
      events->visits.items[events->visits.count++] = (lam_visit){.meeting = i, .end = LAM_NONE};
  }
}

static int meeting_of(const lam_events *events, int pair) {
  int index = events->meeting_of.items[pair];
  return index < events->meetings.count && events->meetings.items[index].end >> 1 == pair ? index : LAM_NONE;
}

// Lists the pairs that have met or may have, in order.
static void list_visits(lam_events *events) {
  const lam_contacts *contacts = events->contacts;
  for (int word = 0; 64 * word < contacts->keys.count; word++)
    for (uint64_t bits = events->doubted ? ~(uint64_t)0 : contacts->active.items[word]; bits; bits &= bits - 1) {
      int pair = 64 * word + __builtin_ctzll(bits);
      if (pair >= contacts->keys.count)
        break;
      const lam_pair_key *key = &contacts->keys.items[pair];
      int meeting = meeting_of(events, pair);
      events->visits.items[events->visits.count] = (lam_visit){.meeting = meeting, .end = 2 * pair};
      events->visits.count +=
          key->part[0] != LAM_NONE && (meeting != LAM_NONE || key->count || key->state == LAM_PAIR_BURIED);
    }
}

// Brings a meeting up to date, and returns what has happened. `meeting` is NULL for a pair that had not met.
static int measure(const lam_events *events, int end, bool quiet, lam_meeting *meeting) {
  lam_contact_event event;
  bool hit = lam_pair_hits(events, end / 2, &event.approach_speed);
  if ((quiet && !hit) || lam_sum_touches(events, end, &event.touch) > (meeting ? PARTING_GAP : TOUCH_GAP))
    return !meeting ? 0 : quiet ? IS_OVER : IS_OVER | ENDS;
  // One blow can straddle two steps.
  int changes = (meeting || quiet ? 0 : BEGINS) | (hit && !(meeting && meeting->hit) ? HITS : 0);
  if (meeting)
    *meeting = (lam_meeting){event, end, hit, quiet};
  return changes;
}

static void make_visits(void *context, int begin, int end, int worker) {
  (void)worker;
  lam_events *events = context;
  const lam_contacts *contacts = events->contacts;
  for (lam_visit *visit = events->visits.items + begin; visit < events->visits.items + end; visit++) {
    if (visit + PREFETCH < events->visits.items + end && visit[PREFETCH].end != LAM_NONE) {
      int first = contacts->keys.items[visit[PREFETCH].end / 2].first;
      __builtin_prefetch(&contacts->store.rows[first].total);
      __builtin_prefetch(&contacts->store.contacts[first]);
      __builtin_prefetch(&contacts->pairs.items[visit[PREFETCH].end / 2]);
    }
    lam_meeting *meeting = visit->meeting == LAM_NONE ? NULL : &events->meetings.items[visit->meeting];
    bool quiet = meeting && meeting->quiet;
    visit->end = meeting ? meeting->end : reporter_of(events, visit->end / 2, &quiet);
    if (visit->end != LAM_NONE)
      visit->changes = measure(events, visit->end, quiet, meeting);
    else if (meeting)
      visit->changes = quiet ? IS_OVER : IS_OVER | ENDS;
  }
}

// Keeps the visits that found a change, and returns how many of them need a new meeting.
static int keep_changes(lam_events *events) {
  int kept = 0, fresh = 0;
  for (const lam_visit *visit = events->visits.items; visit < events->visits.items + events->visits.count; visit++) {
    fresh += visit->changes && visit->meeting == LAM_NONE;
    events->visits.items[kept] = *visit;
    kept += visit->changes != 0;
  }
  events->visits.count = kept;
  return fresh;
}

static void add_meeting(lam_events *events, lam_visit *visit) {
  visit->meeting = events->meeting_of.items[visit->end / 2] = events->meetings.count++;
  lam_meeting *meeting = &events->meetings.items[visit->meeting];
  *meeting = (lam_meeting){0};
  measure(events, visit->end, !(visit->changes & BEGINS), meeting);
}

static void report_changes(lam_events *events) {
  for (lam_visit *visit = events->visits.items; visit < events->visits.items + events->visits.count; visit++) {
    if (visit->meeting == LAM_NONE)
      add_meeting(events, visit);
    const lam_touch *touch = &events->meetings.items[visit->meeting].event.touch;
    visit->order = (uint64_t)touch->part.index << 32 | touch->other_part.index;
  }
  LAM_SORT_BY(lam_visit, events->visits, 0, order)
  for (const lam_visit *visit = events->visits.items; visit < events->visits.items + events->visits.count; visit++) {
    lam_meeting *meeting = &events->meetings.items[visit->meeting];
    if (visit->changes & IS_OVER) {
      meeting->end = LAM_NONE;
      meeting->event.touch.impulse = meeting->event.approach_speed = 0;
    }
    if (visit->changes & ENDS)
      events->contact_ends.items[events->contact_ends.count++] = meeting->event;
    if (visit->changes & BEGINS)
      events->contact_begins.items[events->contact_begins.count++] = meeting->event;
    if (visit->changes & HITS)
      events->hits.items[events->hits.count++] = meeting->event;
  }
}

static void drop_meetings(lam_events *events) {
  for (const lam_visit *visit = events->visits.items; visit < events->visits.items + events->visits.count; visit++) {
    lam_meetings *meetings = &events->meetings;
    while (meetings->count && meetings->items[meetings->count - 1].end == LAM_NONE)
      meetings->count--;
    if (visit->changes & IS_OVER && visit->meeting < meetings->count) {
      meetings->items[visit->meeting] = meetings->items[--meetings->count];
      events->meeting_of.items[meetings->items[visit->meeting].end / 2] = visit->meeting;
    }
  }
}

bool lam_report_contacts(lam_events *events) {
  lam_heap *heap = events->context->heap;
  const lam_contacts *contacts = events->contacts;
  if (!events->reporting && !events->meetings.count)
    return true;
  if (!lam_reserve(heap, events->meeting_of, contacts->keys.count) ||
      !lam_reserve(heap, events->visits, (int64_t)contacts->keys.count + events->meetings.count + 1))
    return false;
  while (events->meeting_of.count < contacts->keys.count)
    events->meeting_of.items[events->meeting_of.count++] = 0;
  events->visits.count = 0;
  if (events->doubted || events->destroyed_pairs != contacts->destroyed_pairs)
    follow_pairs(events);
  list_visits(events);
  lam_pool_run(events->context->pool, events->visits.count, GRAIN, make_visits, events);
  int fresh = keep_changes(events), count = events->visits.count;
  if (!lam_reserve(heap, events->meetings, (int64_t)events->meetings.count + fresh) ||
      !lam_reserve(heap, events->contact_begins, count) || !lam_reserve(heap, events->hits, count) ||
      !lam_reserve(heap, events->contact_ends, count))
    return false;
  report_changes(events);
  drop_meetings(events);
  events->doubted = false;
  events->destroyed_pairs = contacts->destroyed_pairs;
  return true;
}
