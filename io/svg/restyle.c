// Says in older terms what librsvg would not understand: variables, and strokes that do not
// scale.
#include <math.h>
#include <string.h>

#include "svg/document.h"

// Variables may name each other many times over, or in a circle.
enum { MAX_SUBSTITUTIONS = 64, MAX_VALUE_BYTES = 1 << 14 };

// Returns false if a variable has no value.
static bool substitute(lam_css *css, const lam_xml_node *node, GString *value) {
  for (int i = 0; i < MAX_SUBSTITUTIONS && value->len < MAX_VALUE_BYTES; i++) {
    const char *call = strstr(value->str, "var(");
    if (!call)
      return true;
    const char *start = call + strlen("var("), *comma = lam_css_skip(start, ",)"), *end = lam_css_skip(comma, ")");
    g_autofree char *name = g_strndup(start, (size_t)(comma - start));
    g_autofree char *fallback = *comma == ',' ? g_strndup(comma + 1, (size_t)(end - comma - 1)) : NULL;
    const char *found = lam_css_inherited(css, node, g_strstrip(name));
    if (!found && !fallback)
      return false;
    gssize at = call - value->str;
    g_string_insert(g_string_erase(value, at, end - call + (*end != '\0')), at, found ? found : fallback);
  }
  return false;
}

// A value that cannot be made leaves the property as if it were not set.
static void resolve(lam_css *css, const lam_xml_node *node, const char *name, GString *style) {
  const char *written = g_str_has_prefix(name, "--") ? NULL : lam_css_value(css, node, name);
  if (!written || !strstr(written, "var("))
    return;
  g_autoptr(GString) value = g_string_new(written);
  if (substitute(css, node, value))
    g_string_append_printf(style, ";%s:%s!important", name, value->str);
}

static void resolve_variables(lam_css *css, const lam_xml_node *node, GString *style) {
  for (const char *const *pair = node->attributes; *pair; pair += 2)
    if (strcmp(*pair, "style") != 0 && strstr(pair[1], "var("))
      resolve(css, node, *pair, style);
  const char *own = lam_xml_attribute(node, "style");
  lam_declaration next;
  for (own = own && strstr(own, "var(") ? own : NULL;
       lam_css_next_declaration(&own, &next) && css->tries < LAM_MAX_CSS_TRIES;) {
    g_autofree char *name = g_strndup(next.name, (size_t)next.name_size);
    css->tries += (int)strlen(own) / 16;
    resolve(css, node, name, style);
  }
  for (guint i = 0; i < css->variables->len && css->tries < LAM_MAX_CSS_TRIES; i++)
    resolve(css, node, css->variables->pdata[i], style);
}

// Only what is drawn in place, evenly scaled and without dashes, has a plain stroke that is the same.
static bool fix_stroke(const lam_svg_document *document, const lam_xml_node *node, GString *style) {
  for (const lam_xml_node *above = node->parent; above->parent; above = above->parent)
    if (!lam_xml_is(above, " g a switch "))
      return false;
  lam_affine m = lam_svg_to_page(document, node);
  double across = hypot(m.x.x, m.x.y), down = hypot(m.y.x, m.y.y), skew = m.x.x * m.y.x + m.x.y * m.y.y;
  const char *width = lam_css_inherited(document->css, node, "stroke-width");
  const char *dashes = lam_css_inherited(document->css, node, "stroke-dasharray");
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.12g",
                  (width ? lam_svg_length(width, 0) : 1) / (sqrt(across * down) * document->pixels));
  g_string_append_printf(style, ";vector-effect:none!important;stroke-width:%s!important", text);
  return fabs(across - down) + fabs(skew) / down < 1e-3 * across && (!dashes || strcmp(dashes, "none") == 0) &&
         !(width && strpbrk(width, "%("));
}

void lam_svg_restyle(const lam_svg_document *document, const lam_xml_node *node, GString *style, lam_notice *notice) {
  resolve_variables(document->css, node, style);
  const char *effect = lam_xml_is(node, " circle ellipse line path polygon polyline rect text use ")
                           ? lam_css_value(document->css, node, "vector-effect")
                           : NULL;
  if (effect && strcmp(effect, "none") != 0 &&
      !(strcmp(effect, "non-scaling-stroke") == 0 && fix_stroke(document, node, style)))
    lam_notice_add(notice, "vector-effect is not exact on a stroke that is dashed, reused or unevenly scaled");
}
