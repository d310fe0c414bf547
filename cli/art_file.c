// Reads a file of art for a command.
#include "art_file.h"

#include "message.h"
#include "number.h"

bool art_load(const char *path, const lam_art_options *options, const output *target, lam_art **art) {
  if (target && !output_spare(target, output_replaces(target, path), "the art"))
    return false;
  lam_error error;
  if (lam_art_read(path, options, art, &error) != LAM_OK)
    return complain("%s", error.message);
  if (target && !output_spare(target, lam_art_uses_file(*art, target->path), "the art"))
    return false;
  if (lam_art_notice(*art))
    complain("%s: %s", path, lam_art_notice(*art));
  return true;
}

void art_write_rings(const lam_shape *shape, FILE *stream) {
  lam_vec2 centre = lam_shape_centroid(shape);
  if (lam_shape_circle_radius(shape) > 0 && centre.x == 0 && centre.y == 0) {
    fprintf(stream, "{\"circle\": %s}", number_text(lam_shape_circle_radius(shape)).text);
    return;
  }
  lam_rings rings = lam_shape_rings(shape);
  const lam_vec2 *point = rings.points;
  fputs("{\"rings\": [", stream);
  for (int ring = 0; ring < rings.count; ring++) {
    fputs(ring ? ",\n  [" : "\n  [", stream);
    for (int i = 0; i < rings.sizes[ring]; i++, point++)
      fprintf(stream, "%s[%s, %s]", i ? ", " : "", number_text(point->x + 0.0).text, number_text(point->y + 0.0).text);
    fputc(']', stream);
  }
  fputs("]}", stream);
}
