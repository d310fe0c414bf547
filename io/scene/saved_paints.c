// Saves and loads the colours and looks of a scene's art.
//
// Shapes have no ids, so a paint names the first body and part that wears it.
#include "scene/saved_paints.h"

#include <stdlib.h>
#include <zlib.h>

#include "art/state.h"
#include "scene/saved_inks.h"
#include "support/base64.h"

// Of all looks together, so that a small file cannot unpack to any size.
#define MAX_LOOK_BYTES ((size_t)128 << 20)

typedef struct keeper {
  lam_scene *scene;
  size_t room; // Bytes left for looks.
  lam_part *parts;
  int part_count, body; // Whose parts those are, or -1.
} keeper;

static bool fetch_parts(keeper *k, int body) {
  if (k->body == body)
    return true;
  free(k->parts);
  k->body = body;
  k->part_count = lam_scene_parts(k->scene, body, NULL, 0);
  k->parts = calloc((size_t)k->part_count + 1, sizeof *k->parts);
  if (k->parts)
    lam_scene_parts(k->scene, body, k->parts, k->part_count);
  return k->parts != NULL;
}

static size_t bytes_of(const lam_look *look) { return 4 * (size_t)look->width * (size_t)look->height; }

static json_t *describe_look(const lam_look *look) {
  uLongf size = compressBound(bytes_of(look));
  Bytef *packed = malloc(size);
  bool compressed = packed && compress(packed, &size, look->pixels, bytes_of(look)) == Z_OK;
  char *text = compressed ? lam_base64_encode(packed, size) : NULL;
  lam_bounds box = look->bounds;
  // This fails if there is no text.
  json_t *description =
      json_pack("{si si s[ffff] sb ss sb so*}", "width", look->width, "height", look->height, "bounds", box.lower.x,
                box.lower.y, box.upper.x, box.upper.y, "crisp", look->crisp, "pixels", text, "over_colour",
                look->over_colour, "inks", look->inks ? lam_saved_inks_write(look->inks) : NULL);
  free(packed);
  free(text);
  return description;
}

static bool write_paint(keeper *k, int part, lam_element paint, json_t *paints) {
  json_t *item = json_pack("{si si sI}", "body", k->body, "part", part, "colour", (json_int_t)paint.colour);
  if (json_array_append_new(paints, item))
    return false;
  if (!paint.look || bytes_of(paint.look) > k->room)
    return true;
  k->room -= bytes_of(paint.look);
  return !json_object_set_new(item, "look", describe_look(paint.look));
}

static bool write_body(keeper *k, bool *seen, json_t *paints) {
  for (int part = 0; part < k->part_count; part++) {
    int index = lam_scene_find_paint(k->scene, lam_part_shape(k->scene->world, k->parts[part]));
    if (index < 0 || seen[index])
      continue;
    seen[index] = true;
    if (!write_paint(k, part, lam_art_element(k->scene->paints, index), paints))
      return false;
  }
  return true;
}

bool lam_saved_paints_write(lam_scene *scene, json_t *root) {
  int count = lam_art_element_count(scene->paints);
  if (count == 0)
    return true;
  keeper k = {.scene = scene, .room = MAX_LOOK_BYTES, .body = -1};
  bool *seen = calloc((size_t)count, sizeof *seen);
  json_t *painted = json_array(), *paints = json_array();
  bool written = seen && painted && paints;
  for (int i = 0; i < scene->count && written; i++)
    if (scene->entries[i].painted)
      written = !json_array_append_new(painted, json_integer(i)) && fetch_parts(&k, i) && write_body(&k, seen, paints);
  if (written && json_array_size(paints) > 0)
    written = !json_object_set(root, "painted", painted) && !json_object_set(root, "paints", paints);
  json_decref(painted);
  json_decref(paints);
  free(seen);
  free(k.parts);
  return written;
}

// The look is to be closed, even after a failure.
static lam_status read_look(keeper *k, json_t *description, lam_look *look) {
  lam_bounds *box = &look->bounds;
  json_int_t width, height;
  const char *text;
  int crisp, over_colour = 0;
  json_t *inks = NULL;
  if (json_unpack(description, "{sI sI s[FFFF] sb ss s?b s?o}", "width", &width, "height", &height, "bounds",
                  &box->lower.x, &box->lower.y, &box->upper.x, &box->upper.y, "crisp", &crisp, "pixels", &text,
                  "over_colour", &over_colour, "inks", &inks) ||
      width < 1 || width > LAM_MAX_LOOK_PIXELS || height < 1 || height > LAM_MAX_LOOK_PIXELS ||
      box->lower.x >= box->upper.x || box->lower.y >= box->upper.y)
    return LAM_ERROR_FORMAT;
  look->width = (int)width, look->height = (int)height, look->crisp = crisp, look->over_colour = over_colour;
  look->inks = inks ? lam_saved_inks_read(inks) : NULL;
  uLongf size = bytes_of(look);
  if (size > k->room || (inks && !look->inks))
    return LAM_ERROR_FORMAT;
  k->room -= size;
  Bytef *pixels = malloc(size);
  look->pixels = pixels;
  size_t packed_size;
  Bytef *packed = lam_base64_decode(text, &packed_size);
  int result = pixels && packed ? uncompress(pixels, &size, packed, packed_size) : Z_MEM_ERROR;
  free(packed);
  if (result == Z_MEM_ERROR)
    return LAM_ERROR_MEMORY;
  return result == Z_OK && size == bytes_of(look) ? LAM_OK : LAM_ERROR_FORMAT;
}

static lam_status read_paint(keeper *k, json_t *item, lam_art *paints) {
  json_int_t body, part, colour;
  json_t *description = NULL;
  if (json_unpack(item, "{sI sI sI s?o}", "body", &body, "part", &part, "colour", &colour, "look", &description) ||
      body < 0 || body < k->body || body >= k->scene->count || !lam_is_saved_colour(colour))
    return LAM_ERROR_FORMAT;
  if (!fetch_parts(k, (int)body))
    return LAM_ERROR_MEMORY;
  if (part < 0 || part >= k->part_count)
    return LAM_ERROR_FORMAT;
  lam_look look = {0};
  lam_status status = description ? read_look(k, description, &look) : LAM_OK;
  lam_element element = {lam_part_shape(k->scene->world, k->parts[part]), NULL, (lam_colour)colour, &look};
  if (status == LAM_OK)
    status = lam_art_append(paints, &element, NULL);
  lam_look_close(&look);
  return status;
}

lam_status lam_saved_paints_read(lam_scene *scene, json_t *root) {
  json_t *painted = json_object_get(root, "painted"), *list = json_object_get(root, "paints");
  if (!painted && !list)
    return LAM_OK;
  if (!json_is_array(painted) || !json_is_array(list) || json_array_size(list) > LAM_MAX_ART_ELEMENTS)
    return LAM_ERROR_FORMAT;
  for (size_t i = 0; i < json_array_size(painted); i++) {
    json_int_t body;
    if (json_unpack(json_array_get(painted, i), "I", &body) || body < 0 || body >= scene->count)
      return LAM_ERROR_FORMAT;
    scene->entries[body].painted = true;
  }
  keeper k = {.scene = scene, .room = MAX_LOOK_BYTES, .body = -1};
  lam_art *paints = calloc(1, sizeof *paints);
  lam_status status = paints ? LAM_OK : LAM_ERROR_MEMORY;
  for (size_t i = 0; i < json_array_size(list) && status == LAM_OK; i++)
    status = read_paint(&k, json_array_get(list, i), paints);
  free(k.parts);
  lam_scene_set_paints(scene, paints);
  return status;
}
