// Simplifies an outline, triangulates it, and removes diagonals, longest first, while the pieces stay convex.
#include "driver/pieces.h"
#include <math.h>
#include <stdlib.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#define TOLERANCE 0.005
#define STRAIGHT 1e-12

// A piece in the making. It keeps points on straight stretches, by which it is matched with its neighbours.
typedef struct cell {
  int count; // 0 once merged into another.
  lam_vec2 points[4 * BENCH_PIECE_CORNERS];
} cell;

// Twice the area of a triangle: positive for a left turn at b.
static double turn(lam_vec2 a, lam_vec2 b, lam_vec2 c) { return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x); }
static bool same(lam_vec2 a, lam_vec2 b) { return a.x == b.x && a.y == b.y; }
static lam_vec2 point_at(const cell *c, int i) { return c->points[(i + c->count) % c->count]; }
static double turn_at(const cell *c, int i) { return turn(point_at(c, i - 1), point_at(c, i), point_at(c, i + 1)); }

static GEOSGeometry *checked(GEOSGeometry *geometry) {
  if (!geometry)
    bench_fail("GEOS could not cut an outline into triangles");
  return geometry;
}

static GEOSGeometry *region_of(GEOSContextHandle_t geos, const bench_scene *scene, const bench_shape *shape) {
  GEOSGeometry *region = checked(GEOSGeom_createEmptyPolygon_r(geos));
  const lam_vec2 *points = scene->points + shape->points.first;
  for (int ring = 0; ring < shape->rings.count; ring++) {
    int size = scene->ring_sizes[shape->rings.first + ring];
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, size + 1, 2);
    for (int i = 0; i <= size; i++)
      GEOSCoordSeq_setXY_r(geos, sequence, i, points[i % size].x, points[i % size].y);
    points += size;
    GEOSGeometry *boundary = checked(GEOSGeom_createLinearRing_r(geos, sequence));
    GEOSGeometry *inside = checked(GEOSGeom_createPolygon_r(geos, boundary, NULL, 0));
    GEOSGeometry *toggled = checked(GEOSSymDifference_r(geos, region, inside));
    GEOSGeom_destroy_r(geos, inside);
    GEOSGeom_destroy_r(geos, region);
    region = toggled;
  }
  return region;
}

static cell *triangulate(GEOSContextHandle_t geos, const GEOSGeometry *region, int *count) {
  GEOSGeometry *simple = checked(GEOSTopologyPreserveSimplify_r(geos, region, TOLERANCE));
  GEOSGeometry *triangles = checked(GEOSConstrainedDelaunayTriangulation_r(geos, simple));
  *count = GEOSGetNumGeometries_r(geos, triangles);
  cell *cells = bench_allocate(*count, sizeof *cells);
  for (int i = 0; i < *count; i++) {
    const GEOSGeometry *ring = GEOSGetExteriorRing_r(geos, GEOSGetGeometryN_r(geos, triangles, i));
    lam_vec2 p[3];
    for (int k = 0; k < 3; k++)
      GEOSCoordSeq_getXY_r(geos, GEOSGeom_getCoordSeq_r(geos, ring), k, &p[k].x, &p[k].y);
    bool left = turn(p[0], p[1], p[2]) > 0;
    cells[i] = (cell){3, {p[0], p[left ? 1 : 2], p[left ? 2 : 1]}};
  }
  GEOSGeom_destroy_r(geos, triangles);
  GEOSGeom_destroy_r(geos, simple);
  return cells;
}

static bool is_allowed(const cell *c) {
  int corners = 0;
  for (int i = 0; i < c->count; i++) {
    if (turn_at(c, i) < -STRAIGHT)
      return false;
    corners += turn_at(c, i) > STRAIGHT;
  }
  return corners <= BENCH_PIECE_CORNERS;
}

// Returns the length of the edge that two cells share, or 0 if they have none or their union is not allowed.
static double join(const cell *a, const cell *b, cell *joined) {
  if (a->count + b->count - 2 > (int)(sizeof a->points / sizeof *a->points))
    return 0;
  for (int i = 0; i < a->count; i++)
    for (int k = 0; k < b->count; k++) {
      if (!same(a->points[i], b->points[k]) || !same(point_at(a, i + 1), point_at(b, k - 1)))
        continue;
      joined->count = 0;
      for (int n = 1; n < a->count; n++)
        joined->points[joined->count++] = point_at(a, i + n);
      for (int n = 0; n < b->count - 1; n++)
        joined->points[joined->count++] = point_at(b, k + n);
      lam_vec2 end = point_at(a, i + 1);
      return is_allowed(joined) ? hypot(end.x - a->points[i].x, end.y - a->points[i].y) : 0;
    }
  return 0;
}

static bool remove_longest_diagonal(cell *cells, int count) {
  double longest = 0;
  int first = 0, second = 0;
  cell joined = {0}, best = {0};
  for (int i = 0; i < count; i++)
    for (int k = 0; k < i; k++) {
      double length = join(&cells[i], &cells[k], &joined);
      if (length > longest)
        longest = length, first = i, second = k, best = joined;
    }
  if (longest == 0)
    return false;
  cells[first] = best;
  cells[second].count = 0;
  return true;
}

static bench_piece piece_of(const cell *c) {
  bench_piece piece = {0};
  for (int i = 0; i < c->count; i++)
    if (turn_at(c, i) > STRAIGHT)
      piece.corners[piece.count++] = c->points[i];
  double total = 0;
  lam_vec2 moment = {0, 0};
  for (int i = 0; i < piece.count; i++) {
    lam_vec2 apex = piece.corners[0], from = piece.corners[i], to = piece.corners[(i + 1) % piece.count];
    double length = hypot(to.x - from.x, to.y - from.y);
    piece.normals[i] = (lam_vec2){(to.y - from.y) / length, (from.x - to.x) / length};
    double weight = turn(apex, from, to);
    total += weight;
    moment.x += weight * (apex.x + from.x + to.x) / 3;
    moment.y += weight * (apex.y + from.y + to.y) / 3;
  }
  if (total > 0)
    piece.centroid = (lam_vec2){moment.x / total, moment.y / total};
  return piece;
}

static void cut_shape(GEOSContextHandle_t geos, bench_scene *scene, bench_shape *shape) {
  GEOSGeometry *region = region_of(geos, scene, shape);
  int count;
  cell *cells = triangulate(geos, region, &count);
  GEOSGeom_destroy_r(geos, region);
  while (remove_longest_diagonal(cells, count))
    continue;
  shape->pieces.first = scene->piece_count;
  for (int i = 0; i < count; i++) {
    bench_piece piece = piece_of(&cells[i]);
    if (piece.count >= 3)
      BENCH_APPEND(scene->pieces, scene->piece_count, piece);
  }
  shape->pieces.count = scene->piece_count - shape->pieces.first;
  free(cells);
}

void bench_cut_pieces(bench_scene *scene) {
  GEOSContextHandle_t geos = GEOS_init_r();
  for (int i = 0; i < scene->shape_count; i++)
    if (scene->shapes[i].radius == 0)
      cut_shape(geos, scene, &scene->shapes[i]);
  GEOS_finish_r(geos);
}
