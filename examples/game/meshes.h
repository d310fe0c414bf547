// The triangles of each part, kept until a cut changes it.
#ifndef MESHES_H
#define MESHES_H

#include <lamina/lamina.h>

typedef struct mesh {
  lam_part part;    // Zeroed if there is none yet.
  lam_vec2 *points; // In the body's coordinates.
  int *corners;     // Three for each triangle.
  int point_count, triangle_count;
} mesh;

// By the slot of each part. Start it zeroed.
typedef struct meshes {
  mesh *items;
  size_t count;
} meshes;

// NULL if memory runs out.
const mesh *meshes_get(meshes *all, lam_world *world, lam_part part);
// Call it after each cut.
void meshes_forget_changed(meshes *all, const lam_world *world);
void meshes_destroy(meshes *all);

#endif
