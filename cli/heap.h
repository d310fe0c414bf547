// Art and letters laid out above a bin, and the scene that drops them in.
#ifndef LAM_CLI_HEAP_H
#define LAM_CLI_HEAP_H

#include <jansson.h>

#include "lamina/art.h"

// A file or a letter.
typedef struct heap_item {
  lam_shape *shape; // The heap has a reference.
  double scale;     // From the shape to the scene.
  char *path;       // As the scene names it; NULL where the scene is to hold the outline itself.
  char *name;
  bool letter;
  bool emoji;          // The scene sets it again from its name, for its colours,
  lam_vec2 own_middle; // and its box then has its middle here.
} heap_item;

// Start it zeroed, but for `copies` and what follows.
typedef struct heap {
  heap_item *items; // Files, then letters in the order of reading.
  int count, copies;
  lam_font_def font; // As the scene names it.
  double stagger;    // Seconds between the bodies' entrances.
  double aspect;     // Of the picture, if that is chosen; or 0.
  bool keep_background, hide_bin;
} heap;

// Both return false if memory ran out. The shape may have any size; letters come at HEAP_LETTER_SIZE.
// `reference` is the path for the scene to name, or empty for it to hold the outline.
bool heap_add_file(heap *pile, const char *path, const char *reference, const lam_shape *shape);
bool heap_add_letter(heap *pile, lam_font *font, lam_element letter);
#define HEAP_LETTER_SIZE 2.0

// The scene, or NULL if memory ran out. `steps` is negative for long enough to settle.
json_t *heap_scene(const heap *pile, int steps);
void heap_close(heap *pile);

#endif
