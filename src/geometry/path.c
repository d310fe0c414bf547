// Shapes from SVG path data.
#include "geometry/build.h"
#include "geometry/combine.h"
#include "geometry/decimal.h"
#include "geometry/flatten.h"
#include "geometry/tuning.h"
#include "lamina/trace.h"

#include <string.h>

enum { MAX_LENGTH = 1 << 25, MAX_ARGUMENTS = 7 };

typedef struct parser {
  const char *text, *cursor;
  lam_flattener *pen;
  lam_error *error;
  lam_vec2 start;   // Of the subpath.
  lam_vec2 control; // The last control point of the last curve.
  int previous;     // The last command, in upper case.
} parser;

static int upper_case(int c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }
static bool starts_number(char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-' || c == '+'; }
static int offset_of(const parser *p) { return (int)(p->cursor - p->text); }

// -1 if it is not a command.
static int count_arguments(int command) {
  static const char commands[] = "ZHVMLTSQCA";
  static const int counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
  const char *found = memchr(commands, upper_case(command), sizeof commands - 1);
  return found ? counts[found - commands] : -1;
}

static void skip_space(parser *p) {
  while (*p->cursor == ' ' || *p->cursor == '\t' || *p->cursor == '\n' || *p->cursor == '\r' || *p->cursor == '\f')
    p->cursor++;
}

static void skip_separator(parser *p) {
  skip_space(p);
  if (*p->cursor == ',') {
    p->cursor++;
    skip_space(p);
  }
}

static lam_status expected(const parser *p, const char *what) {
  int found = (unsigned char)*p->cursor;
  if (found == 0)
    return lam_fail(p->error, LAM_ERROR_FORMAT, "the path needs %s at offset %d, but ends there", what, offset_of(p));
  if (found < ' ' || found > '~')
    return lam_fail(p->error, LAM_ERROR_FORMAT, "the path needs %s at offset %d, not the byte 0x%02X", what,
                    offset_of(p), (unsigned)found);
  return lam_fail(p->error, LAM_ERROR_FORMAT, "the path needs %s at offset %d, not \"%c\"", what, offset_of(p), found);
}

static lam_status read_flag(parser *p, double *value) {
  if (*p->cursor != '0' && *p->cursor != '1')
    return expected(p, "an arc's flag, 0 or 1,");
  *value = *p->cursor++ == '1';
  return LAM_OK;
}

static lam_status read_number(parser *p, double *value) {
  const char *end = lam_read_decimal(p->cursor, value);
  if (end == p->cursor)
    return expected(p, "a number");
  if (fabs(*value) > LAM_MAX_COORDINATE)
    return lam_fail(p->error, LAM_ERROR_LIMIT, "the path has a number past the limit of %g at offset %d",
                    LAM_MAX_COORDINATE, offset_of(p));
  p->cursor = end;
  return LAM_OK;
}

static lam_status read_arguments(parser *p, int command, double *values) {
  lam_status status = LAM_OK;
  for (int i = 0, count = count_arguments(command); i < count && status == LAM_OK; i++) {
    if (i > 0)
      skip_separator(p);
    status = count == MAX_ARGUMENTS && (i == 3 || i == 4) ? read_flag(p, &values[i]) : read_number(p, &values[i]);
  }
  return status;
}

// The first control point of a smooth curve, which mirrors the last one only after a curve of its own kind.
static lam_vec2 mirrored_control(const parser *p, int plain, int smooth) {
  lam_vec2 here = p->pen->position;
  return p->previous == plain || p->previous == smooth ? vec_add(here, vec_sub(here, p->control)) : here;
}

static void draw(parser *p, int command, const double *values) {
  lam_flattener *pen = p->pen;
  int kind = upper_case(command);
  lam_vec2 origin = kind == command ? vec(0, 0) : pen->position;
  lam_vec2 a = vec_add(origin, vec(values[0], values[1])), b = vec_add(origin, vec(values[2], values[3]));
  if (p->previous == 'Z' && kind != 'M')
    lam_flatten_move(pen, p->start);
  switch (kind) {
  case 'M':
    p->start = a;
    lam_flatten_move(pen, a);
    break;
  case 'L':
    lam_flatten_line(pen, a);
    break;
  case 'H':
    lam_flatten_line(pen, vec(a.x, pen->position.y));
    break;
  case 'V':
    lam_flatten_line(pen, vec(pen->position.x, origin.y + values[0]));
    break;
  case 'C':
    lam_flatten_cubic(pen, a, b, vec_add(origin, vec(values[4], values[5])));
    p->control = b;
    break;
  case 'S':
    lam_flatten_cubic(pen, mirrored_control(p, 'C', 'S'), a, b);
    p->control = a;
    break;
  case 'Q':
    lam_flatten_quadratic(pen, a, b);
    p->control = a;
    break;
  case 'T':
    p->control = mirrored_control(p, 'Q', 'T');
    lam_flatten_quadratic(pen, p->control, a);
    break;
  case 'A': {
    lam_arc arc = {{values[0], values[1]}, fmod(values[2], 360) * (LAM_PI / 180), values[3] != 0, values[4] != 0};
    lam_flatten_arc(pen, arc, vec_add(origin, vec(values[5], values[6])));
    break;
  }
  default:
    pen->position = p->start;
  }
  p->previous = kind;
}

static lam_status check_pen(const parser *p, int offset) {
  if (p->pen->status == LAM_ERROR_LIMIT)
    return lam_fail(p->error, LAM_ERROR_LIMIT, "the path passes the limit of %d points in a shape at offset %d",
                    LAM_MAX_POINTS, offset);
  if (p->pen->status == LAM_ERROR_ARGUMENT)
    return lam_fail(p->error, LAM_ERROR_LIMIT, "the path passes the limit of %g on coordinates at offset %d",
                    LAM_MAX_COORDINATE, offset);
  return p->pen->status == LAM_OK ? LAM_OK : lam_geometry_out_of_memory(p->error);
}

// A letter, and every set of arguments that follows it.
static lam_status read_command(parser *p) {
  int command = (unsigned char)*p->cursor;
  if (!p->previous && upper_case(command) != 'M')
    return expected(p, "a move, M or m,");
  if (count_arguments(command) < 0)
    return expected(p, "a command");
  p->cursor++;
  skip_space(p);
  for (;;) {
    double values[MAX_ARGUMENTS] = {0};
    int offset = offset_of(p);
    lam_status status = read_arguments(p, command, values);
    if (status != LAM_OK)
      return status;
    draw(p, command, values);
    if (p->pen->status != LAM_OK || p->previous == 'Z')
      return check_pen(p, offset);
    // Browsers allow a comma before the next command too.
    skip_separator(p);
    if (!starts_number(*p->cursor))
      return LAM_OK;
    if (p->previous == 'M')
      command = command == 'M' ? 'L' : 'l';
  }
}

static lam_status trace(const char *text, lam_affine transform, lam_flattener *pen, lam_error *error) {
  parser p = {.text = text, .cursor = text, .pen = pen, .error = error};
  lam_region *rings = &pen->rings;
  rings->points.count = rings->sizes.count = 0;
  pen->position = vec(0, 0);
  lam_status status = LAM_OK;
  for (skip_space(&p); status == LAM_OK && *p.cursor;)
    status = read_command(&p);
  lam_flatten_finish(pen);
  for (int i = 0; status == LAM_OK && i < rings->points.count; i++) {
    lam_vec2 point = lam_affine_apply(transform, rings->points.items[i]);
    rings->points.items[i] = vec(point.x, 0 - point.y);
  }
  return status;
}

// The most that the transform lengthens anything.
static double stretch_of(lam_affine map) {
  return (vec_length(vec_add(map.x, vec_right(map.y))) + vec_length(vec_sub(map.x, vec_right(map.y)))) / 2;
}

static lam_status check_path(const lam_path_data *path, lam_error *error) {
  if (!path->text)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the text of the path is NULL");
  if (!isfinite(path->tolerance) || path->tolerance < 0)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the tolerance must be finite and not negative: %g", path->tolerance);
  if (path->transform && !lam_affine_finite(*path->transform))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the transform is not finite");
  if (strlen(path->text) > MAX_LENGTH)
    return lam_fail(error, LAM_ERROR_LIMIT, "the path is longer than the limit of %d bytes", MAX_LENGTH);
  return LAM_OK;
}

lam_status lam_shape_from_path(const lam_path_data *path, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(path ? &path->allocator : NULL, shape, error);
  if (status != LAM_OK || !path)
    return status;
  status = check_path(path, error);
  if (status != LAM_OK)
    return status;
  lam_affine transform = path->transform ? *path->transform : (lam_affine){.x = {1, 0}, .y = {0, 1}};
  lam_heap heap = {.allocator = path->allocator};
  double stretch = stretch_of(transform);
  // With no tolerance given, a coarse pass finds the size.
  lam_flattener pen = {.heap = &heap, .tolerance = path->tolerance > 0 ? path->tolerance / stretch : INFINITY};
  status = trace(path->text, transform, &pen, error);
  if (status == LAM_OK && pen.curved && path->tolerance == 0) {
    double size = lam_bounds_size(lam_points_bounds(pen.rings.points.items, pen.rings.points.count));
    if (size >= LAM_MIN_SIZE && isfinite(stretch)) {
      pen.tolerance = DEFAULT_TOLERANCE * size / stretch;
      status = trace(path->text, transform, &pen, error);
    }
  }
  if (status == LAM_OK)
    status = lam_shape_from_art(&heap, &pen.rings, path->fill, path->y_down, 0, shape, error);
  lam_region_release(&heap, &pen.rings);
  return status;
}
