// The order of a saved world's sections, and of the modules' fields in the records that they share.
//
// What users own is for good. A new field goes at the end of its record, as `if (lam_codec_has_field(codec)) ...`, and
// is zero in older files. A new section goes after the others, under lam_codec_has_section. Either needs a new
// LAM_SAVED_VERSION once the present one has been released.
#include "saved/sections.h"

#include "api/joint.h"
#include "world/edit.h"

// Of the warm state. Any change to it needs a new one. Files of a revision that is not read start cold.
enum { REVISION = 2, FIRST_SUBSTEPS = 12 };

static void finish_owned(lam_codec *codec, lam_world *world) {
  lam_finish_bodies(codec, &world->bodies);
  lam_finish_islands(codec, &world->islands);
  if (lam_codec_ok(codec))
    lam_finish_joints(codec, &world->joints);
  for (int i = 0; i < world->joints.keys.count && lam_codec_ok(codec); i++)
    LAM_REQUIRE(!lam_is_joint(&world->joints, i) || lam_joint_is_sound(world, i),
                "joint %d has settings that its type cannot have", i);
  if (lam_codec_ok(codec))
    lam_codec_allocated(codec, lam_enrol_loaded(world));
}

void lam_code_owned(lam_codec *codec, lam_world *world, const lam_shape_list *shapes, const int *shape_of) {
  lam_codec_section(codec, "WRLD", 1);
  lam_codec_require(codec, codec->count == 1, "section WRLD must have one record");
  while (lam_codec_next(codec)) {
    lam_code_world_settings(codec, world);
    lam_code_hit_threshold(codec, &world->events);
    lam_code_sleep_setting(codec, &world->islands);
    lam_code_step_count(codec, world);
    lam_code_free_slots(codec, &world->bodies);
    lam_code_free_joint(codec, &world->joints);
    lam_code_later_settings(codec, world);
  }
  lam_codec_section(codec, "BODY", world->bodies.states.count);
  while (lam_codec_next(codec) && lam_code_body_slot(codec, &world->bodies, codec->record)) {
    lam_code_joint_list(codec, &world->joints, codec->record);
    lam_code_body_motion(codec, &world->bodies, codec->record);
    lam_code_sleeper(codec, &world->islands, codec->record);
    lam_code_body_options(codec, &world->bodies, codec->record);
  }
  lam_code_parts(codec, &world->bodies, shapes, shape_of);
  lam_code_joints(codec, &world->joints);
  lam_code_events(codec, &world->events);
  lam_code_extras(codec, &world->bodies);
  if (codec->in)
    finish_owned(codec, world);
}

static void open_section(lam_codec *codec, const char *tag, int count) {
  lam_codec_section(codec, tag, count);
  lam_codec_require(codec, codec->count == count, "section %s must have %d records", tag, count);
}

bool lam_code_warm(lam_codec *codec, lam_world *world) {
  lam_codec_section(codec, "WARM", 1);
  if (!lam_codec_require(codec, codec->count == 1, "section WARM must have one record") || !lam_codec_next(codec))
    return false;
  uint64_t revision = lam_code_bits(codec, REVISION, 4);
  if (revision != REVISION && revision != 1) {
    codec->at = codec->size;
    return false;
  }
  lam_code_last_step(codec, world);
  if (revision == 1)
    codec->old_rate = FIRST_SUBSTEPS * (world->context.rate > 0 ? world->context.rate : 1);
  lam_code_pace(codec, world);
  lam_code_free_pair(codec, &world->contacts);
  lam_code_escaping(codec, &world->continuous);
  lam_code_any_moved(codec, &world->broadphase);
  lam_code_disturbed(codec, &world->events);
  lam_codec_next(codec);
  for (open_section(codec, "body", world->bodies.states.count); lam_codec_next(codec);) {
    lam_code_rest(codec, &world->islands, codec->record);
    lam_code_body_support(codec, &world->bodies, codec->record);
    lam_code_search_wait(codec, &world->continuous, codec->record);
    lam_code_body_places(codec, &world->bodies, codec->record);
    lam_code_hold(codec, &world->continuous, codec->record);
  }
  for (open_section(codec, "part", world->bodies.parts.count); lam_codec_next(codec);) {
    lam_code_pair_list(codec, &world->contacts, codec->record);
    lam_code_path(codec, &world->bodies, codec->record);
  }
  for (open_section(codec, "join", world->joints.keys.count); lam_codec_next(codec);)
    lam_code_joint_loads(codec, &world->joints, codec->record);
  lam_code_moved(codec, &world->broadphase);
  lam_code_pairs(codec, &world->contacts);
  return true;
}
