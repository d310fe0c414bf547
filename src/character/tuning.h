// The tuning constants of characters.
#ifndef LAM_CHARACTER_TUNING_H
#define LAM_CHARACTER_TUNING_H

// A character slides along at most this many surfaces in a move, and gets this many pushes out of an overlap.
enum { MOST_SLIDES = 12, RECOVERY_ROUNDS = 16 };

// The part of the gap that may be given up. A seam is never this high, so it stops nothing.
#define SLOP 0.1

// One with a mass reads this many of its contacts.
enum { MOST_TOUCHES = 64 };
// What pushes back with this share of its strength is no longer brushed aside.
#define RESISTING 0.5
// With no gravity to go by, its strength is this times its mass.
#define USUAL_GRAVITY 10.0

#endif
