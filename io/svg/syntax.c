// Parses SVG's numbers, lengths, transforms, styles and references.
#include "svg/syntax.h"

#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"
#define DEGREE (3.14159265358979323846 / 180)

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Appends digits to `*value`, and returns how many.
static int read_digits(const char **text, double *value) {
  int count = 0;
  for (; is_digit(**text); ++*text, count++)
    *value = 10 * *value + (**text - '0');
  return count;
}

static double read_sign(const char **text) { return (**text == '-' || **text == '+') && *(*text)++ == '-' ? -1 : 1; }

static bool read_number(const char **text, double *number) {
  const char *at = *text + strspn(*text, SPACES ",");
  double sign = read_sign(&at), digits = 0, exponent = 0;
  int whole = read_digits(&at, &digits), decimals = 0;
  if (*at == '.') {
    at++;
    decimals = read_digits(&at, &digits);
  }
  if (*at == 'e' || *at == 'E') {
    const char *rest = at + 1;
    double direction = read_sign(&rest);
    at = read_digits(&rest, &exponent) ? rest : at;
    exponent *= direction;
  }
  exponent -= decimals;
  double value = sign * (exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent));
  if (whole + decimals == 0 || !isfinite(value))
    return false;
  *number = value;
  *text = at;
  return true;
}

int lam_svg_numbers(const char **text, double *numbers, int most) {
  int count = 0;
  while (*text && count < most && read_number(text, &numbers[count]))
    count++;
  return count;
}

// Moves past a unit of length or of angle, and returns its size in pixels or degrees.
static double read_unit(const char **text) {
  static const struct {
    const char *name;
    double size;
  } units[] = {{"px", 1},  {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4},   {"pt", 96.0 / 72}, {"pc", 16},
               {"em", 12}, {"ex", 6},  {"deg", 1},        {"rad", 1 / DEGREE}, {"grad", 0.9},     {"turn", 360}};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    if (g_str_has_prefix(*text, units[i].name)) {
      *text += strlen(units[i].name);
      return units[i].size;
    }
  }
  return 1;
}

double lam_svg_length(const char *text, double whole) {
  double number;
  if (!lam_svg_numbers(&text, &number, 1))
    return 0;
  return number * (*text == '%' ? whole / 100 : read_unit(&text));
}

static bool is_word(const char *text, size_t size, const char *word) {
  return strlen(word) == size && strncmp(text, word, size) == 0;
}

static bool read_step(const char **text, bool css, lam_affine *step) {
  const char *name = *text;
  size_t size = strcspn(name, SPACES "(");
  const char *at = name + size + strspn(name + size, SPACES);
  if (*at++ != '(')
    return false;
  double n[6] = {0};
  int count = 0;
  while (count < 6 && read_number(&at, &n[count]))
    n[count++] *= css ? read_unit(&at) : 1;
  at += strspn(at, SPACES);
  if (*at != ')' || count == 0)
    return false;
  *text = at + 1;
  lam_vec2 turn = lam_direction(n[0] * DEGREE);
  if (is_word(name, size, "matrix") && count == 6)
    *step = lam_matrix(n[0], n[1], n[2], n[3], n[4], n[5]);
  else if (is_word(name, size, "translate") && count <= 2)
    *step = lam_matrix_shift(n[0], n[1]);
  else if (is_word(name, size, "scale") && count <= 2)
    *step = lam_matrix(n[0], 0, 0, n[count - 1], 0, 0);
  else if (is_word(name, size, "rotate") && (count == 1 || count == 3))
    *step = lam_matrix_product(lam_matrix(turn.x, turn.y, -turn.y, turn.x, n[1], n[2]), lam_matrix_shift(-n[1], -n[2]));
  else if (is_word(name, size, "skewX") && count == 1)
    *step = lam_matrix(1, 0, turn.y / turn.x, 1, 0, 0);
  else if (is_word(name, size, "skewY") && count == 1)
    *step = lam_matrix(1, turn.y / turn.x, 0, 1, 0, 0);
  else if (css && count == 1 && (is_word(name, size, "translateX") || is_word(name, size, "translateY")))
    *step = lam_matrix_shift(n[name[size - 1] == 'Y'], n[name[size - 1] == 'X']);
  else if (css && count == 1 && (is_word(name, size, "scaleX") || is_word(name, size, "scaleY")))
    *step = name[size - 1] == 'X' ? lam_matrix(n[0], 0, 0, 1, 0, 0) : lam_matrix(1, 0, 0, n[0], 0, 0);
  else
    return false;
  return true;
}

bool lam_svg_transform(const char *text, bool css, lam_affine *transform) {
  lam_affine total = *transform = lam_matrix_shift(0, 0), step;
  if (g_strcmp0(text, "none") == 0)
    return true;
  while (text && *(text += strspn(text, SPACES ","))) {
    if (!read_step(&text, css, &step))
      return false;
    total = lam_matrix_product(total, step);
  }
  *transform = total;
  return true;
}

void lam_svg_add_matrix(GString *out, lam_affine m, const char *between) {
  const double numbers[] = {m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y};
  for (int i = 0; i < 6; i++) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, i ? between : "matrix(");
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.12g", numbers[i] + 0.0));
  }
  g_string_append(out, ")");
}

const char *lam_svg_style(const lam_xml_node *node, const char *name) {
  for (const char *at = lam_xml_attribute(node, "style"); at && *at; at += strcspn(at, ";")) {
    at += strspn(at, SPACES ";");
    size_t size = strcspn(at, SPACES ":;");
    if (is_word(at, size, name))
      return at + size + strspn(at + size, SPACES ":");
  }
  return NULL;
}

const char *lam_svg_property(const lam_xml_node *node, const char *name) {
  const char *value = lam_svg_style(node, name);
  return value ? value : lam_xml_attribute(node, name);
}

double lam_svg_number(const lam_xml_node *node, const char *name, double fallback) {
  const char *text = lam_svg_property(node, name);
  lam_svg_numbers(&text, &fallback, 1);
  return fallback;
}

const char *lam_svg_href(const lam_xml_node *node) {
  const char *value = lam_xml_attribute(node, "href");
  for (const char *const *pair = node->attributes; *pair && !value; pair += 2) {
    const char *colon = strchr(*pair, ':');
    if (colon && strcmp(colon, ":href") == 0)
      value = pair[1];
  }
  return value;
}

const lam_xml_node *lam_svg_target(const lam_xml *xml, const char *value) {
  if (!value)
    return NULL;
  bool wrapped = strncmp(value, "url(", 4) == 0;
  if (wrapped)
    value += 4 + strspn(value + 4, SPACES "'\"");
  return *value == '#' ? lam_xml_find(xml, value + 1, strcspn(value + 1, wrapped ? "'\")" : "")) : NULL;
}
