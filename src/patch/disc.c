// The patches of an exact disc, in closed form.
//
// A disc's overlap does not change as it turns, so the gradient's line runs through its centre. For each lobe of the
// overlap, as that thins to a touch, the line runs on through the lobe's deepest point. The grown disc is the skin.
#include "patch/arcs.h"

// `outward` runs from the other shape, which has this curvature, to the centre of disc `side`, `distance` away.
static void add_lobe(lam_probe *probe, int side, lam_vec2 outward, double distance, double curvature) {
  lam_patch patch = lam_circle_patch(side, vec_scale(-side, probe->pose.position), probe->pairing->disc[side], outward,
                                     distance, curvature);
  lam_probe_add(probe, &patch);
}

// A hollow about as tight as the disc holds it at more than one point, which its edges find.
static lam_edge_arc arc_under(const lam_pairing *pairing, int side, int edge) {
  lam_edge_arc arc = lam_arc_of_edge(pairing, !side, edge);
  lam_vec2 direction = pairing->outline[!side]->directions[edge];
  return 1 + arc.curvature * pairing->disc[side] < CONFORMING ? (lam_edge_arc){0, 0, {direction, direction}} : arc;
}

static void probe_two_discs(lam_probe *probe) {
  double distance = vec_length(probe->pose.position);
  double other = probe->pairing->disc[1];
  if (probe->clearance > 0)
    return;
  probe->clearance = 0;
  add_lobe(probe, 0, distance > 0 ? vec_scale(1 / distance, probe->pose.position) : vec(0, 1), distance - other,
           1 / other);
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
    lam_edge_arc arc = arc_under(pairing, side, i);
    lam_vec2 from_start = vec_sub(centre, outline->points[i]);
    lam_vec2 from_end = vec_sub(centre, outline->points[j]);
    bool at_start = vec_dot(from_start, arc.tangents[0]) <= 0;
    bool at_end = vec_dot(from_end, arc.tangents[1]) > 0;
    lam_vec2 outward = from_end;
    double height = at_start || at_end ? vec_length(at_end ? from_end : from_start)
                                       : lam_arc_distance(outline, i, &arc, centre, &outward);
    double distance = fabs(height);
    probe->clearance = lam_min(probe->clearance, lam_max(0, distance - reach));
    probe->depth = lam_max(probe->depth, radius - distance);
    if (distance > reach || height <= 0 || (at_start && !at_end))
      continue;
    if (at_end) {
      // A vertex belongs to the edge that ends there.
      lam_vec2 onward = arc_under(pairing, side, j).tangents[0];
      if (vec_dot(from_end, onward) > 0 || vec_cross(arc.tangents[1], onward) < 0)
        continue;
      outward = vec_scale(1 / distance, from_end);
    }
    outward = vec_rotate(rotation, outward);
    lam_vec2 point = vec_step(centre_from_a, -distance, outward);
    if (pairing->seams >> !side & 1 && (at_end ? lam_probe_vertex_hidden(probe, !side, point, outward)
                                               : lam_probe_face_hidden(probe, !side, point, outward))) {
      probe->hidden = true;
      continue;
    }
    add_lobe(probe, side, outward, distance,
             at_end && !lam_probe_on_seam(probe, !side, point, outward) ? INFINITY : arc.curvature);
  }
  if (probe->thorough && lam_outline_contains(outline, centre))
    probe->depth = INFINITY;
}

static void probe_disc_on_hull(lam_probe *probe, int side) {
  const lam_pairing *pairing = probe->pairing;
  const lam_hull *hull = &pairing->shape[!side]->hull;
  lam_vec2 rotation = side ? lam_direction(probe->pose.angle) : vec(1, 0);
  lam_vec2 centre = side ? vec_unrotate(rotation, vec_scale(-1, probe->pose.position)) : probe->pose.position;
  double distance, curvature = 0;
  int face = lam_hull_face(hull, centre, &distance);
  lam_vec2 outward = vec_right(hull->directions[face]);
  for (int end = 0; end < 2; end++) {
    lam_vec2 apart = vec_sub(centre, hull->points[face + end]);
    if ((end ? 1 : -1) * vec_dot(apart, hull->directions[face]) > 0 && (distance > 0 || hull->count == 2)) {
      distance = vec_length(apart);
      outward = vec_scale(1 / distance, apart);
      curvature = hull->radius > 0 ? 1 / hull->radius : INFINITY;
    }
  }
  distance -= hull->radius;
  probe->clearance = lam_max(distance - pairing->disc[side] - pairing->offset, 0);
  if (probe->clearance == 0)
    add_lobe(probe, side, vec_rotate(rotation, outward), distance, curvature);
}

void lam_probe_disc(lam_probe *probe) {
  const double *disc = probe->pairing->disc;
  int side = disc[1] > 0;
  if (disc[0] > 0 && disc[1] > 0)
    probe_two_discs(probe);
  else if (probe->pairing->shape[!side]->hull.count && !(probe->pairing->seams >> !side & 1))
    probe_disc_on_hull(probe, side);
  else
    probe_disc_on_outline(probe, side);
}
