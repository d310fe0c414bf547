// A probe finds the patches of a pair at one pose.
#ifndef LAM_PATCH_PROBE_H
#define LAM_PATCH_PROBE_H

#include "overlap/crossings.h"
#include "patch/patch.h"

// Past this, neighbouring patches give way to the deeper of each two.
#define LAM_MAX_PATCHES 256

// A point on the border of a patch, from a's centroid.
typedef struct lam_border_point {
  lam_vec2 point;
  lam_vec2 core; // For a vertex of a skin, the point of the outline that it stands for.
  int side;      // Whose edge starts here: 1 for a's, -1 for b's, 0 for a cut.
  int edge;      // That edge, or the one under a skin's, in the shape's detail.
  bool inner;    // A sharp inner corner, where the loop was cut.
  bool vertex;   // Of that outline, as against a crossing or the end of a cut.
} lam_border_point;

static inline lam_border_point lam_plain_point(lam_vec2 point, int side, int edge) {
  return (lam_border_point){.point = point, .core = point, .side = side, .edge = edge};
}

// One thread's working memory. A probe never allocates: it sets `starved`, and is repeated once the memory has grown.
typedef struct lam_prober {
  _Alignas(64) int width; // SIMD lanes.
  int capacity;           // In crossings; there are LAM_POINTS_PER_CROSSING points for each.
  bool starved;
  int probes; // A running count.
  lam_crossing *crossings;
  int *links; // Three for each crossing.
  lam_border_point *points;
  lam_patch patches[2][LAM_MAX_PATCHES];
} lam_prober;

#define LAM_POINTS_PER_CROSSING 8

// Gives a zeroed prober its first memory, or more than it had. False if there is none.
bool lam_prober_grow(lam_heap *heap, lam_prober *prober);
void lam_prober_destroy(lam_heap *heap, lam_prober *prober);

typedef struct lam_probe {
  const lam_pairing *pairing;
  lam_prober *prober;
  lam_pose pose;
  double horizon; // How much clearance is worth looking for.
  bool thorough;  // Whether to look for one shape wholly inside the other, which has no crossings.

  lam_vec2 rotation;  // Of the pose, between two outlines.
  lam_patch *patches; // Room for LAM_MAX_PATCHES.
  int count;
  double depth;     // Of the deepest overlap of the true outlines; infinite where one pokes through the other.
  double clearance; // How far a can move before there is a patch.
  bool hidden;      // Whether a patch was left out because it is at a seam. The least move may bring it back.
} lam_probe;

// Fills in the results.
void lam_run_probe(lam_probe *probe);

// For the stages of a probe.
void lam_probe_disc(lam_probe *probe);
// False if the pose needs the general path.
bool lam_probe_hulls(lam_probe *probe);
// Traces the loops that the prober's crossings make, and those round holes that are plugged.
void lam_probe_crossings(lam_probe *probe, lam_transform a_in_b, int count);
// Cuts a loop of overlap where it bends, and adds a patch for each piece. Points past the loop are scratch.
void lam_probe_loop(lam_probe *probe, lam_border_point *loop, int count);
// Adds the patch of a loop that runs one way.
void lam_probe_piece(lam_probe *probe, const lam_border_point *loop, int count);
void lam_probe_add(lam_probe *probe, const lam_patch *patch);
// Whether a contact on a vertex of shape `side` is hidden by an abutting shape that rises above its tangent. `outward`
// is the normal away from that shape, and `vertex` is measured from a's centroid.
bool lam_probe_vertex_hidden(const lam_probe *probe, int side, lam_vec2 vertex, lam_vec2 outward);
// The same for a point on a face.
bool lam_probe_face_hidden(const lam_probe *probe, int side, lam_vec2 point, lam_vec2 outward);

// Whether an abutting shape carries the surface on past a vertex, so that it is no corner.
bool lam_probe_on_seam(const lam_probe *probe, int side, lam_vec2 vertex, lam_vec2 outward);
// Whether a point is near a vertex of shape `side` where an abutting shape carries one of its faces straight on. That
// face's normal is then the only one there is, however thin a wedge either shape ends in.
bool lam_probe_flush_normal(const lam_probe *probe, int side, lam_vec2 point, lam_vec2 *normal);

// No piece has more points than this.
#define LAM_MAX_PIECE 64

#endif
