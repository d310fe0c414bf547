// The text that librsvg is given. It gets no base URL, so it can open nothing, and this text must hold everything.
#include <stdio.h>
#include <string.h>

#include "failure.h"
#include "svg_document.h"

typedef struct copier {
  const lam_svg_document *document;
  lam_svg_folder folder;
  lam_buffer *out;
  int next_item;
} copier;

static void add_escaped(lam_buffer *out, const char *text) {
  while (*text) {
    size_t size = strcspn(text, "<>&\"");
    lam_buffer_add(out, text, size);
    text += size;
    if (*text) {
      char reference[8];
      (void)snprintf(reference, sizeof reference, "&#%d;", *text++);
      lam_buffer_add_text(out, reference);
    }
  }
}

static void add_attribute(lam_buffer *out, const char *name, const char *value) {
  lam_buffer_add_text(out, " ");
  lam_buffer_add_text(out, name);
  lam_buffer_add_text(out, "=\"");
  add_escaped(out, value);
  lam_buffer_add_text(out, "\"");
}

// An id is kept if it can be, since styles and references may name it.
static bool has_own_id(const lam_xml *xml, const lam_xml_node *node) {
  return node->id && *node->id && !strchr(node->id, '#') && lam_xml_find(xml, node->id, strlen(node->id)) == node;
}

void lam_svg_add_item_id(const lam_svg_document *document, int item, lam_buffer *out) {
  const lam_xml_node *node = document->items[item].node;
  char made[48];
  int attempt = 0;
  do
    (void)snprintf(made, sizeof made, "item-%d-%d", item, attempt++);
  while (lam_xml_find(&document->xml, made, strlen(made)));
  lam_buffer_add_text(out, has_own_id(&document->xml, node) ? node->id : made);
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
  lam_buffer_add_text(c->out, " href=\"");
  if (lam_svg_embed_image(c->folder, href, c->out, &cause) != LAM_OK)
    return lam_io_fail(error, cause.status, "line %d: %s", node->line, cause.message);
  lam_buffer_add_text(c->out, "\"");
  return LAM_OK;
}

static lam_status copy_attributes(copier *c, const lam_xml_node *node, lam_error *error) {
  const lam_svg_document *document = c->document;
  int item = c->next_item < document->item_count && document->items[c->next_item].node == node ? c->next_item++ : -1;
  bool renamed = item >= 0 && !has_own_id(&document->xml, node);
  const char *href = lam_svg_href(node);
  for (const char *const *pair = node->attributes; *pair; pair += 2) {
    const char *colon = strchr(*pair, ':'), *name = *pair;
    bool sizes_page = !node->parent && (strcmp(name, "width") == 0 || strcmp(name, "height") == 0);
    // Other prefixes mean nothing to a renderer, and pasted fragments often lack their declarations.
    bool foreign = colon && strncmp(name, "xml", 3) != 0;
    if (!sizes_page && !foreign && strcmp(name, "href") != 0 && !(renamed && strcmp(name, "id") == 0))
      add_attribute(c->out, name, pair[1]);
  }
  if (renamed) {
    lam_buffer_add_text(c->out, " id=\"");
    lam_svg_add_item_id(document, item, c->out);
    lam_buffer_add_text(c->out, "\"");
  }
  if (href && *href == '#')
    add_attribute(c->out, "href", href);
  else if (href && *href && lam_xml_is(node, " image feImage use pattern linearGradient radialGradient tref textPath "))
    return copy_link(c, node, href, error);
  return LAM_OK;
}

static bool holds_next_item(const copier *c, const lam_xml_node *node) {
  const lam_xml_node *item = c->next_item < c->document->item_count ? c->document->items[c->next_item].node : NULL;
  return item && item->start > node->start && item->end < node->end;
}

static lam_status copy(copier *c, const lam_xml_node *node, lam_error *error) {
  if (!node->tag)
    add_escaped(c->out, node->text);
  if (!node->tag || is_left_out(node))
    return LAM_OK;
  // librsvg cannot pick out an element inside a <switch>. One that is looked through has no choice to make.
  const char *tag = lam_xml_is(node, " switch ") && holds_next_item(c, node) ? "g" : node->tag;
  lam_buffer_add_text(c->out, "<");
  lam_buffer_add_text(c->out, tag);
  lam_status status = copy_attributes(c, node, error);
  lam_buffer_add_text(c->out, ">");
  for (const lam_xml_node *child = node->first; child && status == LAM_OK; child = child->next)
    status = copy(c, child, error);
  lam_buffer_add_text(c->out, "</");
  lam_buffer_add_text(c->out, tag);
  lam_buffer_add_text(c->out, ">");
  return status;
}

lam_status lam_svg_write_standalone(const lam_svg_document *document, lam_svg_folder folder, lam_buffer *out,
                                    lam_error *error) {
  copier c = {document, folder, out, 0};
  lam_status status = copy(&c, document->xml.root, error);
  return status == LAM_OK ? lam_buffer_check(out, "the drawing, with its images,", error) : status;
}
