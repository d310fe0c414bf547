// The broad phase's part of a saved world.
#include "broadphase/broadphase.h"

LAM_SAVED_SIZE(lam_proxy, 72);

void lam_code_any_moved(lam_codec *codec, lam_broadphase *broadphase) { LAM_FLAG(broadphase->any_moved); }

void lam_code_proxy(lam_codec *codec, lam_broadphase *broadphase, int id) {
  lam_proxy *proxy = &broadphase->proxies.items[id];
  LAM_SIGNED(proxy->box.lower, LAM_FURTHEST);
  LAM_NUMBER(proxy->box.upper.x, proxy->box.lower.x, LAM_FURTHEST);
  LAM_NUMBER(proxy->box.upper.y, proxy->box.lower.y, LAM_FURTHEST);
  LAM_NOT_NAN(proxy->paired.lower);
  LAM_NOT_NAN(proxy->paired.upper);
  LAM_FLAG(proxy->moved);
  LAM_FLAG(proxy->placed);
  if (codec->in)
    broadphase->refitted.items[id] = proxy->moved && broadphase->any_moved;
}

void lam_code_moved(lam_codec *codec, lam_broadphase *broadphase) {
  lam_codec_section(codec, "move", broadphase->moved.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(broadphase->moved)) {
    int *id = &broadphase->moved.items[codec->record];
    lam_code_int(codec, "part", id, 0, broadphase->proxies.count - 1);
    if (codec->in && lam_codec_ok(codec)) {
      LAM_REQUIRE(!broadphase->proxies.items[*id].listed, "part %d is listed twice as moved", *id);
      broadphase->proxies.items[*id].listed = true;
    }
  }
}
