// Draws the game.
#ifndef PAINT_H
#define PAINT_H

#include "game.h"

#include <SDL.h>

// With `debug`, the engine's own drawing goes on top.
void paint(SDL_Renderer *renderer, const game *g, bool debug);

#endif
