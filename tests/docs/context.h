// What the manual's fragments of C take for granted. A fragment may declare any of these names again.
#ifndef DOCS_CONTEXT_H
#define DOCS_CONTEXT_H

#include <lamina/io.h>
#include <lamina/lamina.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern lam_world *world, *other;
extern lam_error error;
extern lam_body_def def;
extern lam_body chassis, hammer, shooter, terrain, tyre;
extern lam_shape *blast, *block, *bowl, *capsule, *disc, *ell, *ground, *leaf, *level, *pool, *sprite;
extern lam_pose ground_pose, leaf_pose, *poses;
extern lam_vec2 muzzle;
extern lam_art *art;
extern double dt, inertia, mass, stick;
extern bool jump;
extern uint8_t *map, *rgba;
extern FILE *stream;

// The reader's own game.
enum { DEBRIS = 2, TERRAIN = 4 };
extern void *screen;
extern uint32_t colours[];
void play_thud(lam_vec2 point, double speed);
void screen_line(void *target, lam_vec2 from, lam_vec2 to, uint32_t colour);

#endif
