// The joints of a scene file.
#ifndef LAM_IO_SCENE_JOINT_READER_H
#define LAM_IO_SCENE_JOINT_READER_H

#include "lamina/scene.h"
#include "scene/node.h"

// Adds a list of joints to a scene whose bodies have been read.
void lam_read_joints(lam_scene *scene, lam_node list);

#endif
