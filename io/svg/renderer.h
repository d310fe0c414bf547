// Drawing an SVG document with librsvg, as paths or as pixels.
#ifndef LAM_IO_SVG_RENDERER_H
#define LAM_IO_SVG_RENDERER_H

#include "svg/librsvg.h"
#include "svg/paint.h"

typedef struct lam_svg_renderer lam_svg_renderer;

// librsvg makes a bitmap of the whole page for each mask and filter, so the page is never drawn larger than this.
enum { LAM_MAX_SVG_PAGE_PIXELS = 2048 };

// The document must outlast the renderer, which must be closed even after a failure. With `beyond`, its page
// takes in all that is drawn.
lam_status lam_svg_renderer_open(const lam_svg_document *document, lam_svg_folder folder, bool beyond,
                                 lam_notice *notice, lam_svg_renderer **renderer, lam_error *error);
void lam_svg_renderer_close(lam_svg_renderer *renderer);

// With y upward, as are all bounds here.
lam_bounds lam_svg_page(const lam_svg_renderer *renderer);
// The step to which the points of paths are rounded.
double lam_svg_rounding(const lam_svg_renderer *renderer);
// This sets the first two options.
lam_status lam_svg_draw_paths(const lam_svg_renderer *renderer, int item, lam_paint_options how, lam_painted *painted,
                              lam_error *error);
// Draws at least `bounds`, about `pixels` across. The look's pixels are to be freed, even after a failure.
lam_status lam_svg_draw_pixels(const lam_svg_renderer *renderer, int item, lam_bounds bounds, int pixels,
                               lam_look *look, lam_error *error);
// Finds the outline and colour of what has come out as pixels.
lam_status lam_svg_trace(const lam_svg_renderer *renderer, int item, double least_opacity, lam_painted *painted,
                         lam_error *error);

#endif
