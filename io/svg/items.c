// Chooses the elements of a drawing that are drawn and moved one by one.
#include <string.h>

#include "support/scratch.h"
#include "svg/document.h"

// Illustrator writes a layer as a plain group, so only its name tells.
#define LAYER_NAMES "^(layer|ebene|calque|capa|livello|background|parts|cut|engrav|score|etch|sheet)"

typedef struct finder {
  lam_svg_document *document;
  const lam_drawing_options *parts; // NULL for art.
  bool *named, *opened, *cloned;    // By element: it was asked for; something in it was; a <use> shows it.
  bool layered;                     // Whether the root's groups are layers.
} finder;

static bool is_drawn(const lam_xml_node *node) {
  return lam_xml_is(node, " a circle ellipse g image line path polygon polyline rect svg switch text use ");
}

static int count_drawn(const lam_xml_node *parent) {
  int count = 0;
  for (const lam_xml_node *node = parent->first; node; node = node->next)
    count += is_drawn(node);
  return count;
}

// Illustrator puts the drawing in a <switch>, after its own data.
static bool is_wrapper(const lam_xml_node *node) {
  return lam_xml_is(node, " g ") || (lam_xml_is(node, " switch ") && count_drawn(node) == 1);
}

// Illustrator marks its layers by nothing but their default names.
static bool is_layer(const lam_xml_node *node) {
  const char *mode = lam_xml_attribute(node, "inkscape:groupmode");
  return lam_xml_is(node, " g ") &&
         ((mode && strcmp(mode, "layer") == 0) || (node->id && strncmp(node->id, "Layer_", 6) == 0));
}

// librsvg leaves out a mask's content when it draws one element under that mask.
static bool is_masked(const lam_svg_document *document, const lam_xml_node *node) {
  const char *mask = lam_css_value(document->css, node, "mask");
  return mask && strcmp(mask, "none") != 0;
}

static bool is_looked_through(const finder *f, const lam_xml_node *node, bool alone) {
  if (is_masked(f->document, node))
    return false;
  bool usual = is_layer(node) || (alone && is_wrapper(node));
  if (!f->parts)
    return usual;
  // A clone would come apart if the elements of its original were moved one by one.
  if (f->named[node->index] || f->cloned[node->index] || !(is_wrapper(node) || lam_xml_is(node, " a ")))
    return false;
  return usual || f->opened[node->index] || (f->layered && !node->parent->parent) ||
         (f->parts->loose && !lam_css_value(f->document->css, node, "clip-path"));
}

// `alone` says that nothing is drawn outside `parent`.
static void find_items(const finder *f, const lam_xml_node *parent, bool alone) {
  lam_affine transform = lam_svg_to_page(f->document, parent);
  alone = alone && count_drawn(parent) == 1;
  for (const lam_xml_node *node = parent->first; node; node = node->next) {
    if (is_drawn(node) && is_looked_through(f, node, alone))
      find_items(f, node, alone);
    else if (is_drawn(node))
      f->document->items[f->document->item_count++] = (lam_svg_item){node, transform};
  }
}

// Returns whether the element is in a group.
static bool name(const finder *f, const char *id) {
  const lam_xml_node *node = id ? lam_xml_find(&f->document->xml, id, strlen(id)) : NULL;
  if (!node || !node->parent)
    return false;
  f->named[node->index] = true;
  for (const lam_xml_node *above = node->parent; above; above = above->parent)
    f->opened[above->index] = true;
  return node->parent->parent != NULL;
}

bool lam_svg_is_from_illustrator(const lam_svg_document *document) {
  return g_strstr_len(document->text->str, (gssize)document->xml.root->tag_end, "Adobe Illustrator") ||
         lam_xml_attribute(document->xml.root, "data-name");
}

// Illustrator gives the root the name of a lone layer, and otherwise puts nothing but layers in it.
static bool has_layers(const lam_svg_document *document, bool names_inside) {
  bool likely = names_inside || (lam_svg_is_from_illustrator(document) && !document->xml.root->id);
  for (const lam_xml_node *node = document->xml.root->first; node; node = node->next) {
    if (is_drawn(node) && !(lam_xml_is(node, " g ") && node->id))
      return false;
    likely = likely || (is_drawn(node) && g_regex_match_simple(LAYER_NAMES "(?:e|s|ing|_?lines?)?(?![a-z])", node->id,
                                                               G_REGEX_CASELESS, 0));
  }
  return likely;
}

void lam_svg_find_items(lam_svg_document *document, const lam_drawing_options *parts) {
  size_t count = (size_t)document->xml.count;
  g_autofree bool *flags = lam_scratch(3 * count, sizeof(bool));
  finder f = {document, parts, flags, flags + count, flags + 2 * count, false};
  const lam_xml_node *root = document->xml.root;
  document->unclipped = parts != NULL;
  if (parts) {
    bool inside = name(&f, parts->sheet);
    for (int i = 0; i < parts->pin_count; i++)
      inside |= name(&f, parts->pins[i]);
    f.layered = parts->layers || has_layers(document, inside);
  }
  for (const lam_xml_node *node = root->first; node; node = lam_xml_following(node)) {
    const lam_xml_node *original =
        lam_xml_is(node, " use ") ? lam_svg_target(&document->xml, lam_svg_href(node)) : NULL;
    if (original)
      f.cloned[original->index] = true;
  }
  if (is_masked(document, root))
    document->items[document->item_count++] = (lam_svg_item){root, lam_matrix_shift(0, 0)};
  else
    find_items(&f, root, true);
}

void lam_svg_pick_items(lam_svg_document *document, const lam_svg_move *moves, int count) {
  document->unclipped = false;
  for (const lam_xml_node *node = document->xml.root; node && document->item_count < count;
       node = lam_xml_following(node))
    if (node->tag && node->start == moves[document->item_count].start)
      document->items[document->item_count++] = (lam_svg_item){node, lam_matrix_shift(0, 0)};
}
