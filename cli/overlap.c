// lamina overlap: the method on two shapes, at density 1.
#include "lamina/overlap.h"

#include "art_file.h"
#include "command.h"
#include "json.h"
#include "lamina/response.h"

enum { POSE_A, POSE_B, JSON };

typedef struct findings {
  lam_overlap overlap;
  double correction[6];
  bool stuck; // The shapes overlap, but no small movement changes by how much.
} findings;

static bool measure(const lam_shape *const shapes[2], const lam_pose poses[2], findings *found) {
  lam_error error;
  if (lam_shape_overlap(shapes[0], poses[0], shapes[1], poses[1], &found->overlap, &error) != LAM_OK)
    return complain("%s", error.message);
  if (found->overlap.area == 0)
    return true;
  double inverse_mass[6];
  for (int i = 0; i < 6; i++)
    inverse_mass[i] = 1 / (i % 3 == 2 ? lam_shape_inertia(shapes[i / 3]) : lam_shape_area(shapes[i / 3]));
  lam_status status =
      lam_correction(6, found->overlap.gradient, inverse_mass, found->overlap.area, found->correction, &error);
  found->stuck = status == LAM_ERROR_ZERO_GRADIENT;
  return status == LAM_OK || found->stuck || complain("%s", error.message);
}

// Here and below, adding zero turns -0 into 0.
static json_t *describe(const findings *found) {
  double gradient[6], correction[6];
  for (int i = 0; i < 6; i++) {
    gradient[i] = found->overlap.gradient[i] + 0.0;
    correction[i] = found->correction[i] + 0.0;
  }
  return json_pack("{so so so so sb}", "area", number_value(found->overlap.area), "centroid",
                   point_value(found->overlap.centroid), "gradient", numbers_value(gradient, 6), "correction",
                   numbers_value(correction, 6), "zero_gradient", found->stuck);
}

static void print_rows(const char *label, const double numbers[6]) {
  for (int i = 0; i < 6; i += 3)
    printf("%-10s  %c %14.7g %14.7g %14.7g\n", i ? "" : label, i ? 'B' : 'A', numbers[i] + 0.0, numbers[i + 1] + 0.0,
           numbers[i + 2] + 0.0);
}

static void print_table(const findings *found) {
  printf("area        %.7g\n", found->overlap.area);
  if (found->overlap.area == 0) {
    puts("The shapes do not overlap.");
    return;
  }
  printf("centroid    %.7g, %.7g\n\n", found->overlap.centroid.x + 0.0, found->overlap.centroid.y + 0.0);
  printf("%13s %14s %14s %14s\n", "", "x", "y", "angle");
  print_rows("gradient", found->overlap.gradient);
  if (found->stuck)
    puts("The gradient is zero, so there is no correction: no small movement changes the area.");
  else
    print_rows("correction", found->correction);
}

static exit_status perform(const call *given) {
  lam_pose poses[2] = {0};
  if (!call_pose(given, POSE_A, &poses[0]) || !call_pose(given, POSE_B, &poses[1]))
    return STATUS_WRONG_CALL;
  lam_art *arts[2] = {NULL, NULL};
  bool done = art_load(given->operands[0], NULL, NULL, &arts[0]) && art_load(given->operands[1], NULL, NULL, &arts[1]);
  const lam_shape *shapes[2] = {lam_art_element(arts[0], 0).shape, lam_art_element(arts[1], 0).shape};
  findings found = {0};
  done = done && measure(shapes, poses, &found);
  if (done && given->values[JSON])
    done = print_summary(describe(&found));
  else if (done)
    print_table(&found);
  lam_art_destroy(arts[0]);
  lam_art_destroy(arts[1]);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command overlap_command = {
    .name = "overlap",
    .summary = "Measure the overlap of two shape files: area, gradient and correction.",
    .operands = {"A", "B"},
    .options =
        {
            [POSE_A] = {"--a", "X,Y,ANGLE", "Where A's origin is, and its angle in radians (default 0,0,0)"},
            [POSE_B] = {"--b", "X,Y,ANGLE", "The same for B"},
            [JSON] = {"--json", NULL, "Print one JSON object"},
        },
    .example = "scenes/shapes/ell.json scenes/shapes/ell.json --b 0.5,0.5,0",
    .perform = perform,
};
