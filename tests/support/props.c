// The shapes that tests share.
#include "support/props.h"

#include "support/stage.h"

enum { MOST_POINTS = 1024 };

static lam_vec2 polar(double radius, double angle) {
  lam_vec2 direction = lam_direction(angle);
  return (lam_vec2){radius * direction.x, radius * direction.y};
}

static void trace_circle(lam_vec2 *points, int count, double radius) {
  for (int i = 0; i < count; i++)
    points[i] = polar(radius, 2 * STAGE_PI * i / count);
}

// The hole's points follow the outline's.
static lam_shape *pierced(const lam_vec2 *points, int outline, int hole) {
  lam_rings rings = {.points = points, .sizes = (int[]){outline, hole}, .count = hole ? 2 : 1};
  lam_shape *shape;
  assert_int_equal(lam_shape_from_rings(&rings, &shape, NULL), LAM_OK);
  return shape;
}

lam_shape *prop_polygon(const lam_vec2 *points, int count) { return pierced(points, count, 0); }

lam_shape *prop_box(double width, double height) {
  lam_shape *shape;
  assert_int_equal(lam_shape_box(width, height, &shape, NULL), LAM_OK);
  return shape;
}

lam_shape *prop_disc(double radius) {
  lam_shape *shape;
  assert_int_equal(lam_shape_circle(radius, &shape, NULL), LAM_OK);
  return shape;
}

lam_shape *prop_star(int tips, double inner, double outer) {
  lam_vec2 points[MOST_POINTS];
  assert_true(2 * tips <= MOST_POINTS);
  for (int i = 0; i < 2 * tips; i++)
    points[i] = polar(i % 2 ? inner : outer, STAGE_PI * i / tips);
  return prop_polygon(points, 2 * tips);
}

lam_shape *prop_hoop(double inner, double outer, int sides) {
  lam_vec2 points[MOST_POINTS];
  assert_true(2 * sides <= MOST_POINTS);
  trace_circle(points, sides, outer);
  trace_circle(points + sides, sides, inner);
  return pierced(points, sides, sides);
}

lam_shape *prop_room(double width, double height, double wall) {
  lam_vec2 points[8];
  for (int i = 0; i < 8; i++) {
    double margin = i < 4 ? wall : 0;
    points[i].x = ((i + 1) & 2 ? 1 : -1) * (width / 2 + margin);
    points[i].y = (i & 2 ? 1 : -1) * (height / 2 + margin);
  }
  return pierced(points, 4, 4);
}

lam_shape *prop_cup(double width, double height, double wall) {
  double in = width / 2;
  double out = in + wall;
  lam_vec2 points[] = {{-out, -wall}, {out, -wall}, {out, height}, {in, height},
                       {in, 0},       {-in, 0},     {-in, height}, {-out, height}};
  return prop_polygon(points, STAGE_COUNT(points));
}

static double involute(double pressure_angle) { return tan(pressure_angle) - pressure_angle; }

lam_shape *prop_gear(int teeth, double pitch_radius, double bore) {
  enum { FLANK = 6, BORE_SIDES = 72 };
  lam_vec2 points[MOST_POINTS];
  assert_true(2 * FLANK * teeth + BORE_SIDES <= MOST_POINTS);
  const double pressure_angle = 25 * STAGE_PI / 180;
  double module = 2 * pitch_radius / teeth;
  double base = pitch_radius * cos(pressure_angle);
  for (int k = 0; k < FLANK; k++) {
    double radius = pitch_radius + module * (2.25 * k / (FLANK - 1) - 1.25);
    double half = 0.47 * STAGE_PI / teeth + involute(pressure_angle) - involute(acos(fmin(1, base / radius)));
    for (int tooth = 0; tooth < teeth; tooth++) {
      double middle = 2 * STAGE_PI * tooth / teeth;
      points[2 * FLANK * tooth + k] = polar(radius, middle - half);
      points[2 * FLANK * (tooth + 1) - 1 - k] = polar(radius, middle + half);
    }
  }
  trace_circle(points + 2 * FLANK * teeth, BORE_SIDES, bore);
  return pierced(points, 2 * FLANK * teeth, bore > 0 ? BORE_SIDES : 0);
}

static lam_shape *ell(double size) {
  double u = size / 10;
  lam_vec2 points[] = {{-4 * u, -3 * u}, {4 * u, -3 * u}, {4 * u, -u}, {-u, -u}, {-u, 3 * u}, {-4 * u, 3 * u}};
  return prop_polygon(points, STAGE_COUNT(points));
}

// Three quarters of a ring.
static lam_shape *hook(double size) {
  enum { SIDE = 25 };
  lam_vec2 points[2 * SIDE];
  for (int i = 0; i < SIDE; i++) {
    double angle = STAGE_PI * (0.25 + 1.5 * i / (SIDE - 1));
    points[i] = polar(0.5 * size, angle);
    points[2 * SIDE - 1 - i] = polar(0.35 * size, angle);
  }
  return prop_polygon(points, 2 * SIDE);
}

lam_shape *prop_of_kind(int kind, double size) {
  switch (kind) {
  case PROP_CRATE:
    return prop_box(0.7 * size, 0.7 * size);
  case PROP_DISC:
    return prop_disc(size / 2);
  case PROP_ELL:
    return ell(size);
  case PROP_STAR:
    return prop_star(6, 0.22 * size, 0.5 * size);
  case PROP_HOOK:
    return hook(size);
  case PROP_FRAME:
    return prop_room(0.6 * size, 0.4 * size, 0.1 * size);
  default:
    return prop_box(0.99 * size, 0.04 * size);
  }
}

const char *prop_name(int kind) {
  static const char *const names[PROP_KINDS] = {"crate", "disc", "ell", "star", "hook", "frame", "rod"};
  return names[kind];
}
