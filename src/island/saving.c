// Sleep in a saved world.
#include "island/islands.h"

LAM_SAVED_SIZE(lam_sleeper, 16);

void lam_code_sleep_setting(lam_codec *codec, lam_islands *islands) { LAM_FLAG(islands->sleep); }

void lam_code_sleeper(lam_codec *codec, lam_islands *islands, int body) {
  if (LAM_MAKE_ITEM(islands->sleepers))
    lam_code_int(codec, "next_asleep", &islands->sleepers.items[body].next, LAM_NONE, INT32_MAX);
}

void lam_finish_islands(lam_codec *codec, lam_islands *islands) {
  lam_sleeper *sleepers = islands->sleepers.items;
  for (int i = 0; i < islands->sleepers.count; i++)
    sleepers[i].root = LAM_NONE;
  for (int i = 0; i < islands->sleepers.count && lam_codec_ok(codec); i++) {
    if (!lam_is_asleep(islands->bodies, i) || sleepers[i].root != LAM_NONE)
      continue;
    int member = i;
    do {
      LAM_REQUIRE(lam_is_asleep(islands->bodies, member) && sleepers[member].root == LAM_NONE,
                  "the sleepers with body %d are wrong", i);
      sleepers[member].root = i;
      member = sleepers[member].next;
    } while (member != i);
  }
}

void lam_code_rest(lam_codec *codec, lam_islands *islands, int body) {
  lam_code_float(codec, "rest", &islands->sleepers.items[body].rest, 0, FLT_MAX);
}
