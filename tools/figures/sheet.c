// Writes a figure's panels, shapes and captions as SVG.
#include "sheet.h"

#include <stdlib.h>

enum { WIDTH = 780, HEIGHT = 220, CAPTION = 32, MARGIN = 6 };

sheet sheet_open(const char *folder, const char *name, int panels) {
  char path[4096];
  FILE *stream = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path ? fopen(path, "w") : NULL;
  if (!stream) {
    perror(path);
    exit(1);
  }
  fprintf(stream,
          "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13' "
          "text-anchor='middle' fill-rule='evenodd' stroke-linejoin='round'>\n"
          "<marker id='head' viewBox='0 0 4 4' refX='3' refY='2' markerWidth='4' markerHeight='4' orient='auto'>"
          "<path d='M0 0L4 2L0 4z'/></marker>\n<rect width='100%%' height='100%%' fill='#fff'/>\n",
          WIDTH, HEIGHT + CAPTION);
  return (sheet){.stream = stream, .panel_width = WIDTH / panels};
}

void sheet_close(sheet *s) {
  if (fputs("</svg>\n</svg>\n", s->stream) == EOF || fclose(s->stream) != 0) {
    perror("The figure could not be written");
    exit(1);
  }
}

void sheet_panel(sheet *s, lam_vec2 centre, double width, const char *caption) {
  int left = s->panels * s->panel_width;
  if (s->panels++)
    fputs("</svg>\n", s->stream);
  s->centre = centre;
  s->scale = s->panel_width / width;
  fprintf(s->stream, "<text x='%d' y='%d'>%s</text>\n", left + s->panel_width / 2, HEIGHT + CAPTION * 2 / 3, caption);
  fprintf(s->stream, "<svg x='%d' width='%d' height='%d'>\n<rect width='100%%' height='100%%' fill='#faf7f0'/>\n",
          left + MARGIN / 2, s->panel_width - MARGIN, HEIGHT);
}

static void write_point(const sheet *s, char command, lam_vec2 point) {
  fprintf(s->stream, "%c%.1f %.1f", command, (s->panel_width - MARGIN) / 2.0 + (point.x - s->centre.x) * s->scale,
          HEIGHT / 2.0 - (point.y - s->centre.y) * s->scale);
}

void sheet_rings(const sheet *s, lam_rings rings, lam_pose pose, const char *style) {
  fprintf(s->stream, "<path %s d='", style);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++) {
    for (int i = 0; i < rings.sizes[ring]; i++)
      write_point(s, i ? 'L' : 'M', lam_pose_to_world(pose, *point++));
    fputc('z', s->stream);
  }
  fputs("'/>\n", s->stream);
}

void sheet_shape(const sheet *s, const lam_shape *shape, lam_pose pose, const char *style) {
  sheet_rings(s, lam_shape_rings(shape), pose, style);
}

void sheet_arrow(const sheet *s, lam_vec2 from, lam_vec2 direction, double length) {
  fputs("<path stroke='#000' stroke-width='2' marker-end='url(#head)' d='", s->stream);
  write_point(s, 'M', from);
  write_point(s, 'L', (lam_vec2){from.x + length * direction.x, from.y + length * direction.y});
  fputs("'/>\n", s->stream);
}
