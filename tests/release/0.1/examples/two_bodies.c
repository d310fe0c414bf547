// A whole collision with no world: an L meets a disc, through the overlap, the correction and the bounce alone.
#include <lamina/lamina.h>
#include <stdio.h>

// x, y and angle of the L, then of the disc. Positions are those of the centroids.
enum { COORDINATES = 6 };

// A pose places the shape's own origin, which need not be its centroid.
static lam_pose pose_of(const lam_shape *shape, const double *place) {
  lam_vec2 centroid = lam_shape_centroid(shape);
  lam_pose about_centroid = {{place[0], place[1]}, place[2]};
  return (lam_pose){lam_pose_to_world(about_centroid, (lam_vec2){-centroid.x, -centroid.y}), place[2]};
}

static void report(const char *when, const double *velocity, const double *inverse_mass) {
  double energy = 0;
  for (int i = 0; i < COORDINATES; i++)
    energy += velocity[i] * velocity[i] / inverse_mass[i] / 2;
  printf("%-6s  spin of the L %6.3f  momentum (%.6f, %.6f)  energy %.6f\n", when, velocity[2],
         velocity[0] / inverse_mass[0] + velocity[3] / inverse_mass[3],
         velocity[1] / inverse_mass[1] + velocity[4] / inverse_mass[4], energy);
}

static lam_status collide(const lam_shape *ell, const lam_shape *disc, lam_error *error) {
  const double inverse_mass[COORDINATES] = {1 / lam_shape_area(ell),    1 / lam_shape_area(ell),
                                            1 / lam_shape_inertia(ell), 1 / lam_shape_area(disc),
                                            1 / lam_shape_area(disc),   1 / lam_shape_inertia(disc)};
  double place[COORDINATES] = {0, 0, 0, 4, 2.2, 0};
  double velocity[COORDINATES] = {1, 0.2, 0, -2, 0, 0};
  const double dt = 1.0 / 240, restitution = 1;

  report("before", velocity, inverse_mass);
  for (int step = 1; step <= 720; step++) {
    for (int i = 0; i < COORDINATES; i++)
      place[i] += dt * velocity[i];

    lam_overlap overlap;
    if (lam_shape_overlap(ell, pose_of(ell, place), disc, pose_of(disc, place + 3), &overlap, error) != LAM_OK)
      return error->status;
    if (overlap.area == 0)
      continue;

    double correction[COORDINATES];
    if (lam_correction(COORDINATES, overlap.gradient, inverse_mass, overlap.area, correction, error) != LAM_OK ||
        lam_bounce(COORDINATES, overlap.gradient, inverse_mass, restitution, velocity, error) != LAM_OK)
      return error->status;
    for (int i = 0; i < COORDINATES; i++)
      place[i] += correction[i];
    printf("%.3f s  overlap %.6f at (%.3f, %.3f)\n", step * dt, overlap.area, overlap.centroid.x, overlap.centroid.y);
  }
  report("after", velocity, inverse_mass);
  return LAM_OK;
}

int main(void) {
  const lam_vec2 corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
  lam_shape *ell = NULL, *disc = NULL;
  lam_error error;
  bool worked = lam_shape_polygon(corners, 6, &ell, &error) == LAM_OK &&
                lam_shape_circle(0.5, &disc, &error) == LAM_OK && collide(ell, disc, &error) == LAM_OK;
  if (!worked)
    fprintf(stderr, "%s\n", error.message);
  lam_shape_release(ell);
  lam_shape_release(disc);
  return worked ? 0 : 1;
}
