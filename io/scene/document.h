// A JSON file being read: its encoding, limits and syntax.
//
// A parsed tree is over ten times the size of its text, so one array of the top-level object can be left out of the
// tree and parsed an element at a time.
#ifndef LAM_IO_SCENE_DOCUMENT_H
#define LAM_IO_SCENE_DOCUMENT_H

#include <jansson.h>

#include "support/unicode.h"

typedef struct lam_document {
  const char *path;
  lam_error error; // The first failure, whether of syntax or of meaning.
  json_t *root;    // In which the streamed array is empty.
  lam_utf8 source;
  size_t stream_start, stream_end; // The text between the streamed array's brackets; both 0 if there is none.
  size_t cursor;                   // Where the last element that was handed out ends.
  const char *slip;                // The first thing seen that is common outside JSON, such as a comment, or NULL.
  size_t slip_offset;
} lam_document;

// `path` and `bytes` must outlast the document, which must be closed even after a failure. `streamed_key` may be NULL.
void lam_document_open(lam_document *document, const char *path, const void *bytes, size_t size,
                       const char *streamed_key);
// Returns the status of the first failure, and reports it.
lam_status lam_document_close(lam_document *document, lam_error *error);
// A new reference to the streamed array's next element. NULL at its end, or after any failure.
json_t *lam_document_next(lam_document *document);
// Records a failure unless there has been one. `place` may be empty.
void lam_document_fail(lam_document *document, lam_status status, const char *place, const char *cause);

static inline bool lam_document_ok(const lam_document *document) { return document->error.status == LAM_OK; }

#endif
