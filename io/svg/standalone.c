// The text that librsvg is given. It gets no base URL, so it can open nothing, and this text must hold everything.
#include <string.h>

#include "support/failure.h"
#include "svg/document.h"

// To draw one item, librsvg visits each of its siblings. So a long run of them is wrapped in groups of this many.
enum { GROUP_SIZE = 100 };

typedef struct copier {
  const lam_svg_document *document;
  lam_svg_folder folder;
  GString *out;
  lam_notice *notice;
  int next_item;
  bool may_group;
} copier;

static void add_escaped(GString *out, const char *text) {
  g_autofree char *escaped = g_markup_escape_text(text, -1);
  g_string_append(out, escaped);
}

static void add_attribute(GString *out, const char *name, const char *value) {
  g_string_append_printf(out, " %s=\"", name);
  add_escaped(out, value);
  g_string_append(out, "\"");
}

// librsvg would choose by the environment's language. This chooses English, and otherwise asks for none that there is.
static void add_language(GString *out, const char *list) {
  if (!g_regex_match_simple("(^|,)\\s*en\\s*($|[-,])", list, G_REGEX_CASELESS, 0))
    add_attribute(out, "systemLanguage", "zxx");
}

// An id is kept if it can be, since styles and references may name it.
static bool has_own_id(const lam_xml *xml, const lam_xml_node *node) {
  return node->id && *node->id && !strchr(node->id, '#') && lam_xml_find(xml, node->id, strlen(node->id)) == node;
}

char *lam_svg_item_id(const lam_svg_document *document, int item) {
  const lam_xml_node *node = document->items[item].node;
  char made[48];
  int attempt = 0;
  do
    g_snprintf(made, sizeof made, "item-%d-%d", item, attempt++);
  while (lam_xml_find(&document->xml, made, strlen(made)));
  return g_strdup(has_own_id(&document->xml, node) ? node->id : made);
}

// Editors' own data can be most of a file. XInclude would bring in other files.
static bool is_left_out(const lam_xml_node *node) {
  return lam_xml_is(node, " foreignObject metadata namedview pgf aipgf include script ");
}

static lam_status copy_link(const copier *c, const lam_xml_node *node, const char *href, lam_error *error) {
  if (!lam_xml_is(node, " image feImage "))
    return lam_io_fail(
        error, LAM_ERROR_FILE,
        "line %d: <%s> refers to \"%s\", but other drawings are not read; copy the element into this file", node->line,
        node->name, lam_excerpt_of_name(href).text);
  lam_error cause;
  g_string_append(c->out, " href=\"");
  if (lam_svg_embed_image(c->folder, href, c->out, &cause) != LAM_OK)
    return lam_io_fail(error, cause.status, "line %d: %s", node->line, cause.message);
  g_string_append(c->out, "\"");
  return LAM_OK;
}

static const lam_xml_node *next_item(const copier *c) {
  return c->next_item < c->document->item_count ? c->document->items[c->next_item].node : NULL;
}

static bool holds_next_item(const copier *c, const lam_xml_node *node) {
  const lam_xml_node *item = next_item(c);
  return item && item->start > node->start && item->end < node->end;
}

// The renderer applies the root's transform. Any other that CSS has a say in becomes a plain matrix.
static void add_transform(const copier *c, const lam_xml_node *node, GString *style) {
  lam_placement own = lam_svg_placement(c->document, node);
  if (!own.known)
    lam_notice_add(c->notice, "a CSS transform, transform-box or transform-origin is of a kind that is not followed");
  bool of_page = !node->parent && lam_svg_is_sized(c->document);
  if (own.given && (of_page || (own.styled && own.known))) {
    g_autoptr(GString) matrix = g_string_new(NULL);
    lam_svg_add_matrix(matrix, of_page ? lam_matrix_shift(0, 0) : own.transform, ",");
    add_attribute(c->out, "transform", matrix->str);
    g_string_append_printf(style, ";transform-origin:0 0!important;transform:%s!important", matrix->str);
  } else if (lam_xml_attribute(node, "transform")) {
    add_attribute(c->out, "transform", lam_xml_attribute(node, "transform"));
  }
}

static void add_style(const copier *c, const lam_xml_node *node, bool is_item) {
  g_autoptr(GString) style = g_string_new(lam_xml_attribute(node, "style"));
  lam_svg_restyle(c->document, node, style, c->notice);
  add_transform(c, node, style);
  if (c->document->unclipped && !is_item && holds_next_item(c, node))
    g_string_append(style, ";clip-path:none!important");
  if (style->len)
    add_attribute(c->out, "style", style->str);
}

static void add_view_box(const copier *c) {
  char width[G_ASCII_DTOSTR_BUF_SIZE], height[G_ASCII_DTOSTR_BUF_SIZE];
  lam_vec2 size = c->document->page.upper;
  if (lam_svg_is_sized(c->document) && !lam_xml_attribute(c->document->xml.root, "viewBox"))
    g_string_append_printf(c->out, " viewBox=\"0 0 %s %s\"", g_ascii_dtostr(width, sizeof width, size.x),
                           g_ascii_dtostr(height, sizeof height, size.y));
}

static lam_status copy_attributes(copier *c, const lam_xml_node *node, lam_error *error) {
  const lam_svg_document *document = c->document;
  int item = next_item(c) == node ? c->next_item++ : -1;
  bool renamed = item >= 0 && !has_own_id(&document->xml, node);
  const char *href = lam_svg_href(node);
  for (const char *const *pair = node->attributes; *pair; pair += 2) {
    const char *colon = strchr(*pair, ':'), *name = *pair;
    bool sizes_page = !node->parent && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0);
    bool rewritten = strcmp(name, "href") == 0 || strcmp(name, "style") == 0 || strcmp(name, "transform") == 0;
    // Other prefixes mean nothing to a renderer, and pasted fragments often lack their declarations.
    bool foreign = colon && strncmp(name, "xml:", 4) != 0 && strncmp(name, "xmlns:", 6) != 0;
    if (strcmp(name, "systemLanguage") == 0)
      add_language(c->out, pair[1]);
    else if (!sizes_page && !foreign && !rewritten && !(renamed && strcmp(name, "id") == 0))
      add_attribute(c->out, name, pair[1]);
  }
  add_style(c, node, item >= 0);
  const char *spaces = lam_xml_is(node, " text ") ? lam_css_inherited(document->css, node, "white-space") : NULL;
  if (spaces && g_str_has_prefix(spaces, "pre") && !lam_xml_attribute(node, "xml:space"))
    add_attribute(c->out, "xml:space", "preserve");
  if (!node->parent)
    add_view_box(c);
  if (renamed) {
    g_autofree char *id = lam_svg_item_id(document, item);
    add_attribute(c->out, "id", id);
  }
  if (href && *href == '#')
    add_attribute(c->out, "href", href);
  else if (href && *href && lam_xml_is(node, " image feImage use pattern linearGradient radialGradient tref "))
    return copy_link(c, node, href, error);
  return LAM_OK;
}

static lam_status copy(copier *c, const lam_xml_node *node, lam_error *error);

static lam_status copy_children(copier *c, const lam_xml_node *node, lam_error *error) {
  lam_status status = LAM_OK;
  int items = 0;
  for (const lam_xml_node *child = node->first; child && status == LAM_OK; child = child->next) {
    if (c->may_group && child == next_item(c) && ++items % GROUP_SIZE == 0)
      g_string_append(c->out, items == GROUP_SIZE ? "<g>" : "</g><g>");
    status = copy(c, child, error);
  }
  if (items >= GROUP_SIZE)
    g_string_append(c->out, "</g>");
  return status;
}

static lam_status copy(copier *c, const lam_xml_node *node, lam_error *error) {
  if (!node->tag)
    add_escaped(c->out, node->text->str);
  if (!node->tag || is_left_out(node) || c->out->len > LAM_MAX_XML_BYTES)
    return LAM_OK;
  // librsvg cannot pick out an element inside a <switch>. One that is looked through has no choice to make.
  const char *tag = lam_xml_is(node, " switch ") && holds_next_item(c, node) ? "g" : node->tag;
  g_string_append_printf(c->out, "<%s", tag);
  lam_status status = copy_attributes(c, node, error);
  g_string_append(c->out, ">");
  if (status == LAM_OK)
    status = copy_children(c, node, error);
  g_string_append_printf(c->out, "</%s>", tag);
  return status;
}

lam_status lam_svg_write_standalone(const lam_svg_document *document, lam_svg_folder folder, GString *out,
                                    lam_notice *notice, lam_error *error) {
  copier c = {document, folder, out, notice, 0, document->item_count >= GROUP_SIZE && !document->css->sees_groups};
  lam_status status = copy(&c, document->xml.root, error);
  if (status == LAM_OK && document->css->tries >= LAM_MAX_CSS_TRIES)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the style sheets are over the limit of %d tries of a rule",
                       LAM_MAX_CSS_TRIES);
  return status == LAM_OK ? lam_io_check_size(out->len, LAM_MAX_XML_BYTES, "the drawing, with its images,", error)
                          : status;
}
