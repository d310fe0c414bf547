// Typed reading of JSON values that know their place in the document.
//
// Only a document's first failure is kept, so a reader takes all the fields it wants and then checks once. A value
// that is absent or wrong gives the fallback.
#ifndef LAM_IO_SCENE_NODE_H
#define LAM_IO_SCENE_NODE_H

#include "lamina/picture.h"
#include "scene/document.h"

typedef struct lam_node {
  lam_document *document;
  json_t *value;                 // Borrowed; NULL if absent.
  const struct lam_node *parent; // NULL at the root.
  const char *key;               // NULL in an array.
  size_t index;
} lam_node;

typedef enum lam_range { LAM_ANY_NUMBER, LAM_NOT_NEGATIVE, LAM_POSITIVE, LAM_FRACTION, LAM_WHOLE_NUMBER } lam_range;

lam_node lam_node_root(lam_document *document);
// A child points to its parent, which must outlast it.
lam_node lam_node_member(const lam_node *object, const char *key);
lam_node lam_node_element(const lam_node *array, size_t index);

static inline bool lam_node_ok(lam_node node) { return lam_document_ok(node.document); }

// Records a format error at this node's place.
__attribute__((format(printf, 2, 3))) void lam_node_fail(lam_node node, const char *format, ...);
// Records another call's failure at this node's place.
void lam_node_blame(lam_node node, const lam_error *error);
void lam_node_out_of_memory(lam_node node);
// Records "expected WHAT, found" and the value.
void lam_node_expected(lam_node node, const char *what);

// Lists of words end with NULL. These three return whether the node passed and the document has no failure.
bool lam_node_require(lam_node object, const char *key);
bool lam_node_check_object(lam_node node, const char *const *known_keys);
bool lam_node_check_array(lam_node node, const char *what);

double lam_node_number(lam_node node, lam_range range, double fallback);
// An array of exactly `count` numbers, whose form is described for messages, as in "[x, y]".
void lam_node_numbers(lam_node node, const char *form, lam_range range, double *numbers, size_t count);
lam_vec2 lam_node_vector(lam_node node, lam_vec2 fallback);
bool lam_node_flag(lam_node node, bool fallback);
// Borrowed from the node's value.
const char *lam_node_text(lam_node node, const char *fallback);
// The index of the word among `choices`.
int lam_node_choice(lam_node node, const char *const *choices, int fallback);
lam_colour lam_node_colour(lam_node node, lam_colour fallback);

#endif
