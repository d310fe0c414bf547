// Choosing what a picture shows.
#include <math.h>

#include "picture/state.h"

// These four are in lengths of the longer side of the box that they apply to.
#define STAGE_REACH 0.5    // A figure that ends this far beyond the stage has fallen off it.
#define LARGEST_SCENERY 25 // Scenery that is longer still would dwarf the action,
#define SCENERY_REACH 2    // and is cut off this far from it.
#define MARGIN 0.04
#define MAX_ASPECT 2.5

static const lam_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool is_empty(lam_bounds box) { return !(box.lower.x < box.upper.x && box.lower.y < box.upper.y); }

static lam_vec2 size_of(lam_bounds box) { return (lam_vec2){box.upper.x - box.lower.x, box.upper.y - box.lower.y}; }

static double longer_side(lam_bounds box) { return fmax(size_of(box).x, size_of(box).y); }

static lam_bounds joined(lam_bounds a, lam_bounds b) {
  return (lam_bounds){{fmin(a.lower.x, b.lower.x), fmin(a.lower.y, b.lower.y)},
                      {fmax(a.upper.x, b.upper.x), fmax(a.upper.y, b.upper.y)}};
}

static lam_bounds shared(lam_bounds a, lam_bounds b) {
  lam_bounds box = {{fmax(a.lower.x, b.lower.x), fmax(a.lower.y, b.lower.y)},
                    {fmin(a.upper.x, b.upper.x), fmin(a.upper.y, b.upper.y)}};
  return is_empty(box) ? nothing : box;
}

static lam_bounds padded(lam_bounds box, double x, double y) {
  return (lam_bounds){{box.lower.x - x, box.lower.y - y}, {box.upper.x + x, box.upper.y + y}};
}

static lam_bounds widened(lam_bounds box, double fraction) {
  return padded(box, fraction * longer_side(box), fraction * longer_side(box));
}

static lam_bounds bounds_at(const lam_picture *picture, int frame, int figure) {
  return lam_shape_bounds(picture->figures[figure].shape, lam_picture_pose(picture, frame, figure));
}

static lam_bounds bounds_of_kind(const lam_picture *picture, int frame, bool scenery, bool hidden_too) {
  lam_bounds box = nothing;
  for (int i = 0; i < picture->count; i++)
    if (picture->figures[i].scenery == scenery && (hidden_too || !picture->figures[i].hidden))
      box = joined(box, bounds_at(picture, frame, i));
  return box;
}

// Everywhere that moving figures go, but for the endless fall of those that leave the stage.
static lam_bounds action_of(const lam_shot *shot, lam_bounds scenery) {
  const lam_picture *picture = shot->picture;
  lam_bounds stage = joined(scenery, bounds_of_kind(picture, 0, false, true)), action = nothing;
  for (int i = 0; i < picture->count; i++) {
    if (picture->figures[i].scenery || lam_shot_entrance(shot, i) == shot->frames)
      continue;
    lam_bounds path = nothing, last = bounds_at(picture, picture->frames - 1, i);
    for (int frame = (int)shot->first; frame < picture->frames; frame++)
      path = joined(path, bounds_at(picture, frame, i));
    bool lost = !is_empty(scenery) && is_empty(shared(last, widened(stage, STAGE_REACH)));
    action = joined(action, lost ? shared(path, stage) : path);
  }
  return action;
}

static lam_bounds fitted_view(const lam_shot *shot, bool any_aspect) {
  int last = shot->picture->frames - 1;
  lam_bounds action = action_of(shot, bounds_of_kind(shot->picture, last, true, true));
  lam_bounds scenery = bounds_of_kind(shot->picture, last, true, false);
  if (!is_empty(action) && longer_side(scenery) > LARGEST_SCENERY * longer_side(action))
    scenery = shared(scenery, widened(action, SCENERY_REACH));
  lam_bounds view = joined(action, scenery);
  if (is_empty(view) || !isfinite(4 * longer_side(view)))
    return (lam_bounds){{-1, -1}, {1, 1}};
  view = widened(view, MARGIN);
  double least = any_aspect ? 0 : longer_side(view) / MAX_ASPECT;
  return padded(view, fmax(least - size_of(view).x, 0) / 2, fmax(least - size_of(view).y, 0) / 2);
}

void lam_shot_frame(lam_shot *shot, const lam_picture_style *style) {
  shot->view = is_empty(style->view) ? fitted_view(shot, style->width > 0) : style->view;
  lam_vec2 size = size_of(shot->view);
  shot->scale =
      style->width ? fmin(style->width / size.x, style->height / size.y) : style->pixels / longer_side(shot->view);
  shot->width = style->width ? style->width : (int)fmax(round(size.x * shot->scale), 1);
  shot->height = style->width ? style->height : (int)fmax(round(size.y * shot->scale), 1);
  if (style->width)
    shot->view =
        padded(shot->view, (shot->width / shot->scale - size.x) / 2, (shot->height / shot->scale - size.y) / 2);
}
