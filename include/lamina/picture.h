// Pictures and animations of shapes. Part of lamina_io.
//
// A picture is a fixed list of figures and any number of frames, each with a pose for every figure. It needs no world;
// lamina/scene.h makes one from a scene.
#ifndef LAMINA_PICTURE_H
#define LAMINA_PICTURE_H

#include <stdio.h>

#include "lamina/shape.h"

// 0xRRGGBB in sRGB, or LAM_COLOUR_DEFAULT.
typedef uint32_t lam_colour;
// Leaves the choice of a colour to the picture.
#define LAM_COLOUR_DEFAULT UINT32_MAX

// The range of a picture's longer side.
#define LAM_MIN_PICTURE_PIXELS 16
#define LAM_MAX_PICTURE_PIXELS 8192
// The longest side of a look.
#define LAM_MAX_LOOK_PIXELS 16384

// Figures, and their poses in each frame.
typedef struct lam_picture lam_picture;

// Pixels to paint a shape with. Whatever lies outside the outline is cut off.
typedef struct lam_look {
  const uint8_t *pixels; // Red, green, blue and opacity, not premultiplied. Rows run from the top, with no padding.
  int width, height;     // From 1 to LAM_MAX_LOOK_PIXELS.
  lam_bounds bounds;     // Where the whole image lies, in the shape's coordinates.
  bool crisp;            // Enlarged as squares, as pixel art is, instead of smoothly.
  bool over_colour;      // Painted over the figure's colour, which shows wherever the pixels are clear or do not reach.
  const struct lam_inks *inks; // The same as vectors, for pictures to use. Only art's own looks have them; else NULL.
} lam_look;

// A shape in a picture. Start from lam_figure_defaults.
typedef struct lam_figure {
  const lam_shape *shape; // The picture keeps a reference of its own.
  const char *name;       // UTF-8, shown as a tooltip in SVG. Copied. Default NULL.
  lam_colour colour;      // Default LAM_COLOUR_DEFAULT: grey for scenery, and otherwise by `group` from a palette.
  int group;              // Not negative. Figures of one group get the same default colour.
  bool scenery;           // Drawn behind the rest, and taken as the stage when the view is chosen.
  const lam_look *look;   // Painted instead of the colour. Copied, once for figures that share it. Default NULL.
  bool hidden;            // Not drawn, and not taken into the view. Scenery is still the stage.
} lam_figure;

// The kinds of file that a picture is written as.
typedef enum lam_picture_format {
  LAM_PNG,   // The last frame.
  LAM_SVG,   // Every frame; animated if there are several.
  LAM_GIF,   // Likewise.
  LAM_LOTTIE // Every frame, as JSON with vector shapes and keyframes.
} lam_picture_format;

// How to write a picture.
typedef struct lam_picture_style {
  lam_picture_format format; // Default LAM_PNG.
  int pixels;                // Along the longer side. Default 800.
  lam_bounds view;           // What to show. Zeroed, the default, fits the action.
  lam_colour background;     // Default LAM_COLOUR_DEFAULT, a warm white.
  double frame_seconds;      // From 0.02 to 60; default 1/30. Animations rest a second on the last frame, then repeat.
  bool y_down;               // Whether y runs down the picture, and down the rows of its looks. Default false.
  int width, height;         // In pixels, in place of `pixels`. The view grows to fit. Default 0.
  bool transparent;          // Leaves out the background. Default false.
  // Frames a second, from 1 to 240 and in a GIF to 50; default 0. With it an animation has no rest, and its frames are
  // worked out between the picture's, which may then be any `frame_seconds` apart.
  double fps;
} lam_picture_style;

// One frame of an animation.
typedef struct lam_frame {
  const uint8_t *pixels; // As a look's. Valid during the call.
  int width, height;     // In pixels.
  int index, count;      // From 0, and how many there will be.
} lam_frame;

// Takes a frame. Returns false to stop.
typedef bool lam_frame_fn(void *user, const lam_frame *frame);

// A figure in the default colour, with no shape.
LAM_API lam_figure lam_figure_defaults(void);
// A PNG that fits the action.
LAM_API lam_picture_style lam_picture_style_defaults(void);

// Makes a picture with no frames yet, for the caller to destroy. `*picture` is NULL on failure.
LAM_API lam_status lam_picture_create(const lam_figure *figures, int count, lam_picture **picture, lam_error *error);
// Frees the picture, and gives up its shapes. NULL is allowed.
LAM_API void lam_picture_destroy(lam_picture *picture);
// Copies a pose for each figure; `count` must be the number of figures.
LAM_API lam_status lam_picture_add_frame(lam_picture *picture, const lam_pose *poses, int count, lam_error *error);
// Keeps a figure out of the frames that have been added so far, so that it enters with the next.
LAM_API lam_status lam_picture_hold_back(lam_picture *picture, int figure, lam_error *error);
// Draws the frames one at a time, as for a video, whatever the style's format. A stop is no failure.
LAM_API lam_status lam_picture_draw(const lam_picture *picture, const lam_picture_style *style, lam_frame_fn *take,
                                    void *user, lam_error *error);
// Writes a picture that has at least one frame, and flushes the stream. A NULL style gives the defaults.
LAM_API lam_status lam_picture_write(const lam_picture *picture, const lam_picture_style *style, FILE *stream,
                                     lam_error *error);

#endif
