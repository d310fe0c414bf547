// Writes the rows of a trace.
#include "trace.h"

#include <stdlib.h>
#include <string.h>

typedef struct numeral {
  char text[32];
} numeral;

// Reads back as the same double, and is short where that does. The program never calls setlocale, so the decimal point
// is a full stop.
static numeral number_text(double number) {
  numeral result;
  snprintf(result.text, sizeof result.text, "%.15g", number);
  if (strtod(result.text, NULL) != number)
    snprintf(result.text, sizeof result.text, "%.17g", number);
  return result;
}

// A spreadsheet would run a name such as "=A1" as a formula, quoted or not, so it gets an apostrophe in front. So does
// a name that starts with an apostrophe, which lets a reader undo this by dropping one from any name that has it.
static void write_name(FILE *stream, const char *name) {
  bool guarded = strspn(name, "=+-@\t\r\n '") > 0;
  if (!guarded && !strpbrk(name, ",;\"\t\r\n ")) {
    fputs(name, stream);
    return;
  }
  fputs(guarded ? "\"'" : "\"", stream);
  for (; *name; name++) {
    if (*name == '"')
      fputc('"', stream);
    fputc(*name, stream);
  }
  fputc('"', stream);
}

void trace_write_header(FILE *stream) { fputs("step,time,body,x,y,angle,vx,vy,spin\n", stream); }

void trace_write_step(FILE *stream, lam_scene *scene, int step) {
  lam_world *world = lam_scene_world(scene);
  numeral time = number_text(step * lam_scene_dt(scene));
  for (int i = 0; i < lam_scene_body_count(scene); i++) {
    lam_body body = lam_scene_body(scene, i);
    if (lam_body_type_of(world, body) == LAM_STATIC)
      continue;
    lam_pose pose = lam_body_pose(world, body);
    lam_vec2 velocity = lam_body_velocity(world, body);
    fprintf(stream, "%d,%s,", step, time.text);
    write_name(stream, lam_scene_body_name(scene, i));
    fprintf(stream, ",%s,%s,%s,%s,%s,%s\n", number_text(pose.position.x).text, number_text(pose.position.y).text,
            number_text(pose.angle).text, number_text(velocity.x).text, number_text(velocity.y).text,
            number_text(lam_body_spin(world, body)).text);
  }
}
