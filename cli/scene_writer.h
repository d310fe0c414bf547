// The writing side of docs/scenes.md: the one place that makes the JSON of scenes, shapes and poses.
//
// Values that are passed in are taken over. A result is NULL if memory ran out, or if a value passed in was NULL.
#ifndef LAM_CLI_SCENE_WRITER_H
#define LAM_CLI_SCENE_WRITER_H

#include "json.h"
#include "lamina/shape.h"

// The keys of a body's entry that hold poses.
typedef enum pose_key { KEY_POSITION, KEY_ANGLE, KEY_POSES, POSE_KEY_COUNT } pose_key;
extern const char *const pose_key_names[POSE_KEY_COUNT];

// Only KEY_POSES takes more than the first pose.
json_t *scene_pose_value(pose_key key, const lam_pose *poses, int count);

// Changes a joint's points and axis to follow a body. Returns whether any changed. This does not take over the joint.
bool scene_move_joint(json_t *joint, lam_pose from, lam_pose to);

// Shapes. An outline reads back as the same shape.
json_t *scene_rings(lam_rings rings);
json_t *scene_outline(const lam_shape *shape);
json_t *scene_art_file(const char *path, double height, bool keep_background);
// `font` may be NULL.
json_t *scene_lettering(const char *characters, const char *font, double size);

// Entries of bodies. `shape` is a shape, or the name of one.
json_t *scene_static_body(json_t *name, json_t *shape, bool hidden);
json_t *scene_dynamic_body(json_t *name, json_t *shape, lam_pose pose, double restitution, double enter);

// `shapes` is an object of shapes by name, and `bodies` a list.
json_t *scene_root(int steps, json_t *shapes, json_t *bodies);

// Writes a scene or a shape as a file, with a line for each shape, body or ring. Returns false if memory ran out.
bool scene_write(json_t *root, FILE *stream);

#endif
