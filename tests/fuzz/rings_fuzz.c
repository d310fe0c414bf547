// The input is two bytes of options, then points. Most forms put them on a small grid, or very nearly on it, where
// edges overlap and meet at corners.
#include "sound_shape.h"

#include <string.h>

enum { HEADER = 2, MAX_POINTS = 32 };
enum { ON_GRID, ON_TENTHS, NEAR_GRID, ANY_DOUBLES, FORMS };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static double read_coordinate(const uint8_t *data, int form) {
  if (form == ANY_DOUBLES) {
    double value;
    memcpy(&value, data, sizeof value);
    return value;
  }
  double whole = *data % 16;
  return form == ON_GRID ? whole : form == ON_TENTHS ? whole / 10 : whole + (*data >> 4) * 0x1p-44;
}

static void check_booleans(const lam_shape *source, lam_pose pose) {
  lam_shape *inside, *outside;
  lam_error error = {0};
  lam_status status = lam_shape_intersection(source, (lam_pose){0}, source, pose, &inside, &error);
  require_sound(status, inside, &error);
  status = lam_shape_difference(source, (lam_pose){0}, source, pose, &outside, &error);
  require_sound(status, outside, &error);
  require(fabs(lam_shape_area(inside) + lam_shape_area(outside) - lam_shape_area(source)) < 1e-8);
  lam_shape_release(inside);
  lam_shape_release(outside);
}

static void check_offset(const lam_shape *source, double distance) {
  lam_shape *shape;
  lam_error error = {0};
  lam_status status = lam_shape_offset(source, distance, &shape, &error);
  require_sound(status, shape, &error);
  require((lam_shape_area(shape) - lam_shape_area(source)) * distance > -1e-8);
  lam_shape_release(shape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < HEADER)
    return 0;
  int form = data[0] % FORMS, ring_size = 3 + (data[0] >> 3), count = 0, sizes[MAX_POINTS] = {0};
  size_t width = form == ANY_DOUBLES ? sizeof(double) : 1;
  lam_vec2 points[MAX_POINTS];
  for (size_t at = HEADER; at + 2 * width <= size && count < MAX_POINTS; at += 2 * width) {
    sizes[count / ring_size]++;
    points[count++] = (lam_vec2){read_coordinate(data + at, form), read_coordinate(data + at + width, form)};
  }
  lam_rings rings = {.points = points,
                     .sizes = sizes,
                     .count = count / ring_size + 1,
                     .fill = data[0] & 4 ? LAM_FILL_NONZERO : LAM_FILL_EVEN_ODD};
  lam_shape *shape;
  lam_error error = {0};
  lam_status status = lam_shape_from_rings(&rings, &shape, &error);
  require_sound(status, shape, &error);
  if (status == LAM_OK && form != ANY_DOUBLES) {
    if (data[1] & 1)
      check_booleans(shape, (lam_pose){{data[1] >> 1 & 3, data[1] >> 3 & 3}, (data[1] >> 5) * 0.78539816339744831});
    else
      check_offset(shape, (data[1] - 128) / 64.0);
  }
  lam_shape_release(shape);
  return 0;
}
