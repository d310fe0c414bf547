// Every frame as an SVG file. Each shape is defined once, about its centroid, and moved by SMIL animation; a viewer
// that cannot animate shows the last frame.
#include <math.h>
#include <stdlib.h>

#include "picture/svg.h"
#include "support/unicode.h"

enum { TIME_DIGITS = 5 };

typedef struct svg {
  const lam_shot *shot;
  FILE *stream;
} svg;

// One of a figure's two animated attributes.
typedef struct track {
  int figure;
  bool turning;
  int angle_digits;
} track;

typedef struct value {
  long long x, y; // An angle is in x.
} value;

typedef struct shape_use {
  uintptr_t shape, look;
  int figure;
} shape_use;

static long long power_of_ten(int digits) { return digits ? 10 * power_of_ten(digits - 1) : 1; }

static void put_decimal(FILE *stream, long long scaled, int digits) {
  for (; digits > 0 && scaled % 10 == 0; digits--)
    scaled /= 10;
  long long one = power_of_ten(digits);
  fprintf(stream, "%s%lld", scaled < 0 ? "-" : "", llabs(scaled) / one);
  if (digits > 0)
    fprintf(stream, ".%0*lld", digits, llabs(scaled) % one);
}

static void put_escaped(FILE *stream, const char *text) {
  while (*text) {
    const char *start = text;
    uint32_t code = lam_utf8_next(&text);
    if (!lam_is_printable(code))
      fputc(' ', stream);
    else if (code == '<' || code == '>' || code == '&')
      fputs(code == '&' ? "&amp;" : code == '<' ? "&lt;" : "&gt;", stream);
    else
      fwrite(start, 1, (size_t)(text - start), stream);
  }
}

static value value_at(const svg *out, track along, int frame) {
  lam_pose pose = lam_shot_pose(out->shot, frame < out->shot->frames ? frame : out->shot->frames - 1, along.figure);
  if (along.turning)
    return (value){lam_whole(pose.angle * (180 / M_PI) * (double)power_of_ten(along.angle_digits)), 0};
  return (value){lam_whole(pose.position.x * LAM_SVG_UNITS), lam_whole(pose.position.y * LAM_SVG_UNITS)};
}

static void put_value(const svg *out, track along, int frame) {
  value at = value_at(out, along, frame);
  if (along.turning)
    put_decimal(out->stream, at.x, along.angle_digits);
  else
    fprintf(out->stream, "%lld %lld", at.x, at.y);
}

// The first frame from which the value never changes.
static int settling_frame(const svg *out, track along) {
  int frame = out->shot->frames - 1;
  value last = value_at(out, along, frame);
  for (; frame > 0; frame--) {
    value before = value_at(out, along, frame - 1);
    if (before.x != last.x || before.y != last.y)
      break;
  }
  return frame;
}

// The frame at which the animation starts again.
static int end_of(const lam_shot *shot) {
  return shot->frames - 1 + (int)fmax(ceil(shot->rest_seconds / shot->frame_seconds), 1);
}

static void put_duration(const svg *out) {
  fputs("repeatCount=\"indefinite\" dur=\"", out->stream);
  put_decimal(out->stream, lam_whole(1000 * out->shot->frame_seconds * end_of(out->shot)), 3);
  fputs("s\"", out->stream);
}

static void put_entrance(const svg *out, int frame) {
  fputs("<animate attributeName=\"visibility\" calcMode=\"discrete\" values=\"hidden;visible\" keyTimes=\"0;",
        out->stream);
  put_decimal(out->stream, power_of_ten(TIME_DIGITS) * frame / end_of(out->shot), TIME_DIGITS);
  fputs("\" ", out->stream);
  put_duration(out);
  fputs("/>", out->stream);
}

static void put_animation(const svg *out, track along, int settled) {
  int end = end_of(out->shot);
  // Listing times costs about as much as listing values, so it pays only where it saves over half of them.
  bool timed = 2 * (settled + 1) < end;
  fprintf(out->stream, "<animateTransform attributeName=\"transform\" type=%s ",
          along.turning ? "\"rotate\" additive=\"sum\"" : "\"translate\"");
  put_duration(out);
  fputs(" values=\"", out->stream);
  for (int frame = 0; frame <= (timed ? settled : end - 1); frame++) {
    put_value(out, along, frame);
    fputc(';', out->stream);
  }
  put_value(out, along, end);
  if (timed) {
    fputs("\" keyTimes=\"", out->stream);
    for (int frame = 0; frame <= settled; frame++) {
      put_decimal(out->stream, power_of_ten(TIME_DIGITS) * frame / end, TIME_DIGITS);
      fputc(';', out->stream);
    }
    fputc('1', out->stream);
  }
  fputs("\"/>", out->stream);
}

static void put_figure(const svg *out, int index, int id) {
  const lam_figure *figure = &out->shot->picture->figures[index];
  lam_bounds box = lam_shape_bounds(figure->shape, (lam_pose){{0, 0}, 0});
  double pixels = fmax(box.upper.x - box.lower.x, box.upper.y - box.lower.y) * out->shot->scale;
  // Enough digits that rounding the angle moves no point by more than a tenth of a pixel.
  track shift = {index, false, 0}, turn = {index, true, (int)fmin(fmax(ceil(log10(pixels / 10)), 0), 6)};
  int last = out->shot->frames - 1, entrance = lam_shot_entrance(out->shot, index);
  fprintf(out->stream, "<use href=\"#s%d\" fill=\"#%06x\" transform=\"translate(", id, (unsigned)figure->colour);
  put_value(out, shift, last);
  fputs(") rotate(", out->stream);
  put_value(out, turn, last);
  fputs(")\">", out->stream);
  if (figure->name) {
    fputs("<title>", out->stream);
    put_escaped(out->stream, figure->name);
    fputs("</title>", out->stream);
  }
  if (entrance > 0)
    put_entrance(out, entrance);
  // The first animation replaces the whole transform, so the second is needed even for an angle that stays.
  int shift_settled = settling_frame(out, shift), turn_settled = settling_frame(out, turn);
  if (shift_settled > 0 || turn_settled > 0) {
    put_animation(out, shift, shift_settled);
    put_animation(out, turn, turn_settled);
  }
  fputs("</use>\n", out->stream);
}

static int compare_uses(const void *first, const void *second) {
  const shape_use *a = first, *b = second;
  if (a->look != b->look)
    return a->look > b->look ? 1 : -1;
  return a->shape != b->shape ? (a->shape > b->shape) - (a->shape < b->shape) : a->figure - b->figure;
}

// For each figure, the first one with the same shape and look. Addresses only bring equal shapes together; the result
// does not depend on them.
static int *first_uses(const lam_picture *picture) {
  shape_use *uses = calloc((size_t)picture->count + 1, sizeof *uses);
  int *firsts = uses ? calloc((size_t)picture->count + 1, sizeof *firsts) : NULL;
  if (firsts) {
    for (int i = 0; i < picture->count; i++)
      uses[i] = (shape_use){(uintptr_t)picture->figures[i].shape, (uintptr_t)picture->figures[i].look, i};
    qsort(uses, (size_t)picture->count, sizeof *uses, compare_uses);
    for (int i = 0; i < picture->count; i++) {
      bool repeated = i && uses[i].shape == uses[i - 1].shape && uses[i].look == uses[i - 1].look;
      firsts[uses[i].figure] = repeated ? firsts[uses[i - 1].figure] : uses[i].figure;
    }
  }
  free(uses);
  return firsts;
}

static void put_layer(const svg *out, const int *ids, bool scenery) {
  for (int i = 0; i < out->shot->picture->count; i++)
    if (out->shot->picture->figures[i].scenery == scenery && lam_shot_entrance(out->shot, i) < out->shot->frames)
      put_figure(out, i, ids[i]);
}

bool lam_write_svg(const lam_shot *shot, FILE *stream) {
  int *ids = first_uses(shot->picture);
  if (!ids)
    return false;
  svg out = {shot, stream};
  fprintf(stream, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
          shot->width, shot->height, LAM_SVG_UNITS * shot->width, LAM_SVG_UNITS * shot->height);
  if (!shot->transparent)
    fprintf(stream, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", (unsigned)shot->background);
  fputs("<defs>\n", stream);
  bool defined = true;
  for (int i = 0; i < shot->picture->count && defined; i++)
    if (ids[i] == i)
      defined = lam_write_svg_definition(shot, i, stream);
  fputs("</defs>\n", stream);
  put_layer(&out, ids, true);
  fprintf(stream, "<g stroke=\"#%06x\" stroke-opacity=\".5\">\n", (unsigned)shot->background);
  put_layer(&out, ids, false);
  fputs("</g>\n</svg>\n", stream);
  free(ids);
  return defined && !ferror(stream);
}
