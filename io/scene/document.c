// Parses a JSON file within the limits, and explains its faults by line and column.
#include "scene/document.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

// Integers are read as doubles so that "-0" keeps its sign and long runs of digits do not overflow.
enum { PARSE_FLAGS = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL };
enum { MAX_DEPTH = 32, MAX_TREE_VALUES = 5000000, MAX_ELEMENTS = 2000000 };

void lam_document_fail(lam_document *document, lam_status status, const char *place, const char *cause) {
  if (lam_document_ok(document))
    lam_io_fail(&document->error, status, "%s: %s%s%s", lam_excerpt_of_path(document->path).text, place,
                *place ? ": " : "", cause);
}

// The byte at an offset, or 0 past the end.
static char byte_at(const lam_document *document, size_t offset) {
  if (offset >= document->source.size)
    return '\0';
  return document->source.text[offset];
}

static size_t skip_space(const lam_document *document, size_t offset) {
  while (byte_at(document, offset) && strchr(" \t\r\n", byte_at(document, offset)))
    offset++;
  return offset;
}

static void fail_at(lam_document *document, lam_status status, size_t offset, const char *cause) {
  size_t line = 1, column = 1;
  for (size_t i = 0; i < offset; i++) {
    char byte = byte_at(document, i);
    if (byte == '\n' || (byte == '\r' && byte_at(document, i + 1) != '\n')) {
      line++;
      column = 1;
    } else if (!lam_utf8_continues(byte_at(document, i + 1))) {
      column++;
    }
  }
  char place[64];
  (void)snprintf(place, sizeof place, "line %zu, column %zu", line, column);
  lam_document_fail(document, status, place, cause);
}

static void fail_limit(lam_document *document, size_t offset, int limit, const char *what) {
  char cause[96];
  (void)snprintf(cause, sizeof cause, "over the limit of %d %s", limit, what);
  fail_at(document, LAM_ERROR_LIMIT, offset, cause);
}

// `offset` is that of the last byte that the parser took.
static void fail_syntax(lam_document *document, size_t offset, const char *cause) {
  if (document->slip && document->slip_offset <= offset)
    fail_at(document, LAM_ERROR_FORMAT, document->slip_offset, document->slip);
  else
    fail_at(document, LAM_ERROR_FORMAT, offset, cause);
}

// `end` is the offset at which jansson stopped.
static void fail_parse(lam_document *document, size_t end, const json_error_t *failure) {
  enum json_error_code code = json_error_code(failure);
  if (code == json_error_out_of_memory || !failure->text[0])
    lam_document_fail(document, LAM_ERROR_MEMORY, "", "out of memory");
  else if (code == json_error_invalid_utf8)
    fail_at(document, LAM_ERROR_FORMAT, end, "the text is not UTF-8 or UTF-16; save the file as UTF-8");
  else if (code == json_error_premature_end_of_input && end >= document->source.size)
    fail_syntax(document, end, "the file ends too soon; is a bracket or a quote missing?");
  else if (code == json_error_null_character || code == json_error_null_byte_in_key)
    fail_syntax(document, end - 1, "text cannot hold \\u0000");
  else
    fail_syntax(document, end ? end - 1 : 0, failure->text);
}

// What to say about a byte outside strings, if it is a habit from other languages or from word processors.
static const char *slip_at(const lam_document *document, size_t offset) {
  switch (byte_at(document, offset)) {
  case '/':
  case '#':
    return "JSON does not allow comments";
  case '\'':
    return "JSON needs double quotes";
  case 'N':
  case 'I':
    return "expected a value; JSON has no NaN, Infinity or None, and text needs quotes";
  case '\xC2':
  case '\xE2':
    return "a typographic quote, dash or space, where JSON needs a plain one";
  case ',': {
    char next = byte_at(document, skip_space(document, offset + 1));
    return next == ']' || next == '}' ? "JSON does not allow a comma after the last item" : NULL;
  }
  default:
    return NULL;
  }
}

// The offset of the quote that closes the string opened at `offset`.
static size_t string_end(const lam_document *document, size_t offset) {
  for (offset++; offset < document->source.size && document->source.text[offset] != '"'; offset++)
    offset += document->source.text[offset] == '\\';
  return offset;
}

// If the string between two quotes is `key` and its value is an array, the offset just inside that array. Otherwise 0.
static size_t array_after_key(const lam_document *document, size_t open, size_t close, const char *key) {
  size_t colon = skip_space(document, close + 1), bracket = skip_space(document, colon + 1);
  if (byte_at(document, colon) != ':' || byte_at(document, bracket) != '[')
    return 0;
  bool matches = close - open - 1 == strlen(key) && memcmp(document->source.text + open + 1, key, strlen(key)) == 0;
  return matches ? bracket + 1 : 0;
}

typedef struct survey_counts {
  int depth, elements, root_values, element_values;
} survey_counts;

static void count_comma(lam_document *document, survey_counts *counts, size_t offset, bool streaming) {
  if (streaming && counts->depth == 2) {
    counts->element_values = 0;
    if (++counts->elements >= MAX_ELEMENTS)
      fail_limit(document, offset, MAX_ELEMENTS, "items in a list");
  } else if (++*(streaming ? &counts->element_values : &counts->root_values) >= MAX_TREE_VALUES) {
    fail_limit(document, offset, MAX_TREE_VALUES, "values");
  }
}

// One quick pass that enforces the limits before any tree is built, and finds the streamed array.
static void survey(lam_document *document, const char *streamed_key) {
  survey_counts counts = {0};
  bool streaming = false;
  for (size_t at = 0; at < document->source.size && lam_document_ok(document); at++) {
    if (!document->slip) {
      document->slip = slip_at(document, at);
      document->slip_offset = at;
    }
    char byte = document->source.text[at];
    if (byte == '"') {
      size_t open = at;
      at = string_end(document, open);
      if (streamed_key && counts.depth == 1 && !document->stream_start) {
        document->stream_start = array_after_key(document, open, at, streamed_key);
        streaming = document->stream_start > 0;
      }
    } else if (byte == ',') {
      count_comma(document, &counts, at, streaming);
    } else if ((byte == '[' || byte == '{') && ++counts.depth > MAX_DEPTH) {
      fail_limit(document, at, MAX_DEPTH, "levels of nesting");
    } else if ((byte == ']' || byte == '}') && --counts.depth == 1 && streaming) {
      document->stream_end = at;
      streaming = false;
    }
  }
  if (streaming)
    document->stream_end = document->source.size;
}

// Gives jansson the text on either side of the streamed array's elements.
static size_t feed_root(void *buffer, size_t capacity, void *context) {
  lam_document *document = context;
  if (document->cursor == document->stream_start)
    document->cursor = document->stream_end;
  size_t end = document->cursor < document->stream_start ? document->stream_start : document->source.size;
  size_t size = end - document->cursor < capacity ? end - document->cursor : capacity;
  memcpy(buffer, document->source.text + document->cursor, size);
  document->cursor += size;
  return size;
}

static void parse_root(lam_document *document) {
  json_error_t failure;
  document->root = json_load_callback(feed_root, document, PARSE_FLAGS, &failure);
  document->cursor = document->stream_start;
  if (document->root)
    return;
  size_t end = (size_t)failure.position;
  if (end >= document->stream_start) {
    end += document->stream_end - document->stream_start;
    // A stray bracket among the elements shows up out here, far from its cause.
    for (json_t *element; (element = lam_document_next(document));)
      json_decref(element);
  }
  fail_parse(document, end, &failure);
}

void lam_document_open(lam_document *document, const char *path, const void *bytes, size_t size,
                       const char *streamed_key) {
  *document = (lam_document){.path = path};
  lam_error failure;
  if (lam_utf8_from_file_bytes(bytes, size, &document->source, &failure) != LAM_OK)
    lam_document_fail(document, failure.status, "", failure.message);
  size_t first = skip_space(document, 0);
  if (first == document->source.size)
    lam_document_fail(document, LAM_ERROR_FORMAT, "", "the file is empty");
  else if (byte_at(document, first) != '{' && !slip_at(document, first))
    fail_at(document, LAM_ERROR_FORMAT, first, "expected a JSON object, which starts with '{'");
  survey(document, streamed_key);
  if (lam_document_ok(document))
    parse_root(document);
}

json_t *lam_document_next(lam_document *document) {
  size_t at = skip_space(document, document->cursor);
  if (!lam_document_ok(document) || !document->stream_start || at == document->source.size ||
      byte_at(document, at) == ']')
    return NULL;
  if (document->cursor != document->stream_start) {
    if (byte_at(document, at) != ',') {
      fail_syntax(document, at, "',' or ']' expected");
      return NULL;
    }
    at++;
  }
  json_error_t failure;
  json_t *element = json_loadb(document->source.text + at, document->source.size - at,
                               PARSE_FLAGS | JSON_DISABLE_EOF_CHECK, &failure);
  document->cursor = at + (size_t)failure.position;
  if (!element)
    fail_parse(document, document->cursor, &failure);
  return element;
}

lam_status lam_document_close(lam_document *document, lam_error *error) {
  json_decref(document->root);
  free(document->source.copy);
  if (error && !lam_document_ok(document))
    *error = document->error;
  return document->error.status;
}
