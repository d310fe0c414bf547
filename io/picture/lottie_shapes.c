// A figure as Lottie's paths and fills. Lottie lists what is in front first.
#include <math.h>

#include "art/look.h"
#include "picture/lottie.h"
#include "support/json.h"

#define SHORTEST_EDGE 0.3 // In pixels.

json_t *lam_lottie_number(double number, double parts) {
  double rounded = round(fmax(-1e12, fmin(number, 1e12)) * parts) / parts;
  return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

json_t *lam_lottie_point(lam_vec2 point) {
  return json_pack("[oo]", lam_lottie_number(point.x, 100), lam_lottie_number(point.y, 100));
}

static json_t *still_number(double number) { return lam_lottie_still(lam_lottie_number(number, 1000)); }

static json_t *still_point(lam_vec2 point) { return lam_lottie_still(lam_lottie_point(point)); }

static json_t *transform(double angle, lam_vec2 scale, double opacity) {
  return json_pack(
      "{ss so so so so so}", "ty", "tr", "a", still_point((lam_vec2){0, 0}), "p", still_point((lam_vec2){0, 0}), "s",
      lam_lottie_still(json_pack("[oo]", lam_lottie_number(100 * scale.x, 1e4), lam_lottie_number(100 * scale.y, 1e4))),
      "r", still_number(angle * (180 / M_PI)), "o", still_number(100 * opacity));
}

json_t *lam_lottie_transform(void) { return transform(0, (lam_vec2){1, 1}, 1); }

static json_t *group(json_t *items, json_t *placing) {
  return json_pack("{ss so}", "ty", "gr", "it", lam_json_append(items, placing));
}

static json_t *path(const lam_vec2 *points, int count, lam_affine map) {
  json_t *corners = json_array(), *tangents = json_array();
  lam_vec2 last = {0, 0};
  for (int i = 0; i < count; i++) {
    lam_vec2 next = lam_matrix_apply(map, points[i]);
    if (i > 1 && fabs(next.x - last.x) + fabs(next.y - last.y) < SHORTEST_EDGE)
      continue;
    last = next;
    corners = lam_json_append(corners, lam_lottie_point(next));
    tangents = lam_json_append(tangents, json_pack("[ii]", 0, 0));
  }
  return json_pack("{ss so}", "ty", "sh", "ks",
                   lam_lottie_still(json_pack("{sb so sO so}", "c", 1, "v", corners, "i", tangents, "o", tangents)));
}

static json_t *paths(lam_rings rings, lam_affine map) {
  json_t *items = json_array();
  for (int i = 0; i < rings.count; rings.points += rings.sizes[i++])
    items = lam_json_append(items, path(rings.points, rings.sizes[i], map));
  return items;
}

// Players round a channel down.
static json_t *append_colour(json_t *list, lam_colour colour) {
  for (int shift = 16; shift >= 0; shift -= 8)
    list = lam_json_append(list, lam_lottie_number(ceil((colour >> shift & 0xFF) / 0.0255) / 1e4, 1e4));
  return list;
}

static json_t *filled(json_t *items, lam_colour colour, double opacity) {
  json_t *fill = json_pack("{ss so so si}", "ty", "fl", "c",
                           lam_lottie_still(lam_json_append(append_colour(json_array(), colour), json_integer(1))), "o",
                           still_number(100 * opacity), "r", 1);
  return group(lam_json_append(items, fill), lam_lottie_transform());
}

// Offsets with colours, and then offsets with opacities.
static json_t *stops_of(const lam_ink *ink) {
  json_t *numbers = json_array();
  for (guint i = 0; i < 2 * ink->stops->len; i++) {
    lam_stop stop = g_array_index(ink->stops, lam_stop, i % ink->stops->len);
    numbers = lam_json_append(numbers, lam_lottie_number(stop.offset, 1e4));
    numbers = i < ink->stops->len ? append_colour(numbers, stop.colour)
                                  : lam_json_append(numbers, lam_lottie_number(stop.opacity, 1e4));
  }
  return json_pack("{si so}", "p", (int)ink->stops->len, "k", lam_lottie_still(numbers));
}

// A gradient has no frame of its own. Any frame is one that keeps circles round, followed by a squeeze and a turn; so
// the group takes those two, and the outline is given as it is before them.
static json_t *shaded(const lam_ink *ink, lam_affine map) {
  lam_affine m = lam_matrix_product(map, ink->frame);
  double xx = m.x.x * m.x.x + m.y.x * m.y.x, yy = m.x.y * m.x.y + m.y.y * m.y.y, xy = m.x.x * m.x.y + m.y.x * m.y.y;
  double angle = atan2(2 * xy, xx - yy) / 2, longer = sqrt((xx + yy + hypot(xx - yy, 2 * xy)) / 2);
  double squeeze = fmax(fabs(m.x.x * m.y.y - m.x.y * m.y.x) / (longer * longer), 1e-3);
  lam_vec2 turn = lam_direction(angle);
  lam_affine back = lam_matrix_inverse(lam_matrix(turn.x, turn.y, -squeeze * turn.y, squeeze * turn.x, 0, 0));
  lam_vec2 from = lam_matrix_apply(back, lam_matrix_apply(m, ink->from)),
           to = lam_matrix_apply(back, lam_matrix_apply(m, ink->to));
  bool linear = ink->kind == LAM_INK_LINEAR;
  double radius = longer * ink->radius;
  json_t *fill =
      json_pack("{ss si so so so so si so so}", "ty", "gf", "t", linear ? 1 : 2, "s", still_point(linear ? from : to),
                "e", still_point(linear ? to : (lam_vec2){to.x + radius, to.y}), "g", stops_of(ink), "o",
                still_number(100 * ink->opacity), "r", 1, "h",
                still_number(linear ? 0 : 100 * hypot(from.x - to.x, from.y - to.y) / radius), "a",
                still_number(linear ? 0 : atan2(from.y - to.y, from.x - to.x) * (180 / M_PI)));
  return group(lam_json_append(paths(lam_shape_rings(ink->shape), lam_matrix_product(back, map)), fill),
               transform(angle, (lam_vec2){1, squeeze}, 1));
}

// Takes the inks before `*end`, back to the start of their group.
static json_t *inked(const lam_inks *inks, guint *end, lam_affine map) {
  json_t *items = json_array();
  while (*end > 0) {
    const lam_ink *ink = lam_inks_at(inks, --*end);
    if (ink->kind == LAM_INK_BEGIN)
      break;
    if (ink->kind == LAM_INK_END)
      items = lam_json_append(items, group(inked(inks, end, map), transform(0, (lam_vec2){1, 1}, ink->opacity)));
    else if (ink->shape)
      items = lam_json_append(items, ink->kind == LAM_INK_SOLID
                                         ? filled(paths(lam_shape_rings(ink->shape), map), ink->colour, ink->opacity)
                                         : shaded(ink, map));
  }
  return items;
}

static json_t *rectangle(lam_vec2 centre, lam_vec2 size) {
  return json_pack("[{ss so so so}]", "ty", "rc", "p", still_point(centre), "s", still_point(size), "r",
                   still_number(0));
}

json_t *lam_lottie_shapes(const lam_shot *shot, const lam_figure *figure) {
  if (figure->look)
    return inked(figure->look->inks, &(guint){figure->look->inks->list->len}, lam_shot_ink_local(shot, figure));
  json_t *items = json_array();
  double radius = lam_shape_circle_radius(figure->shape) * shot->scale;
  if (radius > 0 && !figure->scenery)
    items = lam_json_append(items,
                            filled(rectangle((lam_vec2){radius / 2, 0}, (lam_vec2){radius, LAM_SPOKE_WIDTH * radius}),
                                   shot->background, 0.5));
  return lam_json_append(
      items, filled(paths(lam_shape_rings(figure->shape), lam_shot_local(shot, figure)), figure->colour, 1));
}

json_t *lam_lottie_background(const lam_shot *shot) {
  lam_vec2 size = {shot->width, shot->height};
  return json_pack("[o]", filled(rectangle((lam_vec2){size.x / 2, size.y / 2}, size), shot->background, 1));
}
