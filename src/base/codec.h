// The bytes of a saved world: sections of equal records, of little-endian fields. The same calls write and read, so
// that each field is named once. After a failure they do nothing.
#ifndef LAM_BASE_CODEC_H
#define LAM_BASE_CODEC_H

#include "base/context.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Limits on what a world can come to, from settings within LAM_LARGEST: on places, and on speeds and forces.
#define LAM_FURTHEST 1e30
#define LAM_STRONGEST 1e80

// The magic number, the version and the size come first, and the checksum last.
enum { LAM_SAVED_HEADER = 20, LAM_SAVED_CHECKSUM = 8, LAM_SAVED_VERSION = 2 };

typedef struct lam_codec {
  const uint8_t *in; // NULL when writing.
  uint8_t *out;
  uint64_t at, size; // Writing counts on past the size.
  lam_heap *heap;
  lam_error error;
  // Of the warm state's first revision, which had impulses in place of forces: its sub-steps in a second. Otherwise 0.
  double old_rate;
  // The present section.
  const char *tag;
  uint64_t first; // Where its records start.
  uint32_t record_size;
  int count, record;
} lam_codec;

static inline bool lam_codec_ok(const lam_codec *codec) { return codec->error.status == LAM_OK; }
// Unless it `holds`, fails with a message that reads "the saved world is damaged: " and the format.
__attribute__((format(printf, 3, 4))) bool lam_codec_require(lam_codec *codec, bool holds, const char *format, ...);
// Passes on whether an allocation succeeded.
bool lam_codec_allocated(lam_codec *codec, bool allocated);

// The header, and when reading the checksum too.
void lam_codec_open(lam_codec *codec);
// Finishes the writing, or checks that nothing is left to read.
void lam_codec_close(lam_codec *codec);
// FNV-1a, in 64 bits.
static inline uint64_t lam_saved_checksum(const uint8_t *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ bytes[i]) * 0x100000001b3U;
  return hash;
}

// Starts a section. `count` is used only for writing.
void lam_codec_section(lam_codec *codec, const char *tag, int count);
// Moves on to the next record, whose index is `codec->record`. Must be called until it is false.
bool lam_codec_next(lam_codec *codec);
// For what is added to the format: whether the file has this section next, and whether the record has more fields.
bool lam_codec_has_section(const lam_codec *codec, const char *tag);
bool lam_codec_has_field(const lam_codec *codec);

// A value that is read must be from `low` to `high`, and is left as it was otherwise.
void lam_code_double(lam_codec *codec, const char *name, double *value, double low, double high);
void lam_code_float(lam_codec *codec, const char *name, float *value, double low, double high);
void lam_code_vector(lam_codec *codec, const char *name, lam_vec2 *value, double low, double high);
void lam_code_pose(lam_codec *codec, const char *name, lam_pose *value, double low, double high);
// These two also read the warm state's first revision: the one its impulses, and the other the fields that only it has.
void lam_code_force(lam_codec *codec, const char *name, float *force);
void lam_pass_over(lam_codec *codec, int bytes);
void lam_code_rotation(lam_codec *codec, lam_vec2 *rotation);
void lam_code_int(lam_codec *codec, const char *name, int *value, double low, double high);
// These return the value, so that they serve for bit fields and narrow types.
int lam_code_small(lam_codec *codec, const char *name, int value, int low, int high);
bool lam_code_flag(lam_codec *codec, const char *name, bool value);
uint64_t lam_code_bits(lam_codec *codec, uint64_t value, int bytes);

// Checks a list of free slots among `count`, and returns how many are in use. `next_free` gives LAM_IN_USE for those.
enum { LAM_IN_USE = INT32_MIN };
int lam_check_free_list(lam_codec *codec, const char *kind, int first, int count,
                        int (*next_free)(const void *owner, int slot), const void *owner);

// For functions that have a `codec`.
#define LAM_NUMBER(field, low, high)                                                                                   \
  _Generic((field), double                                                                                             \
           : lam_code_double, float                                                                                    \
           : lam_code_float, int                                                                                       \
           : lam_code_int, lam_vec2                                                                                    \
           : lam_code_vector, lam_pose                                                                                 \
           : lam_code_pose)(codec, #field, &(field), low, high)
#define LAM_SIGNED(field, most) LAM_NUMBER(field, -(most), most)
#define LAM_SMALL(field, low, high) ((field) = lam_code_small(codec, #field, field, low, high))
#define LAM_FLAG(field) ((field) = lam_code_flag(codec, #field, field))
#define LAM_BITS(field) ((field) = lam_code_bits(codec, field, sizeof(field)))
#define LAM_FINITE(field) LAM_SIGNED(field, FLT_MAX)
#define LAM_NOT_NAN(field) LAM_SIGNED(field, INFINITY)
// Whether it names something is checked once all are read.
#define LAM_INDEX(field) LAM_NUMBER(field, LAM_NONE, INT32_MAX)
// Leaves the function unless the condition holds.
#define LAM_REQUIRE(...)                                                                                               \
  do {                                                                                                                 \
    if (!lam_codec_require(codec, __VA_ARGS__))                                                                        \
      return;                                                                                                          \
  } while (0)
// Stops the build when a struct gains a field, until that is saved, or worked out after loading, and the size mended.
#define LAM_SAVED_SIZE(type, bytes)                                                                                    \
  _Static_assert(sizeof(void *) != 8 || sizeof(type) == (bytes), #type " has changed: see LAM_SAVED_SIZE")
// When reading, appends a zeroed item for the record. False if memory runs out.
#define LAM_MAKE_ITEM(array)                                                                                           \
  (!codec->in || (lam_codec_allocated(codec, lam_reserve(codec->heap, array, (array).count + 1)) &&                    \
                  memset(&(array).items[(array).count++], 0, sizeof *(array).items)))

#endif
