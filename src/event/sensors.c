// Sensors. They have no pairs, and so cannot push, wake or bury anything: each asks the trees for its neighbours.
#include "body/filter.h"
#include "body/motion.h"
#include "event/events.h"
#include "event/order.h"
#include "event/tuning.h"
#include "overlap/area.h"

typedef struct survey {
  lam_events *events;
  int sensor;
} survey;

static int compare(const lam_sensor_overlap *a, const lam_sensor_overlap *b) {
  int order = lam_compare_parts(a->sensor, b->sensor);
  return order ? order : lam_compare_parts(a->visitor, b->visitor);
}

static const lam_sensor_overlap *find(const lam_sensor_overlaps *list, const lam_sensor_overlap *overlap) {
  for (int low = 0, high = list->count; low < high;) {
    int middle = low + (high - low) / 2;
    int order = compare(&list->items[middle], overlap);
    if (!order)
      return &list->items[middle];
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

static bool measure(lam_events *events, lam_sensor_overlap *overlap, lam_transform sensor, lam_transform visitor) {
  lam_overlap shared;
  if (!lam_measure_overlap(
          events->context->heap, events->context->lanes, lam_part_at(events->bodies, overlap->visitor.index)->shape,
          lam_part_at(events->bodies, overlap->sensor.index)->shape, transform_relative(visitor, sensor), &shared))
    return false;
  overlap->area = shared.area;
  overlap->centroid = transform_apply(sensor, shared.centroid);
  return true;
}

// Looks for an overlap within the step, in strides too short to miss either shape. It gets a negative area.
static bool measure_on_the_way(lam_events *events, lam_sensor_overlap *overlap) {
  const lam_path *a = lam_path_of(events->bodies, overlap->sensor.index);
  const lam_path *b = lam_path_of(events->bodies, overlap->visitor.index);
  lam_vec2 from = vec_sub(a->from.transform.position, b->from.transform.position);
  lam_vec2 to = vec_sub(a->to.transform.position, b->to.transform.position);
  double length = vec_length(vec_sub(to, from));
  double stride = (lam_part_at(events->bodies, overlap->sensor.index)->shape->thickness +
                   lam_part_at(events->bodies, overlap->visitor.index)->shape->thickness) /
                  2;
  double swing = fabs(a->turn) * (a->radius + vec_length(a->arm)) + fabs(b->turn) * (b->radius + vec_length(b->arm));
  if (length + swing <= stride)
    return true;
  // Only the stretch on which their circles can meet is tried.
  double nearest = vec_nearest_fraction(from, to, vec(0, 0));
  double reach = a->radius + b->radius + lam_bulge(a) + lam_bulge(b);
  if (vec_length(vec_lerp(from, to, nearest)) > reach)
    return true;
  double half = length > reach ? reach / length : 1;
  double first = lam_max(nearest - half, 0);
  double span = lam_min(nearest + half, 1) - first;
  int samples = 1 + (int)lam_min(span * (length + swing) / stride, MOST_SAMPLES);
  for (int i = 0; i < samples && overlap->area == 0; i++) {
    double time = first + span * (i + 0.5) / samples;
    if (!measure(events, overlap, lam_frame_on_path(a, time).transform, lam_frame_on_path(b, time).transform))
      return false;
  }
  overlap->area = -overlap->area;
  return true;
}

static bool visit(void *context, int part) {
  const survey *job = context;
  lam_events *events = job->events;
  const lam_part_state *sensor = lam_part_at(events->bodies, job->sensor);
  const lam_part_state *visitor = lam_part_at(events->bodies, part);
  if (visitor->sensor || visitor->body == sensor->body || !lam_filters_meet(&sensor->filter, &visitor->filter))
    return true;
  lam_sensor_overlap overlap = {.sensor = lam_part_id(events->bodies, job->sensor),
                                .visitor = lam_part_id(events->bodies, part),
                                .sensor_body = lam_body_id(events->bodies, sensor->body),
                                .visitor_body = lam_body_id(events->bodies, visitor->body)};
  const lam_sensor_overlap *old = find(&events->overlaps, &overlap);
  if (!events->disturbed && !lam_is_awake(events->bodies, sensor->body) && !lam_is_awake(events->bodies, visitor->body))
    return !old || lam_push(events->context->heap, events->next_overlaps, *old);
  if (!measure(events, &overlap, lam_path_of(events->bodies, job->sensor)->to.transform,
               lam_path_of(events->bodies, part)->to.transform) ||
      (overlap.area == 0 && !old && !measure_on_the_way(events, &overlap)))
    return false;
  return overlap.area == 0 || lam_push(events->context->heap, events->next_overlaps, overlap);
}

static bool list_overlaps(lam_events *events, int sensor) {
  lam_sensor_overlaps *list = &events->next_overlaps;
  int first = list->count;
  survey job = {events, sensor};
  lam_bounds box = *lam_box_of(events->bodies, sensor);
  bool moves = lam_body_at(events->bodies, lam_part_at(events->bodies, sensor)->body)->type != LAM_STATIC;
  if (!lam_tree_query(events->bodies->broadphase->trees[LAM_MOVING_TREE], box, visit, &job) ||
      (moves && !lam_tree_query(events->bodies->broadphase->trees[LAM_STATIC_TREE], box, visit, &job)))
    return false;
  LAM_SORT_BY(lam_sensor_overlap, *list, first, visitor.index)
  // The callback waits for the sort, since the trees promise no order.
  int kept = first;
  for (int i = first; i < list->count; i++)
    if (lam_user_lets_meet(events->bodies, sensor, (int)list->items[i].visitor.index))
      list->items[kept++] = list->items[i];
  list->count = kept;
  return true;
}

// Lists the differences, and leaves only the overlaps that last in the new list.
static void list_changes(lam_events *events) {
  const lam_sensor_overlaps *before = &events->overlaps;
  lam_sensor_overlaps *now = &events->next_overlaps;
  int kept = 0;
  for (int i = 0, k = 0; i < before->count || k < now->count;) {
    int order = i == before->count ? 1 : -1;
    if (i < before->count && k < now->count)
      order = compare(&before->items[i], &now->items[k]);
    if (order < 0) {
      events->sensor_ends.items[events->sensor_ends.count++] = before->items[i++];
      continue;
    }
    lam_sensor_overlap overlap = now->items[k++];
    bool lasts = overlap.area > 0;
    overlap.area = fabs(overlap.area);
    if (order > 0)
      events->sensor_begins.items[events->sensor_begins.count++] = overlap;
    if (lasts)
      now->items[kept++] = overlap;
    else
      events->sensor_ends.items[events->sensor_ends.count++] = overlap;
    i += order == 0;
  }
  now->count = kept;
}

bool lam_report_sensors(lam_events *events) {
  lam_heap *heap = events->context->heap;
  events->next_overlaps.count = 0;
  bool listed = true;
  for (int i = 0; listed && i < events->watched.count; i++)
    listed = !lam_part_at(events->bodies, events->watched.items[i])->sensor ||
             list_overlaps(events, events->watched.items[i]);
  int count = events->next_overlaps.count;
  events->disturbed = !listed || !lam_reserve(heap, events->sensor_begins, count) ||
                      !lam_reserve(heap, events->sensor_ends, count + events->overlaps.count) ||
                      !lam_reserve(heap, events->overlaps, count);
  if (events->disturbed)
    return false;
  list_changes(events);
  lam_sensor_overlaps before = events->overlaps;
  events->overlaps = events->next_overlaps;
  events->next_overlaps = before;
  return true;
}
