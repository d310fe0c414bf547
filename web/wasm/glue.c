// What the WebAssembly module needs beside the core.
#include "glue.h"

// Arguments cross as doubles, which hold every pointer, id and count exactly.
__attribute__((import_module("host"), import_name("call"))) bool call_host(void *user, double a, double b, double c,
                                                                           double d, double e, double f);

enum { POLYGON, CIRCLE, LINE };

static void draw_polygon(void *user, const lam_vec2 *points, int count, lam_draw_kind kind) {
  call_host(user, POLYGON, kind, (uintptr_t)points, count, 0, 0);
}

static void draw_circle(void *user, lam_vec2 centre, double radius, lam_draw_kind kind) {
  call_host(user, CIRCLE, kind, centre.x, centre.y, radius, 0);
}

static void draw_line(void *user, lam_vec2 from, lam_vec2 to, lam_draw_kind kind) {
  call_host(user, LINE, kind, from.x, from.y, to.x, to.y);
}

static bool report_progress(void *user, double overlap) { return call_host(user, overlap, 0, 0, 0, 0, 0); }

static bool may_meet(void *user, lam_part first, lam_part second) {
  return call_host(user, first.index, first.generation, second.index, second.generation, 0, 0);
}

static bool pre_solve(void *user, const lam_touch *touch, lam_surface *surface) {
  return call_host(user, (uintptr_t)touch, (uintptr_t)surface, 0, 0, 0, 0);
}

lam_draw_def lam_web_draw_defaults(void) {
  lam_draw_def def = lam_draw_defaults();
  def.polygon = draw_polygon;
  def.circle = draw_circle;
  def.line = draw_line;
  return def;
}

lam_separate_def lam_web_separate_defaults(void) {
  lam_separate_def def = lam_separate_defaults();
  def.progress = report_progress;
  return def;
}

lam_nest_def lam_web_nest_defaults(void) {
  lam_nest_def def = lam_nest_defaults();
  def.progress = report_progress;
  return def;
}

lam_status lam_web_set_filter_callback(lam_world *world, void *user) {
  return lam_world_set_filter_callback(world, user ? may_meet : NULL, user);
}

lam_status lam_web_set_pre_solve_callback(lam_world *world, void *user) {
  return lam_world_set_pre_solve_callback(world, user ? pre_solve : NULL, user);
}
