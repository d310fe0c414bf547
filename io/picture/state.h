// The inside of a picture, and the writers of its formats.
#ifndef LAM_IO_PICTURE_STATE_H
#define LAM_IO_PICTURE_STATE_H

#include "picture/texture.h"
#include "support/matrix.h"

// A disc is drawn with a spoke of the background's colour, or it would not be seen to turn.
#define LAM_SPOKE_WIDTH 0.16 // Of the radius.

struct lam_picture {
  lam_figure *figures; // With shapes and names of the picture's own, and no default colours.
  int count;
  int *entrances;  // For each figure, the first frame that shows it.
  lam_look *looks; // What the figures point to, each once.
  int look_count;
  lam_pose *poses; // Frame after frame.
  int frames, frame_capacity;
};

// A picture with every choice made: what a writer needs.
typedef struct lam_shot {
  const lam_picture *picture;
  struct lam_cairo *cairo; // Loaded for all formats but SVG.
  lam_texture *textures;   // One for each of the picture's looks.
  int frames;
  double first, stride; // Its frame k is the picture's first + k * stride, which may lie between two.
  lam_bounds view;
  double scale; // Pixels to a unit of length.
  int width, height;
  lam_colour background;
  bool transparent;
  double frame_seconds, rest_seconds;
  bool y_down;
} lam_shot;

static inline lam_pose lam_picture_pose(const lam_picture *picture, int frame, int figure) {
  return picture->poses[(size_t)frame * (size_t)picture->count + (size_t)figure];
}

// NULL for a figure with no look.
static inline const lam_texture *lam_shot_texture(const lam_shot *shot, const lam_figure *figure) {
  return figure->look ? &shot->textures[figure->look - shot->picture->looks] : NULL;
}

// A difference in y, or an angle, as the picture has it: downward, or clockwise.
static inline double lam_shot_down(const lam_shot *shot, double amount) { return shot->y_down ? amount : -amount; }

// The y of a box's side that the picture shows on top.
static inline double lam_shot_top(const lam_shot *shot, lam_bounds box) {
  return shot->y_down ? box.lower.y : box.upper.y;
}

// From the top left corner, with y downward.
static inline lam_vec2 lam_shot_pixel(const lam_shot *shot, lam_vec2 point) {
  return (lam_vec2){(point.x - shot->view.lower.x) * shot->scale,
                    lam_shot_down(shot, point.y - lam_shot_top(shot, shot->view)) * shot->scale};
}

// From a figure's shape to pixels about its centroid, with y downward.
lam_affine lam_shot_local(const lam_shot *shot, const lam_figure *figure);
// The same from its look's inks.
lam_affine lam_shot_ink_local(const lam_shot *shot, const lam_figure *figure);

// Where a figure's centroid is, in pixels, and its angle clockwise.
lam_pose lam_shot_pose(const lam_shot *shot, int frame, int figure);
// The first frame that shows a figure, which is past the last if none does.
int lam_shot_entrance(const lam_shot *shot, int figure);

// Makes the choices for a style. Close the shot even after a failure.
lam_status lam_shot_open(lam_shot *shot, const lam_picture *picture, const lam_picture_style *style, lam_error *error);
void lam_shot_close(lam_shot *shot);
// For that call: sets the view, scale, width and height.
void lam_shot_frame(lam_shot *shot, const lam_picture_style *style);

// These return false if memory ran out or the stream failed.
bool lam_write_png(const lam_shot *shot, FILE *stream);
bool lam_write_svg(const lam_shot *shot, FILE *stream);
bool lam_write_gif(const lam_shot *shot, FILE *stream);
bool lam_write_lottie(const lam_shot *shot, FILE *stream);

#endif
