// The check of a joint's settings, for loading.
#ifndef LAM_API_JOINT_H
#define LAM_API_JOINT_H

#include "lamina/joint.h"

// Whether they are such as the calls accept.
bool lam_joint_is_sound(lam_world *world, int index);

#endif
