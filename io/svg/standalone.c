// The text that librsvg is given. It gets no base URL, so it can open nothing, and this text must hold everything.
#include <string.h>

#include "support/failure.h"
#include "svg/css.h"
#include "svg/document.h"

// To draw one item, librsvg visits each of its siblings. So a long run of them is wrapped in groups of this many.
enum { GROUP_SIZE = 100 };

typedef struct copier {
  const lam_svg_document *document;
  lam_svg_folder folder;
  GString *out;
  int next_item;
  bool may_group;
} copier;

// `size` is -1 for all of the text.
static void add_escaped(GString *out, const char *text, gssize size) {
  g_autofree char *escaped = g_markup_escape_text(text, size);
  g_string_append(out, escaped);
}

// A `data:` URL would bring in a drawing or a style sheet that has not been checked, so it gets an unknown scheme.
static void add_css(GString *out, const char *text) {
  for (const char *url; (url = lam_css_find_data_url(text)); text = url) {
    add_escaped(out, text, url - text);
    g_string_append(out, "no-");
  }
  add_escaped(out, text, -1);
}

// A <style>'s runs of text as one string, to be freed with g_free.
static char *gather_sheet(const lam_xml_node *node) {
  GString *sheet = g_string_new(NULL);
  for (const lam_xml_node *child = node->first; child; child = child->next)
    if (child->text)
      g_string_append(sheet, child->text->str);
  return g_string_free(sheet, FALSE);
}

static void add_attribute(GString *out, const char *name, const char *value) {
  g_string_append_printf(out, " %s=\"", name);
  if (strcmp(name, "id") == 0 || strcmp(name, "href") == 0)
    add_escaped(out, value, -1);
  else
    add_css(out, value);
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

// Editors' own data can be most of a file. XInclude would bring in what has not been checked.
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

static lam_status copy_attributes(copier *c, const lam_xml_node *node, lam_error *error) {
  const lam_svg_document *document = c->document;
  int item = next_item(c) == node ? c->next_item++ : -1;
  bool renamed = item >= 0 && !has_own_id(&document->xml, node);
  const char *href = lam_svg_href(node);
  for (const char *const *pair = node->attributes; *pair; pair += 2) {
    const char *colon = strchr(*pair, ':'), *name = *pair;
    bool sizes_page = !node->parent && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0);
    // Other prefixes mean nothing to a renderer, and pasted fragments often lack their declarations.
    bool foreign = colon && strncmp(name, "xml:", 4) != 0 && strncmp(name, "xmlns:", 6) != 0;
    if (strcmp(name, "systemLanguage") == 0)
      add_language(c->out, pair[1]);
    else if (!sizes_page && !foreign && strcmp(name, "href") != 0 && !(renamed && strcmp(name, "id") == 0))
      add_attribute(c->out, name, pair[1]);
  }
  if (renamed) {
    g_autofree char *id = lam_svg_item_id(document, item);
    add_attribute(c->out, "id", id);
  }
  if (href && *href == '#')
    add_attribute(c->out, "href", href);
  else if (href && *href && lam_xml_is(node, " image feImage use pattern linearGradient radialGradient tref textPath "))
    return copy_link(c, node, href, error);
  return LAM_OK;
}

static bool holds_next_item(const copier *c, const lam_xml_node *node) {
  const lam_xml_node *item = next_item(c);
  return item && item->start > node->start && item->end < node->end;
}

static void copy_sheet(const copier *c, const lam_xml_node *node) {
  g_autofree char *sheet = gather_sheet(node);
  add_css(c->out, sheet);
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
    add_escaped(c->out, node->text->str, -1);
  if (!node->tag || is_left_out(node))
    return LAM_OK;
  // librsvg cannot pick out an element inside a <switch>. One that is looked through has no choice to make.
  const char *tag = lam_xml_is(node, " switch ") && holds_next_item(c, node) ? "g" : node->tag;
  g_string_append_printf(c->out, "<%s", tag);
  lam_status status = copy_attributes(c, node, error);
  g_string_append(c->out, ">");
  if (lam_xml_is(node, " style "))
    copy_sheet(c, node);
  else if (status == LAM_OK)
    status = copy_children(c, node, error);
  g_string_append_printf(c->out, "</%s>", tag);
  return status;
}

// Whether further groups could change how the element, or anything that it styles, is drawn.
static bool sees_groups(const lam_xml_node *node) {
  for (const char *const *pair = node->attributes; node->tag && *pair; pair += 2)
    if (strstr(pair[1], "inherit"))
      return true;
  if (!lam_xml_is(node, " style "))
    return false;
  g_autofree char *sheet = gather_sheet(node);
  return lam_css_sees_groups(sheet);
}

static bool allows_groups(const lam_xml *xml) {
  const lam_xml_node *node = xml->root;
  do
    if (sees_groups(node))
      return false;
  while ((node = lam_xml_following(node)));
  return true;
}

lam_status lam_svg_write_standalone(const lam_svg_document *document, lam_svg_folder folder, GString *out,
                                    lam_error *error) {
  copier c = {document, folder, out, 0, document->item_count >= GROUP_SIZE && allows_groups(&document->xml)};
  lam_status status = copy(&c, document->xml.root, error);
  return status == LAM_OK ? lam_io_check_size(out->len, LAM_MAX_XML_BYTES, "the drawing, with its images,", error)
                          : status;
}
