// Scene files and shape files, in the format of docs/scenes.md. Part of lamina_io.
//
// A scene is a world read from a file, with what the file says beyond physics: names, colours and how long to run.
// A failure's message names the file, the place in it and the cause.
#ifndef LAMINA_SCENE_H
#define LAMINA_SCENE_H

#include "lamina/body.h"
#include "lamina/picture.h"

// A world, with the names, colours and settings of its file.
typedef struct lam_scene lam_scene;

// Reads a scene into a new world, for the caller to destroy. `def` (NULL for the defaults) supplies threads, clock and
// whatever else the file does not set. `*scene` is NULL on failure.
LAM_API lam_status lam_scene_read(const char *path, const lam_world_def *def, lam_scene **scene, lam_error *error);
// The same for a file's contents. `path` serves only in messages, and to find the files that the scene names.
LAM_API lam_status lam_scene_parse(const char *path, const void *bytes, size_t size, const lam_world_def *def,
                                   lam_scene **scene, lam_error *error);
// Reads a scene file or a pipe as UTF-8, for a program that edits the text, and does not parse it. A byte-order mark
// is kept, and a saved scene comes as it is. `*text` is NULL on failure; otherwise it has a zero after its `*size`
// bytes, and the caller frees it.
LAM_API lam_status lam_scene_read_text(const char *path, char **text, size_t *size, lam_error *error);
// Writes the scene as it now is, world and all, in a binary form that lam_scene_read and lam_scene_parse resume
// exactly. `step` is the number of steps taken so far, which lam_scene_first_step gives back.
LAM_API lam_status lam_scene_save(lam_scene *scene, int step, FILE *stream, lam_error *error);
// Destroys its world too. NULL is allowed.
LAM_API void lam_scene_destroy(lam_scene *scene);

// The scene's world, which it owns. Step it and change it freely.
LAM_API lam_world *lam_scene_world(lam_scene *scene);
// The seconds in a step, and the number of steps, that the file asks for.
LAM_API double lam_scene_dt(const lam_scene *scene);
LAM_API int lam_scene_steps(const lam_scene *scene);
// Counts down a step for the bodies that `enter` later, and enables those whose time has come. Call it after each step.
LAM_API void lam_scene_advance(lam_scene *scene);
// The step at which the scene was saved, or 0.
LAM_API int lam_scene_first_step(const lam_scene *scene);
// One line for the user about what had to be guessed or left out in the scene's art, or NULL. Owned by the scene.
LAM_API const char *lam_scene_notice(const lam_scene *scene);
// Whether this file, by any name, is a shape, font or image that was read for the scene. Ask before writing over one.
LAM_API bool lam_scene_uses_file(const lam_scene *scene, const char *path);

// Bodies are numbered from 0 in the file's order. An index out of range gives a zeroed id.
LAM_API int lam_scene_body_count(const lam_scene *scene);
LAM_API lam_body lam_scene_body(const lam_scene *scene, int index);
// A body's name, or NULL for an index out of range. Owned by the scene.
LAM_API const char *lam_scene_body_name(const lam_scene *scene, int index);
// The index in the file's "bodies" of the entry that made a body, or -1. A split entry makes several.
LAM_API int lam_scene_body_entry(const lam_scene *scene, int index);
// The index of the body with this name, or -1.
LAM_API int lam_scene_find_body(const lam_scene *scene, const char *name);

// Makes a picture, with no frames yet, that has a figure for each part of the file's bodies. The caller destroys it.
LAM_API lam_status lam_scene_create_picture(lam_scene *scene, lam_picture **picture, lam_error *error);
// Adds the present poses to such a picture. It is an error if the number of parts has changed since it was made.
LAM_API lam_status lam_scene_add_frame(lam_scene *scene, lam_picture *picture, lam_error *error);
// The default style, with the file's view, background and direction of y.
LAM_API lam_picture_style lam_scene_picture_style(const lam_scene *scene);

#endif
