// Telling what kind of file holds a piece of art, and bringing the art to size.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "art/state.h"
#include "bitmap/bitmap.h"
#include "lamina/scene.h"
#include "scene/shape_reader.h"
#include "support/failure.h"
#include "support/locale.h"

typedef enum art_kind { ART_UNKNOWN, ART_SVG, ART_BITMAP, ART_JSON } art_kind;

static bool starts_with(const lam_file *file, const char *signature) {
  return file->size >= strlen(signature) && memcmp(file->bytes, signature, strlen(signature)) == 0;
}

// Skipping zeros and the bytes of byte-order marks finds an ASCII character in any Unicode encoding.
static char first_character(const lam_file *file) {
  for (size_t i = 0; i < file->size; i++)
    if (!strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", file->bytes[i]))
      return file->bytes[i];
  return '\0';
}

// Formats that are often taken for PNG, or saved under its extension.
static const char *foreign_format(const lam_file *file) {
  static const char *const formats[][2] = {{"BM", "BMP"},          {"II*", "TIFF"},       {"%PDF", "PDF"},
                                           {"%!PS", "PostScript"}, {"8BPS", "Photoshop"}, {"PK\3\4", "ZIP"}};
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
    if (starts_with(file, formats[i][0]))
      return formats[i][1];
  return NULL;
}

static art_kind kind_of(const char *path, const lam_file *file) {
  if (lam_bitmap_kind(file))
    return ART_BITMAP;
  if (starts_with(file, "\x1F\x8B") || first_character(file) == '<')
    return ART_SVG;
  const char *dot = strrchr(path, '.'), *extension = dot ? dot + 1 : "";
  if (first_character(file) == '{' || strcasecmp(extension, "json") == 0)
    return ART_JSON;
  if (strcasecmp(extension, "svg") == 0 || strcasecmp(extension, "svgz") == 0)
    return ART_SVG;
  return g_regex_match_simple("^(png|jpe?g|webp|gif)$", extension, G_REGEX_CASELESS | G_REGEX_RAW, 0) ? ART_BITMAP
                                                                                                      : ART_UNKNOWN;
}

static lam_status read_picture(const char *path, const lam_file *file, const lam_art_options *options, lam_art *art,
                               lam_error *error) {
  if (file->size == 0)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "the file is empty");
  if (foreign_format(file))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "this is a %s file; export it as PNG or SVG", foreign_format(file));
  switch (kind_of(path, file)) {
  case ART_SVG:
    return lam_read_svg_art(path, file, options, art, error);
  case ART_BITMAP:
    return lam_read_bitmap_art(file, options, art, error);
  default:
    return lam_io_fail(error, LAM_ERROR_FORMAT, "not a shape file; expected SVG, PNG, JPEG, WebP, GIF or JSON");
  }
}

static lam_status check_options(const lam_art_options *options, lam_error *error) {
  const char *fault = NULL;
  if (!(options->height >= 0 && isfinite(options->height)))
    fault = "the height must be finite and not negative";
  else if (options->edges != LAM_EDGES_AUTO && options->edges != LAM_EDGES_SMOOTH && options->edges != LAM_EDGES_PIXELS)
    fault = "the kind of edges is unknown";
  else if (options->threshold < 1 || options->threshold > 255)
    fault = "the threshold must be from 1 to 255";
  else if (!(options->speck_area >= 0 && isfinite(options->speck_area)))
    fault = "the area of specks must be finite and not negative";
  else if (!(options->least_opacity >= 0 && options->least_opacity <= 1))
    fault = "the least opacity must be from 0 to 1";
  return fault ? lam_io_fail(error, LAM_ERROR_ARGUMENT, "%s", fault) : LAM_OK;
}

static lam_status read_json(const char *path, const lam_file *file, const lam_art_options *options, int depth,
                            lam_art **art, lam_error *error) {
  lam_document document;
  lam_document_open(&document, path, file->bytes, file->size, NULL);
  lam_node root = lam_node_root(&document);
  if (json_object_get(root.value, "bodies"))
    lam_node_fail(root, "this is a scene; expected one shape, such as {\"box\": [1, 1]}");
  lam_shape_reader reader = {.depth = depth, .options = *options};
  *art = lam_shape_reader_art(&reader, root, options->split);
  if (*art && reader.paints && !lam_sources_add_all(&(*art)->sources, &reader.paints->sources))
    lam_node_out_of_memory(root);
  lam_shape_reader_close(&reader);
  return lam_document_close(&document, error);
}

static lam_status read_art(const char *path, const lam_file *file, const lam_art_options *options, int depth,
                           lam_art **art, lam_error *error) {
  lam_status status;
  if (!foreign_format(file) && kind_of(path, file) == ART_JSON) {
    status = read_json(path, file, options, depth, art, error);
    // A document's messages have the path already.
    if (status != LAM_OK)
      return status;
  } else {
    *art = calloc(1, sizeof **art);
    status = *art ? read_picture(path, file, options, *art, error) : lam_io_out_of_memory(error);
    if (status == LAM_OK && options->y_down)
      status = lam_art_turn_down(*art, error);
  }
  if (status == LAM_OK && lam_art_element_count(*art) == 0)
    status = lam_io_fail(error, LAM_ERROR_EMPTY, "there is nothing visible in it");
  if (status == LAM_OK && !lam_sources_add(&(*art)->sources, path))
    status = lam_io_out_of_memory(error);
  if (status == LAM_OK && options->height > 0)
    status = lam_art_scale_to(*art, options->height, error);
  if (status != LAM_OK && error)
    lam_io_fail(error, status, "%s: %s", lam_excerpt_of_path(path).text, error->message);
  return status;
}

lam_status lam_art_read_nested(const char *path, const lam_art_options *options, int depth, lam_art **art,
                               lam_error *error) {
  *art = NULL;
  lam_file file;
  lam_status status = lam_file_read(path, &file, error);
  locale_t locale = lam_locale_set_aside();
  if (status == LAM_OK)
    status = read_art(path, &file, options, depth, art, error);
  lam_locale_restore(locale);
  free(file.bytes);
  if (status != LAM_OK) {
    lam_art_destroy(*art);
    *art = NULL;
  }
  return status;
}

lam_status lam_art_read(const char *path, const lam_art_options *options, lam_art **art, lam_error *error) {
  if (art)
    *art = NULL;
  if (!path || !art)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path and the place for the art must not be NULL");
  lam_art_options chosen = options ? *options : lam_art_defaults();
  lam_status status = check_options(&chosen, error);
  return status == LAM_OK ? lam_art_read_nested(path, &chosen, 0, art, error) : status;
}

lam_status lam_shape_read(const char *path, lam_shape **shape, lam_error *error) {
  if (shape)
    *shape = NULL;
  if (!path || !shape)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path and the place for the shape must not be NULL");
  lam_art *art;
  lam_status status = lam_art_read(path, NULL, &art, error);
  if (status == LAM_OK)
    *shape = lam_shape_retain(lam_art_element(art, 0).shape);
  lam_art_destroy(art);
  return status;
}
