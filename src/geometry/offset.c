// A grown region is the union of the region, a strip along each edge and a wedge at each convex corner. One closed
// curve for each ring winds once round every one of those, so its points of positive winding are that union.
#include "geometry/offset.h"

#include "geometry/simplify.h"
#include "geometry/tuning.h"

enum { STAGE_RATIO = 8, MAX_FAILURES = 8 };

typedef struct side {
  lam_vec2 direction;
  double length;
} side;

static side side_between(lam_vec2 from, lam_vec2 to) {
  lam_vec2 edge = vec_sub(to, from);
  double length = vec_length(edge);
  return (side){vec(edge.x / length, edge.y / length), length};
}

static bool is_notch(lam_vec2 before, lam_vec2 point, lam_vec2 after, double width) {
  lam_vec2 mouth = vec_sub(after, before);
  return vec_dot(mouth, mouth) <= width * width && vec_cross(vec_sub(point, before), mouth) < 0;
}

// Bridges the notches that growing would close anyway, which spares the crossings of all their sides. Returns how many
// points are left.
static int bridge_notches(const lam_vec2 *ring, int count, double width, lam_vec2 *kept) {
  int size = 0;
  for (int i = 0; i <= count; i++) {
    lam_vec2 point = ring[i < count ? i : 0];
    while (size >= 2 && is_notch(kept[size - 2], kept[size - 1], point, width))
      size--;
    if (i < count)
      kept[size++] = point;
  }
  return size;
}

// Writes up to three points, and returns how many.
static int grow_corner(lam_vec2 point, side in, side out, double distance, lam_vec2 *curve) {
  double cosine = vec_dot(in.direction, out.direction), sine = vec_cross(in.direction, out.direction);
  // A concave mitre takes away one layer where two strips overlap, which is safe if both are long enough to do so.
  double room = lam_min(in.length, out.length) / 2;
  bool mitred = sine >= 0 ? cosine >= MITRE_COSINE : cosine > -0.9 && -sine * distance <= room * lam_min(1, 1 + cosine);
  if (mitred) {
    curve[0] = vec_step(point, distance / (1 + cosine), vec_right(vec_add(in.direction, out.direction)));
    return 1;
  }
  curve[0] = vec_step(point, distance, vec_right(in.direction));
  lam_vec2 last = vec_step(point, distance, vec_right(out.direction));
  // Rounding cannot tell the tip of a needle from the end of a crack. A cap lies inside the material if it is a crack.
  if (sine < -1e-14 || cosine > 0) {
    curve[1] = point;
    curve[2] = last;
    return 3;
  }
  double half_cosine = vec_length(vec_add(in.direction, out.direction)) / 2;
  double run = distance * sqrt((1 - half_cosine) / (1 + half_cosine));
  curve[0] = vec_step(curve[0], run, in.direction);
  curve[1] = vec_step(last, -run, out.direction);
  return 2;
}

static bool add_curve(lam_heap *heap, const lam_vec2 *ring, int count, double distance, lam_region *curves) {
  int start = curves->points.count;
  if (!lam_reserve(heap, curves->points, start + 3 * count))
    return false;
  side in = side_between(ring[count - 1], ring[0]);
  for (int i = 0; i < count; i++) {
    side out = side_between(ring[i], ring[i + 1 < count ? i + 1 : 0]);
    curves->points.count += grow_corner(ring[i], in, out, distance, curves->points.items + curves->points.count);
    in = out;
  }
  return lam_push(heap, curves->sizes, curves->points.count - start);
}

static bool draw_curves(lam_heap *heap, lam_operand rings, double distance, lam_region *curves) {
  LAM_ARRAY(lam_vec2) bridged = {0};
  bool done = true;
  for (int ring = 0, first = 0; done && ring < rings.count; first += rings.sizes[ring++]) {
    if (rings.sizes[ring] < 3)
      continue;
    done = lam_reserve(heap, bridged, rings.sizes[ring]);
    int count =
        done ? bridge_notches(rings.points + first, rings.sizes[ring], NOTCH_WIDTH * distance, bridged.items) : 0;
    if (count >= 3)
      done = add_curve(heap, bridged.items, count, distance, curves);
  }
  lam_release_array(heap, bridged);
  return done;
}

// LAM_ERROR_LIMIT means that the curves cross too often for this distance to be taken in one stage.
static lam_status grow(lam_heap *heap, lam_operand rings, double distance, int patience, lam_region *result) {
  lam_region curves = {0};
  lam_status status = LAM_ERROR_MEMORY;
  if (draw_curves(heap, rings, distance, &curves)) {
    int crossing_limit = (int)lam_min(patience * (curves.points.count + 10000.0), 16.0 * LAM_MAX_POINTS);
    status = lam_clean(heap, lam_region_operand(&curves), crossing_limit, result, NULL);
  }
  lam_region_release(heap, &curves);
  return status;
}

// Where many edges lie within the distance of each other, the crossings go with the square of their number. A short
// stage closes the gaps between them first, and mitres and square cuts come out the same in stages as in one.
static lam_status grow_in_stages(lam_heap *heap, lam_operand rings, double distance, lam_region *result) {
  double grown = 0, stage = distance;
  for (int failures = 0; failures <= MAX_FAILURES;) {
    bool last = stage >= distance - grown;
    stage = last ? distance - grown : stage;
    lam_region next = {0};
    lam_status status = grow(heap, rings, stage, 2 + failures * failures, &next);
    if (status == LAM_ERROR_LIMIT) {
      stage /= STAGE_RATIO;
      failures++;
      continue;
    }
    lam_region_release(heap, result);
    *result = next;
    if (status != LAM_OK || last)
      return status;
    rings = lam_region_operand(result);
    grown += stage;
    stage *= STAGE_RATIO;
  }
  return LAM_ERROR_LIMIT;
}

static void fill_pinholes(lam_region *region, double thickness) {
  int rings = 0, points = 0;
  for (int ring = 0, first = 0; ring < region->sizes.count; ring++) {
    int size = region->sizes.items[ring];
    lam_moments mass = lam_ring_mass(region->points.items + first, size, vec(0, 0));
    if (region->owners.items[ring] == ring || lam_thickness(mass) > thickness) {
      for (int i = 0; i < size; i++)
        region->points.items[points++] = region->points.items[first + i];
      region->sizes.items[rings++] = size;
    }
    first += size;
  }
  region->points.count = points;
  region->sizes.count = rings;
  region->owners.count = 0;
}

lam_status lam_offset(lam_heap *heap, lam_operand rings, double distance, lam_region *result, lam_error *error) {
  lam_region grown = {0};
  lam_status status = grow_in_stages(heap, rings, distance, &grown);
  if (status == LAM_OK) {
    fill_pinholes(&grown, PINHOLE * distance);
    double measured;
    if (!lam_simplify(heap, &grown, TIDY_TOLERANCE * distance, grown.points.count - 1, result, &measured)) {
      status = LAM_ERROR_MEMORY;
    } else if (result->sizes.count == 0) {
      *result = grown;
      return LAM_OK;
    }
  }
  lam_region_release(heap, &grown);
  if (status == LAM_ERROR_LIMIT)
    return lam_fail(error, status, "the rings are packed too densely to be grown by %g", distance);
  return status == LAM_OK ? LAM_OK : lam_geometry_out_of_memory(error);
}
