// Drawing frames as pixels.
#ifndef LAM_IO_PICTURE_RASTER_H
#define LAM_IO_PICTURE_RASTER_H

#include "picture/state.h"
#include "support/cairo_table.h"

// As always with cairo, the surface must be destroyed, and a failure shows when it is drawn on.
cairo_surface_t *lam_raster_create(const lam_shot *shot);
// Returns false if memory ran out.
bool lam_raster_draw(cairo_surface_t *surface, const lam_shot *shot, int frame);
// Likewise. Draws one figure, upright and with its centroid at `centre`, on a texture that is clear.
bool lam_raster_cut_out(const lam_shot *shot, const lam_figure *figure, lam_vec2 centre, const lam_texture *target);

#endif
