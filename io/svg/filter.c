// Estimates the cost of a drawing's filters, and refuses those past the limits.
#include "svg/filter.h"

#include <math.h>
#include <string.h>

#include "support/failure.h"

enum { MAX_FILTER_PASSES = 100, MAX_KERNEL_SIDE = 15, KERNEL_CELLS_A_PASS = 9, MAX_REACH_IN_PAGES = 4 };

// Pixels that one <feMorphology> may visit. It visits its whole square for each pixel of the page.
#define MORPHOLOGY_VISITS 2e8

// Of an attribute's one or two numbers; 0 if it is absent.
static double larger_number(const lam_xml_node *node, const char *name) {
  const char *text = lam_xml_attribute(node, name);
  double numbers[2] = {0};
  lam_svg_numbers(&text, numbers, 2);
  return fmax(fmax(numbers[0], numbers[1]), 0);
}

// As in filter="blur(2px) url(#shadow)".
static size_t count_functions(const lam_xml_node *node) {
  size_t count = 0;
  for (const char *at = lam_svg_property(node, "filter"); at && *at && *at != ';'; at++)
    count += *at == '(';
  return count;
}

size_t lam_svg_filter_passes(const lam_xml_node *node) {
  double passes = node->parent && lam_xml_is(node->parent, " filter ") && strncmp(node->name, "fe", 2) == 0;
  if (lam_xml_is(node, " feTurbulence "))
    passes += larger_number(node, "numOctaves");
  if (lam_xml_is(node, " feConvolveMatrix "))
    passes += larger_number(node, "order") * larger_number(node, "order") / KERNEL_CELLS_A_PASS;
  return (size_t)fmin(passes, LAM_MAX_SVG_PASSES + 1) + count_functions(node);
}

static lam_status check_element(const lam_xml_node *node, double page_size, lam_error *error) {
  if (lam_xml_is(node, " feConvolveMatrix ") && larger_number(node, "order") > MAX_KERNEL_SIDE)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "line %d: a kernel's order is over the limit of %d", node->line,
                       MAX_KERNEL_SIDE);
  if (lam_xml_is(node, " feGaussianBlur feDropShadow feMorphology ") &&
      fmax(larger_number(node, "stdDeviation"), larger_number(node, "radius")) > MAX_REACH_IN_PAGES * page_size)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "line %d: a filter's radius is over the limit of %d times the page",
                       node->line, MAX_REACH_IN_PAGES);
  size_t passes = count_functions(node);
  if (lam_xml_is(node, " filter "))
    for (const lam_xml_node *child = node->first; child; child = child->next)
      passes += lam_svg_filter_passes(child);
  if (passes > MAX_FILTER_PASSES)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "line %d: a filter is over the limit of %d passes", node->line,
                       MAX_FILTER_PASSES);
  return LAM_OK;
}

lam_status lam_svg_check_filters(const lam_xml *xml, double page_size, lam_error *error) {
  lam_status status = LAM_OK;
  for (const lam_xml_node *node = xml->root; node && status == LAM_OK; node = lam_xml_following(node))
    status = check_element(node, page_size, error);
  return status;
}

double lam_svg_filter_scale(const lam_xml *xml, double page_size) {
  double radius = 0;
  for (const lam_xml_node *node = xml->root; node; node = lam_xml_following(node))
    if (lam_xml_is(node, " feMorphology "))
      radius = fmax(radius, larger_number(node, "radius"));
  return radius > 0 ? sqrt(sqrt(MORPHOLOGY_VISITS) / (2 * radius * page_size)) : INFINITY;
}
