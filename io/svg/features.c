// Names the features of a drawing that librsvg does not draw as a browser would.
#include <string.h>

#include "font/catalog.h"
#include "svg/document.h"

#define TEXT " text tspan "
#define SHAPES " circle ellipse line path polygon polyline rect text use "
#define PROPERTY(names) "(?:^|[;{\\s])(?:" names ")\\s*:\\s*+"
#define NOT_USUAL "(?!auto|none|normal|baseline|alphabetic|inherit|initial|0(?:px)?\\s*(?:[;}]|$))"

static const struct {
  const char *elements, *remark;
} unknown_elements[] = {
    {" textPath ", "textPath is not drawn; turn the text into outlines"},
    {" flowRoot ", "flowRoot is not drawn; turn the text into outlines"},
    {" meshgradient hatch ", "meshgradient and hatch are not drawn"},
    {" animate animateMotion animateTransform set ", "animation is not played"},
};

// Each pattern is for CSS, and for the attributes that mean the same.
static const struct {
  const char *pattern, *remark;
  bool css_only;
} unknown_properties[] = {
    {PROPERTY("dominant-baseline|alignment-baseline") NOT_USUAL,
     "dominant-baseline and alignment-baseline may be ignored", false},
    {PROPERTY("word-spacing|text-transform|font-variation-settings") NOT_USUAL,
     "word-spacing, text-transform and font-variation-settings are ignored", false},
    {PROPERTY("clip-path") "(?!url|none|inherit|var)", "a clip-path that is a CSS shape is ignored", false},
    // A colour that follows another has that to fall back on.
    {"(fill|stroke|stop-color):[^;]*;\\s*\\1:(*SKIP)(*F)|" PROPERTY(
         "fill|stroke|stop-color") "(?:(?:ok)?(?:lab|lch)|hwb|color(?:-mix)?|light-dark)\\(",
     "colours such as oklch(), hwb() and color() may not be drawn", false},
    {"\\bcalc\\(|[:\\s][\\d.]+(?:rem|ch|vw|vh|vmin|vmax)\\b", "calc() and lengths in rem, ch, vw and vh are ignored",
     false},
    {PROPERTY("text-decoration(?:-line)?") NOT_USUAL, "text-decoration may differ", false},
    {":(?:is|where|has)\\(", "rules with :is(), :where() and :has() are ignored", true},
    {PROPERTY("d|r|cx|cy|rx|ry") NOT_USUAL, "geometry that CSS sets is ignored", true},
    {PROPERTY("translate|rotate|scale|offset-path|mask-image") NOT_USUAL,
     "CSS's translate, rotate, scale, offset-path and mask-image are ignored", true},
    {"@font-face", "fonts from @font-face are not used", true},
    {"@import(?!\\s*(?:url\\()?['\"\\s]*data:)", "a style sheet from @import is not read", true},
    {"@(?:media|supports|layer|keyframes)", "rules in @media, @supports, @layer and @keyframes are ignored", true},
};

static bool is_list(const lam_xml_node *node, const char *name, int least) {
  const char *text = lam_xml_attribute(node, name);
  int count = 0;
  for (; text && *(text += strspn(text, " ,\t\r\n")); text += strcspn(text, " ,\t\r\n"))
    count++;
  return count >= least;
}

static void check_clip(const lam_xml_node *clip, lam_notice *notice) {
  int children = 0;
  for (const lam_xml_node *child = clip->first; child; child = child->next) {
    children += lam_xml_is(child, SHAPES);
    if (lam_svg_property(child, "clip-path") || lam_svg_property(clip, "clip-path"))
      lam_notice_add(notice, "a clip-path on a clipPath or its children is ignored");
  }
  if (children > 1)
    lam_notice_add(notice, "a clipPath has several children, which may cancel where they overlap; unite them");
}

static void check_use(const lam_xml *xml, const lam_xml_node *use, lam_notice *notice) {
  const lam_xml_node *target = lam_svg_target(xml, lam_svg_href(use));
  if (!target || (target->start <= use->start && target->end >= use->end && target->index <= use->index))
    lam_notice_add(notice, "a <use> refers to %s, and draws nothing",
                   target ? "itself" : "an element that is not there");
}

static void check_element(const lam_svg_document *document, const lam_xml_node *node, lam_notice *notice) {
  for (size_t i = 0; i < G_N_ELEMENTS(unknown_elements); i++)
    if (lam_xml_is(node, unknown_elements[i].elements))
      lam_notice_add(notice, "%s", unknown_elements[i].remark);
  // In a <switch> it has something to stand in for it.
  if (lam_xml_is(node, " foreignObject ") && !lam_xml_is(node->parent, " switch "))
    lam_notice_add(notice, "foreignObject is not drawn");
  if (lam_xml_is(node, " use "))
    check_use(&document->xml, node, notice);
  if (lam_xml_is(node, " clipPath "))
    check_clip(node, notice);
  if (lam_xml_attribute(node, "pathLength") && lam_css_inherited(document->css, node, "stroke-dasharray"))
    lam_notice_add(notice, "pathLength does not scale the dashes");
  if (!lam_xml_is(node, TEXT))
    return;
  if (is_list(node, "x", 2) || is_list(node, "y", 2) || is_list(node, "dx", 2) || is_list(node, "dy", 2))
    lam_notice_add(notice, "lists of x, y, dx and dy on text are not followed; turn the text into outlines");
  if (is_list(node, "rotate", 1) || is_list(node, "textLength", 1))
    lam_notice_add(notice, "rotate and textLength on text are ignored; turn the text into outlines");
}

static void check_properties(const lam_svg_document *document, lam_notice *notice) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (const lam_xml_node *node = document->xml.root; node; node = lam_xml_following(node))
    for (const char *const *pair = node->attributes; *pair; pair += 2)
      if (node->parent && !strchr(*pair, ':') &&
          !g_strv_contains((const char *[]){"class", "d", "href", "id", "points", "style", NULL}, *pair))
        g_string_append_printf(text, ";%s:%.64s", *pair, pair[1]);
  size_t css_start = text->len;
  for (const lam_xml_node *node = document->xml.root; node; node = lam_xml_following(node))
    if (lam_xml_attribute(node, "style"))
      g_string_append_printf(text, ";%s", lam_xml_attribute(node, "style"));
  g_string_append_printf(text, ";%s", document->css->text->str);
  for (size_t i = 0; i < G_N_ELEMENTS(unknown_properties); i++)
    if (g_regex_match_simple(unknown_properties[i].pattern,
                             text->str + (unknown_properties[i].css_only ? css_start : 0), G_REGEX_RAW, 0))
      lam_notice_add(notice, "%s", unknown_properties[i].remark);
}

static void check_family(lam_catalog *catalog, const char *list, lam_notice *notice) {
  g_auto(GStrv) names = g_strsplit(list, ",", 2);
  const char *first = names[0] ? g_strstrip(g_strdelimit(names[0], "'\"", ' ')) : "";
  if (*first && !strchr(first, '(') && !lam_catalog_has_family(catalog, first))
    lam_notice_add(notice, "the font \"%.48s\" is not installed, and another stands in", first);
}

static void check_fonts(const lam_svg_document *document, lam_notice *notice) {
  enum { MAX_FAMILIES = 100 };
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  lam_catalog *catalog = NULL;
  for (const lam_xml_node *node = document->xml.root; node && g_hash_table_size(seen) < MAX_FAMILIES;
       node = lam_xml_following(node)) {
    const char *list = node->text && lam_xml_is(node->parent, TEXT)
                           ? lam_css_inherited(document->css, node->parent, "font-family")
                           : NULL;
    if (!list || !g_hash_table_add(seen, (char *)list))
      continue;
    if (!catalog && lam_catalog_open(&catalog, NULL) != LAM_OK)
      break;
    check_family(catalog, list, notice);
  }
  lam_catalog_close(catalog);
}

void lam_svg_check_features(const lam_svg_document *document, lam_notice *notice) {
  if (document->css->stray_transform)
    lam_notice_add(notice, "a transform is set by a selector of more than names, classes and ids, and may be ignored");
  if (document->xml.skipped_entity)
    lam_notice_add(notice, "the entity &%.48s; is left out, since a DTD in another file is not read",
                   document->xml.skipped_entity);
  for (const lam_xml_node *node = document->xml.root; node; node = lam_xml_following(node))
    check_element(document, node, notice);
  check_properties(document, notice);
  check_fonts(document, notice);
}
