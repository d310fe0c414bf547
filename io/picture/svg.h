// What the two halves of the SVG writer share.
#ifndef LAM_IO_PICTURE_SVG_H
#define LAM_IO_PICTURE_SVG_H

#include <math.h>

#include "picture/state.h"

// Lengths are whole tenths of a pixel. That is short to write, and no decimal point comes from the locale.
enum { LAM_SVG_UNITS = 10 };

static inline long long lam_whole(double number) { return llround(fmax(-1e15, fmin(number, 1e15))); }

// Defines a figure's shape and look about its centroid, with the id "s" and its index. Returns false if memory ran out.
bool lam_write_svg_definition(const lam_shot *shot, int index, FILE *stream);

#endif
