// The tuning constants of sleep.
#ifndef LAM_ISLAND_TUNING_H
#define LAM_ISLAND_TUNING_H

// A body is still while no point of it moves more than this many skins a second, and may sleep after this many seconds.
#define STILL_SPEED 4.0
#define REST_TIME 0.5F
// One that nothing would stop must be as slow as this, which is the noise of a collision in single precision.
#define DRIFT_SPEED 0.004
// Islands are looked at once in this many steps.
enum { ISLAND_PERIOD = 8 };

#endif
