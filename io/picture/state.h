// The inside of a picture, and the writers of its formats.
#ifndef LAM_IO_PICTURE_STATE_H
#define LAM_IO_PICTURE_STATE_H

#include "picture/texture.h"

// How long an animation rests on its last frame.
#define LAM_REST_SECONDS 1.0
// A disc is drawn with a spoke of the background's colour, or it would not be seen to turn.
#define LAM_SPOKE_WIDTH 0.16 // Of the radius.

struct lam_picture {
  lam_figure *figures; // With shapes and names of the picture's own, and no default colours.
  int count;
  lam_look *looks; // What the figures point to, each once.
  int look_count;
  lam_pose *poses; // Frame after frame.
  int frames, frame_capacity;
};

// A picture with every choice made: what a writer needs.
typedef struct lam_shot {
  const lam_picture *picture;
  const struct lam_cairo *cairo; // Loaded for the formats that have pixels.
  lam_texture *textures;         // One for each of the picture's looks.
  int first_frame;
  lam_bounds view;
  double scale; // Pixels to a unit of length.
  int width, height;
  lam_colour background;
  double frame_seconds;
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

// Sets the view, scale, width and height. An empty `view` is fitted to the shot's frames.
void lam_shot_frame(lam_shot *shot, lam_bounds view, int pixels);

// These return false if memory ran out or the stream failed.
bool lam_write_png(const lam_shot *shot, FILE *stream);
bool lam_write_svg(const lam_shot *shot, FILE *stream);
bool lam_write_gif(const lam_shot *shot, FILE *stream);

#endif
