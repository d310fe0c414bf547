// A probe's questions about the shapes that abut those of its pair.
#include "patch/probe.h"

static bool covered(const lam_probe *probe, int side, lam_vec2 point) {
  const lam_pairing *pairing = probe->pairing;
  return pairing->covered(pairing->context, side, probe->pose, vec_add(probe->pose.position, point));
}

bool lam_probe_vertex_hidden(const lam_probe *probe, int side, lam_vec2 vertex, lam_vec2 outward) {
  double skin = probe->pairing->skin;
  lam_vec2 above = vec_step(vertex, 0.002 * skin, outward);
  return covered(probe, side, vec_step(above, 2 * skin, vec_left(outward))) ||
         covered(probe, side, vec_step(above, 2 * skin, vec_right(outward)));
}

bool lam_probe_face_hidden(const lam_probe *probe, int side, lam_vec2 point, lam_vec2 outward) {
  return covered(probe, side, vec_step(point, 0.5 * probe->pairing->skin, outward));
}

bool lam_probe_on_seam(const lam_probe *probe, int side, lam_vec2 vertex, lam_vec2 outward) {
  double skin = probe->pairing->skin;
  lam_vec2 below = vec_step(vertex, -1.5 * skin, outward);
  return probe->pairing->seams >> side & 1 && (covered(probe, side, vec_step(below, 2 * skin, vec_left(outward))) ||
                                               covered(probe, side, vec_step(below, 2 * skin, vec_right(outward))));
}

bool lam_probe_flush_normal(const lam_probe *probe, int side, lam_vec2 point, lam_vec2 *normal) {
  double skin = probe->pairing->skin;
  const lam_outline *outline = lam_true_outline(probe->pairing->shape[side]);
  lam_transform frame = {side ? vec_scale(-1, probe->pose.position) : vec(0, 0), side ? vec(1, 0) : probe->rotation};
  lam_vec2 local = transform_undo(frame, point);
  int edge;
  lam_outline_nearest(outline, local, &edge);
  int next = outline->next[edge];
  int corner = vec_length(vec_sub(outline->points[next], local)) < vec_length(vec_sub(outline->points[edge], local))
                   ? next
                   : edge;
  if (vec_length(vec_sub(outline->points[corner], local)) > 3 * skin)
    return false;
  const lam_ring *ring = &outline->rings[outline->ring_of[corner]];
  int previous = corner > ring->first ? corner - 1 : ring->first + ring->count - 1;
  lam_vec2 vertex = transform_apply(frame, outline->points[corner]);
  for (int k = 0; k < 2; k++) {
    lam_vec2 along = vec_rotate(frame.rotation, outline->directions[k ? corner : previous]);
    lam_vec2 beyond = vec_step(vertex, (k ? -2 : 2) * skin, along),
             within = vec_step(vertex, (k ? 2 : -2) * skin, along);
    *normal = vec_right(along);
    if (covered(probe, side, vec_step(beyond, -0.1 * skin, *normal)) &&
        !lam_probe_face_hidden(probe, side, beyond, *normal) && !lam_probe_face_hidden(probe, side, within, *normal))
      return true;
  }
  return false;
}
