// The game's state and rules, which know nothing of SDL.
#ifndef GAME_H
#define GAME_H

#include <lamina/lamina.h>

#define GAME_DT (1.0 / 60)
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { PLANKS = 16, MOST_BODIES = 64 };

// Each part's category says what it is, to the filters and to the painter.
enum { ROCK = 1, WOOD = 2, CAR = 4, WHEEL = 8, HERO = 16, GEM = 32 };

typedef struct controls {
  bool left, right, jump;
  bool driving; // Whether they go to the car, and not to the hero.
} controls;

typedef struct game {
  lam_world *world;
  lam_body car, planks[PLANKS];
  lam_vec2 bridge_ends[2];
  lam_joint axles[2];
  lam_character hero;
  lam_character_def hero_def;
  lam_body hero_body; // Follows the hero, so that sensors see it.
  double facing;      // -1 or 1.
  lam_vec2 camera;
  int gems, hero_gems, car_gems; // In the level, and taken by each.
  bool on_bridge, crossed;       // Whether the car has touched the bridge, and then reached the far side.
} game;

// Builds the level. Whether or not it succeeds, destroy `world` afterwards.
bool level_build(game *g);
// Advances by GAME_DT. Returns false if the world has an error.
bool game_step(game *g, controls input);

#endif
