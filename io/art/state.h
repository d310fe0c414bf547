// The inside of a piece of art, and the readers of its formats.
#ifndef LAM_IO_ART_STATE_H
#define LAM_IO_ART_STATE_H

#include "lamina/art.h"
#include "support/file.h"
#include "support/notice.h"
#include "support/sources.h"

enum { LAM_MAX_ART_ELEMENTS = 100000 };

typedef struct lam_art_entry {
  lam_shape *shape;
  char *name;
  lam_colour colour;
  lam_look look; // With no pixels if there is none.
} lam_art_entry;

struct lam_art {
  lam_art_entry *entries;
  int count, capacity;
  lam_notice notice;
  lam_sources sources;
  double top;  // The y that is 0 in the file, as a reader leaves it.
  bool y_down; // Whether it has been turned back to the file's own coordinates.
  // For a reader that keeps something as long as the art lasts. `release_state` may be NULL.
  void *state;
  void (*release_state)(void *state);
};

// Appends an element, with a reference of its own to the shape and copies of the rest. `name` and `look` may be NULL.
lam_status lam_art_append(lam_art *art, const lam_element *element, lam_error *error);
// Appends a plain element for each separate piece.
lam_status lam_art_append_pieces(lam_art *art, const lam_shape *shape, lam_error *error);
// Scales the whole about its origin.
lam_status lam_art_scale_to(lam_art *art, double height, lam_error *error);
// Gives a reader's art, which has y upward, the coordinates of its file.
lam_status lam_art_turn_down(lam_art *art, lam_error *error);

// Readers append to empty art, in the file's own units: `options->height` is applied afterwards. Their messages leave
// out the path, which the caller puts in front. The caller also refuses art that has no elements, and destroys the art
// after a failure.
lam_status lam_read_svg_art(const char *path, const lam_file *file, const lam_art_options *options, lam_art *art,
                            lam_error *error);
lam_status lam_read_bitmap_art(const lam_file *file, const lam_art_options *options, lam_art *art, lam_error *error);

// lam_art_read, with options that are valid, for a file that `depth` others have led to.
lam_status lam_art_read_nested(const char *path, const lam_art_options *options, int depth, lam_art **art,
                               lam_error *error);

#endif
