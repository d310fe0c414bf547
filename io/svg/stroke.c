// Outlines a stroked line, with its caps, joins and dashes.
//
// Each side of the line is followed in turn. An inner corner is taken by way of the line's own point, which makes the
// ring the sum of a rectangle for each segment and a wedge for each join, all wound the same way. So nothing cancels,
// however tight the bend.
#include "svg/stroke.h"

#include <math.h>

#include "support/failure.h"

#define PI 3.14159265358979323846

typedef struct stroker {
  const lam_stroke *style;
  lam_pen *pen;
  double radius;
  bool started; // Whether the present ring has a point.
} stroker;

static double distance(lam_vec2 a, lam_vec2 b) { return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)); }

static lam_vec2 heading(lam_vec2 from, lam_vec2 to) {
  double length = distance(from, to);
  return (lam_vec2){(to.x - from.x) / length, (to.y - from.y) / length};
}

// Adds the point that is so many radii to the right of `at` and ahead of it.
static void put(stroker *s, lam_vec2 at, lam_vec2 way, double right, double ahead) {
  lam_vec2 point = {at.x + s->radius * (right * way.y + ahead * way.x),
                    at.y + s->radius * (ahead * way.y - right * way.x)};
  (s->started ? lam_pen_line : lam_pen_move)(s->pen, point);
  s->started = true;
}

// Leaves out both ends.
static void put_arc(stroker *s, lam_vec2 at, lam_vec2 way, double angle) {
  int chords = (int)fmin(ceil(angle * fmax(sqrt(s->radius / (8 * s->pen->tolerance)), 2)), 128);
  for (int i = 1; i < chords; i++) {
    lam_vec2 turn = lam_direction(angle * i / chords);
    put(s, at, way, turn.x, turn.y);
  }
}

static void put_join(stroker *s, lam_vec2 before, lam_vec2 at, lam_vec2 after) {
  lam_vec2 in = heading(before, at), out = heading(at, after);
  double sine = in.x * out.y - in.y * out.x, cosine = in.x * out.x + in.y * out.y;
  double reach = cosine > -1 + 1e-12 ? sine / (1 + cosine) : INFINITY; // To where the two sides meet, in radii.
  bool inner = reach < 0;
  bool meet = inner ? -2 * reach * s->radius <= fmin(distance(before, at), distance(at, after))
                    : reach * reach * s->radius <= s->pen->tolerance ||
                          (s->style->join == LAM_JOIN_MITER && sqrt(1 + reach * reach) <= s->style->miter_limit);
  if (meet) {
    put(s, at, in, 1, reach);
    return;
  }
  put(s, at, in, 1, 0);
  if (inner)
    put(s, at, in, 0, 0);
  else if (s->style->join == LAM_JOIN_ROUND)
    put_arc(s, at, in, lam_angle_of((lam_vec2){cosine, fabs(sine)}));
  put(s, at, out, 1, 0);
}

static void put_cap(stroker *s, lam_vec2 at, lam_vec2 way) {
  double ahead = s->style->cap == LAM_CAP_SQUARE;
  put(s, at, way, 1, ahead);
  if (s->style->cap == LAM_CAP_ROUND)
    put_arc(s, at, way, PI);
  put(s, at, way, -1, ahead);
}

static int drop_repeats(const stroker *s, lam_vec2 *points, int count, bool closed) {
  double least = 1e-3 * s->pen->tolerance;
  int kept = 1;
  for (int i = 1; i < count; i++)
    if (distance(points[kept - 1], points[i]) > least)
      points[kept++] = points[i];
  while (closed && kept > 1 && distance(points[kept - 1], points[0]) <= least)
    kept--;
  return kept;
}

// `way` turns the caps of a line with no length.
static void put_line(stroker *s, lam_vec2 *points, int count, bool closed, lam_vec2 way) {
  count = drop_repeats(s, points, count, closed);
  s->started = false;
  if (count == 1) {
    put_cap(s, points[0], way);
    put_cap(s, points[0], (lam_vec2){-way.x, -way.y});
    return;
  }
  int last = count - 1, skipped = !closed;
  for (int i = skipped; i <= last - skipped; i++)
    put_join(s, points[(i + last) % count], points[i], points[(i + 1) % count]);
  if (closed)
    s->started = false;
  else
    put_cap(s, points[last], heading(points[last - 1], points[last]));
  for (int i = last - skipped; i >= skipped; i--)
    put_join(s, points[(i + 1) % count], points[i], points[(i + last) % count]);
  if (!closed)
    put_cap(s, points[0], heading(points[1], points[0]));
}

// Collects the dashes as the rings of a pen. Returns whether the line both starts and ends within one.
static bool cut_dashes(const lam_stroke *style, double period, const lam_vec2 *points, int count, bool closed,
                       lam_pen *dashes) {
  int phase = 0; // Even within a dash.
  double left = style->dashes[0] - fmod(fmod(style->dash_offset, 2 * period) + 2 * period, 2 * period);
  while (left < 0 || (left == 0 && style->dashes[phase % style->dash_count] > 0))
    left += style->dashes[++phase % style->dash_count];
  bool starts_on = phase % 2 == 0;
  if (starts_on)
    lam_pen_move(dashes, points[0]);
  for (int i = 0; i < count - !closed; i++) {
    lam_vec2 from = points[i], to = points[(i + 1) % count], way = heading(from, to);
    double length = distance(from, to);
    while (left < length && dashes->ring_count <= LAM_MAX_DASHES && dashes->status == LAM_OK) {
      lam_vec2 point = {from.x + left * way.x, from.y + left * way.y};
      (phase++ % 2 ? lam_pen_move : lam_pen_line)(dashes, point);
      left += style->dashes[phase % style->dash_count];
    }
    left -= length;
    if (phase % 2 == 0)
      lam_pen_line(dashes, to);
  }
  return starts_on && phase % 2 == 0;
}

static lam_status put_dashes(stroker *s, double period, lam_vec2 *points, int count, bool closed, lam_error *error) {
  lam_pen dashes = {0};
  bool wraps = cut_dashes(s->style, period, points, count, closed, &dashes) && closed;
  // On a closed line, the last dash runs on into the first.
  bool joined = wraps && dashes.ring_count > 1;
  for (int i = 0; joined && i < dashes.sizes[0]; i++)
    lam_pen_line(&dashes, dashes.points[i]);
  lam_status status = lam_pen_check(&dashes, error);
  if (dashes.ring_count + s->pen->ring_count > LAM_MAX_DASHES)
    status = lam_io_fail(error, LAM_ERROR_LIMIT, "a stroke is over the limit of %d dashes", LAM_MAX_DASHES);
  for (int i = 0, first = 0; i < dashes.ring_count && status == LAM_OK; first += dashes.sizes[i++])
    if (i > 0 || !joined)
      put_line(s, dashes.points + first, dashes.sizes[i], wraps && !joined, heading(points[0], points[1]));
  lam_pen_close(&dashes);
  return status;
}

lam_status lam_stroke_line(const lam_stroke *stroke, lam_vec2 *points, int count, bool closed, lam_pen *outline,
                           lam_error *error) {
  stroker s = {stroke, outline, stroke->width / 2, false};
  double period = 0;
  for (int i = 0; i < stroke->dash_count; i++)
    period += stroke->dashes[i];
  count = drop_repeats(&s, points, count, closed);
  if (period > 0 && count > 1)
    return put_dashes(&s, period, points, count, closed, error);
  put_line(&s, points, count, closed, (lam_vec2){1, 0});
  return LAM_OK;
}
