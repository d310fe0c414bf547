// Writes a drawing's source with its items moved or repeated, and every other byte as it was.
#include <math.h>
#include <string.h>

#include "support/failure.h"
#include "support/scratch.h"
#include "support/unicode.h"
#include "svg/document.h"

#define SPACES " \t\r\n"

typedef struct shift {
  bool moved;
  lam_affine by; // In the coordinates of the element's parent.
} shift;

typedef struct editor {
  const lam_svg_document *document;
  lam_svg_move *next, *end;
  int next_item;
  shift *firsts; // By element: what is done to an item's first copy, which its clones follow.
  bool *cloned;
  const lam_bounds *page;
  double millimetre;
  GString *out;
  lam_status status;
  lam_error *error;
} editor;

static void refuse(editor *e, const lam_xml_node *node, const char *cause) {
  if (e->status == LAM_OK)
    e->status = lam_io_fail(e->error, LAM_ERROR_FORMAT, "line %d: %s", node->line, cause);
}

// Puts text round an attribute's value in a well-formed start tag, or in place of it.
static void set_attribute(GString *tag, const char *name, const char *before, bool keep, const char *after) {
  const char *text = tag->str;
  for (size_t at = strcspn(text, SPACES "/>");;) {
    const char *own = text + at + strspn(text + at, SPACES);
    if (*own == '/' || *own == '>') {
      g_autofree char *added = g_strdup_printf(" %s=\"%s%s\"", name, before, after);
      g_string_insert(tag, (gssize)at, added);
      return;
    }
    const char *quote = own + strcspn(own, "'\"");
    gssize start = quote + 1 - text, end = strchr(quote + 1, *quote) - text;
    if (strcspn(own, SPACES "=") == strlen(name) && g_str_has_prefix(own, name)) {
      g_string_insert(g_string_erase(g_string_insert(tag, end, after), start, keep ? 0 : end - start), start, before);
      return;
    }
    at = (size_t)end + 1;
  }
}

static void add_style(GString *tag, const lam_xml_node *node, const char *declarations) {
  g_autofree char *added = g_strconcat(lam_xml_attribute(node, "style") ? ";" : "", declarations, NULL);
  set_attribute(tag, "style", "", true, added);
}

// A clone follows its original, so the original's move must be undone in it.
static shift undo_original(const editor *e, const lam_xml_node *node) {
  const lam_xml_node *original =
      lam_xml_is(node, " use ") ? lam_svg_target(&e->document->xml, lam_svg_href(node)) : NULL;
  if (!original || !e->firsts[original->index].moved)
    return (shift){false, lam_matrix_shift(0, 0)};
  double x = lam_svg_length(lam_xml_attribute(node, "x"), 0), y = lam_svg_length(lam_xml_attribute(node, "y"), 0);
  lam_affine back = lam_matrix_product(lam_matrix_inverse(e->firsts[original->index].by), lam_matrix_shift(-x, -y));
  return (shift){true, lam_matrix_product(lam_matrix_shift(x, y), back)};
}

// Browsers follow the style, and most other programs the attribute, so both are set.
static void replace_transform(GString *tag, const lam_xml_node *node, lam_affine whole) {
  g_autoptr(GString) matrix = g_string_new(NULL);
  lam_svg_add_matrix(matrix, whole, ",");
  set_attribute(tag, "transform", matrix->str, false, "");
  g_autofree char *style = g_strdup_printf("transform:%s!important;transform-origin:0 0!important", matrix->str);
  add_style(tag, node, style);
}

static void edit_transform(editor *e, GString *tag, const lam_xml_node *node, shift before) {
  shift after = undo_original(e, node);
  if (!before.moved && !after.moved)
    return;
  lam_placement own = lam_svg_placement(e->document, node);
  if (!own.known || e->document->css->stray_transform || !node->parent)
    refuse(e, node, "the element cannot be moved, since CSS places it in a way that is not followed here");
  if (own.styled) {
    replace_transform(tag, node, lam_matrix_product(before.by, lam_matrix_product(own.transform, after.by)));
    return;
  }
  const char *old = lam_xml_attribute(node, "transform");
  bool kept = old && strchr(old, '(') && lam_svg_transform(old, false, &own.transform);
  g_autoptr(GString) first = g_string_new(NULL), last = g_string_new(kept || before.moved ? " " : "");
  if (before.moved)
    lam_svg_add_matrix(first, before.by, " ");
  g_string_append(first, before.moved && kept ? " " : "");
  lam_svg_add_matrix(last, after.by, " ");
  set_attribute(tag, "transform", first->str, kept, after.moved ? last->str : "");
}

static void edit_page(const editor *e, GString *tag) {
  lam_bounds page = *e->page;
  lam_vec2 size = {page.upper.x - page.lower.x, page.upper.y - page.lower.y}, stretch = e->document->stretch;
  const double numbers[] = {page.lower.x / stretch.x, page.lower.y / stretch.y, size.x / stretch.x,
                            size.y / stretch.y,       size.x / e->millimetre,   size.y / e->millimetre};
  char words[G_N_ELEMENTS(numbers)][G_ASCII_DTOSTR_BUF_SIZE];
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    g_ascii_formatd(words[i], sizeof *words, "%.12g", numbers[i] + 0.0);
  g_autofree char *box = g_strjoin(" ", words[0], words[1], words[2], words[3], NULL);
  set_attribute(tag, "width", words[4], false, "mm");
  set_attribute(tag, "height", words[5], false, "mm");
  set_attribute(tag, "viewBox", box, false, "");
}

// An id stays as it is if a style sheet may name it.
static void edit_id(const editor *e, GString *tag, const lam_xml_node *node, int copy) {
  if (copy == 0 || !node->id)
    return;
  g_autofree char *selector = g_strconcat("#", node->id, NULL), *ending = g_strdup_printf("-copy%d", copy + 1);
  if (!strstr(e->document->css->text->str, selector))
    set_attribute(tag, "id", "", true, ending);
}

static shift shift_of(editor *e, const lam_svg_move *move) {
  const lam_svg_item *item = &e->document->items[move->item];
  lam_pose pose = move->pose;
  if (!isfinite(pose.position.x + pose.position.y + pose.angle) && e->status == LAM_OK)
    e->status =
        lam_io_fail(e->error, LAM_ERROR_ARGUMENT, "line %d: the element's pose is not finite", item->node->line);
  lam_affine by =
      lam_matrix_product(lam_matrix_inverse(item->parent), lam_matrix_product(lam_matrix_of_pose(pose), item->parent));
  // An element whose parent is squashed flat is not seen, wherever it is.
  bool moved = (pose.position.x != 0 || pose.position.y != 0 || pose.angle != 0) &&
               isfinite(by.x.x + by.x.y + by.y.x + by.y.y + by.origin.x + by.origin.y);
  return (shift){moved, moved ? by : lam_matrix_shift(0, 0)};
}

static void add_source(const editor *e, size_t start, size_t end) {
  g_string_append_len(e->out, e->document->text->str + start, (gssize)(end - start));
}

static void add_item(editor *e, const lam_xml_node *node);

static void add_element(editor *e, const lam_xml_node *node, shift own, int copy) {
  const lam_svg_document *document = e->document;
  g_autoptr(GString) tag = g_string_new_len(document->text->str + node->start, (gssize)(node->tag_end - node->start));
  const lam_xml_node *item = e->next_item < document->item_count ? document->items[e->next_item].node : NULL;
  edit_transform(e, tag, node, own);
  edit_id(e, tag, node, copy);
  if (!node->parent && e->page)
    edit_page(e, tag);
  if (document->unclipped && item && item->start > node->start && item->end < node->end &&
      lam_css_value(document->css, node, "clip-path"))
    add_style(tag, node, "clip-path:none!important");
  g_string_append_len(e->out, tag->str, (gssize)tag->len);
  size_t copied = node->tag_end;
  for (const lam_xml_node *child = node->first; child && e->status == LAM_OK; child = child->next) {
    bool is_item = e->next_item < document->item_count && child == document->items[e->next_item].node;
    if (child->tag && document->text->str[child->start] != '<' && is_item)
      refuse(e, child, "an element that comes from an entity cannot be moved");
    if (!child->tag || document->text->str[child->start] != '<')
      continue;
    add_source(e, copied, child->start);
    copied = MAX(child->end, child->tag_end);
    if (is_item)
      add_item(e, child);
    else
      add_element(e, child, (shift){false, lam_matrix_shift(0, 0)}, copy);
  }
  add_source(e, copied, MAX(node->end, copied));
}

static void add_item(editor *e, const lam_xml_node *node) {
  int item = e->next_item++, copies = 0;
  for (; e->next < e->end && e->next->item == item && e->out->len <= LAM_MAX_SVG_BYTES; e->next++) {
    g_string_append(e->out, copies ? "\n" : "");
    e->next->start = e->out->len;
    add_element(e, node, shift_of(e, e->next), copies++);
  }
  if (copies == 0 && e->cloned[node->index]) {
    g_string_append(e->out, "<defs>");
    add_element(e, node, (shift){false, lam_matrix_shift(0, 0)}, 0);
    g_string_append(e->out, "</defs>");
  }
}

static lam_status encode(const lam_svg_document *document, GString *out, lam_error *error) {
  g_string_prepend(out, document->marked ? LAM_UTF8_MARK : "");
  if (!document->encoding)
    return LAM_OK;
  gsize size;
  g_autofree char *bytes = g_convert(out->str, (gssize)out->len, document->encoding, "UTF-8", NULL, &size, NULL);
  if (!bytes)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "the drawing cannot be written in %s", document->encoding);
  g_string_append_len(g_string_truncate(out, 0), bytes, (gssize)size);
  return LAM_OK;
}

lam_status lam_svg_write_moved(const lam_svg_document *document, lam_svg_move *moves, int count, const lam_bounds *page,
                               double millimetre, GString *out, lam_error *error) {
  const lam_xml_node *root = document->xml.root;
  g_autofree shift *firsts = lam_scratch((size_t)document->xml.count, sizeof(shift));
  g_autofree bool *cloned = lam_scratch((size_t)document->xml.count, sizeof(bool));
  editor e = {document, moves, moves + count, 0, firsts, cloned, page, millimetre, out, LAM_OK, error};
  for (int i = count - 1; i >= 0; i--)
    firsts[document->items[moves[i].item].node->index] = shift_of(&e, &moves[i]);
  for (const lam_xml_node *node = root->first; node; node = lam_xml_following(node)) {
    const lam_xml_node *original = lam_svg_target(&document->xml, lam_svg_href(node));
    if (original)
      cloned[original->index] = true;
  }
  if (page && lam_svg_placement(document, root).given)
    refuse(&e, root, "a page that has a transform cannot be given another size");
  add_source(&e, 0, root->start);
  if (document->item_count > 0 && document->items[0].node == root)
    add_item(&e, root);
  else
    add_element(&e, root, (shift){false, lam_matrix_shift(0, 0)}, 0);
  add_source(&e, MAX(root->end, root->tag_end), document->text->len);
  if (e.status == LAM_OK && e.next < e.end)
    return lam_io_check_size(out->len, LAM_MAX_SVG_BYTES, "the drawing, as it would be written,", error);
  return e.status == LAM_OK ? encode(document, out, error) : e.status;
}

lam_status lam_svg_put(const GString *bytes, FILE *stream, lam_error *error) {
  if (fwrite(bytes->str, 1, bytes->len, stream) != bytes->len || fflush(stream) != 0)
    return lam_io_fail(error, LAM_ERROR_FILE, "cannot write the drawing");
  return LAM_OK;
}
