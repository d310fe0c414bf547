// The treads of characters and the anchors of bodies that are cut, which are kept apart because few bodies have them.
#include "body/bodies.h"

bool lam_reserve_tread(lam_bodies *bodies) {
  return lam_reserve(bodies->context->heap, bodies->treads, bodies->treads.count + 1);
}

void lam_set_tread(lam_bodies *bodies, const lam_tread *tread) {
  lam_body_state *body = lam_body_at(bodies, tread->body);
  body->tread = body->tread ? body->tread : ++bodies->treads.count;
  bodies->treads.items[body->tread - 1] = *tread;
}

bool lam_set_anchors(lam_bodies *bodies, int index, const lam_bounds *boxes, int count) {
  if (!lam_reserve(bodies->context->heap, bodies->anchors, (int64_t)bodies->anchors.count + count))
    return false;
  int kept = 0;
  for (int i = 0; i < bodies->anchors.count; i++)
    kept += (bodies->anchors.items[kept] = bodies->anchors.items[i]).body != index;
  for (int i = 0; i < count; i++)
    bodies->anchors.items[kept++] = (lam_anchor){index, boxes[i]};
  bodies->anchors.count = kept;
  return true;
}

void lam_drop_extras(lam_bodies *bodies, int index) {
  lam_set_anchors(bodies, index, NULL, 0);
  int tread = lam_body_at(bodies, index)->tread;
  if (!tread)
    return;
  bodies->treads.items[tread - 1] = bodies->treads.items[--bodies->treads.count];
  lam_body_at(bodies, bodies->treads.items[tread - 1].body)->tread = tread;
  lam_body_at(bodies, index)->tread = 0;
}

static void code_tread(lam_codec *codec, lam_bodies *bodies, lam_tread *tread) {
  LAM_INDEX(tread->body);
  LAM_FLAG(tread->drop_through);
  lam_code_rotation(codec, &tread->up);
  LAM_NUMBER(tread->least_rise, 0.001, 1);
  LAM_NUMBER(tread->grip, 0, LAM_LARGEST);
  LAM_SIGNED(tread->speed, LAM_FURTHEST);
  LAM_SIGNED(tread->shove, LAM_STRONGEST);
  LAM_REQUIRE(lam_is_body(bodies, tread->body) && !(codec->in && lam_tread_of(bodies, tread->body)),
              "the body of character %d is wrong", codec->record);
  lam_body_at(bodies, tread->body)->tread = codec->record + 1;
}

static void code_anchor(lam_codec *codec, const lam_bodies *bodies, lam_anchor *anchor) {
  LAM_INDEX(anchor->body);
  LAM_SIGNED(anchor->box.lower, LAM_LARGEST);
  LAM_NUMBER(anchor->box.upper.x, anchor->box.lower.x, LAM_LARGEST);
  LAM_NUMBER(anchor->box.upper.y, anchor->box.lower.y, LAM_LARGEST);
  LAM_REQUIRE(lam_is_body(bodies, anchor->body), "the body of anchor %d is wrong", codec->record);
}

void lam_code_extras(lam_codec *codec, lam_bodies *bodies) {
  if (!lam_codec_has_section(codec, "CHAR"))
    return;
  lam_codec_section(codec, "CHAR", bodies->treads.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(bodies->treads))
    code_tread(codec, bodies, &bodies->treads.items[codec->record]);
  lam_codec_section(codec, "ANCH", bodies->anchors.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(bodies->anchors))
    code_anchor(codec, bodies, &bodies->anchors.items[codec->record]);
}
