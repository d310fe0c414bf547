// The search for a way out, in rings of trial poses.
#include "continuous/way_out.h"

#include "body/filter.h"
#include "body/motion.h"
#include "continuous/tuning.h"

typedef struct search {
  lam_continuous *continuous;
  int body;
  int other; // The body that it leaves, or LAM_NONE for all that are fixed.
  int trials;
  // Within one trial.
  bool passing; // Whether only the solids that the body is not buried in count.
  int part;
  lam_vec2 point;
  double distance;
} search;

// Whether `other` cannot move, and is in the way of `part`.
static bool bars(const lam_continuous *continuous, int part, int other) {
  const lam_part_state *state = lam_part_at(continuous->bodies, other);
  return !lam_is_dynamic(continuous->bodies, state->body) && !lam_is_one_way(state) &&
         lam_parts_collide(state, lam_part_at(continuous->bodies, part));
}

static bool bars_body(const search *s, int other) {
  const lam_continuous *continuous = s->continuous;
  LAM_EACH_PART(continuous->bodies, s->body, part) {
    if (bars(continuous, part, other))
      return true;
  }
  return false;
}

static bool visit_fixed(search *s, lam_bounds box, lam_tree_visitor *visit) {
  const lam_continuous *continuous = s->continuous;
  return lam_tree_query(continuous->bodies->broadphase->trees[LAM_STATIC_TREE], box, visit, s) &&
         lam_tree_query(continuous->bodies->broadphase->trees[LAM_MOVING_TREE], box, visit, s);
}

// All static bodies are one solid, and each kinematic one is another.
static bool is_buried_in(const search *s, int solid) {
  const lam_bodies *bodies = s->continuous->bodies;
  const lam_contacts *contacts = s->continuous->contacts;
  LAM_EACH_PART(bodies, s->body, part) LAM_EACH_PAIR_END(contacts, part, end) {
    const lam_pair_key *key = &contacts->keys.items[end / 2];
    int other = key->body[!(end % 2)];
    if (key->state == LAM_PAIR_BURIED && (other == solid || (lam_body_at(bodies, other)->type == LAM_STATIC &&
                                                             lam_body_at(bodies, solid)->type == LAM_STATIC)))
      return true;
  }
  return false;
}

static bool is_clear_of(void *context, int other) {
  const search *s = context;
  const lam_continuous *continuous = s->continuous;
  return !bars(continuous, s->part, other) ||
         (s->passing && is_buried_in(s, lam_part_at(continuous->bodies, other)->body)) ||
         lam_parts_are_clear(continuous->contacts, s->part, s->point, other, s->passing);
}

static bool is_clear(search *s, lam_vec2 offset, bool passing) {
  const lam_bodies *bodies = s->continuous->bodies;
  s->trials++;
  s->passing = passing;
  LAM_EACH_PART(bodies, s->body, part) {
    if (s->other != LAM_NONE) {
      LAM_EACH_PART(bodies, s->other, other) {
        if (lam_parts_collide(lam_part_at(bodies, part), lam_part_at(bodies, other)) &&
            !lam_parts_are_clear(s->continuous->contacts, part, offset, other, false))
          return false;
      }
      continue;
    }
    lam_transform frame = lam_path_of(bodies, part)->from.transform;
    frame.position = vec_add(frame.position, offset);
    s->part = part;
    s->point = offset;
    if (!visit_fixed(s, lam_frame_bounds(lam_part_at(bodies, part)->shape, frame), is_clear_of))
      return false;
  }
  return true;
}

static bool keeps_away(void *context, int other) {
  const search *s = context;
  const lam_continuous *continuous = s->continuous;
  const lam_shape *shape = lam_part_at(continuous->bodies, other)->shape;
  lam_vec2 local = transform_undo(lam_path_of(continuous->bodies, other)->from.transform, s->point);
  if (!bars_body(s, other))
    return true;
  if (shape->circle > 0)
    return vec_length(local) > shape->circle + s->distance;
  const lam_outline *outline = lam_true_outline(shape);
  return !lam_outline_contains(outline, local) &&
         vec_length(vec_sub(lam_outline_nearest(outline, local, NULL), local)) > s->distance;
}

// Whether no fixed body comes within `distance` of the body's centre, once that has moved by `offset`.
static bool is_in_the_open(search *s, lam_vec2 offset, double distance) {
  const lam_continuous *continuous = s->continuous;
  s->point = vec_add(lam_body_at(continuous->bodies, s->body)->centre, offset);
  s->distance = distance;
  lam_vec2 half = {distance, distance};
  return visit_fixed(s, (lam_bounds){vec_sub(s->point, half), vec_add(s->point, half)}, keeps_away);
}

// Tries rings of growing radius, and narrows down the first that has a clear pose. `first` is the direction that wins
// ties. With `enclosed`, the centre stays in the open all the way.
static bool find_way_out(search *s, double stride, lam_vec2 first, bool enclosed, lam_vec2 *best) {
  bool barred[DIRECTIONS] = {false};
  double shortest = INFINITY;
  double inner = 0;
  for (int ring = 0, open = DIRECTIONS; ring < MOST_RINGS && open && shortest == INFINITY; ring++) {
    double outer = inner + lam_max(stride, enclosed ? 0 : inner / 8);
    for (int k = 0; k < DIRECTIONS; k++) {
      lam_vec2 direction = vec_rotate(first, lam_direction(2 * LAM_PI * k / DIRECTIONS));
      if (barred[k])
        continue;
      // A way out may lead through the solids that a body is buried in, but through no others.
      if ((enclosed && !is_in_the_open(s, vec_scale(outer, direction), stride / 2)) ||
          (s->other == LAM_NONE && !is_clear(s, vec_scale(outer, direction), true))) {
        barred[k] = true;
        open--;
      } else if (is_clear(s, vec_scale(outer, direction), false)) {
        double low = inner;
        double high = outer;
        for (int round = 0; round < 5; round++)
          *(is_clear(s, vec_scale((low + high) / 2, direction), false) ? &high : &low) = (low + high) / 2;
        if (high < shortest) {
          shortest = high;
          *best = vec_scale(high, direction);
        }
      }
    }
    inner = outer;
  }
  return shortest < INFINITY;
}

bool lam_find_way_from_fixed(lam_continuous *continuous, int index, int body, lam_vec2 *way, int *trials) {
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  search s = {.continuous = continuous, .body = body, .other = LAM_NONE};
  // No body leaves a container through its wall. A hollow in something of its own size is no container.
  double stride = continuous->contacts->pairs.items[index].fit.stride;
  bool enclosed = is_in_the_open(&s, vec(0, 0), stride);
  bool small = lam_part_at(continuous->bodies, key->part[key->body[0] == body])->shape->radius <
               3 * lam_body_at(continuous->bodies, body)->reach;
  bool found = find_way_out(&s, stride, vec(0, 1), enclosed, way) ||
               (enclosed && small && find_way_out(&s, stride, vec(0, 1), false, way));
  *trials += s.trials;
  return found;
}

bool lam_find_way_apart(lam_continuous *continuous, int index, lam_vec2 first, lam_vec2 *way) {
  const int *bodies = continuous->contacts->keys.items[index].body;
  search s = {.continuous = continuous, .body = bodies[0], .other = bodies[1]};
  return find_way_out(&s, continuous->contacts->pairs.items[index].fit.stride, first, false, way);
}
