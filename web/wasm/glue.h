// What JavaScript needs beyond the public API: function pointers that lead to it.
#ifndef WEB_GLUE_H
#define WEB_GLUE_H

#include "lamina/lamina.h"

// The `user` of each callback is a number that names a JavaScript function.
LAM_API lam_draw_def lam_web_draw_defaults(void);
LAM_API lam_separate_def lam_web_separate_defaults(void);
LAM_API lam_nest_def lam_web_nest_defaults(void);
// A NULL `user` takes the callback away.
LAM_API lam_status lam_web_set_filter_callback(lam_world *world, void *user);
LAM_API lam_status lam_web_set_pre_solve_callback(lam_world *world, void *user);

#endif
