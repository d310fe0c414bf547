// Copies a scene's text, with values from the scene writer in place of its poses and paths.
//
// The text has been through the scene reader, so it is known to be sound JSON of a limited depth.
#include "scene_edit.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "relocate.h"
#include "scene_writer.h"

#define SPACES " \t\r\n"

typedef struct editor {
  const scene_text *text;
  const lam_pose *poses;
  const output *file;
  FILE *stream;
  const char *at, *copied; // How far the text has been read, and written.
  int body;                // The first of the next entry.
  bool failed;
} editor;

// Where a value is in the scene.
typedef enum place { ROOT, BODIES, ENTRY, JOINTS, JOINT, ELSEWHERE } place;

bool scene_text_read(scene_text *text, const char *path) {
  text->path = path;
  lam_error error;
  if (lam_scene_read_text(path, &text->bytes, &text->size, &error) != LAM_OK ||
      lam_scene_parse(path, text->bytes, text->size, NULL, &text->scene, &error) != LAM_OK)
    return complain("%s", error.message);
  // JSON in UTF-8 has no zero bytes.
  if (strlen(text->bytes) < text->size)
    return complain("%s: only a scene in JSON can be written back, and not a saved world", path);
  if (lam_scene_notice(text->scene))
    complain("%s: %s", path, lam_scene_notice(text->scene));
  return true;
}

bool scene_text_repeat(scene_text *text, const int *copies) {
  const char *start = strchr(text->bytes, '{');
  json_t *root = json_loads(start, 0, NULL), *bodies = json_object_get(root, "bodies");
  if (json_array_size(json_object_get(root, "joints")) > 0) {
    json_decref(root);
    return complain("%s: a scene with joints cannot be copied", text->path);
  }
  for (size_t i = 0, count = json_array_size(bodies); i < count; i++) {
    for (int copy = 2; copy <= copies[i]; copy++) {
      json_t *entry = json_copy(json_array_get(bodies, i));
      const char *name = json_string_value(json_object_get(entry, "name"));
      json_object_set_new(entry, "name",
                          name ? json_sprintf("%s-copy%d", name, copy) : json_sprintf("b%zu-copy%d", i, copy));
      json_array_append_new(bodies, entry);
    }
  }
  scene_text_close(text);
  *text = (scene_text){.path = text->path};
  FILE *stream = open_memstream(&text->bytes, &text->size);
  bool written = stream && scene_write(json_incref(root), stream);
  json_decref(root);
  if (!stream || fclose(stream) != 0 || !written)
    return complain("out of memory");
  lam_error error;
  return lam_scene_parse(text->path, text->bytes, text->size, NULL, &text->scene, &error) == LAM_OK ||
         complain("%s", error.message);
}

void scene_text_close(scene_text *text) {
  lam_scene_destroy(text->scene);
  free(text->bytes);
}

static void skip_string(editor *e) {
  for (e->at++; *e->at != '"'; e->at++)
    e->at += *e->at == '\\';
  e->at++;
}

static json_t *take_string(editor *e) {
  const char *start = e->at;
  skip_string(e);
  json_t *string = json_loadb(start, (size_t)(e->at - start), JSON_DECODE_ANY, NULL);
  if (!string && !e->failed)
    e->failed = !complain("out of memory");
  return string;
}

static bool spells(const json_t *string, const char *word) {
  return string && strcmp(json_string_value(string), word) == 0;
}

// Writes what lies before `start`, and leaves out what has been read since.
static void cut_from(editor *e, const char *start) {
  fwrite(e->copied, 1, (size_t)(start - e->copied), e->stream);
  e->copied = e->at;
}

// Releases the value.
static void insert(editor *e, json_t *value) {
  if (!e->failed && !print_value(value, e->stream))
    e->failed = !complain("out of memory");
  json_decref(value);
}

static void edit_path(editor *e, bool font) {
  const char *start = e->at;
  json_t *name = take_string(e);
  char path[PATH_MAX];
  e->failed = e->failed || !relocate(e->text->path, e->file, json_string_value(name), font, path);
  if (!e->failed && !spells(name, path)) {
    e->failed = !g_utf8_validate(path, -1, NULL) && !complain("%s: a scene cannot name a path that is not UTF-8", path);
    cut_from(e, start);
    insert(e, json_string(path));
  }
  json_decref(name);
}

// The bodies of one entry, and which of its keys have yet to be written.
typedef struct entry {
  int first, end;
  bool due[POSE_KEY_COUNT];
} entry;

static entry next_entry(editor *e) {
  lam_scene *scene = e->text->scene;
  entry next = {.first = e->body};
  int index = lam_scene_body_entry(scene, e->body);
  for (; index >= 0 && lam_scene_body_entry(scene, e->body) == index; e->body++) {
    lam_pose old = lam_body_pose(lam_scene_world(scene), lam_scene_body(scene, e->body)), new = e->poses[e->body];
    next.due[KEY_POSITION] |= old.position.x != new.position.x || old.position.y != new.position.y;
    next.due[KEY_ANGLE] |= old.angle != new.angle;
  }
  next.end = e->body;
  return next;
}

static void write_pose_key(editor *e, entry *bodies, pose_key key) {
  insert(e, scene_pose_value(key, e->poses + bodies->first, bodies->end - bodies->first));
  bodies->due[key] = false;
}

// Moves to the next member or element. At the end it returns false, and has passed the closing bracket.
static bool next_item(editor *e) {
  e->at += strspn(e->at, SPACES ",");
  bool ended = *e->at == '}' || *e->at == ']';
  e->at += ended;
  return !ended;
}

static void skip_value(editor *e) {
  int depth = 0;
  do {
    depth += (*e->at == '{' || *e->at == '[') - (*e->at == '}' || *e->at == ']');
    if (*e->at == '"')
      skip_string(e);
    else
      e->at += depth || strchr("}]", *e->at) ? 1 : strcspn(e->at, SPACES ",}]");
  } while (depth);
}

static json_t *take_key(editor *e) {
  json_t *key = take_string(e);
  e->at += strspn(e->at, SPACES ":");
  return key;
}

// Whether the object here has a key whose value starts in this way.
static bool has_member(editor ahead, const char *name, char initial) {
  bool found = false;
  for (ahead.at++; !found && next_item(&ahead); skip_value(&ahead)) {
    json_t *key = take_key(&ahead);
    found = spells(key, name) && *ahead.at == initial;
    json_decref(key);
  }
  return found;
}

static void edit_value(editor *e, place where);

static void edit_member(editor *e, place where, entry *bodies) {
  json_t *key = take_key(e);
  const char *start = e->at;
  int due = 0;
  while (due < POSE_KEY_COUNT && !(bodies->due[due] && spells(key, pose_key_names[due])))
    due++;
  if (due < POSE_KEY_COUNT) {
    skip_value(e);
    cut_from(e, start);
    write_pose_key(e, bodies, due);
  } else if (*start == '"' && (spells(key, "file") || spells(key, "font"))) {
    edit_path(e, spells(key, "font"));
  } else {
    edit_value(e, where != ROOT           ? ELSEWHERE
                  : spells(key, "bodies") ? BODIES
                  : spells(key, "joints") ? JOINTS
                                          : ELSEWHERE);
  }
  json_decref(key);
}

static void edit_object(editor *e, place where) {
  entry bodies = where == ENTRY ? next_entry(e) : (entry){0};
  if ((bodies.due[KEY_POSITION] || bodies.due[KEY_ANGLE]) && has_member(*e, "split", 't'))
    bodies = (entry){bodies.first, bodies.end, {[KEY_POSES] = true}};
  const char *last = ++e->at;
  for (; next_item(e); last = e->at)
    edit_member(e, where, &bodies);
  const char *end = e->at;
  e->at = last;
  for (int key = 0; key < POSE_KEY_COUNT; key++)
    if (bodies.due[key]) {
      cut_from(e, last);
      fprintf(e->stream, ", \"%s\": ", pose_key_names[key]);
      write_pose_key(e, &bodies, key);
    }
  e->at = end;
}

static void edit_joint(editor *e) {
  const char *start = e->at;
  skip_value(e);
  json_t *joint = json_loadb(start, (size_t)(e->at - start), 0, NULL), *ends = json_object_get(joint, "bodies");
  lam_scene *scene = e->text->scene;
  int body = lam_scene_find_body(scene, json_string_value(json_array_get(ends, json_array_size(ends) - 1)));
  if (body >= 0 &&
      scene_move_joint(joint, lam_body_pose(lam_scene_world(scene), lam_scene_body(scene, body)), e->poses[body])) {
    cut_from(e, start);
    insert(e, json_incref(joint));
  }
  json_decref(joint);
}

static void edit_value(editor *e, place where) {
  if (where == JOINT)
    edit_joint(e);
  else if (*e->at == '{')
    edit_object(e, where);
  else if (*e->at != '[')
    skip_value(e);
  else
    for (e->at++; next_item(e);)
      edit_value(e, where == BODIES ? ENTRY : where == JOINTS ? JOINT : ELSEWHERE);
}

bool scene_edit_write(const scene_text *text, const lam_pose *poses, const output *file, FILE *stream) {
  editor e = {.text = text,
              .poses = poses,
              .file = file,
              .stream = stream,
              .at = strchr(text->bytes, '{'),
              .copied = text->bytes};
  edit_value(&e, ROOT);
  cut_from(&e, text->bytes + text->size);
  return !e.failed;
}
