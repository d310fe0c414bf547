// Checks the types and ranges of JSON values, and names a wrong one by its path.
#include "scene/node.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/spelling.h"
#include "support/failure.h"

// Far enough below the range of a double that the products in mass and inertia stay finite.
#define MAX_MAGNITUDE 1e30

typedef struct phrase {
  char text[320];
} phrase;

__attribute__((format(printf, 2, 3))) static void append(phrase *words, const char *format, ...) {
  size_t length = strlen(words->text);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(words->text + length, sizeof words->text - length, format, arguments);
  va_end(arguments);
}

lam_node lam_node_root(lam_document *document) { return (lam_node){.document = document, .value = document->root}; }

lam_node lam_node_member(const lam_node *object, const char *key) {
  return (lam_node){object->document, json_object_get(object->value, key), object, key, 0};
}

lam_node lam_node_element(const lam_node *array, size_t index) {
  return (lam_node){array->document, json_array_get(array->value, index), array, NULL, index};
}

static phrase place_of(const lam_node *node) {
  phrase place = {""};
  for (; node->parent; node = node->parent) {
    phrase inner = place;
    place.text[0] = '\0';
    if (node->key)
      append(&place, "%s%s%s", node->parent->parent ? "." : "", lam_excerpt_of_name(node->key).text, inner.text);
    else
      append(&place, "[%zu]%s", node->index, inner.text);
  }
  return place;
}

void lam_node_blame(lam_node node, const lam_error *error) {
  lam_document_fail(node.document, error->status, place_of(&node).text, error->message);
}

void lam_node_fail(lam_node node, const char *format, ...) {
  lam_error error = {.status = LAM_ERROR_FORMAT};
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error.message, sizeof error.message, format, arguments);
  va_end(arguments);
  lam_node_blame(node, &error);
}

void lam_node_out_of_memory(lam_node node) { lam_document_fail(node.document, LAM_ERROR_MEMORY, "", "out of memory"); }

void lam_node_expected(lam_node node, const char *what) {
  phrase found = {""};
  if (json_is_number(node.value))
    append(&found, "%.15g", json_number_value(node.value));
  else if (json_is_string(node.value))
    append(&found, "the text \"%s\"", lam_excerpt_of_name(json_string_value(node.value)).text);
  else if (json_is_array(node.value))
    append(&found, "a list of %zu", json_array_size(node.value));
  else if (json_is_boolean(node.value))
    append(&found, "%s", json_is_true(node.value) ? "true" : "false");
  else
    append(&found, "%s", json_is_object(node.value) ? "an object" : "null");
  lam_node_fail(node, "expected %s, found %s", what, found.text);
}

static int index_of(const char *word, const char *const *words) {
  for (int i = 0; words[i]; i++)
    if (strcmp(word, words[i]) == 0)
      return i;
  return -1;
}

static void fail_unknown(lam_node node, const char *kind, const char *word, const char *const *known) {
  lam_spelling spelling = {.word = word};
  phrase all = {""};
  for (int i = 0; known[i]; i++) {
    lam_spelling_offer(&spelling, known[i]);
    append(&all, "%s%s", i ? ", " : "", known[i]);
  }
  lam_excerpt quoted = lam_excerpt_of_name(word);
  if (lam_spelling_is_close(&spelling))
    lam_node_fail(node, "unknown %s \"%s\"; did you mean \"%s\"?", kind, quoted.text, spelling.nearest);
  else
    lam_node_fail(node, "unknown %s \"%s\"; the nearest is \"%s\" (known: %s)", kind, quoted.text, spelling.nearest,
                  all.text);
}

bool lam_node_require(lam_node object, const char *key) {
  if (!json_object_get(object.value, key))
    lam_node_fail(object, "the key \"%s\" is missing", key);
  return lam_node_ok(object);
}

bool lam_node_check_object(lam_node node, const char *const *known_keys) {
  if (!json_is_object(node.value))
    lam_node_expected(node, "an object");
  for (void *item = json_object_iter(node.value); item && lam_node_ok(node);
       item = json_object_iter_next(node.value, item))
    if (index_of(json_object_iter_key(item), known_keys) < 0)
      fail_unknown(node, "key", json_object_iter_key(item), known_keys);
  return lam_node_ok(node);
}

bool lam_node_check_array(lam_node node, const char *what) {
  if (!json_is_array(node.value))
    lam_node_expected(node, what);
  return lam_node_ok(node);
}

static bool within(double number, lam_range range) {
  switch (range) {
  case LAM_NOT_NEGATIVE:
    return number >= 0;
  case LAM_POSITIVE:
    return number > 0;
  case LAM_FRACTION:
    return number >= 0 && number <= 1;
  case LAM_WHOLE_NUMBER:
    return number >= 0 && number <= INT_MAX && number == floor(number);
  default:
    return true;
  }
}

double lam_node_number(lam_node node, lam_range range, double fallback) {
  static const char *const descriptions[] = {[LAM_ANY_NUMBER] = "a number",
                                             [LAM_NOT_NEGATIVE] = "a number that is not negative",
                                             [LAM_POSITIVE] = "a number above 0",
                                             [LAM_FRACTION] = "a number from 0 to 1",
                                             [LAM_WHOLE_NUMBER] = "a whole number from 0 to 2147483647"};
  if (!node.value)
    return fallback;
  double number = json_number_value(node.value);
  if (!json_is_number(node.value) || !within(number, range))
    lam_node_expected(node, descriptions[range]);
  else if (fabs(number) > MAX_MAGNITUDE)
    lam_node_expected(node, "a magnitude of at most 1e30");
  else
    return number;
  return fallback;
}

void lam_node_numbers(lam_node node, const char *form, lam_range range, double *numbers, size_t count) {
  if (node.value && json_array_size(node.value) != count)
    lam_node_expected(node, form);
  for (size_t i = 0; i < count; i++)
    numbers[i] = lam_node_number(lam_node_element(&node, i), range, numbers[i]);
}

lam_vec2 lam_node_vector(lam_node node, lam_vec2 fallback) {
  double numbers[] = {fallback.x, fallback.y};
  lam_node_numbers(node, "[x, y]", LAM_ANY_NUMBER, numbers, 2);
  return (lam_vec2){numbers[0], numbers[1]};
}

bool lam_node_flag(lam_node node, bool fallback) {
  if (json_is_boolean(node.value))
    return json_is_true(node.value);
  if (node.value)
    lam_node_expected(node, "true or false");
  return fallback;
}

const char *lam_node_text(lam_node node, const char *fallback) {
  if (json_string_length(node.value) > 0)
    return json_string_value(node.value);
  if (node.value)
    lam_node_expected(node, json_is_string(node.value) ? "at least one character" : "text in quotes");
  return fallback;
}

int lam_node_choice(lam_node node, const char *const *choices, int fallback) {
  const char *word = lam_node_text(node, choices[fallback]);
  int index = index_of(word, choices);
  if (index >= 0)
    return index;
  fail_unknown(node, "value", word, choices);
  return fallback;
}

lam_colour lam_node_colour(lam_node node, lam_colour fallback) {
  if (!node.value)
    return fallback;
  const char *text = json_string_value(node.value);
  size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
  if ((digits != 3 && digits != 6) || text[digits + 1]) {
    lam_node_expected(node, "a colour such as \"#e4572e\"");
    return fallback;
  }
  lam_colour colour = (lam_colour)strtoul(text + 1, NULL, 16);
  return digits == 6 ? colour : ((colour & 0xF00) << 8 | (colour & 0xF0) << 4 | (colour & 0xF)) * 0x11;
}
