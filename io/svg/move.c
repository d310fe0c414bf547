// Writes a drawing's source with its top-level elements moved, and every other byte as it was.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"
#include "support/unicode.h"
#include "svg/document.h"

#define SPACES " \t\r\n"

typedef struct move {
  bool moved;
  lam_affine by; // In the coordinates of the element's parent.
} move;

typedef struct editor {
  const lam_svg_document *document;
  move *moves;   // By element.
  GString *out;  // In UTF-8.
  size_t copied; // Bytes of the source.
} editor;

static void add_text(const editor *e, const char *text) { g_string_append(e->out, text); }

static void copy_until(editor *e, size_t end) {
  g_string_append_len(e->out, e->document->text->str + e->copied, (gssize)(end - e->copied));
  e->copied = end;
}

// Finds the value of `transform` in a well-formed start tag. If there is none, both are where the last attribute ends.
static bool find_transform(const char *text, const lam_xml_node *node, size_t *start, size_t *end) {
  size_t at = node->start + strcspn(text + node->start, SPACES "/>");
  for (;;) {
    const char *name = text + at + strspn(text + at, SPACES);
    if (*name == '/' || *name == '>') {
      *start = *end = at;
      return false;
    }
    const char *quote = name + strcspn(name, "'\"");
    *start = (size_t)(quote + 1 - text);
    *end = (size_t)(strchr(quote + 1, *quote) - text);
    if (strcspn(name, SPACES "=") == 9 && strncmp(name, "transform", 9) == 0)
      return true;
    at = *end + 1;
  }
}

// A clone follows its original, so the original's move must be undone in it.
static move undo_original(const editor *e, const lam_xml_node *node) {
  const lam_xml_node *original =
      lam_xml_is(node, " use ") ? lam_svg_target(&e->document->xml, lam_svg_href(node)) : NULL;
  if (!original || !e->moves[original->index].moved)
    return (move){0};
  double x = lam_svg_length(lam_xml_attribute(node, "x"), 0), y = lam_svg_length(lam_xml_attribute(node, "y"), 0);
  lam_affine back = lam_matrix_product(lam_matrix_inverse(e->moves[original->index].by), lam_matrix_shift(-x, -y));
  return (move){true, lam_matrix_product(lam_matrix_shift(x, y), back)};
}

static lam_status edit(editor *e, const lam_xml_node *node, lam_error *error) {
  move before = e->moves[node->index], after = undo_original(e, node);
  if (!before.moved && !after.moved)
    return LAM_OK;
  const char *text = e->document->text->str;
  if (text[node->start] != '<')
    return lam_io_fail(error, LAM_ERROR_FORMAT, "line %d: an element that comes from an entity cannot be moved",
                       node->line);
  if (lam_svg_placement(e->document, node).styled || !node->parent)
    return lam_io_fail(error, LAM_ERROR_FORMAT,
                       "line %d: an element with a CSS transform or a transform-origin cannot be moved", node->line);
  size_t start, end;
  lam_affine old;
  bool present = find_transform(text, node, &start, &end);
  bool kept = end > start && lam_svg_transform(lam_xml_attribute(node, "transform"), false, &old);
  copy_until(e, start);
  add_text(e, present ? "" : " transform=\"");
  if (before.moved) {
    lam_svg_add_matrix(e->out, before.by, " ");
    add_text(e, kept ? " " : "");
  }
  if (kept)
    copy_until(e, end);
  e->copied = end;
  if (after.moved) {
    add_text(e, kept || before.moved ? " " : "");
    lam_svg_add_matrix(e->out, after.by, " ");
  }
  add_text(e, present ? "" : "\"");
  return LAM_OK;
}

static lam_status plan(const editor *e, const lam_svg_item *item, lam_pose pose, lam_error *error) {
  if (pose.position.x == 0 && pose.position.y == 0 && pose.angle == 0)
    return LAM_OK;
  if (!isfinite(pose.position.x + pose.position.y + pose.angle))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "line %d: the element's pose is not finite", item->node->line);
  lam_vec2 turn = lam_direction(pose.angle);
  lam_affine on_page = lam_matrix(turn.x, -turn.y, turn.y, turn.x, pose.position.x, -pose.position.y);
  lam_affine by = lam_matrix_product(lam_matrix_inverse(item->parent), lam_matrix_product(on_page, item->parent));
  // An element whose parent is squashed flat is not seen, wherever it is.
  e->moves[item->node->index] = (move){isfinite(by.x.x + by.x.y + by.y.x + by.y.y + by.origin.x + by.origin.y), by};
  return LAM_OK;
}

static lam_status write_encoded(const GString *text, const char *encoding, FILE *stream, lam_error *error) {
  gsize size = text->len;
  g_autofree char *wide =
      encoding ? g_convert(text->str, (gssize)text->len, encoding, "UTF-8", NULL, &size, NULL) : NULL;
  const char *bytes = encoding ? wide : text->str;
  if (!bytes || fwrite(bytes, 1, size, stream) != size || fflush(stream) != 0)
    return lam_io_fail(error, LAM_ERROR_FILE, "cannot write the drawing");
  return LAM_OK;
}

lam_status lam_svg_write_moved(const lam_svg_document *document, const lam_pose *poses, FILE *stream,
                               lam_error *error) {
  g_autoptr(GString) out = g_string_new(document->marked ? LAM_UTF8_MARK : "");
  editor e = {document, calloc((size_t)document->xml.count, sizeof(move)), out, 0};
  if (!e.moves)
    return lam_io_out_of_memory(error);
  lam_status status = LAM_OK;
  for (int i = 0; i < document->item_count && status == LAM_OK; i++)
    status = plan(&e, &document->items[i], poses[i], error);
  for (const lam_xml_node *node = document->xml.root; node && status == LAM_OK; node = lam_xml_following(node))
    if (node->tag)
      status = edit(&e, node, error);
  copy_until(&e, document->text->len);
  free(e.moves);
  return status == LAM_OK ? write_encoded(out, document->encoding, stream, error) : status;
}
