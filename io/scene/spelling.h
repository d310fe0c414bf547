// Finding the word that was probably meant.
#ifndef LAM_IO_SCENE_SPELLING_H
#define LAM_IO_SCENE_SPELLING_H

#include "lamina/base.h"

// Set `word`, zero the rest, and offer each candidate.
typedef struct lam_spelling {
  const char *word;
  const char *nearest; // The first of the nearest candidates so far.
  int distance;
} lam_spelling;

void lam_spelling_offer(lam_spelling *spelling, const char *candidate);
// Whether the nearest is near enough to pass for a slip of the hand.
bool lam_spelling_is_close(const lam_spelling *spelling);

#endif
