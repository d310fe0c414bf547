// Pushing an item out of its overlaps, and drawing it home.
#include "separate/moves.h"

#include "lamina/response.h"
#include "separate/tuning.h"

// Where the gradient is nil, as for one shape within another, the way out is from centre to centre; or for an item
// wholly outside the container, to its nearest edge.
static lam_vec2 blind_way(lam_layout *layout, const lam_place *place, int other) {
  lam_vec2 way;
  if (other == LAM_OUTSIDE) {
    lam_transform frame = lam_container_frame(layout, place);
    lam_vec2 local = transform_undo(frame, place->frame.position);
    const lam_shape *container = layout->container;
    lam_vec2 edge = container->circle > 0
                        ? vec_scale(container->circle / lam_max(vec_length(local), container->circle), local)
                        : lam_outline_nearest(lam_true_outline(container), local, NULL);
    way = vec_rotate(frame.rotation, vec_sub(edge, local));
  } else {
    way = vec_sub(place->frame.position, layout->pieces[other].place.frame.position);
  }
  return vec_length(way) > 0 ? way : lam_direction(2 * LAM_PI * lam_layout_random(layout));
}

void lam_correct_clash(lam_layout *layout, int item, const lam_place *place, const lam_clash *clash, bool both,
                       double boldness, double change[6]) {
  const lam_piece *own = &layout->pieces[item];
  const lam_piece *other = clash->other == LAM_OUTSIDE ? NULL : &layout->pieces[clash->other];
  double give[6] = {own->inverse_mass, own->inverse_mass, own->inverse_inertia};
  if (other && both) {
    give[3] = give[4] = other->inverse_mass;
    give[5] = other->inverse_inertia;
  }
  double size = other && other->inverse_mass > 0 ? lam_min(own->size, other->size) : own->size;
  double width = vec_length(vec(clash->gradient[0], clash->gradient[1]));
  // The formula takes a face clear in one go, but a corner only half way.
  double area = (1 + boldness) * clash->area + width * size * (LEAST_EXTRA + boldness * boldness * MOST_EXTRA);
  if (width < 1e-9 * size || lam_correction(6, clash->gradient, give, area, change, NULL) != LAM_OK) {
    lam_vec2 way = blind_way(layout, place, clash->other);
    way = vec_scale(other ? LONGEST_PUSH * size / vec_length(way) : 1, way);
    double share = give[0] / (give[0] + give[3]);
    const double blind[6] = {share * way.x, share * way.y, 0, (share - 1) * way.x, (share - 1) * way.y, 0};
    for (int i = 0; i < 6; i++)
      change[i] = blind[i];
    return;
  }
  double excess = lam_max(vec_length(vec(change[0] - change[3], change[1] - change[4])) / (LONGEST_PUSH * size),
                          (fabs(change[2]) + fabs(change[5])) / MOST_TURN);
  for (int i = 0; i < 6 && excess > 1; i++)
    change[i] /= excess;
}

int lam_take_nearest(lam_layout *layout, const lam_place *place) {
  int *others = layout->neighbours.items;
  int nearest = 0;
  double least = INFINITY;
  for (int i = 0; i < layout->neighbours.count; i++) {
    lam_vec2 way = others[i] == LAM_OUTSIDE
                       ? vec(0, 0)
                       : vec_sub(layout->pieces[others[i]].place.frame.position, place->frame.position);
    if (vec_dot(way, way) < least) {
      least = vec_dot(way, way);
      nearest = i;
    }
  }
  int taken = others[nearest];
  others[nearest] = others[--layout->neighbours.count];
  return taken;
}

bool lam_is_free(lam_layout *layout, int item, const lam_place *place) {
  lam_find_neighbours(layout, item, place, 0);
  lam_clash clash;
  while (layout->neighbours.count)
    if (lam_measure_clash(layout, item, place, lam_take_nearest(layout, place), false, &clash))
      return false;
  return lam_way_is_open(layout, item, place->frame.position);
}

void lam_draw_home(lam_layout *layout, int item) {
  const lam_piece *piece = &layout->pieces[item];
  if (lam_is_free(layout, item, &piece->home)) {
    lam_layout_move(layout, item, piece->home);
    return;
  }
  lam_place from = piece->place;
  lam_vec2 way = vec_sub(piece->home.frame.position, from.frame.position);
  double turn = piece->home.angle - from.angle;
  double gone = 0;
  for (int halvings = 1; halvings <= 4; halvings++) {
    double share = gone + 1.0 / (1 << halvings);
    lam_place place = lam_place_moved(layout, item, &from, vec_scale(share, way), share * turn);
    if (lam_is_free(layout, item, &place)) {
      gone = share;
      lam_layout_move(layout, item, place);
    }
  }
}
