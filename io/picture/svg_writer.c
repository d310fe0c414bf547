// Every frame as an SVG file. Each shape is defined once, about its centroid, and moved by SMIL animation; a viewer
// that cannot animate shows the last frame.
//
// Lengths are whole tenths of a pixel. That is short to write, and no decimal point comes from the locale.
#include <math.h>
#include <stdlib.h>

#include "picture/state.h"
#include "support/unicode.h"

enum { UNITS = 10, SHORTEST_EDGE = 3, TIME_DIGITS = 5 };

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

static long long whole(double number) { return llround(fmax(-1e15, fmin(number, 1e15))); }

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

static void put_path(const svg *out, const lam_shape *shape) {
  lam_rings rings = lam_shape_rings(shape);
  lam_vec2 centroid = lam_shape_centroid(shape);
  double scale = out->shot->scale * UNITS;
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++) {
    value last = {0, 0};
    for (int i = 0; i < rings.sizes[ring]; i++, point++) {
      value next = {whole((point->x - centroid.x) * scale),
                    whole(lam_shot_down(out->shot, point->y - centroid.y) * scale)};
      long long x = next.x - last.x, y = next.y - last.y;
      if (i > 1 && llabs(x) + llabs(y) < SHORTEST_EDGE)
        continue;
      fprintf(out->stream, "%s%lld%s%lld", i == 0 ? "M" : i == 1 ? "l" : x < 0 ? "" : " ", x, y < 0 ? "" : " ", y);
      last = next;
    }
    fputc('z', out->stream);
  }
}

static bool put_image(const svg *out, int id, const lam_figure *figure) {
  const lam_texture *texture = lam_shot_texture(out->shot, figure);
  lam_bounds box = texture->bounds;
  lam_vec2 centroid = lam_shape_centroid(figure->shape);
  double scale = out->shot->scale * UNITS;
  fprintf(out->stream, "<clipPath id=\"c%d\"><path d=\"", id);
  put_path(out, figure->shape);
  fprintf(out->stream, "\"/></clipPath><image id=\"s%d\" clip-path=\"url(#c%d)\" preserveAspectRatio=\"none\" ", id,
          id);
  fprintf(out->stream, "x=\"%lld\" y=\"%lld\" width=\"%lld\" height=\"%lld\" href=\"",
          whole((box.lower.x - centroid.x) * scale),
          whole(lam_shot_down(out->shot, lam_shot_top(out->shot, box) - centroid.y) * scale),
          whole((box.upper.x - box.lower.x) * scale), whole((box.upper.y - box.lower.y) * scale));
  bool written = lam_texture_write_address(texture, out->stream);
  fputs("\"/>\n", out->stream);
  return written;
}

// Returns false if memory ran out.
static bool put_definition(const svg *out, int id) {
  const lam_figure *figure = &out->shot->picture->figures[id];
  if (figure->look)
    return put_image(out, id, figure);
  double radius = lam_shape_circle_radius(figure->shape) * out->shot->scale * UNITS;
  if (radius > 0) {
    // The spoke takes its colour from the layer, and scenery gives it none.
    fprintf(out->stream, "<g id=\"s%d\"><circle r=\"%lld\" stroke=\"none\"/>", id, whole(radius));
    fprintf(out->stream, "<path d=\"M0 0h%lld\" stroke-width=\"%lld\"/></g>\n", whole(radius),
            whole(LAM_SPOKE_WIDTH * radius));
  } else {
    fprintf(out->stream, "<path id=\"s%d\" stroke=\"none\" d=\"", id);
    put_path(out, figure->shape);
    fputs("\"/>\n", out->stream);
  }
  return true;
}

static value value_at(const svg *out, track along, int frame) {
  const lam_picture *picture = out->shot->picture;
  lam_pose pose = lam_picture_pose(picture, frame < picture->frames ? frame : picture->frames - 1, along.figure);
  if (along.turning)
    return (value){
        whole(lam_shot_down(out->shot, pose.angle) * (180 / M_PI) * (double)power_of_ten(along.angle_digits)), 0};
  lam_vec2 centre = lam_pose_to_world(pose, lam_shape_centroid(picture->figures[along.figure].shape));
  lam_vec2 pixel = lam_shot_pixel(out->shot, centre);
  return (value){whole(pixel.x * UNITS), whole(pixel.y * UNITS)};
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
  int frame = out->shot->picture->frames - 1;
  value last = value_at(out, along, frame);
  for (; frame > 0; frame--) {
    value before = value_at(out, along, frame - 1);
    if (before.x != last.x || before.y != last.y)
      break;
  }
  return frame;
}

static void put_animation(const svg *out, track along, int settled) {
  int end = out->shot->picture->frames - 1 + (int)ceil(LAM_REST_SECONDS / out->shot->frame_seconds);
  // Listing times costs about as much as listing values, so it pays only where it saves over half of them.
  bool timed = 2 * (settled + 1) < end;
  fprintf(out->stream, "<animateTransform attributeName=\"transform\" type=%s repeatCount=\"indefinite\" dur=\"",
          along.turning ? "\"rotate\" additive=\"sum\"" : "\"translate\"");
  put_decimal(out->stream, whole(1000 * out->shot->frame_seconds * end), 3);
  fputs("s\" values=\"", out->stream);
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
  int last = out->shot->picture->frames - 1;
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
    if (out->shot->picture->figures[i].scenery == scenery)
      put_figure(out, i, ids[i]);
}

bool lam_write_svg(const lam_shot *shot, FILE *stream) {
  int *ids = first_uses(shot->picture);
  if (!ids)
    return false;
  svg out = {shot, stream};
  fprintf(stream, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n",
          shot->width, shot->height, UNITS * shot->width, UNITS * shot->height);
  fprintf(stream, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n<defs>\n", (unsigned)shot->background);
  bool defined = true;
  for (int i = 0; i < shot->picture->count && defined; i++)
    if (ids[i] == i)
      defined = put_definition(&out, i);
  fputs("</defs>\n", stream);
  put_layer(&out, ids, true);
  fprintf(stream, "<g stroke=\"#%06x\" stroke-opacity=\".5\">\n", (unsigned)shot->background);
  put_layer(&out, ids, false);
  fputs("</g>\n</svg>\n", stream);
  free(ids);
  return defined && !ferror(stream);
}
