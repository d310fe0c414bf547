// Makes shapes from each of their forms in JSON.
#include "scene/shape_reader.h"

#include <stdlib.h>
#include <string.h>

#include "lamina/trace.h"
#include "scene/file_shape.h"
#include "scene/spelling.h"
#include "scene/text_shape.h"
#include "support/failure.h"

typedef struct shape_kind {
  const char *keys[9]; // The one that marks the kind, then those that may go with it.
  lam_shape *(*read)(lam_shape_reader *reader, const struct shape_kind *kind, lam_node object);
  lam_primitive_type primitive;
  lam_art *(*read_art)(lam_shape_reader *reader, lam_node object, lam_art_options options);
} shape_kind;

static const char *const fills[] = {[LAM_FILL_EVEN_ODD] = "evenodd", [LAM_FILL_NONZERO] = "nonzero", NULL};

static lam_shape *read_primitive(lam_shape_reader *reader, const shape_kind *kind, lam_node object) {
  (void)reader;
  lam_node node = lam_node_member(&object, kind->keys[0]);
  double numbers[3] = {0};
  if (kind->primitive == LAM_CIRCLE)
    numbers[2] = lam_node_number(node, LAM_POSITIVE, 0);
  else if (kind->primitive == LAM_ROUNDED_BOX)
    lam_node_numbers(node, "[width, height, radius]", LAM_NOT_NEGATIVE, numbers, 3);
  else
    lam_node_numbers(node, "[width, height]", LAM_POSITIVE, numbers, 2);
  lam_primitive primitive = {.type = kind->primitive, .width = numbers[0], .height = numbers[1], .radius = numbers[2]};
  lam_shape *shape = NULL;
  lam_error error;
  if (lam_node_ok(node) && lam_shape_from_primitive(&primitive, &shape, &error) != LAM_OK)
    lam_node_blame(node, &error);
  return shape;
}

static size_t count_points(lam_node list) {
  size_t total = 0;
  for (size_t i = 0; i < json_array_size(list.value) && lam_node_ok(list); i++) {
    lam_node ring = lam_node_element(&list, i);
    if (json_is_number(json_array_get(ring.value, 0)))
      lam_node_fail(list, "expected a list of rings, [[[x, y], ...]]; is one pair of brackets missing?");
    else if (json_array_size(ring.value) < 3)
      lam_node_expected(ring, "a ring of at least 3 points");
    total += json_array_size(ring.value);
  }
  if (total == 0)
    lam_node_expected(list, "a list of rings, [[[x, y], ...]]");
  return total;
}

static void read_points(lam_node list, lam_vec2 *points, int *sizes) {
  for (size_t i = 0; i < json_array_size(list.value); i++) {
    lam_node ring = lam_node_element(&list, i);
    sizes[i] = (int)json_array_size(ring.value);
    for (size_t j = 0; j < json_array_size(ring.value) && lam_node_ok(ring); j++)
      *points++ = lam_node_vector(lam_node_element(&ring, j), (lam_vec2){0, 0});
  }
}

static lam_shape *read_rings(lam_shape_reader *reader, const shape_kind *kind, lam_node object) {
  (void)reader;
  lam_node list = lam_node_member(&object, kind->keys[0]);
  lam_fill fill = (lam_fill)lam_node_choice(lam_node_member(&object, "fill"), fills, LAM_FILL_EVEN_ODD);
  size_t total = count_points(list), count = json_array_size(list.value);
  if (total == 0 || !lam_node_ok(list))
    return NULL;
  lam_vec2 *points = calloc(total, sizeof *points);
  int *sizes = calloc(count, sizeof *sizes);
  if (points && sizes)
    read_points(list, points, sizes);
  else
    lam_node_out_of_memory(list);
  lam_rings rings = {.points = points, .sizes = sizes, .count = (int)count, .fill = fill};
  lam_shape *shape = NULL;
  lam_error error;
  if (lam_node_ok(list) && lam_shape_from_rings(&rings, &shape, &error) != LAM_OK)
    lam_node_blame(list, &error);
  free(points);
  free(sizes);
  return shape;
}

static lam_shape *read_polyline(lam_shape_reader *reader, const shape_kind *kind, lam_node object) {
  (void)reader;
  lam_node list = lam_node_member(&object, kind->keys[0]);
  size_t count = json_array_size(list.value);
  if (count < 2)
    lam_node_expected(list, "a list of at least 2 points, [[x, y], ...]");
  lam_vec2 *points = calloc(count + 1, sizeof *points);
  if (!points)
    lam_node_out_of_memory(list);
  for (size_t i = 0; points && i < count && lam_node_ok(list); i++)
    points[i] = lam_node_vector(lam_node_element(&list, i), (lam_vec2){0, 0});
  lam_polyline line = {.points = points, .count = (int)count};
  line.closed = lam_node_flag(lam_node_member(&object, "closed"), false);
  line.thickness = lam_node_number(lam_node_member(&object, "thickness"), LAM_POSITIVE, 0);
  line.depth = lam_node_vector(lam_node_member(&object, "depth"), line.depth);
  lam_shape *shape = NULL;
  lam_error error;
  if (lam_node_ok(list) && lam_shape_from_polyline(&line, &shape, &error) != LAM_OK)
    lam_node_blame(object, &error);
  free(points);
  return shape;
}

static lam_shape *read_path(lam_shape_reader *reader, const shape_kind *kind, lam_node object) {
  lam_node node = lam_node_member(&object, kind->keys[0]);
  lam_path_data path = {.text = lam_node_text(node, NULL), .y_down = reader->options.y_down};
  path.fill = (lam_fill)lam_node_choice(lam_node_member(&object, "fill"), fills, LAM_FILL_NONZERO);
  lam_shape *shape = NULL;
  lam_error error;
  if (lam_node_ok(node) && lam_shape_from_path(&path, &shape, &error) != LAM_OK)
    lam_node_blame(node, &error);
  return shape;
}

static bool has_paints(lam_shape_reader *reader, lam_node node) {
  if (!reader->paints)
    reader->paints = calloc(1, sizeof *reader->paints);
  if (!reader->paints)
    lam_node_out_of_memory(node);
  return reader->paints != NULL;
}

// Passes on what reading the art used and remarked. `name` is its file's, or NULL.
static lam_art *keep_record(lam_shape_reader *reader, lam_node node, lam_art *art, const char *name) {
  if (!art || !has_paints(reader, node))
    return art;
  if (!lam_sources_add_all(&reader->paints->sources, &art->sources))
    lam_node_out_of_memory(node);
  if (lam_art_notice(art))
    lam_notice_add(&reader->paints->notice, "%s%s%s", name ? lam_excerpt_of_path(name).text : "", name ? ": " : "",
                   lam_art_notice(art));
  return art;
}

static lam_art *read_file(lam_shape_reader *reader, lam_node object, lam_art_options options) {
  lam_art *art = lam_read_file_shape(object, options, reader->depth);
  return keep_record(reader, object, art, lam_node_text(lam_node_member(&object, "file"), ""));
}

static lam_art *read_text(lam_shape_reader *reader, lam_node object, lam_art_options options) {
  return keep_record(reader, object, lam_read_text_shape(object, options, &reader->fonts), NULL);
}

static lam_shape *read_art(lam_shape_reader *reader, const shape_kind *kind, lam_node object) {
  lam_art *art = kind->read_art(reader, object, reader->options);
  if (!art)
    return NULL;
  lam_shape_reader_keep_paint(reader, object, lam_art_element(art, 0));
  lam_shape *shape = lam_shape_retain(lam_art_element(art, 0).shape);
  lam_art_destroy(art);
  return shape;
}

static const shape_kind kinds[] = {
    {.keys = {"box"}, .read = read_primitive, .primitive = LAM_BOX},
    {.keys = {"circle"}, .read = read_primitive, .primitive = LAM_CIRCLE},
    {.keys = {"capsule"}, .read = read_primitive, .primitive = LAM_CAPSULE},
    {.keys = {"rounded_box"}, .read = read_primitive, .primitive = LAM_ROUNDED_BOX},
    {.keys = {"ellipse"}, .read = read_primitive, .primitive = LAM_ELLIPSE},
    {.keys = {"rings", "fill"}, .read = read_rings},
    {.keys = {"polyline", "thickness", "depth", "closed"}, .read = read_polyline},
    {.keys = {"path", "fill"}, .read = read_path},
    {.keys = {"file", "height", "edges", "threshold", "speck_area", "keep_background", "least_opacity"},
     .read = read_art,
     .read_art = read_file},
    {.keys = {"text", "font", "height", "size", "weight", "italic", "face", "shaping"},
     .read = read_art,
     .read_art = read_text},
};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

static const shape_kind *kind_of(lam_node node) {
  const char *marks[KIND_COUNT + 1] = {0};
  const shape_kind *found = NULL;
  for (int i = 0; i < KIND_COUNT; i++) {
    marks[i] = kinds[i].keys[0];
    if (!json_object_get(node.value, marks[i]))
      continue;
    if (found)
      lam_node_fail(node, "a shape cannot be both \"%s\" and \"%s\"", found->keys[0], marks[i]);
    found = &kinds[i];
  }
  if (json_object_size(node.value) == 0)
    lam_node_fail(node, "expected a shape, such as {\"box\": [1, 1]}");
  return lam_node_check_object(node, found ? found->keys : marks) ? found : NULL;
}

static bool make_room(lam_shape_reader *reader) {
  if (!reader->by_description)
    reader->by_description = json_object();
  if (reader->count == reader->capacity) {
    size_t capacity = 2 * reader->capacity + 16;
    lam_shape **shapes = realloc(reader->shapes, capacity * sizeof(lam_shape *));
    if (!shapes)
      return false;
    reader->shapes = shapes;
    reader->capacity = capacity;
  }
  return reader->by_description != NULL;
}

// Returns the shape's index, as the tables hold it, or NULL.
static json_t *read_description(lam_shape_reader *reader, lam_node node) {
  const shape_kind *kind = kind_of(node);
  if (!kind)
    return NULL;
  char *description = make_room(reader) ? json_dumps(node.value, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
  json_t *index = json_object_get(reader->by_description, description);
  lam_shape *shape = description && !index ? kind->read(reader, kind, node) : NULL;
  if (shape) {
    json_object_set_new_nocheck(reader->by_description, description, json_integer((json_int_t)reader->count));
    reader->shapes[reader->count++] = shape;
    index = json_object_get(reader->by_description, description);
  }
  // Any other cause has been recorded already, and is the one that is kept.
  if (!index)
    lam_node_out_of_memory(node);
  free(description);
  return index;
}

static json_t *read_name(lam_shape_reader *reader, lam_node node) {
  lam_spelling spelling = {.word = json_string_value(node.value)};
  json_t *index = json_object_get(reader->by_name, spelling.word);
  if (index)
    return index;
  for (void *item = json_object_iter(reader->by_name); item; item = json_object_iter_next(reader->by_name, item))
    lam_spelling_offer(&spelling, json_object_iter_key(item));
  lam_excerpt name = lam_excerpt_of_name(spelling.word);
  if (lam_spelling_is_close(&spelling))
    lam_node_fail(node, "no shape is named \"%s\"; did you mean \"%s\"?", name.text,
                  lam_excerpt_of_name(spelling.nearest).text);
  else
    lam_node_fail(node, "no shape is named \"%s\" in \"shapes\"", name.text);
  return NULL;
}

void lam_shape_reader_define(lam_shape_reader *reader, lam_node table) {
  if (table.value && !json_is_object(table.value))
    lam_node_expected(table, "an object of named shapes");
  reader->descriptions = table.value;
  if (!reader->by_name)
    reader->by_name = json_object();
  for (void *item = json_object_iter(table.value); item && lam_node_ok(table);
       item = json_object_iter_next(table.value, item)) {
    const char *name = json_object_iter_key(item);
    json_t *index = read_description(reader, lam_node_member(&table, name));
    if (index && json_object_set(reader->by_name, name, index) != 0)
      lam_node_out_of_memory(table);
  }
}

const lam_shape *lam_shape_reader_get(lam_shape_reader *reader, lam_node node) {
  if (!lam_node_ok(node))
    return NULL;
  json_t *index = json_is_string(node.value) ? read_name(reader, node) : read_description(reader, node);
  return index && reader->shapes ? reader->shapes[json_integer_value(index)] : NULL;
}

static lam_art *art_of_shape(lam_node node, const lam_shape *shape, bool split) {
  lam_art *art = calloc(1, sizeof *art);
  lam_element whole = {.shape = shape, .colour = LAM_COLOUR_DEFAULT};
  lam_error error;
  if (!art)
    lam_io_out_of_memory(&error);
  else if ((split ? lam_art_append_pieces(art, shape, &error) : lam_art_append(art, &whole, &error)) == LAM_OK)
    return art;
  lam_node_blame(node, &error);
  lam_art_destroy(art);
  return NULL;
}

lam_art *lam_shape_reader_art(lam_shape_reader *reader, lam_node node, bool split) {
  if (lam_node_ok(node) && json_is_string(node.value) && read_name(reader, node))
    node.value = json_object_get(reader->descriptions, json_string_value(node.value));
  const shape_kind *kind = lam_node_ok(node) ? kind_of(node) : NULL;
  if (!kind)
    return NULL;
  lam_art_options options = reader->options;
  options.split = split;
  if (kind->read_art)
    return kind->read_art(reader, node, options);
  lam_shape *shape = kind->read(reader, kind, node);
  lam_art *art = shape ? art_of_shape(node, shape, split) : NULL;
  lam_shape_release(shape);
  return art;
}

void lam_shape_reader_keep_paint(lam_shape_reader *reader, lam_node node, lam_element element) {
  if (element.colour == LAM_COLOUR_DEFAULT && !element.look)
    return;
  lam_error error;
  if (has_paints(reader, node) && lam_art_append(reader->paints, &element, &error) != LAM_OK)
    lam_node_blame(node, &error);
}

void lam_shape_reader_close(lam_shape_reader *reader) {
  lam_art_destroy(reader->paints);
  for (size_t i = 0; i < reader->count; i++)
    lam_shape_release(reader->shapes[i]);
  free(reader->shapes);
  json_decref(reader->by_name);
  json_decref(reader->by_description);
  g_clear_pointer(&reader->fonts, g_hash_table_destroy);
  g_clear_pointer(&reader->looks, g_hash_table_destroy);
  g_clear_pointer(&reader->dressed, g_hash_table_destroy);
}
