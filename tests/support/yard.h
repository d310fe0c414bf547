// A world with some of everything, and a digest of all that can be seen of one.
#ifndef LAM_TESTS_YARD_H
#define LAM_TESTS_YARD_H

#include "lamina/lamina.h"

// Adds ground, a sensor, a sleeper, a buried body, a chain, a joint of each type, and a pile of `count` bodies. It goes
// on past calls that fail.
void yard_fill(lam_world *world, int count);
// Of ids, poses, sleep, contacts and joints' reactions.
uint64_t yard_state(lam_world *world);
// The same, and of the last step's events.
uint64_t yard_digest(lam_world *world);

typedef struct yard_bytes {
  uint8_t *bytes; // To be freed.
  size_t size;
} yard_bytes;

// The size is 0 on failure.
yard_bytes yard_save(lam_world *world);
// Makes the checksum of a saved world right.
void yard_seal(uint8_t *bytes, size_t size);

#endif
