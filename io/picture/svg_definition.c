// A figure as SVG: a plain path, its art's own fills, or an image inside its outline.
#include <stdlib.h>

#include "art/look.h"
#include "picture/svg.h"
#include "svg/syntax.h"

enum { SHORTEST_EDGE = 3 };

static lam_affine in_units(lam_affine to_pixels) {
  return lam_matrix_product(lam_matrix(LAM_SVG_UNITS, 0, 0, LAM_SVG_UNITS, 0, 0), to_pixels);
}

static void put_number(FILE *stream, const char *name, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  fprintf(stream, " %s=\"%s\"", name, g_ascii_formatd(text, sizeof text, "%.8g", number));
}

// Ends an open <path>.
static void put_data(FILE *stream, const lam_shape *shape, lam_affine map) {
  lam_rings rings = lam_shape_rings(shape);
  const lam_vec2 *point = rings.points;
  fputs(" d=\"", stream);
  for (int ring = 0; ring < rings.count; ring++) {
    long long last_x = 0, last_y = 0;
    for (int i = 0; i < rings.sizes[ring]; i++, point++) {
      lam_vec2 next = lam_matrix_apply(map, *point);
      long long x = lam_whole(next.x) - last_x, y = lam_whole(next.y) - last_y;
      if (i > 1 && llabs(x) + llabs(y) < SHORTEST_EDGE)
        continue;
      fprintf(stream, "%s%lld%s%lld", i == 0 ? "M" : i == 1 ? "l" : x < 0 ? "" : " ", x, y < 0 ? "" : " ", y);
      last_x += x, last_y += y;
    }
    fputc('z', stream);
  }
  fputs("\"/>", stream);
}

static void put_gradient(FILE *stream, const char *id, const lam_ink *ink, lam_affine map) {
  bool linear = ink->kind == LAM_INK_LINEAR;
  g_autoptr(GString) matrix = g_string_new(NULL);
  lam_svg_add_matrix(matrix, lam_matrix_product(map, ink->frame), " ");
  fprintf(stream, "<%sGradient id=\"%s\" gradientUnits=\"userSpaceOnUse\" gradientTransform=\"%s\"",
          linear ? "linear" : "radial", id, matrix->str);
  put_number(stream, linear ? "x1" : "fx", ink->from.x);
  put_number(stream, linear ? "y1" : "fy", ink->from.y);
  put_number(stream, linear ? "x2" : "cx", ink->to.x);
  put_number(stream, linear ? "y2" : "cy", ink->to.y);
  if (!linear)
    put_number(stream, "r", ink->radius);
  fputc('>', stream);
  for (guint i = 0; i < ink->stops->len; i++) {
    lam_stop stop = g_array_index(ink->stops, lam_stop, i);
    fprintf(stream, "<stop stop-color=\"#%06x\"", (unsigned)stop.colour);
    put_number(stream, "offset", stop.offset);
    put_number(stream, "stop-opacity", stop.opacity);
    fputs("/>", stream);
  }
  fprintf(stream, "</%sGradient>", linear ? "linear" : "radial");
}

static void put_ink(FILE *stream, const char *id, const lam_ink *ink, lam_affine map) {
  if (ink->kind == LAM_INK_BEGIN) {
    fputs("<g", stream);
    put_number(stream, "opacity", ink->opacity);
    fputc('>', stream);
  } else if (ink->kind == LAM_INK_END) {
    fputs("</g>", stream);
  } else if (ink->shape) {
    if (ink->kind == LAM_INK_SOLID) {
      fprintf(stream, "<path fill=\"#%06x\"", (unsigned)ink->colour);
    } else {
      put_gradient(stream, id, ink, map);
      fprintf(stream, "<path fill=\"url(#%s)\"", id);
    }
    if (ink->opacity < 1)
      put_number(stream, "fill-opacity", ink->opacity);
    put_data(stream, ink->shape, map);
  }
}

static bool put_image(const lam_shot *shot, int index, lam_affine map, FILE *stream) {
  const lam_figure *figure = &shot->picture->figures[index];
  const lam_texture *texture = lam_shot_texture(shot, figure);
  lam_bounds box = texture->bounds;
  lam_vec2 corner = lam_matrix_apply(map, (lam_vec2){box.lower.x, lam_shot_top(shot, box)});
  if (figure->look->over_colour) {
    fputs("<path", stream);
    put_data(stream, figure->shape, map);
  }
  fprintf(stream, "<clipPath id=\"c%d\"><path", index);
  put_data(stream, figure->shape, map);
  fprintf(stream, "</clipPath><image clip-path=\"url(#c%d)\" preserveAspectRatio=\"none\" ", index);
  fprintf(stream, "x=\"%lld\" y=\"%lld\" width=\"%lld\" height=\"%lld\" href=\"", lam_whole(corner.x),
          lam_whole(corner.y), lam_whole((box.upper.x - box.lower.x) * map.x.x),
          lam_whole((box.upper.y - box.lower.y) * map.x.x));
  bool written = lam_texture_write_address(texture, stream);
  fputs("\"/>", stream);
  return written;
}

static bool put_look(const lam_shot *shot, int index, lam_affine map, FILE *stream) {
  const lam_figure *figure = &shot->picture->figures[index];
  const lam_inks *inks = figure->look->inks;
  fprintf(stream, "<g id=\"s%d\" stroke=\"none\">", index);
  bool written = inks || put_image(shot, index, map, stream);
  for (guint i = 0; inks && i < inks->list->len; i++) {
    g_autofree char *id = g_strdup_printf("g%d-%u", index, i);
    put_ink(stream, id, lam_inks_at(inks, i), in_units(lam_shot_ink_local(shot, figure)));
  }
  fputs("</g>\n", stream);
  return written;
}

bool lam_write_svg_definition(const lam_shot *shot, int index, FILE *stream) {
  const lam_figure *figure = &shot->picture->figures[index];
  lam_affine map = in_units(lam_shot_local(shot, figure));
  if (figure->look)
    return put_look(shot, index, map, stream);
  double radius = lam_shape_circle_radius(figure->shape) * map.x.x;
  if (radius > 0) {
    // The spoke takes its colour from the layer, and scenery gives it none.
    fprintf(stream, "<g id=\"s%d\"><circle r=\"%lld\" stroke=\"none\"/>", index, lam_whole(radius));
    fprintf(stream, "<path d=\"M0 0h%lld\" stroke-width=\"%lld\"/></g>", lam_whole(radius),
            lam_whole(LAM_SPOKE_WIDTH * radius));
  } else {
    fprintf(stream, "<path id=\"s%d\" stroke=\"none\"", index);
    put_data(stream, figure->shape, map);
  }
  fputc('\n', stream);
  return true;
}
