#include "script.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool script_play(const char **script, long step) {
  for (*script += strspn(*script, " \n"); **script; *script += strspn(*script, " \n")) {
    char *rest, name[32];
    long due = strtol(*script, &rest, 10);
    if (rest == *script || (*rest != '+' && *rest != '-'))
      return false;
    if (due > step)
      break;
    int length = (int)strcspn(rest + 1, " \n");
    snprintf(name, sizeof name, "%.*s", length, rest + 1);
    SDL_Event event = {.key = {.type = *rest == '+' ? SDL_KEYDOWN : SDL_KEYUP, .keysym.sym = SDL_GetKeyFromName(name)}};
    if (event.key.keysym.sym == SDLK_UNKNOWN || SDL_PushEvent(&event) < 0)
      return false;
    *script = rest + 1 + length;
  }
  return true;
}
