// Reads a scene together with its text.
#include "scene_text.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

// One more than the scene reader takes, so that it refuses a longer file in its own words.
#define MOST_BYTES (((size_t)256 << 20) + 1)

static bool read_bytes(scene_text *text) {
  FILE *stream = fopen(text->path, "rb");
  if (!stream)
    return complain("%s: cannot read: %s", text->path, strerror(errno));
  bool read = true;
  for (size_t room = 0; read && text->size == room && room < MOST_BYTES;) {
    room = room < MOST_BYTES / 4 ? 2 * room + 4096 : MOST_BYTES;
    char *bytes = realloc(text->bytes, room + 1);
    if (bytes) {
      text->bytes = bytes;
      text->size += fread(bytes + text->size, 1, room - text->size, stream);
      bytes[text->size] = '\0';
    }
    read = (bytes && !ferror(stream)) || complain("%s: cannot read: %s", text->path, strerror(errno));
  }
  fclose(stream);
  return read;
}

// Of a sound scene, which has at least four bytes and starts with ASCII after any mark. NULL for UTF-8.
static const char *wide_encoding(const char *bytes) {
  if (!bytes[0] && !bytes[1])
    return "UTF-32BE";
  if (!bytes[2] && !bytes[3])
    return "UTF-32LE";
  return !bytes[2] ? "UTF-16BE" : !bytes[3] ? "UTF-16LE" : NULL;
}

static bool convert_to_utf8(scene_text *text, const char *encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1)
    return complain("%s: cannot convert from %s; save it as UTF-8", text->path, encoding);
  size_t left = text->size, room = 2 * text->size;
  char *converted = calloc(room + 1, 1), *from = text->bytes, *to = converted;
  bool done = converted && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
  if (!done)
    complain("%s: cannot convert from %s: %s", text->path, encoding, strerror(errno));
  iconv_close(converter);
  free(text->bytes);
  text->bytes = converted;
  text->size = done ? (size_t)(to - converted) : 0;
  return done;
}

bool scene_text_read(scene_text *text, const char *path) {
  text->path = path;
  if (!read_bytes(text))
    return false;
  lam_error error;
  if (lam_scene_parse(path, text->bytes, text->size, NULL, &text->scene, &error) != LAM_OK)
    return complain("%s", error.message);
  if (text->bytes[0] == '\x89')
    return complain("%s: only a scene in JSON can be written back, and not a saved world", path);
  if (lam_scene_notice(text->scene))
    complain("%s: %s", path, lam_scene_notice(text->scene));
  const char *encoding = wide_encoding(text->bytes);
  return !encoding || convert_to_utf8(text, encoding);
}

void scene_text_close(scene_text *text) {
  lam_scene_destroy(text->scene);
  free(text->bytes);
}
