// A small game on SDL2: the window, the keys and the clock. docs/game.md says how to play.
#include "paint.h"
#include "script.h"

#include <stdio.h>
#include <string.h>

typedef struct app {
  SDL_Renderer *renderer;
  lam_art *level;
  backdrop rock;
  game game;
  controls input;
  bool debug, restart, quit;
  const char *script, *screenshot;
  long step;
} app;

static bool fail(const char *what, const char *why) {
  fprintf(stderr, "game: %s: %s\n", what, why);
  return false;
}

static void read_keys(app *a) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    a->quit |= event.type == SDL_QUIT;
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat)
      continue;
    bool down = event.type == SDL_KEYDOWN;
    SDL_Keycode key = event.key.keysym.sym;
    if (key == SDLK_LEFT)
      a->input.left = down;
    if (key == SDLK_RIGHT)
      a->input.right = down;
    if (key == SDLK_SPACE || key == SDLK_UP)
      a->input.jump = down;
    if (key == SDLK_b)
      a->input.bomb = down;
    a->input.driving ^= down && key == SDLK_TAB;
    a->debug ^= down && key == SDLK_d;
    a->restart |= down && key == SDLK_r;
    a->quit |= down && key == SDLK_ESCAPE;
  }
}

// One picture gives both the outline and the texture.
static bool load_level(app *a) {
  lam_art_options options = lam_art_defaults();
  options.y_down = options.looks = true;
  options.height = 21; // From its highest point to its lowest.
  lam_error error;
  if (lam_art_read(GAME_FOLDER "/level.png", &options, &a->level, &error) != LAM_OK)
    return fail("cannot read the level", error.message);
  const lam_look *look = lam_art_element(a->level, 0).look;
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  a->rock = (backdrop){
      SDL_CreateTexture(a->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, look->width, look->height),
      look->bounds};
  return (a->rock.texture && !SDL_UpdateTexture(a->rock.texture, NULL, look->pixels, 4 * look->width) &&
          !SDL_SetTextureBlendMode(a->rock.texture, SDL_BLENDMODE_BLEND)) ||
         fail("cannot make a texture", SDL_GetError());
}

static bool advance(app *a) {
  if (a->script && !script_play(&a->script, a->step++))
    return fail("cannot play the script from here", a->script);
  read_keys(a);
  a->quit |= a->script && !*a->script;
  game *g = &a->game;
  if (a->restart || g->camera.y > LEVEL_DEPTH) {
    a->restart = false;
    level_destroy(g);
    if (!level_build(g, lam_art_element(a->level, 0).shape))
      return fail("cannot build the level", g->world ? lam_world_error(g->world)->message : "out of memory");
  }
  return game_step(g, a->input) || fail("cannot step", lam_world_error(g->world)->message);
}

static bool save_screenshot(app *a) {
  int width, height;
  SDL_GetRendererOutputSize(a->renderer, &width, &height);
  paint(a->renderer, &a->game, a->rock, a->debug);
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
  bool saved = image && !SDL_RenderReadPixels(a->renderer, NULL, SDL_PIXELFORMAT_RGB24, image->pixels, image->pitch) &&
               !SDL_SaveBMP(image, a->screenshot);
  SDL_FreeSurface(image);
  return saved || fail(a->screenshot, SDL_GetError());
}

static bool play(app *a) {
  double owed = 0; // Seconds that are still to be stepped.
  for (Uint32 last = SDL_GetTicks(); !a->quit;) {
    Uint32 now = SDL_GetTicks();
    owed += a->script ? 0.5 : SDL_min(now - last, 100) / 1000.0; // A script does not wait for the clock.
    last = now;
    while (owed >= GAME_DT && !a->quit) {
      owed -= GAME_DT;
      if (!advance(a))
        return false;
    }
    if (a->game.world)
      paint(a->renderer, &a->game, a->rock, a->debug);
    SDL_RenderPresent(a->renderer);
    SDL_Delay(1);
  }
  const game *g = &a->game;
  printf("The car %s the bridge. Gems: %d on foot and %d by car, of %d.\n", g->crossed ? "crossed" : "did not cross",
         g->hero_gems, g->car_gems, g->gems);
  return !a->screenshot || save_screenshot(a);
}

int main(int argc, char **argv) {
  app a = {.restart = true};
  for (int i = 1; i < argc; i += 2) {
    const char **option = !strcmp(argv[i], "--script")       ? &a.script
                          : !strcmp(argv[i], "--screenshot") ? &a.screenshot
                                                             : NULL;
    if (!option || i + 1 == argc) {
      fputs("Usage: game [--script KEYS] [--screenshot FILE.bmp]\n", stderr);
      return 2;
    }
    *option = argv[i + 1];
  }
  SDL_Window *window = NULL;
  if (SDL_Init(SDL_INIT_VIDEO) == 0)
    window = SDL_CreateWindow("Lamina: arrows move, Space jumps, B bombs, Tab swaps hero and car, D debugs, R restarts",
                              SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720, SDL_WINDOW_RESIZABLE);
  if (window)
    a.renderer = SDL_CreateRenderer(window, -1, a.script ? 0 : SDL_RENDERER_PRESENTVSYNC);
  bool ok = a.renderer ? load_level(&a) && play(&a) : fail("cannot open a window", SDL_GetError());
  level_destroy(&a.game);
  lam_art_destroy(a.level);
  if (a.renderer)
    SDL_DestroyRenderer(a.renderer);
  SDL_Quit();
  return !ok;
}
