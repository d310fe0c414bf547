// The game's state and rules, which know nothing of SDL.
#ifndef GAME_H
#define GAME_H

#include "meshes.h"

#include <lamina/io.h>

#define GAME_DT (1.0 / 60)
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

#define BLAST_RADIUS 2.0
#define LEVEL_WIDTH 80.0
#define LEVEL_DEPTH 24.0

enum { PLANKS = 16 };

// Each part's category says what it is, to the filters and to the painter.
enum { ROCK = 1, WOOD = 2, CAR = 4, WHEEL = 8, HERO = 16, GEM = 32, PLANK = 64, BOMB = 128 };

typedef struct controls {
  bool left, right, jump, bomb;
  bool driving; // Whether they go to the car, and not to the hero.
} controls;

typedef struct game {
  lam_world *world;
  meshes meshes;
  lam_body terrain, car, bomb, planks[PLANKS];
  lam_vec2 bridge_ends[2];
  lam_joint axles[2];
  lam_character hero;
  lam_character_def hero_def;
  lam_shape *hero_shape, *bomb_shape, *blast_shape;
  lam_vec2 blast;     // Where the last bomb went off,
  double since_blast; // and how many seconds ago.
  double facing;      // -1 or 1.
  lam_vec2 camera;
  int gems, hero_gems, car_gems; // In the level, and taken by each.
  bool on_bridge, crossed;       // Whether the car has touched the bridge, and then reached the far side.
} game;

// Builds the level on an outline in metres, with y down. Whether or not it succeeds, destroy it afterwards.
bool level_build(game *g, const lam_shape *terrain);
void level_destroy(game *g);
// Advances by GAME_DT. Returns false if the world has an error.
bool game_step(game *g, controls input);

#endif
