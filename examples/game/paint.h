// Draws the game.
#ifndef PAINT_H
#define PAINT_H

#include "game.h"

#include <SDL.h>

// The level's picture, and where it lies on the terrain.
typedef struct backdrop {
  SDL_Texture *texture;
  lam_bounds bounds;
} backdrop;

// With `debug`, the engine's own drawing goes on top.
void paint(SDL_Renderer *renderer, game *g, backdrop rock, bool debug);

#endif
