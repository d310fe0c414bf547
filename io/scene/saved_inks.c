// Saves and loads inks.
#include "scene/saved_inks.h"

#include "support/json.h"
#include "support/pen.h"

// Each ring is a flat list of coordinates.
static json_t *describe_rings(const lam_shape *shape) {
  lam_rings rings = shape ? lam_shape_rings(shape) : (lam_rings){0};
  json_t *list = json_array();
  for (int i = 0; i < rings.count; i++) {
    json_t *ring = json_array();
    for (int j = 0; j < rings.sizes[i]; j++, rings.points++)
      ring = lam_json_append(lam_json_append(ring, json_real(rings.points->x)), json_real(rings.points->y));
    list = lam_json_append(list, ring);
  }
  return list;
}

static json_t *describe_ink(const lam_ink *ink) {
  json_t *item = json_pack("[iifo]", (int)ink->kind, (int)ink->colour, ink->opacity, describe_rings(ink->shape));
  if (!ink->stops)
    return item;
  json_t *stops = json_array();
  for (guint i = 0; i < ink->stops->len; i++) {
    lam_stop stop = g_array_index(ink->stops, lam_stop, i);
    stops = lam_json_append(stops, json_pack("[ffi]", stop.offset, stop.opacity, (int)stop.colour));
  }
  lam_affine m = ink->frame;
  return lam_json_append(item, json_pack("[ffffff fffff o]", m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y,
                                         ink->from.x, ink->from.y, ink->to.x, ink->to.y, ink->radius, stops));
}

json_t *lam_saved_inks_write(const lam_inks *inks) {
  json_t *list = json_array();
  for (guint i = 0; i < inks->list->len; i++)
    list = lam_json_append(list, describe_ink(lam_inks_at(inks, i)));
  lam_bounds box = inks->bounds;
  return json_pack("[ffffo]", box.lower.x, box.lower.y, box.upper.x, box.upper.y, list);
}

static bool is_paint(int colour, double opacity) {
  return colour >= 0 && colour <= 0xFFFFFF && opacity >= 0 && opacity <= 1;
}

static bool read_rings(json_t *list, lam_shape **shape) {
  lam_pen pen = {0};
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *ring = json_array_get(list, i);
    for (size_t j = 0; j + 1 < json_array_size(ring); j += 2)
      (j ? lam_pen_line : lam_pen_move)(
          &pen, (lam_vec2){json_number_value(json_array_get(ring, j)), json_number_value(json_array_get(ring, j + 1))});
  }
  lam_rings rings = {.points = pen.points, .sizes = pen.sizes, .count = pen.ring_count, .fill = LAM_FILL_NONZERO};
  lam_status status = pen.status == LAM_OK && rings.count ? lam_shape_from_rings(&rings, shape, NULL) : pen.status;
  lam_pen_close(&pen);
  return status == LAM_OK || status == LAM_ERROR_EMPTY;
}

static bool read_gradient(json_t *item, lam_ink *ink) {
  lam_affine *m = &ink->frame;
  json_t *stops;
  if (json_unpack(item, "[FFFFFF FFFFF o]", &m->x.x, &m->x.y, &m->y.x, &m->y.y, &m->origin.x, &m->origin.y,
                  &ink->from.x, &ink->from.y, &ink->to.x, &ink->to.y, &ink->radius, &stops))
    return false;
  ink->stops = g_array_new(FALSE, FALSE, sizeof(lam_stop));
  for (size_t i = 0; i < json_array_size(stops); i++) {
    lam_stop stop;
    int colour;
    if (json_unpack(json_array_get(stops, i), "[FFi]", &stop.offset, &stop.opacity, &colour) ||
        !is_paint(colour, stop.opacity))
      return false;
    stop.colour = (lam_colour)colour;
    g_array_append_val(ink->stops, stop);
  }
  return lam_gradient_is_sound(ink);
}

static bool read_ink(json_t *item, lam_ink *ink) {
  int kind, colour;
  json_t *rings;
  if (json_unpack(item, "[iiFo]", &kind, &colour, &ink->opacity, &rings) || kind < 0 || kind > LAM_INK_END ||
      !is_paint(colour, ink->opacity))
    return false;
  ink->kind = (lam_ink_kind)kind, ink->colour = (lam_colour)colour;
  return kind >= LAM_INK_BEGIN ||
         (read_rings(rings, &ink->shape) && (kind == LAM_INK_SOLID || read_gradient(json_array_get(item, 4), ink)));
}

lam_inks *lam_saved_inks_read(json_t *description) {
  lam_inks *inks = lam_inks_create();
  lam_bounds *box = &inks->bounds;
  json_t *list;
  bool sound =
      !json_unpack(description, "[FFFFo]", &box->lower.x, &box->lower.y, &box->upper.x, &box->upper.y, &list) &&
      box->lower.x < box->upper.x && box->lower.y < box->upper.y && json_array_size(list) <= LAM_MAX_INKS;
  int depth = 0;
  for (size_t i = 0; sound && i < json_array_size(list); i++) {
    lam_ink ink = {0};
    sound = read_ink(json_array_get(list, i), &ink);
    g_array_append_val(inks->list, ink);
    depth += (ink.kind == LAM_INK_BEGIN) - (ink.kind == LAM_INK_END);
    sound &= depth >= 0 && depth < LAM_MAX_INK_DEPTH;
  }
  if (sound && depth == 0)
    return inks;
  lam_inks_release(inks);
  return NULL;
}
