// Plays keys from text such as "0+Left 90-Left 90+Escape": a step, + to press or - to release, and SDL's name for a
// key.
#ifndef SCRIPT_H
#define SCRIPT_H

#include <stdbool.h>

// Puts the keys that are due by `step` on SDL's queue, and moves `*script` past them. Returns false at a bad entry.
bool script_play(const char **script, long step);

#endif
