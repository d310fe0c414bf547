// Draws the figures of docs/method.md from what the library computes.
#include "sheet.h"

#include <stdlib.h>

#define BODY "fill='#9cc3ea' stroke='#2f6db5'"
#define GHOST "fill='none' stroke='#2f6db5' stroke-dasharray='3 3'"
#define GROUND "fill='#cfd3d9' stroke='#5b6470'"
#define OVERLAP "fill='#e4572e' fill-opacity='0.75'"
#define SKIN "fill='#f8d58c' stroke='#c98500'"

static const lam_pose origin = {{0, 0}, 0};
static lam_error error;

static void require(lam_status status, const lam_error *reason) {
  if (status != LAM_OK) {
    fprintf(stderr, "%s\n", reason->message);
    exit(1);
  }
}

// Path data has y pointing down.
static lam_shape *outline(const char *path) {
  lam_shape *shape;
  require(lam_shape_from_path(&(lam_path_data){.text = path, .tolerance = 0.002}, &shape, &error), &error);
  return shape;
}

// A world of one static shape at the origin, and one body.
static lam_world *stage(const lam_shape *ground, const lam_body_def *def, lam_body *body) {
  lam_world *world = lam_world_create(NULL);
  lam_body_def fixed = lam_body_defaults();
  fixed.shape = ground, fixed.type = LAM_STATIC;
  lam_body_create(world, &fixed);
  *body = lam_body_create(world, def);
  require(lam_world_error(world)->status, lam_world_error(world));
  return world;
}

static void advance(lam_world *world, int steps) {
  for (int i = 0; i < steps; i++)
    require(lam_world_step(world, 1.0 / 60), lam_world_error(world));
}

// Moves a shape of density 1 by the correction for its overlap with a fixed one.
static lam_pose corrected(const lam_shape *shape, lam_pose pose, const lam_overlap *overlap) {
  double mass = lam_shape_area(shape), move[3];
  const double inverse_mass[3] = {1 / mass, 1 / mass, 1 / lam_shape_inertia(shape)};
  require(lam_correction(3, overlap->gradient, inverse_mass, overlap->area, move, &error), &error);
  lam_vec2 centroid = lam_shape_centroid(shape), centre = lam_pose_to_world(pose, centroid);
  lam_pose about_centre = {{centre.x + move[0], centre.y + move[1]}, pose.angle + move[2]};
  return (lam_pose){lam_pose_to_world(about_centre, (lam_vec2){-centroid.x, -centroid.y}), about_centre.angle};
}

static void draw_correction(const char *folder) {
  lam_shape *hook = outline("M0 0H3V-1H1V-2H2V-2.8H0Z"), *hill = outline("M-4 3V0Q-2 1 -1 0T1.5 -0.4T6 0V3Z");
  const lam_pose start = {{-0.1, -0.45}, 0.45};
  const char *const stages[] = {"At the start", "One correction", "Two corrections"};
  lam_pose pose = start;
  sheet s = sheet_open(folder, "method-correction.svg", 3);
  for (int i = 0; i < 3; i++) {
    lam_overlap overlap;
    lam_shape *shared;
    require(lam_shape_overlap(hook, pose, hill, origin, &overlap, &error), &error);
    require(lam_shape_intersection(hook, pose, hill, origin, &shared, &error), &error);
    char caption[64];
    snprintf(caption, sizeof caption, "%s: area %.2f", stages[i], overlap.area);
    sheet_panel(&s, (lam_vec2){0.6, 1.4}, 6.2, caption);
    sheet_shape(&s, hill, origin, GROUND);
    sheet_shape(&s, hook, pose, BODY);
    sheet_shape(&s, hook, start, GHOST);
    sheet_shape(&s, shared, origin, OVERLAP);
    sheet_arrow(&s, overlap.centroid, (lam_vec2){overlap.gradient[0], overlap.gradient[1]}, -0.8);
    pose = corrected(hook, pose, &overlap);
    lam_shape_release(shared);
  }
  sheet_close(&s);
  lam_shape_release(hook);
  lam_shape_release(hill);
}

// The skin is made by the code behind lam_shape_offset, which is called here with a width that can be seen.
static void draw_skin(const char *folder) {
  lam_shape *shape = outline("M0 0H4L6 -0.4L4 -0.9V-2.4H3V-1H2.85V-2.4H2V-1H1V-2.4H0Z"
                             "M0.5 -0.4h0.15v-0.15h-0.15ZM1.4 -0.25h1v-0.5h-1Z");
  lam_shape *skin;
  require(lam_shape_offset(shape, 0.12, &skin, &error), &error);
  sheet s = sheet_open(folder, "method-skin.svg", 2);
  sheet_panel(&s, (lam_vec2){3, 1.2}, 7, "An outline");
  sheet_shape(&s, shape, origin, BODY);
  sheet_panel(&s, (lam_vec2){3, 1.2}, 7, "Its skin, with the width exaggerated");
  sheet_shape(&s, skin, origin, SKIN);
  sheet_shape(&s, shape, origin, BODY);
  sheet_close(&s);
  lam_shape_release(shape);
  lam_shape_release(skin);
}

static void draw_patch(void *user, const lam_vec2 *points, int count, lam_draw_kind kind) {
  if (kind == LAM_DRAW_PATCH)
    sheet_rings(user, (lam_rings){.points = points, .sizes = &count, .count = 1}, origin, OVERLAP);
}

static void draw_patches(const char *folder) {
  lam_shape *table = outline("M-1.5 0H-1.1V-0.9H0.8L1.2 -0.4L1.5 -0.9V-1.4H-1.5Z");
  lam_shape *steps = outline("M-3 1V0H0.3V-0.4H3V1Z");
  lam_body_def def = lam_body_defaults();
  def.shape = table;
  lam_body body;
  lam_world *world = stage(steps, &def, &body);
  advance(world, 60);
  lam_touch touches[2];
  if (lam_body_contacts(world, body, touches, 2) != 2)
    require(LAM_ERROR_UNSOLVED, &(lam_error){.message = "The table does not stand on two patches."});
  int flat = touches[1].point.x < touches[0].point.x;

  sheet s = sheet_open(folder, "method-patches.svg", 3);
  lam_draw_def drawing = {.polygon = draw_patch, .user = &s, .patches = true};
  const lam_vec2 centres[] = {{0, 0.6}, touches[flat].point, touches[!flat].point};
  const double widths[] = {4, 0.5, 0.1};
  const char *const captions[] = {"One pair, two patches", "The flat one, 8 times larger",
                                  "The pointed one, 40 times larger"};
  for (int i = 0; i < 3; i++) {
    sheet_panel(&s, centres[i], widths[i], captions[i]);
    sheet_shape(&s, steps, origin, GROUND);
    sheet_shape(&s, table, lam_body_pose(world, body), BODY);
    require(lam_world_draw(world, &drawing), lam_world_error(world));
    for (int k = 0; k < 2; k++)
      sheet_arrow(&s, touches[k].point, touches[k].normal, widths[i] / 6);
  }
  sheet_close(&s);
  lam_world_destroy(world);
  lam_shape_release(table);
  lam_shape_release(steps);
}

static void draw_look_ahead(const char *folder) {
  lam_shape *dart = outline("M0.5 0L-0.5 -0.4L-0.2 0L-0.5 0.4Z"), *wall = outline("M0 -2h0.04V2H0Z");
  lam_body_def def = lam_body_defaults();
  def.shape = dart, def.position.x = -7.5, def.velocity.x = 180, def.gravity_scale = 0;
  lam_body body;
  lam_world *world = stage(wall, &def, &body);
  sheet s = sheet_open(folder, "method-look-ahead.svg", 1);
  sheet_panel(&s, (lam_vec2){-3, 0}, 11,
              "Four steps in a row. Dashed: where the last would have ended without the wall");
  sheet_shape(&s, wall, origin, GROUND);
  for (int step = 0; step < 4; step++) {
    sheet_shape(&s, dart, lam_body_pose(world, body), BODY);
    advance(world, 1);
  }
  sheet_shape(&s, dart, (lam_pose){{def.position.x + 3 * def.velocity.x / 60, 0}, 0}, GHOST);
  sheet_close(&s);
  lam_world_destroy(world);
  lam_shape_release(dart);
  lam_shape_release(wall);
}

int main(int count, char **arguments) {
  if (count != 2) {
    fputs("Usage: lamina_figures FOLDER\n", stderr);
    return 2;
  }
  draw_correction(arguments[1]);
  draw_skin(arguments[1]);
  draw_patches(arguments[1]);
  draw_look_ahead(arguments[1]);
  return 0;
}
