// The tuning constants of sleep.
#ifndef LAM_ISLAND_TUNING_H
#define LAM_ISLAND_TUNING_H

// A body is still while no point of it moves more than this many skins a second, and may sleep after this many seconds.
#define STILL_SPEED 4.0
#define REST_TIME 0.5F
// Islands are looked at once in this many steps.
enum { ISLAND_PERIOD = 8 };

#endif
