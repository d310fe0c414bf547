// Reading and writing the header, sections and fields of a saved world.
#include "base/codec.h"

#include "base/error.h"
#include "base/vec.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// The first byte is no text's, and the last shows a change of line ends.
static const uint8_t magic[8] = {0x89, 'L', 'A', 'M', 'I', 'N', 'A', '\n'};

enum { SECTION_HEADER = 12, SIZE_OFFSET = 12, MOST_RECORDS = 1 << 27 };

bool lam_codec_require(lam_codec *codec, bool holds, const char *format, ...) {
  if (holds || !lam_codec_ok(codec))
    return lam_codec_ok(codec);
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  lam_fail(&codec->error, LAM_ERROR_FORMAT, "the saved world is damaged: %s", cause);
  return false;
}

bool lam_codec_allocated(lam_codec *codec, bool allocated) {
  if (!allocated && lam_codec_ok(codec))
    lam_fail(&codec->error, LAM_ERROR_MEMORY, "out of memory");
  return allocated;
}

static void put(lam_codec *codec, uint64_t at, uint64_t value, int bytes) {
  for (int i = 0; i < bytes && at + bytes <= codec->size; i++)
    codec->out[at + i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get(const lam_codec *codec, uint64_t at, int bytes) {
  uint64_t value = 0;
  for (int i = 0; i < bytes; i++)
    value |= (uint64_t)codec->in[at + i] << 8 * i;
  return value;
}

static void check_header(lam_codec *codec) {
  lam_error *error = &codec->error;
  unsigned long long size = codec->size;
  if (memcmp(codec->in, magic, size < sizeof magic ? (size_t)size : sizeof magic) != 0) {
    lam_fail(error, LAM_ERROR_FORMAT, "this is not a saved world");
    return;
  }
  if (size < LAM_SAVED_HEADER + LAM_SAVED_CHECKSUM) {
    lam_fail(error, LAM_ERROR_FORMAT, "the saved world is cut short: it has only %llu bytes", size);
    return;
  }
  unsigned long long version = get(codec, sizeof magic, 4), whole = get(codec, SIZE_OFFSET, 8);
  if (version > LAM_SAVED_VERSION)
    lam_fail(error, LAM_ERROR_FORMAT,
             "format version %llu needs a newer Lamina; this is %s, which reads up to version %d", version, LAM_VERSION,
             LAM_SAVED_VERSION);
  else if (whole > size)
    lam_fail(error, LAM_ERROR_FORMAT, "the saved world is cut short: it has %llu of its %llu bytes", size, whole);
  if (!lam_codec_require(codec, version && whole >= LAM_SAVED_HEADER + LAM_SAVED_CHECKSUM, "its header is wrong"))
    return;
  codec->size = whole - LAM_SAVED_CHECKSUM;
  lam_codec_require(codec, get(codec, codec->size, 8) == lam_saved_checksum(codec->in, (size_t)codec->size),
                    "its checksum is wrong");
}

void lam_codec_open(lam_codec *codec) {
  codec->at = LAM_SAVED_HEADER;
  if (codec->in) {
    check_header(codec);
    return;
  }
  for (size_t i = 0; i < sizeof magic; i++)
    put(codec, i, magic[i], 1);
  put(codec, sizeof magic, LAM_SAVED_VERSION, 4);
}

void lam_codec_close(lam_codec *codec) {
  if (codec->in) {
    lam_codec_require(codec, codec->at == codec->size, "there is more after its last section");
    return;
  }
  put(codec, SIZE_OFFSET, codec->at + LAM_SAVED_CHECKSUM, 8);
  if (codec->at + LAM_SAVED_CHECKSUM <= codec->size)
    put(codec, codec->at, lam_saved_checksum(codec->out, (size_t)codec->at), 8);
  codec->at += LAM_SAVED_CHECKSUM;
}

bool lam_codec_has_section(const lam_codec *codec, const char *tag) {
  return !codec->in || (lam_codec_ok(codec) && codec->size - codec->at >= SECTION_HEADER &&
                        memcmp(codec->in + codec->at, tag, 4) == 0);
}

void lam_codec_section(lam_codec *codec, const char *tag, int count) {
  codec->tag = tag;
  codec->record = -1;
  codec->count = 0;
  if (!lam_codec_require(codec, lam_codec_has_section(codec, tag), "section %s is missing", tag))
    return;
  uint64_t start = codec->at;
  codec->first = codec->at += SECTION_HEADER;
  if (codec->in) {
    uint64_t records = get(codec, start + 4, 4);
    codec->record_size = (uint32_t)get(codec, start + 8, 4);
    if (lam_codec_require(codec, records <= MOST_RECORDS && records * codec->record_size <= codec->size - codec->at,
                          "section %s runs past the end", tag))
      codec->count = (int)records;
    return;
  }
  if (count > MOST_RECORDS)
    lam_fail(&codec->error, LAM_ERROR_LIMIT, "section %s passes the limit of %d records", tag, MOST_RECORDS);
  for (int i = 0; i < 4; i++)
    put(codec, start + i, (uint8_t)tag[i], 1);
  put(codec, start + 4, (uint32_t)count, 8);
  codec->count = count;
}

bool lam_codec_has_field(const lam_codec *codec) {
  return !codec->in || codec->at < codec->first + (uint64_t)(codec->record + 1) * codec->record_size;
}

bool lam_codec_next(lam_codec *codec) {
  if (codec->in)
    lam_codec_require(codec, !lam_codec_has_field(codec), "section %s has unknown fields", codec->tag);
  else if (codec->record == 0)
    put(codec, codec->first - 4, codec->at - codec->first, 4);
  return lam_codec_ok(codec) && ++codec->record < codec->count;
}

uint64_t lam_code_bits(lam_codec *codec, uint64_t value, int bytes) {
  if (!lam_codec_ok(codec))
    return value;
  if (!codec->in)
    put(codec, codec->at, value, bytes);
  else if (codec->at + bytes <= codec->first + (uint64_t)(codec->record + 1) * codec->record_size)
    value = get(codec, codec->at, bytes);
  else
    lam_codec_require(codec, false, "the records of section %s are too short", codec->tag);
  codec->at += bytes;
  return value;
}

// Writing checks too, so that nothing is saved that would not load.
static bool is_within(lam_codec *codec, const char *name, double value, double low, double high) {
  if (!lam_codec_ok(codec) || (value >= low && value <= high))
    return lam_codec_ok(codec);
  const char *arrow = strchr(name, '>');
  lam_fail(&codec->error, codec->in ? LAM_ERROR_FORMAT : LAM_ERROR_LIMIT,
           "%s: %s %d: %s is %g, and must be from %g to %g",
           codec->in ? "the saved world is damaged" : "the world cannot be saved", codec->tag, codec->record,
           arrow ? arrow + 1 : name, value, low, high);
  return false;
}

void lam_code_double(lam_codec *codec, const char *name, double *value, double low, double high) {
  union {
    double number;
    uint64_t bits;
  } both = {*value};
  both.bits = lam_code_bits(codec, both.bits, sizeof both);
  if (is_within(codec, name, both.number, low, high))
    *value = both.number;
}

void lam_code_float(lam_codec *codec, const char *name, float *value, double low, double high) {
  union {
    float number;
    uint32_t bits;
  } both = {*value};
  both.bits = (uint32_t)lam_code_bits(codec, both.bits, sizeof both);
  if (is_within(codec, name, both.number, low, high))
    *value = both.number;
}

void lam_code_vector(lam_codec *codec, const char *name, lam_vec2 *value, double low, double high) {
  lam_code_double(codec, name, &value->x, low, high);
  lam_code_double(codec, name, &value->y, low, high);
}

void lam_code_pose(lam_codec *codec, const char *name, lam_pose *value, double low, double high) {
  lam_code_vector(codec, name, &value->position, low, high);
  lam_code_double(codec, name, &value->angle, low, high);
}

void lam_code_force(lam_codec *codec, const char *name, float *force) {
  lam_code_float(codec, name, force, -FLT_MAX, FLT_MAX);
  if (codec->old_rate > 0)
    *force = (float)lam_clamp(*force * codec->old_rate, -FLT_MAX, FLT_MAX);
}

void lam_pass_over(lam_codec *codec, int bytes) {
  if (codec->old_rate > 0)
    lam_code_bits(codec, 0, bytes);
}

void lam_code_rotation(lam_codec *codec, lam_vec2 *rotation) {
  lam_code_vector(codec, "direction", rotation, -2, 2);
  lam_codec_require(codec, fabs(vec_dot(*rotation, *rotation) - 1) < 1e-3, "%s %d: a direction is not of length 1",
                    codec->tag, codec->record);
}

void lam_code_int(lam_codec *codec, const char *name, int *value, double low, double high) {
  int number = (int32_t)(uint32_t)lam_code_bits(codec, (uint32_t)*value, 4);
  if (is_within(codec, name, number, low, high))
    *value = number;
}

int lam_code_small(lam_codec *codec, const char *name, int value, int low, int high) {
  lam_code_int(codec, name, &value, low, high);
  return value;
}

bool lam_code_flag(lam_codec *codec, const char *name, bool value) {
  int number = (int)lam_code_bits(codec, value, 1);
  return is_within(codec, name, number, 0, 1) ? number : value;
}

int lam_check_free_list(lam_codec *codec, const char *kind, int first, int count,
                        int (*next_free)(const void *owner, int slot), const void *owner) {
  int used = 0;
  for (int i = 0; i < count; i++)
    used += next_free(owner, i) == LAM_IN_USE;
  int left = count - used;
  for (; left > 0 && first >= 0 && first < count; left--)
    first = next_free(owner, first);
  lam_codec_require(codec, !left && first == LAM_NONE, "the list of free %s is wrong", kind);
  return used;
}
