// Every frame as a Lottie file: a layer for each figure, written one at a time, with linear keyframes.
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "picture/lottie.h"
#include "picture/raster.h"
#include "support/locale.h"
#include "support/unicode.h"

enum { IMAGE_LAYER = 2, SHAPE_LAYER = 4, MAX_IMAGE_SIDE = 4096 };

typedef struct lottie {
  const lam_shot *shot;
  FILE *stream;
  int layers;
} lottie;

static bool put(const lottie *out, json_t *value) {
  bool written = json_dumpf(value, out->stream, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10)) == 0;
  json_decref(value);
  return written;
}

static json_t *value_at(const lam_shot *shot, int figure, bool turning, int frame) {
  lam_pose pose = lam_shot_pose(shot, frame, figure);
  return turning ? json_pack("[o]", lam_lottie_number(pose.angle * (180 / M_PI), 1000))
                 : lam_lottie_point(pose.position);
}

// A value that stays needs a keyframe only at each end.
static json_t *track(const lam_shot *shot, int figure, bool turning) {
  int first = lam_shot_entrance(shot, figure);
  json_t *keys = json_array(), *before = NULL, *now = value_at(shot, figure, turning, first);
  json_t *out = json_pack("{si si}", "x", 0, "y", 0), *in = json_pack("{si si}", "x", 1, "y", 1);
  bool whole = true;
  for (int frame = first; frame < shot->frames; frame++) {
    json_t *after = value_at(shot, figure, turning, MIN(frame + 1, shot->frames - 1));
    if ((before && !json_equal(before, now)) || !json_equal(now, after))
      whole &= !json_array_append_new(keys, json_pack("{si sO sO sO}", "t", frame, "s", now, "o", out, "i", in));
    json_decref(before);
    before = now, now = after;
  }
  json_t *result = !whole                  ? NULL
                   : json_array_size(keys) ? json_pack("{si sO}", "a", 1, "k", keys)
                                           : lam_lottie_still(json_incref(turning ? json_array_get(now, 0) : now));
  json_decref(keys), json_decref(before), json_decref(now), json_decref(out), json_decref(in);
  return result;
}

static bool is_image(const lam_figure *figure) { return figure->look && !figure->look->inks; }

// The image of a figure has its outline cut out, with a clear pixel all round.
typedef struct cutout {
  lam_shot shot; // At the image's scale.
  lam_texture image;
  lam_vec2 centre;
} cutout;

static cutout plan_cutout(const lam_shot *shot, const lam_figure *figure) {
  lam_bounds box = lam_shape_bounds(figure->shape, (lam_pose){{0, 0}, 0});
  lam_vec2 size = {box.upper.x - box.lower.x, box.upper.y - box.lower.y};
  cutout plan = {.shot = *shot};
  double scale = plan.shot.scale = fmin(shot->scale, MAX_IMAGE_SIDE / fmax(size.x, size.y));
  lam_vec2 corner =
      lam_matrix_apply(lam_shot_local(&plan.shot, figure), (lam_vec2){box.lower.x, lam_shot_top(shot, box)});
  plan.centre = (lam_vec2){1 - corner.x, 1 - corner.y};
  plan.image = (lam_texture){.width = (int)ceil(scale * size.x) + 2, .height = (int)ceil(scale * size.y) + 2};
  return plan;
}

// Figures that look the same share an image. To be freed with g_free.
static char *image_id(const lam_shot *shot, const lam_figure *figure) {
  const lam_figure *first = shot->picture->figures;
  while (first->look != figure->look || first->shape != figure->shape ||
         (figure->look->over_colour && first->colour != figure->colour))
    first++;
  return g_strdup_printf("image_%d", (int)(first - shot->picture->figures));
}

static bool put_image(const lottie *out, const lam_figure *figure, const char *id) {
  cutout plan = plan_cutout(out->shot, figure);
  lam_texture *image = &plan.image;
  image->pixels = calloc((size_t)image->width * (size_t)image->height, sizeof *image->pixels);
  fprintf(out->stream, "{\"id\":\"%s\",\"w\":%d,\"h\":%d,\"e\":1,\"u\":\"\",\"p\":\"", id, image->width, image->height);
  bool written = image->pixels && lam_raster_cut_out(&plan.shot, figure, plan.centre, image) &&
                 lam_texture_write_address(image, out->stream);
  fputs("\"}", out->stream);
  free(image->pixels);
  return written;
}

static bool put_images(const lottie *out) {
  const lam_picture *picture = out->shot->picture;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  bool written = true;
  for (int i = 0; i < picture->count && written; i++) {
    const lam_figure *figure = &picture->figures[i];
    g_autofree char *id = is_image(figure) && !figure->hidden ? image_id(out->shot, figure) : NULL;
    if (!id || !g_hash_table_add(seen, g_strdup(id)))
      continue;
    fputs(g_hash_table_size(seen) > 1 ? ",\n" : "", out->stream);
    written = put_image(out, figure, id);
  }
  return written;
}

// `moves` replaces keys of the transform, and `content` says what is in the layer.
static bool put_layer(lottie *out, const char *name, int entrance, json_t *moves, json_t *content) {
  g_autofree char *printable = g_strdup(name ? name : "");
  lam_make_printable(printable);
  json_t *transform = lam_lottie_transform();
  json_object_del(transform, "ty");
  bool whole = !json_object_update_new(transform, moves);
  fputs(out->layers++ ? ",\n" : "", out->stream);
  json_t *layer = json_pack("{ss si si si si si si so}", "nm", printable, "ind", out->layers, "ddd", 0, "sr", 1, "st",
                            0, "ip", entrance, "op", out->shot->frames, "ks", transform);
  whole &= !json_object_update_new(layer, content);
  return put(out, layer) && whole;
}

static bool put_figure(lottie *out, int index) {
  const lam_shot *shot = out->shot;
  const lam_figure *figure = &shot->picture->figures[index];
  json_t *moves = json_pack("{so so}", "p", track(shot, index, false), "r", track(shot, index, true));
  int entrance = lam_shot_entrance(shot, index);
  if (!is_image(figure))
    return put_layer(out, figure->name, entrance, moves,
                     json_pack("{si so}", "ty", SHAPE_LAYER, "shapes", lam_lottie_shapes(shot, figure)));
  cutout plan = plan_cutout(shot, figure);
  double percent = 100 * shot->scale / plan.shot.scale;
  g_autofree char *id = image_id(shot, figure);
  bool whole =
      !json_object_update_new(moves, json_pack("{so so}", "a", lam_lottie_still(lam_lottie_point(plan.centre)), "s",
                                               lam_lottie_still(lam_lottie_point((lam_vec2){percent, percent}))));
  return put_layer(out, figure->name, entrance, moves, json_pack("{si ss}", "ty", IMAGE_LAYER, "refId", id)) && whole;
}

bool lam_write_lottie(const lam_shot *shot, FILE *stream) {
  lottie out = {shot, stream, 0};
  locale_t locale = lam_locale_set_aside();
  fprintf(stream, "{\"v\":\"5.7.0\",\"ddd\":0,\"w\":%d,\"h\":%d,\"fr\":%.8g,\"ip\":0,\"op\":%d,\"assets\":[",
          shot->width, shot->height, 1 / shot->frame_seconds, shot->frames);
  bool written = put_images(&out);
  fputs("],\"layers\":[\n", stream);
  for (int scenery = 0; scenery < 2; scenery++)
    for (int i = shot->picture->count - 1; i >= 0 && written; i--)
      if (shot->picture->figures[i].scenery == scenery && lam_shot_entrance(shot, i) < shot->frames)
        written = put_figure(&out, i);
  if (written && !shot->transparent)
    written = put_layer(&out, "background", 0, json_object(),
                        json_pack("{si so}", "ty", SHAPE_LAYER, "shapes", lam_lottie_background(shot)));
  fputs("]}\n", stream);
  lam_locale_restore(locale);
  return written;
}
