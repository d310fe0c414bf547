// Reading drawings from text, for the tests of SVG.
#ifndef LAM_TESTS_IO_SVG_DRAWING_H
#define LAM_TESTS_IO_SVG_DRAWING_H

#include "support/check.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "art/state.h"
#include "lamina/svg.h"

#define PI 3.14159265358979323846
#define DRAWINGS LAMINA_SOURCE_DIR "/tests/io/svg/drawings/"
#define OPEN "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
#define PAGE(content) OPEN content "</svg>"
#define LINE(data, style) PAGE("<path fill='none' stroke='red' stroke-width='10' d='" data "' " style "/>")

#define WHOLE ((lam_art_options){.least_opacity = 0.05})
#define SPLIT ((lam_art_options){.split = true, .least_opacity = 0.05})
#define LOOKS ((lam_art_options){.split = true, .looks = true})

// NULL on failure.
static inline lam_art *try_read(const char *path, const void *bytes, size_t size, lam_art_options options,
                                lam_error *error) {
  lam_art *art = calloc(1, sizeof *art);
  if (lam_read_svg_art(path, &(lam_file){(char *)bytes, size}, &options, art, error) == LAM_OK)
    return art;
  lam_art_destroy(art);
  return NULL;
}

static inline lam_art *read_bytes(const void *bytes, size_t size, lam_art_options options) {
  lam_error error;
  lam_art *art = try_read(DRAWINGS "a.svg", bytes, size, options, &error);
  if (!art)
    fail_msg("%s", error.message);
  return art;
}

static inline lam_art *read_drawing(const char *path, lam_art_options options) {
  lam_file file;
  assert_int_equal(lam_file_read(path, &file, NULL), LAM_OK);
  lam_art *art = read_bytes(file.bytes, file.size, options);
  free(file.bytes);
  return art;
}

static inline double area_of(const char *text) {
  lam_art *art = read_bytes(text, strlen(text), WHOLE);
  double area = lam_shape_area(lam_art_element(art, 0).shape);
  lam_art_destroy(art);
  return area;
}

static inline void check_element(const lam_art *art, int index, const char *name, lam_colour colour, double area,
                                 lam_vec2 centroid) {
  lam_element element = lam_art_element(art, index);
  assert_string_equal(element.name, name);
  if (colour != LAM_COLOUR_DEFAULT)
    assert_int_equal(element.colour, colour);
  assert_near(lam_shape_area(element.shape), area, 0.005 * area);
  assert_near(lam_shape_centroid(element.shape).x, centroid.x, 0.05);
  assert_near(lam_shape_centroid(element.shape).y, centroid.y, 0.05);
}

static inline void check_refused_at(const char *path, const void *bytes, size_t size, lam_status status,
                                    const char *words) {
  lam_error error;
  assert_null(try_read(path, bytes, size, WHOLE, &error));
  if (error.status != status || !strstr(error.message, words))
    fail_msg("expected \"%s\", found status %d: %s", words, error.status, error.message);
}

static inline void check_refused(const char *text, lam_status status, const char *words) {
  check_refused_at(DRAWINGS "a.svg", text, strlen(text), status, words);
}

static inline lam_file write_moved(const lam_art *art, const lam_pose *poses) {
  lam_file file;
  FILE *stream = open_memstream(&file.bytes, &file.size);
  assert_int_equal(lam_art_write_svg(art, poses, lam_art_element_count(art), stream, NULL), LAM_OK);
  assert_int_equal(fclose(stream), 0);
  return file;
}

// Appends formatted text for each `i` from 1 to `count`.
#define REPEAT(text, count, ...)                                                                                       \
  for (int i = 1; i <= (count); i++) {                                                                                 \
    g_string_append_printf(text, __VA_ARGS__);                                                                         \
  }

#endif
