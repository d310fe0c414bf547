// The strokes in cairo's SVG output.
#include <math.h>
#include <string.h>

#include "svg/paint.h"
#include "svg/stroke.h"

// Of a stroke's size, as for fills.
#define TOLERANCE 1e-4

static bool says(const lam_xml_node *path, const char *name, const char *word) {
  const char *text = lam_svg_property(path, name);
  return text && strncmp(text, word, strlen(word)) == 0;
}

static lam_stroke style_of(const lam_xml_node *path) {
  lam_stroke style = {.width = lam_svg_number(path, "stroke-width", 1),
                      .miter_limit = lam_svg_number(path, "stroke-miterlimit", 4),
                      .dash_offset = lam_svg_number(path, "stroke-dashoffset", 0)};
  if (says(path, "stroke-linecap", "round"))
    style.cap = LAM_CAP_ROUND;
  if (says(path, "stroke-linecap", "square"))
    style.cap = LAM_CAP_SQUARE;
  if (says(path, "stroke-linejoin", "round"))
    style.join = LAM_JOIN_ROUND;
  if (says(path, "stroke-linejoin", "bevel"))
    style.join = LAM_JOIN_BEVEL;
  const char *dashes = lam_svg_property(path, "stroke-dasharray");
  style.dash_count = lam_svg_numbers(&dashes, style.dashes, LAM_MAX_DASH_LENGTHS);
  return style;
}

// Returns the command's letter, or 0 at the end, and stores its points.
static char next_command(const char **data, lam_vec2 points[3], int *count) {
  *data += strcspn(*data, "MLCZ");
  if (!**data)
    return 0;
  char letter = *(*data)++;
  double numbers[6] = {0};
  *count = lam_svg_numbers(data, numbers, 6) / 2;
  for (int i = 0; i < 3; i++)
    points[i] = (lam_vec2){numbers[2 * i], numbers[2 * i + 1]};
  return letter;
}

static double size_of(const char *data) {
  lam_vec2 lower = {INFINITY, INFINITY}, upper = {-INFINITY, -INFINITY}, points[3] = {{0, 0}};
  int count;
  while (next_command(&data, points, &count)) {
    for (int i = 0; i < 3 && i < count; i++) {
      lower = (lam_vec2){fmin(lower.x, points[i].x), fmin(lower.y, points[i].y)};
      upper = (lam_vec2){fmax(upper.x, points[i].x), fmax(upper.y, points[i].y)};
    }
  }
  return fmax(0, fmax(upper.x - lower.x, upper.y - lower.y));
}

typedef lam_status line_fn(void *context, const lam_pen *line, bool closed, lam_error *error);

static lam_status each_line(const char *data, double tolerance, line_fn *take, void *context, lam_error *error) {
  lam_pen line = {.tolerance = tolerance};
  lam_status status = LAM_OK;
  for (char letter = 'M'; letter && status == LAM_OK;) {
    lam_vec2 points[3];
    int count;
    letter = next_command(&data, points, &count);
    if (letter == 'L' && line.ring_count) {
      lam_pen_line(&line, points[0]);
    } else if (letter == 'C' && line.ring_count) {
      lam_pen_cubic(&line, points[0], points[1], points[2]);
    } else {
      status = lam_pen_check(&line, error);
      // A move alone draws nothing, but a line of no length has its caps.
      if (status == LAM_OK && line.point_count > (letter != 'Z'))
        status = take(context, &line, letter == 'Z', error);
      line.point_count = line.ring_count = 0;
      if (letter == 'M')
        lam_pen_move(&line, points[0]);
    }
  }
  lam_pen_close(&line);
  return status;
}

typedef struct stroker {
  const lam_stroke *style;
  lam_pen *outline;
} stroker;

static lam_status add_outline(void *context, const lam_pen *line, bool closed, lam_error *error) {
  const stroker *s = context;
  lam_status status = lam_stroke_line(s->style, line->points, line->point_count, closed, s->outline, error);
  return status == LAM_OK ? lam_pen_check(s->outline, error) : status;
}

typedef struct collector {
  lam_affine transform;
  lam_colour colour;
  GArray *contours;
} collector;

static lam_status add_contour(void *context, const lam_pen *line, bool closed, lam_error *error) {
  (void)error;
  const collector *c = context;
  lam_contour contour = {g_array_new(FALSE, FALSE, sizeof(lam_vec2)), c->colour, closed};
  for (int i = 0; i < line->point_count; i++) {
    lam_vec2 point = lam_matrix_apply(c->transform, line->points[i]);
    g_array_append_val(contour.points, point);
  }
  g_array_append_val(c->contours, contour);
  return LAM_OK;
}

lam_status lam_svg_stroke_contours(const lam_xml_node *path, lam_affine transform, lam_colour colour, GArray *contours,
                                   lam_error *error) {
  const char *data = lam_xml_attribute(path, "d");
  return data
             ? each_line(data, TOLERANCE * size_of(data), add_contour, &(collector){transform, colour, contours}, error)
             : LAM_OK;
}

lam_status lam_svg_stroke_shape(const lam_xml_node *path, lam_affine transform, lam_shape **shape, lam_error *error) {
  *shape = NULL;
  const char *data = lam_xml_attribute(path, "d");
  lam_stroke style = style_of(path);
  if (!data || style.width <= 0)
    return LAM_ERROR_EMPTY;
  lam_pen outline = {.tolerance = TOLERANCE * (size_of(data) + style.width)};
  lam_status status = each_line(data, outline.tolerance, add_outline, &(stroker){&style, &outline}, error);
  for (int i = 0; i < outline.point_count; i++) {
    lam_vec2 point = lam_matrix_apply(transform, outline.points[i]);
    outline.points[i] = (lam_vec2){point.x, -point.y};
  }
  lam_rings rings = {
      .points = outline.points, .sizes = outline.sizes, .count = outline.ring_count, .fill = LAM_FILL_NONZERO};
  if (status == LAM_OK)
    status = rings.count ? lam_shape_from_rings(&rings, shape, error) : LAM_ERROR_EMPTY;
  lam_pen_close(&outline);
  return status;
}
