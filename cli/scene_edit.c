// Copies a scene's text, with new values in place of its poses and paths.
//
// The text has been through the scene reader, so it is known to be sound JSON of a limited depth.
#include "scene_edit.h"

#include <jansson.h>
#include <string.h>

#include "message.h"
#include "number.h"
#include "relocate.h"

#define SPACES " \t\r\n"

typedef struct editor {
  const scene_text *text;
  const lam_pose *poses;
  const output *file;
  const char *at, *copied; // How far the text has been read, and written.
  int body;                // The first of the next entry.
  bool failed;
} editor;

// Where a value is in the scene.
typedef enum place { ROOT, BODIES, ENTRY, ELSEWHERE } place;

// The keys of an entry that hold poses.
enum { POSITION, ANGLE, POSES, POSE_KEYS };
static const char *const pose_keys[POSE_KEYS] = {"position", "angle", "poses"};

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
  fwrite(e->copied, 1, (size_t)(start - e->copied), e->file->stream);
  e->copied = e->at;
}

static void edit_path(editor *e, bool font) {
  const char *start = e->at;
  json_t *name = take_string(e);
  char path[PATH_MAX];
  e->failed = e->failed || !relocate(e->text->path, e->file, json_string_value(name), font, path);
  if (!e->failed && !spells(name, path)) {
    json_t *moved = json_string(path);
    cut_from(e, start);
    if (moved)
      json_dumpf(moved, e->file->stream, JSON_ENCODE_ANY);
    else
      e->failed = !complain("%s: a scene cannot name a path that is not UTF-8", path);
    json_decref(moved);
  }
  json_decref(name);
}

// The bodies of one entry, and which of its keys have yet to be written.
typedef struct entry {
  int first, end;
  bool due[POSE_KEYS];
} entry;

static entry next_entry(editor *e) {
  lam_scene *scene = e->text->scene;
  entry next = {.first = e->body};
  int index = lam_scene_body_entry(scene, e->body);
  for (; index >= 0 && lam_scene_body_entry(scene, e->body) == index; e->body++) {
    lam_pose old = lam_body_pose(lam_scene_world(scene), lam_scene_body(scene, e->body)), new = e->poses[e->body];
    next.due[POSITION] |= old.position.x != new.position.x || old.position.y != new.position.y;
    next.due[ANGLE] |= old.angle != new.angle;
  }
  next.end = e->body;
  return next;
}

static void write_pose_key(const editor *e, entry *bodies, int key) {
  FILE *stream = e->file->stream;
  for (int i = bodies->first; i < bodies->end; i++) {
    lam_pose pose = e->poses[i];
    numeral x = number_text(pose.position.x), y = number_text(pose.position.y), angle = number_text(pose.angle);
    if (key == POSITION)
      fprintf(stream, "[%s, %s]", x.text, y.text);
    else if (key == ANGLE)
      fputs(angle.text, stream);
    else
      fprintf(stream, "%s[%s, %s, %s]", i == bodies->first ? "[" : ", ", x.text, y.text, angle.text);
  }
  fputs(key == POSES ? "]" : "", stream);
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
  while (due < POSE_KEYS && !(bodies->due[due] && spells(key, pose_keys[due])))
    due++;
  if (due < POSE_KEYS) {
    skip_value(e);
    cut_from(e, start);
    write_pose_key(e, bodies, due);
  } else if (*start == '"' && (spells(key, "file") || spells(key, "font"))) {
    edit_path(e, spells(key, "font"));
  } else {
    if (where == ROOT && spells(key, "joints") && start[1 + strspn(start + 1, SPACES)] == '{')
      complain("%s: joints are ignored, and their anchors stay where they were", e->text->path);
    edit_value(e, where == ROOT && spells(key, "bodies") ? BODIES : ELSEWHERE);
  }
  json_decref(key);
}

static void edit_object(editor *e, place where) {
  entry bodies = where == ENTRY ? next_entry(e) : (entry){0};
  if ((bodies.due[POSITION] || bodies.due[ANGLE]) && has_member(*e, "split", 't'))
    bodies = (entry){bodies.first, bodies.end, {[POSES] = true}};
  const char *last = ++e->at;
  for (; next_item(e); last = e->at)
    edit_member(e, where, &bodies);
  const char *end = e->at;
  e->at = last;
  for (int key = 0; key < POSE_KEYS; key++)
    if (bodies.due[key]) {
      cut_from(e, last);
      fprintf(e->file->stream, ", \"%s\": ", pose_keys[key]);
      write_pose_key(e, &bodies, key);
    }
  e->at = end;
}

static void edit_value(editor *e, place where) {
  if (*e->at == '{')
    edit_object(e, where);
  else if (*e->at != '[')
    skip_value(e);
  else
    for (e->at++; next_item(e);)
      edit_value(e, where == BODIES ? ENTRY : ELSEWHERE);
}

bool scene_edit_write(const scene_text *text, const lam_pose *poses, const output *file) {
  editor e = {.text = text, .poses = poses, .file = file, .at = strchr(text->bytes, '{'), .copied = text->bytes};
  edit_value(&e, ROOT);
  cut_from(&e, text->bytes + text->size);
  return !e.failed;
}
