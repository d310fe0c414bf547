// What is known to touch, in a saved world. The next step's events follow from it.
#include "event/events.h"

LAM_SAVED_SIZE(lam_meeting, 88);
LAM_SAVED_SIZE(lam_sensor_overlap, 56);

#define ID(field) (LAM_BITS((field).index), LAM_BITS((field).generation))

void lam_code_hit_threshold(lam_codec *codec, lam_events *events) {
  LAM_NUMBER(events->hit_threshold, -INFINITY, LAM_LARGEST);
}

// The ids of these two are only ever compared, and may be of things since destroyed.
static void code_meeting(lam_codec *codec, lam_meeting *meeting) {
  lam_touch *touch = &meeting->event.touch;
  ID(touch->part);
  ID(touch->other_part);
  ID(touch->body);
  ID(touch->other_body);
  LAM_SIGNED(touch->point, DBL_MAX);
  LAM_SIGNED(touch->normal, DBL_MAX);
  LAM_SIGNED(touch->impulse, DBL_MAX);
  LAM_NUMBER(meeting->event.approach_speed, 0, DBL_MAX);
  LAM_FLAG(meeting->hit);
  if (lam_codec_has_field(codec))
    LAM_FLAG(meeting->quiet);
  if (codec->in)
    meeting->end = LAM_NONE;
}

static void code_overlap(lam_codec *codec, lam_sensor_overlap *overlap) {
  ID(overlap->sensor);
  ID(overlap->visitor);
  ID(overlap->sensor_body);
  ID(overlap->visitor_body);
  LAM_NUMBER(overlap->area, 0, DBL_MAX);
  LAM_SIGNED(overlap->centroid, DBL_MAX);
}

void lam_code_events(lam_codec *codec, lam_events *events) {
  lam_codec_section(codec, "MEET", events->meetings.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(events->meetings))
    code_meeting(codec, &events->meetings.items[codec->record]);

  lam_codec_section(codec, "SENS", events->overlaps.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(events->overlaps))
    code_overlap(codec, &events->overlaps.items[codec->record]);
}

void lam_code_disturbed(lam_codec *codec, lam_events *events) { LAM_FLAG(events->disturbed); }
