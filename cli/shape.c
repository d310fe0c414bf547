// lamina shape: measures a shape file, and writes it as JSON or a picture.
#include <string.h>

#include "art_file.h"
#include "format.h"
#include "scene_writer.h"

enum { OUTPUT, FORMAT, PIXELS, HEIGHT, EDGES, THRESHOLD, SPECK_AREA, KEEP_BACKGROUND, LEAST_OPACITY, JSON };

static bool write_picture(lam_element element, const lam_picture_style *style, const output *file) {
  lam_figure figure = lam_figure_defaults();
  figure.shape = element.shape;
  figure.colour = element.colour;
  figure.look = element.look;
  lam_picture *picture;
  lam_error error;
  bool written = lam_picture_create(&figure, 1, &picture, &error) == LAM_OK &&
                 lam_picture_add_frame(picture, &(lam_pose){{0, 0}, 0}, 1, &error) == LAM_OK &&
                 lam_picture_write(picture, style, file->stream, &error) == LAM_OK;
  lam_picture_destroy(picture);
  return written || complain("%s: %s", file->path, error.message);
}

static int point_count(const lam_shape *shape) {
  lam_rings rings = lam_shape_rings(shape);
  int count = 0;
  for (int i = 0; i < rings.count; i++)
    count += rings.sizes[i];
  return count;
}

// Here and below, adding zero turns -0 into 0.
static json_t *describe(const lam_shape *shape) {
  lam_vec2 centroid = lam_shape_centroid(shape);
  lam_bounds box = lam_shape_bounds(shape, (lam_pose){{0, 0}, 0});
  const double bounds[] = {box.lower.x + 0.0, box.lower.y + 0.0, box.upper.x + 0.0, box.upper.y + 0.0};
  return json_pack("{so so so si si si so}", "area", number_value(lam_shape_area(shape)), "centroid",
                   point_value(centroid), "inertia", number_value(lam_shape_inertia(shape)), "parts",
                   lam_shape_piece_count(shape), "holes", lam_shape_hole_count(shape), "points", point_count(shape),
                   "bounds", numbers_value(bounds, 4));
}

static void print_table(const lam_shape *shape, const output *file) {
  FILE *stream = file->is_standard_output ? stderr : stdout;
  lam_vec2 centroid = lam_shape_centroid(shape);
  lam_bounds box = lam_shape_bounds(shape, (lam_pose){{0, 0}, 0});
  fprintf(stream, "area      %.7g\ncentroid  %.7g, %.7g\ninertia   %.7g\n", lam_shape_area(shape), centroid.x + 0.0,
          centroid.y + 0.0, lam_shape_inertia(shape));
  fprintf(stream, "parts     %d\nholes     %d\npoints    %d\n", lam_shape_piece_count(shape),
          lam_shape_hole_count(shape), point_count(shape));
  fprintf(stream, "bounds    %.7g, %.7g to %.7g, %.7g\n", box.lower.x + 0.0, box.lower.y + 0.0, box.upper.x + 0.0,
          box.upper.y + 0.0);
  if (file->target[0])
    fprintf(stream, "wrote     %s\n", file->path);
}

static bool read_options(const call *given, lam_art_options *options) {
  static const char *const edges[] = {
      [LAM_EDGES_AUTO] = "auto", [LAM_EDGES_SMOOTH] = "smooth", [LAM_EDGES_PIXELS] = "pixels"};
  const char *word = given->values[EDGES];
  while (word && strcmp(word, edges[options->edges]) != 0) {
    if (options->edges == LAM_EDGES_PIXELS)
      return call_refuse(given, EDGES, "auto, smooth or pixels");
    options->edges++;
  }
  options->keep_background = given->values[KEEP_BACKGROUND] != NULL;
  return call_between(given, LEAST_OPACITY, 0, 1, &options->least_opacity) &&
         call_between(given, HEIGHT, 1e-9, 1e9, &options->height) &&
         call_integer(given, THRESHOLD, 1, 255, &options->threshold) &&
         call_between(given, SPECK_AREA, 0, 1e9, &options->speck_area);
}

static exit_status perform(const call *given) {
  const char *source = given->operands[0], *target = given->values[OUTPUT];
  lam_art_options options = lam_art_defaults();
  lam_picture_style style = lam_picture_style_defaults();
  format kind = FORMAT_JSON;
  if (!read_options(given, &options) ||
      !format_choose(given, OUTPUT, FORMAT, PICTURE_FORMATS | 1 << FORMAT_JSON, &kind) ||
      !call_integer(given, PIXELS, LAM_MIN_PICTURE_PIXELS, LAM_MAX_PICTURE_PIXELS, &style.pixels))
    return STATUS_WRONG_CALL;
  bool as_json = kind == FORMAT_JSON;
  style.format = (lam_picture_format)kind;
  options.looks = target && !as_json;
  output file = {0};
  lam_art *art = NULL;
  bool done = (!target || output_open(&file, target)) && art_load(source, &options, &file, &art);
  lam_element element = lam_art_element(art, 0);
  if (done && target && as_json)
    done = scene_write(scene_outline(element.shape), file.stream) || complain("out of memory");
  done = done && (!options.looks || write_picture(element, &style, &file)) && output_finish(&file, 1);
  if (done && given->values[JSON])
    done = print_summary(describe(element.shape));
  else if (done)
    print_table(element.shape, &file);
  lam_art_destroy(art);
  output_close(&file);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command shape_command = {
    .name = "shape",
    .summary = "Measure a drawing, an image or a JSON shape file, and write it as JSON or a picture.",
    .operands = {"FILE"},
    .options =
        {
            [OUTPUT] = {"-o", "FILE", "Write the outline to a .json, or draw it to a .png, .svg or .gif"},
            [FORMAT] = {"--format", "NAME", "json, png, svg or gif, where the file's name does not say"},
            [PIXELS] = {"--pixels", "N", "The picture's longer side (default 800)"},
            [HEIGHT] = {"--height", "H", "Scale the outline to this height"},
            [EDGES] = {"--edges", "NAME", "Trace an image's outline as auto (default), smooth or pixels"},
            [THRESHOLD] = {"--threshold", "N", "The least alpha in an image that is solid, up to 255 (default 128)"},
            [SPECK_AREA] = {"--speck-area", "A", "Drop an image's pieces and holes of fewer pixels than this"},
            [KEEP_BACKGROUND] = {"--keep-background", NULL, "Keep the whole of an image that has no transparency"},
            [LEAST_OPACITY] = {"--least-opacity", "A",
                               "Leave out an SVG's paint that is fainter than this (default 0.05)"},
            [JSON] = {"--json", NULL, "Print one JSON object"},
        },
    .example = "scenes/art/logo.svg -o logo.json",
    .perform = perform,
};
