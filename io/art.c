// The list of elements in a piece of art.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "art_state.h"
#include "failure.h"

lam_art_options lam_art_defaults(void) { return (lam_art_options){.edges = LAM_EDGES_AUTO, .threshold = 0.5}; }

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
  lam_look look = element->look ? *element->look : (lam_look){0};
  size_t size = 4 * (size_t)look.width * (size_t)look.height;
  uint8_t *pixels = size ? malloc(size) : NULL;
  char *name = strdup(element->name ? element->name : "");
  if (!name || (size && !pixels) || !make_room(art)) {
    free(name);
    free(pixels);
    return lam_io_out_of_memory(error);
  }
  look.pixels = pixels ? memcpy(pixels, look.pixels, size) : NULL;
  art->entries[art->count++] = (lam_art_entry){lam_shape_retain(element->shape), name, element->colour, look};
  return LAM_OK;
}

void lam_art_remark(lam_art *art, const char *remark) {
  size_t length = strlen(art->notice);
  if (!strstr(art->notice, remark))
    (void)snprintf(art->notice + length, sizeof art->notice - length, "%s%s", length ? "; " : "", remark);
}

void lam_art_destroy(lam_art *art) {
  if (!art)
    return;
  if (art->release_state)
    art->release_state(art->state);
  for (int i = 0; i < art->count; i++) {
    lam_shape_release(art->entries[i].shape);
    free(art->entries[i].name);
    free((uint8_t *)art->entries[i].look.pixels);
  }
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

const char *lam_art_notice(const lam_art *art) { return art && art->notice[0] ? art->notice : NULL; }
