// The patches of an exact disc, in closed form.
//
// A disc's overlap does not change as it turns, so the gradient's line runs through its centre. For each lobe of the
// overlap, as that thins to a touch, the line runs on through the lobe's deepest point. The grown disc is the skin.
#include "patch/probe.h"

// `outward` runs from the other shape to the centre of disc `side`, `distance` away. The other's curvature is given as
// a radius, infinite for a face.
static void add_lobe(lam_probe *probe, int side, lam_vec2 outward, double distance, double other_radius) {
  double radius = probe->pairing->disc[side];
  lam_vec2 normal = vec_scale(side ? -1 : 1, outward);
  lam_vec2 point = side ? vec_step(vec_scale(-1, probe->pose.position), distance, normal) : vec_scale(-radius, normal);
  double bend = 1 / (radius + other_radius);
  double own_share = radius * bend;
  float along = side ? (float)vec_cross(point, normal) : 0;
  float gap = (float)(distance - radius);
  lam_probe_add(probe, &(lam_patch){.normal_x = (float)normal.x,
                                    .normal_y = (float)normal.y,
                                    .along = {along, along},
                                    .height = (float)vec_dot(point, normal),
                                    .gap = {gap, gap},
                                    .share = (float)(side ? 1 - own_share : own_share),
                                    .radius = (float)(radius * (1 - own_share)),
                                    .bend = (float)bend});
}

static void probe_two_discs(lam_probe *probe) {
  double distance = vec_length(probe->pose.position);
  double other = probe->pairing->disc[1];
  if (probe->clearance > 0)
    return;
  probe->clearance = 0;
  add_lobe(probe, 0, distance > 0 ? vec_scale(1 / distance, probe->pose.position) : vec(0, 1), distance - other, other);
}

static void probe_disc_on_outline(lam_probe *probe, int side) {
  const lam_pairing *pairing = probe->pairing;
  lam_prober *prober = probe->prober;
  const lam_outline *outline = pairing->outline[!side];
  double radius = pairing->disc[side];
  double reach = radius + pairing->offset;
  // From the outline's axes to b's.
  lam_vec2 rotation = side ? lam_direction(probe->pose.angle) : vec(1, 0);
  lam_vec2 centre = side ? vec_unrotate(rotation, vec_scale(-1, probe->pose.position)) : probe->pose.position;
  lam_vec2 centre_from_a = side ? vec_scale(-1, probe->pose.position) : vec(0, 0);
  int count = lam_find_edges_near(prober->width, outline, centre, reach, probe->horizon, prober->links,
                                  3 * prober->capacity, &probe->clearance);
  if (count > 3 * prober->capacity) {
    prober->starved = true;
    return;
  }
  for (int k = 0; k < count; k++) {
    int i = prober->links[k];
    int j = outline->next[i];
    lam_vec2 direction = outline->directions[i];
    lam_vec2 from_start = vec_sub(centre, outline->points[i]);
    lam_vec2 from_end = vec_sub(centre, outline->points[j]);
    bool at_start = vec_dot(from_start, direction) <= 0;
    bool at_end = vec_dot(from_end, direction) > 0;
    double height = vec_cross(from_start, direction);
    double distance = at_start ? vec_length(from_start) : at_end ? vec_length(from_end) : fabs(height);
    probe->clearance = lam_min(probe->clearance, lam_max(0, distance - reach));
    probe->depth = lam_max(probe->depth, radius - distance);
    // A vertex belongs to the edge that ends there.
    bool is_lobe =
        at_end ? vec_dot(from_end, outline->directions[j]) <= 0 && vec_cross(direction, outline->directions[j]) >= 0
               : !at_start && height > 0;
    if (!is_lobe || distance > reach || distance == 0)
      continue;
    lam_vec2 outward = vec_rotate(rotation, at_end ? vec_scale(1 / distance, from_end) : vec_right(direction));
    lam_vec2 point = vec_step(centre_from_a, -distance, outward);
    if (pairing->seams >> !side & 1 && (at_end ? lam_probe_vertex_hidden(probe, !side, point, outward)
                                               : lam_probe_face_hidden(probe, !side, point, outward))) {
      probe->hidden = true;
      continue;
    }
    add_lobe(probe, side, outward, distance, at_end && !lam_probe_on_seam(probe, !side, point, outward) ? 0 : INFINITY);
  }
  if (probe->thorough && lam_outline_contains(outline, centre))
    probe->depth = INFINITY;
}

void lam_probe_disc(lam_probe *probe) {
  const double *disc = probe->pairing->disc;
  if (disc[0] > 0 && disc[1] > 0)
    probe_two_discs(probe);
  else
    probe_disc_on_outline(probe, disc[1] > 0);
}
