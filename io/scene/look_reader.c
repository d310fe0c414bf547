// Decodes a scene's looks, and cuts out of them what each shape shows.
#include "scene/look_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/look.h"
#include "bitmap/bitmap.h"
#include "support/base64.h"
#include "support/failure.h"
#include "support/scratch.h"

// Of a scene's looks, and again of what its shapes show of them. A small file could otherwise unpack to any size.
#define MAX_PIXELS (1 << 26)

static void free_look(void *look) {
  lam_look_close(look);
  g_free(look);
}

static bool spend(lam_node node, long long *spent, const lam_look *look) {
  *spent += (long long)look->width * look->height;
  if (*spent > MAX_PIXELS)
    lam_node_fail(node, "looks are over the limit of %d pixels", MAX_PIXELS);
  return lam_node_ok(node);
}

static void decode(lam_node node, lam_look *look) {
  const char *text = lam_node_text(node, "");
  if (!g_str_has_prefix(text, "data:image/") || !strstr(text, ";base64,"))
    lam_node_fail(node, "expected an image as a data: address in base64");
  if (!lam_node_ok(node))
    return;
  lam_file file;
  file.bytes = lam_base64_decode(strchr(text, ','), &file.size);
  lam_bitmap bitmap = {0};
  lam_error error;
  if ((file.bytes ? lam_bitmap_read(&file, &bitmap, &error) : lam_io_out_of_memory(&error)) != LAM_OK)
    lam_node_blame(node, &error);
  free(file.bytes);
  look->pixels = bitmap.pixels, look->width = bitmap.width, look->height = bitmap.height;
}

void lam_define_looks(lam_shape_reader *reader, lam_node table) {
  static const char *const keys[] = {"image", "bounds", "crisp", NULL};
  if (table.value && !json_is_object(table.value))
    lam_node_expected(table, "an object of named looks");
  reader->looks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_look);
  reader->dressed = g_hash_table_new(NULL, NULL);
  long long spent = 0;
  for (void *item = json_object_iter(table.value); item && lam_node_ok(table);
       item = json_object_iter_next(table.value, item)) {
    lam_node node = lam_node_member(&table, json_object_iter_key(item)), bounds = lam_node_member(&node, "bounds");
    if (!lam_node_check_object(node, keys) || !lam_node_require(node, "image") || !lam_node_require(node, "bounds"))
      return;
    double sides[4] = {0};
    lam_node_numbers(bounds, "[least x, least y, most x, most y]", LAM_ANY_NUMBER, sides, 4);
    if (sides[0] >= sides[2] || sides[1] >= sides[3])
      lam_node_expected(bounds, "[least x, least y, most x, most y]");
    lam_look *look = g_new(lam_look, 1);
    *look = (lam_look){.bounds = {{sides[0], sides[1]}, {sides[2], sides[3]}},
                       .crisp = lam_node_flag(lam_node_member(&node, "crisp"), false),
                       .over_colour = true};
    g_hash_table_insert(reader->looks, g_strdup(node.key), look);
    decode(lam_node_member(&node, "image"), look);
    spend(node, &spent, look);
  }
}

// The pixels from `*first` up to the result cover a span, which is given in shares of the whole.
static int cover(double from, double to, int count, int *first) {
  *first = (int)fmax(0, fmin(floor(fmin(from, to) * count) - 1, count - 1));
  return (int)fmax(*first + 1, fmin(ceil(fmax(from, to) * count) + 1, count));
}

// Pieces of one picture share its look, so each keeps only its own part.
static void dress(lam_shape_reader *reader, lam_node node, const lam_look *whole, lam_element element) {
  lam_bounds all = whole->bounds, box = lam_shape_bounds(element.shape, (lam_pose){{0, 0}, 0});
  bool y_down = reader->options.y_down;
  double width = all.upper.x - all.lower.x, top = y_down ? all.lower.y : all.upper.y,
         down = (y_down ? all.upper.y : all.lower.y) - top;
  int left, row,
      right = cover((box.lower.x - all.lower.x) / width, (box.upper.x - all.lower.x) / width, whole->width, &left);
  int end = cover((box.lower.y - top) / down, (box.upper.y - top) / down, whole->height, &row);
  double ends[2] = {top + down * row / whole->height, top + down * end / whole->height};
  lam_look look = *whole;
  look.width = right - left, look.height = end - row;
  look.bounds = (lam_bounds){{all.lower.x + width * left / whole->width, fmin(ends[0], ends[1])},
                             {all.lower.x + width * right / whole->width, fmax(ends[0], ends[1])}};
  if (!spend(node, &reader->dressed_pixels, &look))
    return;
  g_autofree uint8_t *pixels = lam_scratch((size_t)look.height, 4 * (size_t)look.width);
  for (int y = 0; y < look.height; y++)
    memcpy(pixels + 4 * (size_t)y * (size_t)look.width,
           whole->pixels + 4 * ((size_t)(row + y) * (size_t)whole->width + (size_t)left), 4 * (size_t)look.width);
  look.pixels = pixels;
  element.look = &look;
  lam_shape_reader_keep_paint(reader, node, element);
}

void lam_read_look(lam_scene *scene, lam_shape_reader *reader, lam_node name) {
  const lam_look *look = name.value ? g_hash_table_lookup(reader->looks, lam_node_text(name, "")) : NULL;
  if (name.value && !look)
    lam_node_fail(name, "no look is named \"%s\" in \"looks\"", lam_excerpt_of_name(lam_node_text(name, "")).text);
  if (!look || !lam_node_ok(name))
    return;
  lam_scene_entry *entry = &scene->entries[scene->count - 1];
  entry->painted = true;
  int count = lam_scene_parts(scene, scene->count - 1, NULL, 0);
  g_autofree lam_part *parts = lam_scratch((size_t)count, sizeof *parts);
  lam_scene_parts(scene, scene->count - 1, parts, count);
  for (int i = 0; i < count; i++) {
    const lam_shape *shape = lam_part_shape(scene->world, parts[i]);
    if (g_hash_table_add(reader->dressed, (void *)shape))
      dress(reader, name, look, (lam_element){.shape = shape, .colour = entry->colour});
  }
}
