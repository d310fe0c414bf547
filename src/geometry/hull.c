// Recognising a simple convex shape by its outline, so that it does not matter how the shape was made.
#include "geometry/hull.h"

// Whether the outline between two straight edges is an arc of the hull's radius about `centre`.
static bool is_arc(const lam_outline *outline, int from, int to, lam_vec2 centre, double radius, double tolerance) {
  do {
    from = outline->next[from];
    if (!(fabs(vec_length(vec_sub(outline->points[from], centre)) - radius) <= tolerance))
      return false;
  } while (from != to);
  return true;
}

void lam_fit_hull(const lam_outline *outline, const lam_curve_edge *curve, double tolerance, lam_hull *hull) {
  int faces[LAM_HULL_CORNERS], count = hull->count = 0;
  for (int i = 0; i < outline->count; i++) {
    if (curve && curve[i].curvature != 0)
      continue;
    if (count == LAM_HULL_CORNERS)
      return;
    faces[count++] = i;
  }
  if (count < 2)
    return;
  lam_vec2 turn = vec_right(vec_sub(outline->directions[faces[1]], outline->directions[faces[0]]));
  lam_vec2 chord = vec_sub(outline->points[faces[1]], outline->points[outline->next[faces[0]]]);
  hull->radius = curve ? vec_dot(chord, turn) / vec_dot(turn, turn) : 0;
  for (int i = 0; i < count; i++) {
    hull->directions[i] = outline->directions[faces[i]];
    hull->points[i] = vec_step(outline->points[faces[i]], hull->radius, vec_left(hull->directions[i]));
    if (!is_arc(outline, faces[(i + count - 1) % count], faces[i], hull->points[i], hull->radius, tolerance))
      return;
  }
  hull->points[count] = hull->points[0];
  for (int i = 0; i < LAM_HULL_CORNERS; i++) {
    lam_hull_lanes *four = &hull->lanes[i / 4];
    int k = i < count ? i : 0;
    four->x[i % 4] = (float)hull->points[k].x;
    four->y[i % 4] = (float)hull->points[k].y;
    four->along_x[i % 4] = (float)hull->directions[k].x;
    four->along_y[i % 4] = (float)hull->directions[k].y;
  }
  hull->count = count;
}
