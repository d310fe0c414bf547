// Parses style sheets, and matches their selectors.
#include "svg/css.h"

#include <string.h>

#define SPACES " \t\r\n\f"

enum { IMPORTANT = 1 << 30, INLINE = 1 << 29, ID = 1 << 18, CLASS = 1 << 9, MAX_SELECTOR = 256 };

typedef struct rule {
  const char *selector, *value;
  int rank;
} rule;

static bool is_in_name(char byte) { return g_ascii_isalnum(byte) || byte & 0x80 || byte == '-' || byte == '_'; }

static const char *skip_comment(const char *text) {
  const char *end = strstr(text + 2, "*/");
  return end ? end + 2 : text + strlen(text);
}

static const char *skip_blanks(const char *text) {
  while (g_str_has_prefix(text += strspn(text, SPACES), "/*"))
    text = skip_comment(text);
  return text;
}

const char *lam_css_skip(const char *text, const char *stops) {
  char quote = 0;
  for (int depth = 0; *text && (quote || depth > 0 || !strchr(stops, *text)); text++) {
    if (*text == '\\' && text[1])
      text++;
    else if (quote)
      quote = *text == quote ? '\0' : quote;
    else if (*text == '"' || *text == '\'')
      quote = *text;
    else if (text[0] == '/' && text[1] == '*')
      text = skip_comment(text) - 1;
    else
      depth += (strchr("([{", *text) != NULL) - (depth > 0 && strchr(")]}", *text));
  }
  return text;
}

static int trimmed_size(const char *start, const char *end) {
  while (end > start && g_ascii_isspace(end[-1]))
    end--;
  return (int)(end - start);
}

bool lam_css_next_declaration(const char **text, lam_declaration *declaration) {
  while (*text && *(*text = skip_blanks(*text)) && **text != '}') {
    const char *name = *text, *colon = lam_css_skip(name, ":;}"), *end = lam_css_skip(colon, ";}");
    *text = end + (*end == ';');
    if (*colon != ':')
      continue;
    const char *value = skip_blanks(colon + 1), *mark = lam_css_skip(value, "!;}");
    *declaration = (lam_declaration){name, value, trimmed_size(name, colon), trimmed_size(value, mark), *mark == '!'};
    return true;
  }
  return false;
}

// The specificity, or -1 for a selector of a kind that is not known here.
static int rank_of(const char *selector) {
  int rank = 0;
  for (const char *at = selector; *at; at++) {
    if (*at == '#' || *at == '.' || g_str_has_prefix(at, ":root"))
      rank += *at == '#' ? ID : CLASS;
    else if (is_in_name(*at))
      rank += at == selector || strchr(SPACES ">", at[-1]);
    else if (!strchr(SPACES ">*", *at))
      return -1;
  }
  return rank;
}

static void add_rule(lam_css *css, const char *selector, const lam_declaration *declaration) {
  int rank = rank_of(selector);
  css->stray_transform |= rank < 0 && g_str_has_prefix(declaration->name, "transform") && !strstr(selector, ":hover");
  if (rank < 0)
    return;
  char *name = g_string_chunk_insert_len(css->strings, declaration->name, declaration->name_size);
  rule added = {selector, g_string_chunk_insert_len(css->strings, declaration->value, declaration->value_size),
                rank + (declaration->important ? IMPORTANT : 0)};
  if (!g_hash_table_contains(css->rules, name))
    g_hash_table_insert(css->rules, name, g_array_new(FALSE, FALSE, sizeof(rule)));
  g_array_append_vals(g_hash_table_lookup(css->rules, name), &added, 1);
  if (strstr(added.value, "var(") && !g_str_has_prefix(name, "--") &&
      !g_ptr_array_find_with_equal_func(css->variables, name, g_str_equal, NULL))
    g_ptr_array_add(css->variables, name);
  // Keeping a rule costs about as much as trying one for each of its bytes.
  css->tries += (int)(sizeof added + css->variables->len) + declaration->name_size + declaration->value_size;
}

static void add_block(lam_css *css, const char *selectors, const char *block) {
  for (const char *end; selectors < block && css->tries < LAM_MAX_CSS_TRIES; selectors = skip_blanks(end + 1)) {
    end = lam_css_skip(selectors, ",{");
    int size = trimmed_size(selectors, end);
    const char *selector = g_string_chunk_insert_len(css->strings, selectors, size), *at = block + 1;
    for (lam_declaration next; size > 0 && size < MAX_SELECTOR && lam_css_next_declaration(&at, &next);)
      add_rule(css, selector, &next);
  }
}

// At-rules are passed over, as librsvg does.
static void add_sheet(lam_css *css, const char *text) {
  while (*(text = skip_blanks(text))) {
    const char *block = lam_css_skip(text, *text == '@' ? ";{" : "{");
    if (*text != '@' && *block)
      add_block(css, text, block);
    text = *block == '{' ? lam_css_skip(block + 1, "}") : block;
    text += *text != '\0';
  }
}

// Only classes, ids and names other than `g` are known to be safe. Strings and comments could hide a brace.
static bool sees_groups(const char *sheet) {
  bool in_block = false;
  for (const char *at = sheet; *at; at++) {
    if (*at == '{' && in_block)
      return true;
    in_block = *at == '{' || (in_block && *at != '}');
    if (in_block)
      continue;
    bool starts_name = at == sheet || !(is_in_name(at[-1]) || at[-1] == '.' || at[-1] == '#');
    if (strchr(">+~:*\\'\"", *at) || (starts_name && g_ascii_tolower(*at) == 'g' && !is_in_name(at[1])))
      return true;
  }
  return strstr(sheet, "inherit") != NULL;
}

static void free_rules(void *rules) { g_array_unref(rules); }

lam_css *lam_css_read(const lam_xml *xml) {
  lam_css *css = g_new(lam_css, 1);
  *css = (lam_css){.text = g_string_new(NULL),
                   .rules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_rules),
                   .variables = g_ptr_array_new(),
                   .strings = g_string_chunk_new(1 << 12)};
  for (const lam_xml_node *node = xml->root; node; node = lam_xml_following(node)) {
    size_t start = css->text->len;
    for (const lam_xml_node *child = lam_xml_is(node, " style ") ? node->first : NULL; child; child = child->next)
      g_string_append(css->text, child->text ? child->text->str : "");
    add_sheet(css, css->text->str + start);
    css->sees_groups |= sees_groups(css->text->str + start);
    for (const char *const *pair = node->attributes; *pair; pair += 2)
      css->sees_groups |= strstr(pair[1], "inherit") != NULL;
  }
  return css;
}

void lam_css_close(lam_css *css) {
  if (!css)
    return;
  g_string_free(css->text, TRUE);
  g_hash_table_destroy(css->rules);
  g_ptr_array_unref(css->variables);
  g_string_chunk_free(css->strings);
  g_free(css);
}

static bool has_word(const char *list, const char *word, size_t size) {
  for (size_t length; list && *(list += strspn(list, SPACES)); list += length) {
    length = strcspn(list, SPACES);
    if (length == size && strncmp(list, word, size) == 0)
      return true;
  }
  return false;
}

// The selector is read from `end` backward.
static bool matches(lam_css *css, const char *selector, const char *end, const lam_xml_node *node) {
  if (!node || css->tries >= LAM_MAX_CSS_TRIES)
    return false;
  css->tries++;
  while (end > selector && !strchr(SPACES ">", end[-1])) {
    const char *word = end;
    while (word > selector && is_in_name(word[-1]))
      word--;
    char mark = word > selector && strchr(".#:*", word[-1]) ? word[-1] : '\0';
    const char *own = mark == '.' ? lam_xml_attribute(node, "class") : mark == '#' ? node->id : node->name;
    if (mark == ':' ? node->parent != NULL : mark != '*' && !has_word(own, word, (size_t)(end - word)))
      return false;
    end = word - (mark != '\0');
  }
  bool direct = false;
  for (; end > selector && strchr(SPACES ">", end[-1]); end--)
    direct |= end[-1] == '>';
  bool found = end == selector;
  while (!found && (node = node->parent)) {
    found = matches(css, selector, end, node);
    if (direct)
      break;
  }
  return found;
}

const char *lam_css_value(lam_css *css, const lam_xml_node *node, const char *name) {
  rule best = {NULL, lam_xml_attribute(node, name), 0};
  const GArray *rules = g_hash_table_lookup(css->rules, name);
  for (guint i = 0; rules && i < rules->len && css->tries < LAM_MAX_CSS_TRIES; i++) {
    rule next = g_array_index(rules, rule, i);
    if (matches(css, next.selector, next.selector + strlen(next.selector), node) && next.rank >= best.rank)
      best = next;
  }
  const char *style = lam_xml_attribute(node, "style");
  if (!style || !strstr(style, name))
    return best.value;
  for (lam_declaration next; lam_css_next_declaration(&style, &next);) {
    int rank = INLINE + (next.important ? IMPORTANT : 0);
    if (rank < best.rank || !has_word(name, next.name, (size_t)next.name_size))
      continue;
    g_autofree char *value = g_strndup(next.value, (size_t)next.value_size);
    best = (rule){NULL, g_string_chunk_insert_const(css->strings, value), rank};
  }
  return best.value;
}

const char *lam_css_inherited(lam_css *css, const lam_xml_node *node, const char *name) {
  const char *value = NULL;
  for (; node && (!value || strcmp(value, "inherit") == 0); node = node->parent)
    value = lam_css_value(css, node, name);
  return value;
}
