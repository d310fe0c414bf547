// What `separate` and `nest` move: the bodies of a scene or the parts of a drawing. Calls that fail say why.
#ifndef LAM_CLI_LAYOUT_H
#define LAM_CLI_LAYOUT_H

#include "command.h"
#include "lamina/separate.h"
#include "lamina/svg.h"
#include "scene_edit.h"

// Set the options, and zero the rest. For a scene, only the sheet and the pins count.
typedef struct layout {
  lam_drawing_options options;
  scene_text text;      // Either this is read,
  lam_drawing *drawing; // or this, whose parts are the items.
  lam_item *items;      // It has a reference to each shape.
  int count;
  int *item_of; // For each body, or -1. Bodies that are jointed share an item, which starts at the origin.
  int *bodies;  // For each item, its first; or -1 less that, if it has others.
  const lam_shape *container; // It has a reference to this.
  lam_pose container_pose;
  double container_tolerance;
} layout;

bool layout_is_drawing(const char *path);
// Refuses an output that is missing, or is not of the input's kind.
bool layout_check_output(const call *given, int index);
// Reads a drawing, or takes the scene that is in `text`. A sheet that nothing in it is called is a shape file, and
// `flag` is what the user called that.
bool layout_read(layout *plan, const char *path, const output *target, const char *flag);
void layout_close(layout *plan);
// For messages. To be freed with g_free.
char *layout_name(const layout *plan, int item);

// For those calls. This destroys sensor parts in the scene's world, which take up no room.
bool layout_from_scene(layout *plan);
// Writes to `stream` the text that `file` should have, with a placing for each item.
bool layout_edit_scene(const layout *plan, const lam_placing *placings, const output *file, FILE *stream);
// Gives the items as they are in such a text, each with a reference to its shape.
bool layout_measure_scene(const layout *plan, const char *bytes, size_t size, const output *file, lam_item *found);

#endif
