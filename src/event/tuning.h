// The tuning constants of events.
#ifndef LAM_EVENT_TUNING_H
#define LAM_EVENT_TUNING_H

// Parts touch when they push or are within this many skins, and go on touching up to the second number.
#define TOUCH_GAP 0.25
#define PARTING_GAP 1.5
// The default hit threshold, in skins a second.
#define HIT_SPEED 200.0
// The most poses at which one path is tried.
enum { MOST_SAMPLES = 1024 };

#endif
