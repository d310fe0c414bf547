// The list of elements in a piece of art.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/look.h"
#include "art/state.h"
#include "support/failure.h"

lam_art_options lam_art_defaults(void) {
  return (lam_art_options){.edges = LAM_EDGES_AUTO, .threshold = 128, .least_opacity = 0.05};
}

static bool make_room(lam_art *art) {
  if (art->count < art->capacity)
    return true;
  int capacity = 2 * art->capacity + 1;
  lam_art_entry *entries = realloc(art->entries, (size_t)capacity * sizeof *entries);
  if (!entries)
    return false;
  art->entries = entries;
  art->capacity = capacity;
  return true;
}

lam_status lam_art_append(lam_art *art, const lam_element *element, lam_error *error) {
  if (art->count == LAM_MAX_ART_ELEMENTS)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "over the limit of %d elements", LAM_MAX_ART_ELEMENTS);
  lam_look look;
  char *name = strdup(element->name ? element->name : "");
  if (!name || !make_room(art) || !lam_look_copy(element->look, &look)) {
    free(name);
    return lam_io_out_of_memory(error);
  }
  art->entries[art->count++] = (lam_art_entry){lam_shape_retain(element->shape), name, element->colour, look};
  return LAM_OK;
}

lam_status lam_art_append_pieces(lam_art *art, const lam_shape *shape, lam_error *error) {
  int count = lam_shape_piece_count(shape);
  lam_element element = {.shape = shape, .colour = LAM_COLOUR_DEFAULT};
  if (count <= 1)
    return lam_art_append(art, &element, error);
  lam_shape **pieces = calloc((size_t)count, sizeof(lam_shape *));
  if (!pieces)
    return lam_io_out_of_memory(error);
  lam_status status = lam_shape_split(shape, pieces, count, error);
  for (int i = 0; i < count; i++) {
    element.shape = pieces[i];
    if (status == LAM_OK && pieces[i])
      status = lam_art_append(art, &element, error);
    lam_shape_release(pieces[i]);
  }
  free(pieces);
  return status;
}

// `map` keeps each axis along itself.
static lam_status transform(lam_art *art, lam_affine map, lam_error *error) {
  for (lam_art_entry *entry = art->entries; entry < art->entries + art->count; entry++) {
    lam_shape *moved;
    lam_status status = lam_shape_transform(entry->shape, map, &moved, error);
    if (status != LAM_OK)
      return status;
    lam_shape_release(entry->shape);
    entry->shape = moved;
    lam_bounds box = entry->look.bounds;
    double ends[2] = {box.lower.y * map.y.y + map.origin.y, box.upper.y * map.y.y + map.origin.y};
    entry->look.bounds =
        (lam_bounds){{box.lower.x * map.x.x, fmin(ends[0], ends[1])}, {box.upper.x * map.x.x, fmax(ends[0], ends[1])}};
  }
  return LAM_OK;
}

lam_status lam_art_turn_down(lam_art *art, lam_error *error) {
  art->y_down = true;
  return transform(art, (lam_affine){.x = {1, 0}, .y = {0, -1}, .origin = {0, art->top}}, error);
}

lam_status lam_art_scale_to(lam_art *art, double height, lam_error *error) {
  double bottom = INFINITY, top = -INFINITY;
  for (int i = 0; i < art->count; i++) {
    lam_bounds box = lam_shape_bounds(art->entries[i].shape, (lam_pose){{0, 0}, 0});
    bottom = fmin(bottom, box.lower.y);
    top = fmax(top, box.upper.y);
  }
  double scale = height / (top - bottom);
  return transform(art, (lam_affine){.x = {scale, 0}, .y = {0, scale}}, error);
}

void lam_art_destroy(lam_art *art) {
  if (!art)
    return;
  if (art->release_state)
    art->release_state(art->state);
  for (int i = 0; i < art->count; i++) {
    lam_shape_release(art->entries[i].shape);
    free(art->entries[i].name);
    lam_look_close(&art->entries[i].look);
  }
  lam_sources_close(&art->sources);
  free(art->entries);
  free(art);
}

int lam_art_element_count(const lam_art *art) { return art ? art->count : 0; }

lam_element lam_art_element(const lam_art *art, int index) {
  if (!art || index < 0 || index >= art->count)
    return (lam_element){.colour = LAM_COLOUR_DEFAULT};
  const lam_art_entry *entry = &art->entries[index];
  return (lam_element){entry->shape, entry->name, entry->colour, entry->look.pixels ? &entry->look : NULL};
}

const char *lam_art_notice(const lam_art *art) { return art ? lam_notice_text(&art->notice) : NULL; }

bool lam_art_uses_file(const lam_art *art, const char *path) { return art && lam_sources_include(&art->sources, path); }
