// What JavaScript needs beyond the public API: function pointers that lead to it, and all poses in one call.
#ifndef WEB_GLUE_H
#define WEB_GLUE_H

#include "lamina/lamina.h"

// The `user` of each callback is a number that names a JavaScript function.
LAM_API lam_draw_def lam_web_draw_defaults(void);
LAM_API lam_separate_def lam_web_separate_defaults(void);
// A NULL `user` takes the callback away.
LAM_API lam_status lam_web_set_filter_callback(lam_world *world, void *user);
// Lists `count` bodies in `bodies`, and their poses in `poses`.
LAM_API void lam_web_poses(lam_world *world, lam_body *bodies, lam_pose *poses, int count);

#endif
