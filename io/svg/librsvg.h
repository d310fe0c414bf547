// librsvg, run in a worker: requests in, and cairo's SVG, pixels or a rectangle out.
#ifndef LAM_IO_SVG_LIBRSVG_H
#define LAM_IO_SVG_LIBRSVG_H

#include "svg/document.h"

typedef struct lam_librsvg lam_librsvg;

// In place of an item's index.
enum { LAM_SVG_WHOLE = -1 };

typedef enum lam_svg_product {
  LAM_SVG_EXTENT, // The lam_bounds of all that is drawn, on the page or off it.
  LAM_SVG_PATHS,  // cairo's SVG, with no blend modes: they change no outline, and cairo would turn them into pixels.
  LAM_SVG_PIXELS  // cairo's words, row by row.
} lam_svg_product;

// All with y downward.
typedef struct lam_svg_request {
  lam_svg_product product;
  int item;
  lam_bounds viewport;
  lam_affine matrix; // From there to the surface.
  int width, height;
} lam_svg_request;

// Takes over the standalone text, which may have blend modes. The document must outlast the result, which must be
// closed even after a failure.
lam_status lam_librsvg_open(const lam_svg_document *document, GString *text, bool blends, lam_librsvg **librsvg,
                            lam_error *error);
lam_status lam_librsvg_ask(lam_librsvg *librsvg, lam_svg_request request, GString *reply, lam_error *error);
void lam_librsvg_close(lam_librsvg *librsvg);

#endif
