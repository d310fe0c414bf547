// Pieces that are long and thin in the direction of their depth.
#include "patch/piece.h"

// The patch that a vertex would have if it had only just entered the other shape, by the nearest way.
static bool patch_of_tip(const lam_overlap_piece *p, const lam_border_point *tip, lam_patch *patch, bool *through) {
  const lam_probe *probe = p->probe;
  const lam_pairing *pairing = probe->pairing;
  int other = lam_side_index(-tip->side);
  lam_transform frame = {other ? vec_scale(-1, probe->pose.position) : vec(0, 0), other ? vec(1, 0) : probe->rotation};
  lam_vec2 local = transform_undo(frame, tip->point);
  *through = !lam_outline_contains(pairing->outline[other], local);
  // A skin stands far out of a sharp notch, so the way out is measured on the outline under it.
  const lam_outline *under = &pairing->detail[other]->outline;
  if (*through || (other == pairing->skinned && !lam_outline_contains(under, local)))
    return false;
  lam_vec2 exit = transform_apply(frame, lam_outline_nearest(under, local, NULL));
  double depth = vec_length(vec_sub(exit, tip->point));
  if (depth < 1e-3 * pairing->offset)
    return false;
  lam_vec2 outward = vec_scale(1 / depth, vec_sub(exit, tip->point));
  lam_vec2 normal = vec_scale(tip->side, outward);
  float along = (float)vec_cross(tip->core, normal);
  float gap = (float)vec_dot(vec_sub(tip->core, exit), outward);
  *patch = (lam_patch){.normal_x = (float)normal.x,
                       .normal_y = (float)normal.y,
                       .along = {along, along},
                       .height = (float)vec_dot(tip->core, normal),
                       .gap = {gap, gap},
                       .share = (float)(tip->side < 0)};
  return !(pairing->seams >> other & 1 && lam_probe_face_hidden(probe, other, exit, outward));
}

// The points of a piece that are furthest back and forward along a direction, and how far apart that is.
static double find_extremes(const lam_overlap_piece *p, lam_vec2 direction, int extremes[2]) {
  double least = INFINITY;
  double most = -INFINITY;
  for (int i = 0; i < p->count; i++) {
    double place = vec_dot(direction, p->loop[i].point);
    extremes[0] = place < least ? i : extremes[0];
    extremes[1] = place > most ? i : extremes[1];
    least = lam_min(least, place);
    most = lam_max(most, place);
  }
  return most - least;
}

// A needle's gradient sees only the narrow wound, and not how deep the tip has gone. If the piece is much taller than
// its patch is deep, or much longer than its chord, its tips are measured one by one.
void lam_mind_needles(const lam_overlap_piece *p, lam_probe *probe, lam_vec2 tangent, double width, lam_patch *patch) {
  double offset = probe->pairing->offset;
  double depth = 1.2 * lam_max(-lam_patch_gap(patch, vec(0, 0), 0), 0) + offset / 2;
  for (int across = 0; across < 2; across++) {
    int tips[2] = {0, 0};
    double size = find_extremes(p, across ? tangent : vec_left(tangent), tips) - across * width;
    for (int k = 0; k < 2 && size > depth + 2 * offset; k++) {
      const lam_border_point *tip = &p->loop[tips[k]];
      lam_patch deeper;
      bool through = false;
      bool found = tip->vertex && tip->side && patch_of_tip(p, tip, &deeper, &through);
      through |= found && vec_cross(tangent, lam_patch_normal(&deeper)) < -0.2;
      // A corner that lies on the thin end of a wedge is nearer to its far side, and yet did not come from there.
      found =
          found && !(-deeper.gap[0] < 2 * offset && vec_dot(lam_patch_normal(patch), lam_patch_normal(&deeper)) < -0.5);
      if (found && -deeper.gap[0] > depth) {
        // In a notch the two faces hold the tip between them, and each piece must keep its own.
        if (!p->loop[0].inner && !p->loop[p->count - 1].inner)
          *patch = deeper;
        else if (!across)
          lam_probe_add(probe, &deeper);
        probe->depth = lam_max(probe->depth, -deeper.gap[0]);
        depth = -deeper.gap[0];
      }
      if (through && !across)
        probe->depth = lam_max(probe->depth, size - offset);
    }
  }
}
