// Writing an SVG drawing back with its elements moved. Part of lamina_io; see docs/svg.md.
#ifndef LAMINA_SVG_H
#define LAMINA_SVG_H

#include "lamina/art.h"

// Writes the source of art that was read from SVG with `split`, and flushes the stream. Only `transform` attributes
// change, and the text is not compressed. There is a pose for each element, as for a body with that element's shape: a
// zeroed one leaves it untouched. Poses are in the file's own units, so read it with no `height`.
LAM_API lam_status lam_art_write_svg(const lam_art *art, const lam_pose *poses, int count, FILE *stream,
                                     lam_error *error);

#endif
