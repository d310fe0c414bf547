// The tuning constants of patches.
#ifndef LAM_PATCH_TUNING_H
#define LAM_PATCH_TUNING_H

// A side may stray this many skins into the patch from its own chord.
#define MOST_BEND 1.0

// Single precision chooses the face and the edge, and is good to a hundredth of a skin for shapes up to this many
// skins.
#define LARGEST 5e4

// Passes of the correction over a pair's patches.
enum { CORRECTION_ROUNDS = 8 };

#endif
