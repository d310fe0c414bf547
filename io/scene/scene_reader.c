// From a scene file's JSON to a world.
#include <stdlib.h>

#include "scene/body_reader.h"
#include "scene/joint_reader.h"
#include "scene/look_reader.h"
#include "scene/state.h"
#include "support/failure.h"
#include "support/file.h"
#include "support/locale.h"

enum { FORMAT_VERSION = 1, DEFAULT_STEPS = 600 };
#define DEFAULT_DT (1.0 / 60)

static void read_bodies(lam_scene *scene, lam_shape_reader *shapes, lam_node list) {
  if (!lam_node_check_array(list, "a list of bodies"))
    return;
  for (size_t i = 0; lam_node_ok(list); i++) {
    lam_node node = lam_node_element(&list, i);
    // The list stays in the tree if its key is spelled with escapes.
    node.value = node.value ? json_incref(node.value) : lam_document_next(list.document);
    if (!node.value)
      return;
    lam_read_body_entry(scene, shapes, node);
    json_decref(node.value);
  }
}

static lam_picture_style read_style(const lam_node *root, bool y_down) {
  lam_picture_style style = lam_picture_style_defaults();
  style.background = lam_node_colour(lam_node_member(root, "background"), style.background);
  lam_node view = lam_node_member(root, "view");
  double sides[4] = {0};
  const char *form = y_down ? "[left, top, right, bottom]" : "[left, bottom, right, top]";
  lam_node_numbers(view, form, LAM_ANY_NUMBER, sides, 4);
  if (view.value && (sides[0] >= sides[2] || sides[1] >= sides[3]))
    lam_node_fail(view, "expected %s, with left below right and %s", form,
                  y_down ? "top the lesser y" : "bottom below top");
  style.view = (lam_bounds){{sides[0], sides[1]}, {sides[2], sides[3]}};
  return style;
}

static void create_world(lam_scene *scene, const lam_node *root, lam_world_def def) {
  static const char *const mixings[] = {"usual", "geometric", "mean", "product", "least", "greatest", NULL};
  def.friction_mixing =
      (lam_mixing)lam_node_choice(lam_node_member(root, "friction_mixing"), mixings, (int)def.friction_mixing);
  def.restitution_mixing =
      (lam_mixing)lam_node_choice(lam_node_member(root, "restitution_mixing"), mixings, (int)def.restitution_mixing);
  def.accuracy = lam_node_number(lam_node_member(root, "accuracy"), LAM_POSITIVE, def.accuracy);
  lam_node gravity = lam_node_member(root, "gravity");
  def.gravity = lam_node_vector(gravity, def.gravity);
  def.sleep = lam_node_flag(lam_node_member(root, "sleep"), def.sleep);
  def.bounce_threshold =
      lam_node_number(lam_node_member(root, "bounce_threshold"), LAM_NOT_NEGATIVE, def.bounce_threshold);
  def.hit_threshold = lam_node_number(lam_node_member(root, "hit_threshold"), LAM_NOT_NEGATIVE, def.hit_threshold);
  lam_error error;
  if (lam_world_def_check(&def, &error) != LAM_OK)
    lam_node_blame(*root, &error);
  scene->world = lam_node_ok(*root) ? lam_world_create(&def) : NULL;
  if (!scene->world)
    lam_node_out_of_memory(*root);
  else if (gravity.value) // One that equals the default would have been turned over.
    lam_world_set_gravity(scene->world, def.gravity);
}

static void check_version(lam_node node) {
  double version = lam_node_number(node, LAM_ANY_NUMBER, FORMAT_VERSION);
  if (version > FORMAT_VERSION)
    lam_node_fail(node, "format version %g needs a newer Lamina; this is %s, which reads version %d", version,
                  LAM_VERSION, FORMAT_VERSION);
  else if (version != FORMAT_VERSION)
    lam_node_expected(node, "the format version, 1");
}

static void read_scene(lam_scene *scene, lam_node root, lam_world_def def, lam_art_options art) {
  static const char *const keys[] = {
      "lamina", "gravity", "dt",   "steps",      "sleep",  "bounce_threshold", "hit_threshold",   "shapes",
      "bodies", "joints",  "view", "background", "y_down", "accuracy",         "friction_mixing", "restitution_mixing",
      "looks",  NULL};
  // The version comes first, since it is the reason for a newer file's unknown keys.
  check_version(lam_node_member(&root, "lamina"));
  if (!lam_node_check_object(root, keys) || !lam_node_require(root, "bodies"))
    return;
  scene->dt = lam_node_number(lam_node_member(&root, "dt"), LAM_POSITIVE, DEFAULT_DT);
  if (scene->dt < 1e-9 || scene->dt > 1e9)
    lam_node_expected(lam_node_member(&root, "dt"), "from 1e-9 to 1e9 seconds");
  scene->steps = (int)lam_node_number(lam_node_member(&root, "steps"), LAM_WHOLE_NUMBER, DEFAULT_STEPS);
  def.y_down = lam_node_flag(lam_node_member(&root, "y_down"), false);
  scene->style = read_style(&root, def.y_down);
  create_world(scene, &root, def);
  art.y_down = def.y_down;
  art.looks = true;
  lam_shape_reader shapes = {.options = art};
  lam_shape_reader_define(&shapes, lam_node_member(&root, "shapes"));
  lam_define_looks(&shapes, lam_node_member(&root, "looks"));
  read_bodies(scene, &shapes, lam_node_member(&root, "bodies"));
  if (lam_node_ok(root)) {
    lam_scene_set_paints(scene, shapes.paints);
    shapes.paints = NULL;
  }
  lam_shape_reader_close(&shapes);
  lam_read_joints(scene, lam_node_member(&root, "joints"));
}

// `*scene` is to be destroyed even after a failure.
static lam_status read_json(const char *path, const void *bytes, size_t size, lam_world_def def, lam_art_options art,
                            lam_scene **scene, lam_error *error) {
  *scene = calloc(1, sizeof **scene);
  if (!*scene)
    return lam_io_out_of_memory(error);
  lam_document document;
  lam_document_open(&document, path, bytes, size, "bodies");
  read_scene(*scene, lam_node_root(&document), def, art);
  return lam_document_close(&document, error);
}

// A scene may count on the elements that its art has with a glyph for each character, and with all paint solid.
static lam_status read_either_way(const char *path, const void *bytes, size_t size, lam_world_def def,
                                  lam_scene **scene, lam_error *error) {
  lam_art_options art = lam_art_defaults();
  lam_status status = read_json(path, bytes, size, def, art, scene, error);
  if (status != LAM_ERROR_FORMAT || !*scene || !(*scene)->splits_art)
    return status;
  lam_scene_destroy(*scene);
  art.unshaped = true;
  art.least_opacity = 0;
  if (read_json(path, bytes, size, def, art, scene, NULL) != LAM_OK || !*scene)
    return status;
  lam_notice_add(&(*scene)->paints->notice,
                 "set text unshaped and kept faint paint, since the scene names the elements that this gives");
  return LAM_OK;
}

lam_status lam_scene_parse(const char *path, const void *bytes, size_t size, const lam_world_def *def,
                           lam_scene **scene, lam_error *error) {
  if (scene)
    *scene = NULL;
  if (!path || !bytes || !scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path, the bytes and the place for the scene must not be NULL");
  lam_status status = lam_file_check_size(path, size, error);
  if (status != LAM_OK)
    return status;
  lam_scene *result;
  locale_t locale = lam_locale_set_aside();
  if (lam_scene_is_saved(bytes, size)) {
    result = calloc(1, sizeof *result);
    status = result ? lam_scene_resume(result, path, bytes, size, def, error) : lam_io_out_of_memory(error);
  } else {
    status = read_either_way(path, bytes, size, def ? *def : lam_world_defaults(), &result, error);
  }
  lam_locale_restore(locale);
  if (status == LAM_OK)
    *scene = result;
  else
    lam_scene_destroy(result);
  return status;
}

lam_status lam_scene_read(const char *path, const lam_world_def *def, lam_scene **scene, lam_error *error) {
  if (scene)
    *scene = NULL;
  if (!path || !scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path and the place for the scene must not be NULL");
  lam_file file;
  lam_status status = lam_file_read(path, &file, error);
  if (status == LAM_OK)
    status = lam_scene_parse(path, file.bytes, file.size, def, scene, error);
  free(file.bytes);
  return status;
}

lam_status lam_scene_read_text(const char *path, char **text, size_t *size, lam_error *error) {
  if (text)
    *text = NULL;
  if (!path || !text || !size)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path and the places for the text and its size must not be NULL");
  lam_file file;
  lam_status status = lam_file_read(path, &file, error);
  if (status != LAM_OK)
    return status;
  lam_utf8 utf8;
  lam_error cause;
  status = lam_utf8_from_file_bytes(file.bytes, file.size, &utf8, &cause);
  if (utf8.encoding)
    free(file.bytes);
  if (status != LAM_OK)
    return lam_io_fail(error, status, "%s: %s", lam_excerpt_of_path(path).text, cause.message);
  *text = utf8.encoding ? utf8.copy : file.bytes;
  *size = utf8.mark_size + utf8.size;
  (*text)[*size] = '\0';
  return LAM_OK;
}
