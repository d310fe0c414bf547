// The overlap of an exact circle with an outline or with another circle. Each arc of the boundary is summed as its
// chord and the cap beyond it, which stays accurate when the circle is far larger than the overlap.
#include "base/index_sort.h"
#include "overlap/area_sums.h"
#include "overlap/crossings.h"

typedef struct disc {
  lam_vec2 centre;
  double radius;
} disc;

// Where an outline crosses the circle.
typedef struct rim_point {
  lam_vec2 point;
  double angle;
  bool enters; // Whether the circle, going counter-clockwise, goes into the material here.
} rim_point;

// angle - sin(angle), by its series where the two would cancel.
static double angle_less_sine(double angle) {
  if (angle > 0.5)
    return angle - lam_direction(angle).y;
  double square = angle * angle, series = 1;
  for (int n = 14; n >= 4; n -= 2)
    series = 1 - square / (n * (n + 1)) * series;
  return angle * square / 6 * series;
}

// The arc that turns counter-clockwise by `angle` from one point to another.
static void add_arc(lam_area_sums *sums, disc circle, lam_vec2 from, lam_vec2 to, double angle, int weight) {
  lam_vec2 chord = vec_sub(to, from);
  sums_add_segment(sums, from, to, weight);
  // About the centre, a cap's moment is chord^3 / 12 whatever the radius.
  sums_add_region(sums, weight * circle.radius * circle.radius * angle_less_sine(angle) / 2, circle.centre);
  sums->moment = vec_step(sums->moment, weight * vec_dot(chord, chord) / 12, vec_right(chord));
}

static void add_whole(lam_area_sums *sums, disc circle) {
  sums_add_region(sums, LAM_PI * circle.radius * circle.radius, circle.centre);
}

void lam_sum_discs(lam_vec2 centre_a, double radius_a, double radius_b, lam_area_sums *sums) {
  disc a = {centre_a, radius_a}, b = {{0, 0}, radius_b};
  double distance = vec_length(centre_a), sum = radius_a + radius_b, excess = radius_b - radius_a;
  if (distance >= sum)
    return;
  if (distance <= fabs(excess)) {
    sums->origin = excess > 0 ? a.centre : b.centre;
    add_whole(sums, excess > 0 ? a : b);
    return;
  }
  // The common chord: how far it is from each centre, and half its length by Heron's formula.
  double from_b = (distance + excess / distance * sum) / 2, from_a = distance - from_b;
  double half = sqrt((sum + distance) * (sum - distance)) * sqrt((1 + excess / distance) * (1 - excess / distance)) / 2;
  lam_vec2 axis = vec(centre_a.x / distance, centre_a.y / distance);
  sums->origin = vec_scale(from_b, axis);
  lam_vec2 left = vec_step(sums->origin, half, vec_left(axis)), right = vec_step(sums->origin, -half, vec_left(axis));
  add_arc(sums, a, left, right, 2 * lam_angle_of(vec(from_a, half)), 1);
  add_arc(sums, b, right, left, 2 * lam_angle_of(vec(from_b, half)), 1);
  sums_add_crossing(sums, left, true);
  sums_add_crossing(sums, right, false);
}

// Each vertex is judged once, the same for both its edges, so that entries and exits balance.
static bool holds(disc circle, lam_vec2 point) {
  lam_vec2 offset = vec_sub(point, circle.centre);
  return vec_dot(offset, offset) < circle.radius * circle.radius;
}

// Adds the part of an edge that is in the disc. Writes the ends of that part that are on the rim, and returns how many.
static int add_edge(lam_area_sums *sums, disc circle, const lam_outline *outline, int edge, rim_point *rim) {
  lam_vec2 from = outline->points[edge], to = outline->points[outline->next[edge]];
  bool starts_inside = holds(circle, from), ends_inside = holds(circle, to);
  int count = 0;
  if (!starts_inside || !ends_inside) {
    lam_vec2 direction = outline->directions[edge], foot = vec_unrotate(direction, vec_sub(circle.centre, from));
    double length = vec_dot(vec_sub(to, from), direction), square = (circle.radius - foot.y) * (circle.radius + foot.y);
    if (!starts_inside && !ends_inside && (square <= 0 || foot.x <= 0 || foot.x >= length))
      return 0;
    double half = sqrt(lam_max(square, 0));
    if (!ends_inside) {
      to = vec_step(from, lam_clamp(foot.x + half, 0, length), direction);
      rim[count++] = (rim_point){.point = to, .enters = true};
    }
    if (!starts_inside) {
      from = vec_step(from, lam_clamp(foot.x - half, 0, length), direction);
      rim[count++] = (rim_point){.point = from, .enters = false};
    }
  }
  sums_add_segment(sums, from, to, 1);
  return count;
}

// A direction from the centre in which the rim is well clear of the outline, so that rounding cannot put it on the
// wrong side. Steps of the golden angle do not fall in with any symmetry.
static lam_vec2 clear_direction(disc circle, const lam_outline *outline) {
  lam_vec2 best = {1, 0};
  double most = 0;
  for (int attempt = 1; attempt <= 16 && most < 1e-6 * circle.radius; attempt++) {
    lam_vec2 direction = lam_direction(2.399963229728653 * attempt);
    lam_vec2 point = vec_step(circle.centre, circle.radius, direction);
    double distance = vec_length(vec_sub(lam_outline_nearest(outline, point, NULL), point));
    if (distance > most) {
      most = distance;
      best = direction;
    }
  }
  return best;
}

static bool precedes_on_rim(const void *context, int first, int second) {
  const rim_point *rim = context;
  return rim[first].angle != rim[second].angle ? rim[first].angle < rim[second].angle : first < second;
}

// Adds the arcs that are in the material, going round from a point whose side is beyond doubt.
static void add_rim(lam_area_sums *sums, disc circle, const lam_outline *outline, rim_point *rim, int count,
                    int *order) {
  lam_vec2 start = clear_direction(circle, outline);
  int weight = lam_outline_contains(outline, vec_step(circle.centre, circle.radius, start));
  if (count == 0 && weight)
    add_whole(sums, circle);
  for (int i = 0; i < count; i++) {
    rim[i].angle = lam_angle_of(vec_unrotate(start, vec_sub(circle.centre, rim[i].point)));
    order[i] = i;
  }
  lam_sort_indices(order, count, precedes_on_rim, rim);
  for (int i = 0; i < count; i++) {
    bool is_last = i + 1 == count;
    const rim_point *from = &rim[order[i]], *to = &rim[order[is_last ? 0 : i + 1]];
    sums_add_crossing(sums, from->point, from->enters);
    weight += from->enters ? 1 : -1;
    if (weight != 0)
      add_arc(sums, circle, from->point, to->point, to->angle - from->angle + (is_last ? 2 * LAM_PI : 0), weight);
  }
}

// `rim` and `order` have room for two items an edge.
static void add_boundary(lam_area_sums *sums, disc circle, const lam_outline *outline, const int *edges, int count,
                         rim_point *rim, int *order) {
  sums->origin = count > 0 ? lam_outline_nearest(outline, circle.centre, NULL) : circle.centre;
  int rim_count = 0;
  for (int i = 0; i < count; i++)
    rim_count += add_edge(sums, circle, outline, edges[i], rim + rim_count);
  add_rim(sums, circle, outline, rim, rim_count, order);
}

bool lam_sum_disc_and_outline(lam_heap *heap, int width, lam_vec2 centre, double radius, const lam_outline *b,
                              lam_area_sums *sums) {
  int few[LAM_AREA_STACK_ITEMS];
  double clearance;
  int count = lam_find_edges_near(width, b, centre, radius, 0, few, LAM_AREA_STACK_ITEMS, &clearance);
  if (count <= LAM_AREA_STACK_ITEMS) {
    rim_point rim[2 * LAM_AREA_STACK_ITEMS];
    int order[2 * LAM_AREA_STACK_ITEMS];
    add_boundary(sums, (disc){centre, radius}, b, few, count, rim, order);
    return true;
  }
  // The edges, and after them the order.
  int *many = lam_allocate(heap, (size_t)count, 3 * sizeof *many);
  rim_point *rim = many ? lam_allocate(heap, (size_t)count, 2 * sizeof *rim) : NULL;
  if (rim) {
    lam_find_edges_near(width, b, centre, radius, 0, many, count, &clearance);
    add_boundary(sums, (disc){centre, radius}, b, many, count, rim, many + count);
  }
  bool fitted = rim != NULL;
  lam_release(heap, many);
  lam_release(heap, rim);
  return fitted;
}
