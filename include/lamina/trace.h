// Shapes from art: SVG path data, alpha masks and grids of tiles.
//
// Art has y pointing down. Every call here turns it upward, so that the shape looks as the art does; or with `y_down`,
// keeps the art's own coordinates. A world with y down refuses a shape that was turned. Each call stores its shape as
// those of shape.h do. Fields left at zero take their defaults.
#ifndef LAMINA_TRACE_H
#define LAMINA_TRACE_H

#include "lamina/shape.h"

// The `d` attribute of an SVG path. Open subpaths are closed. The point (x, y), after `transform`, becomes (x, -y).
typedef struct lam_path_data {
  const char *text;            // Ends with a zero byte.
  lam_fill fill;               // Zeroed, this is even-odd. SVG's own default is LAM_FILL_NONZERO.
  const lam_affine *transform; // Acts as SVG's `transform` attribute does. NULL means none.
  double tolerance;            // How far an edge may stray from its curve, in the shape's units. 0: 1e-4 of its size.
  lam_allocator allocator;     // For the shape. Zeroed means malloc.
  bool y_down;                 // The point stays (x, y).
} lam_path_data;

// Where a mask's outline runs.
typedef enum lam_tracing {
  LAM_TRACE_SMOOTH, // Between the pixels' centres, where alpha passes the threshold.
  LAM_TRACE_PIXELS  // Along the pixels' edges, exactly.
} lam_tracing;

// A picture's alpha, top row first. The shape is in pixels, with its origin at the picture's bottom left corner.
typedef struct lam_mask {
  const uint8_t *alpha; // Of the top left pixel. For RGBA, this is `pixels + 3` and `pixel_stride` is 4.
  int width, height;    // In pixels.
  int pixel_stride;     // Bytes from a pixel to the one on its right. 0 means 1.
  int row_stride;       // Bytes from a pixel to the one below it, which may be negative. 0 means width * pixel_stride.
  int threshold;        // The least alpha that is solid, up to 255. 0 means 128.
  lam_tracing tracing;  // Zeroed, this is smooth.
  double speck_area;    // Pieces and holes whose outlines enclose fewer square pixels than this are removed.
  double tolerance; // How far a smooth outline may be simplified, in pixels. 0: 1/2000 of its size, from 0.05 to 0.5.
  lam_allocator allocator; // For the shape. Zeroed means malloc.
  bool y_down;             // The origin is at the top left corner, and y runs down the rows.
} lam_mask;

// A grid of tiles, top row first. The shape has its origin at the grid's bottom left corner.
typedef struct lam_tiles {
  const uint8_t *solid;           // One row after another. Anything but 0 is solid.
  int columns, rows;              // How many tiles across, and down.
  double tile_width, tile_height; // 0 means 1.
  lam_allocator allocator;        // For the shape. Zeroed means malloc.
  bool y_down;                    // The origin is at the top left corner, and y runs down the rows.
} lam_tiles;

// Flattens the curves, and repairs the rings. LAM_ERROR_FORMAT names the cause and its offset in bytes, counted from 0.
LAM_API lam_status lam_shape_from_path(const lam_path_data *path, lam_shape **shape, lam_error *error);
// Traces the solid pixels. LAM_ERROR_EMPTY if there are none.
LAM_API lam_status lam_shape_from_mask(const lam_mask *mask, lam_shape **shape, lam_error *error);
// Joins the solid tiles, with no seams. LAM_ERROR_EMPTY if there are none.
LAM_API lam_status lam_shape_from_tiles(const lam_tiles *tiles, lam_shape **shape, lam_error *error);

#endif
