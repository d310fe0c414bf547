// What `lamina separate` moves: the bodies of a scene or the elements of a drawing. Calls that fail say why.
#ifndef LAM_CLI_LAYOUT_H
#define LAM_CLI_LAYOUT_H

#include "lamina/art.h"
#include "lamina/scene.h"
#include "lamina/separate.h"

// Start it zeroed.
typedef struct layout {
  lam_item *items;    // It has a reference to each shape.
  int *sources;       // For each item, the index of its body or element.
  int count;          // Of items.
  lam_pose *poses;    // Of every body or element.
  const char **names; // Likewise; borrowed, and possibly empty.
  int source_count;
  const char *container_name; // Set this first, to take a body or element as the container instead of as an item.
  const lam_shape *container; // It has a reference to this.
  lam_pose container_pose;
} layout;

// Destroys sensor parts in the scene's world, which take up no room.
bool layout_from_scene(layout *plan, lam_scene *scene);
bool layout_from_art(layout *plan, const lam_art *art);
// Pins whatever has this name.
bool layout_pin(layout *plan, const char *name);
// Copies the items' poses to `poses`.
void layout_settle(layout *plan);
void layout_close(layout *plan);

#endif
