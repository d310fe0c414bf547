// Decompresses, decodes and parses an SVG file, and finds its page and top-level elements.
#include "svg/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "support/failure.h"
#include "support/unicode.h"
#include "svg/filter.h"

// For the limits on filters: the side of a page that gives no size.
#define UNSIZED_PAGE 300.0

static lam_status decompress(const void *bytes, size_t size, GString *out, lam_error *error) {
  z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
  if (inflateInit2(&stream, 16 + MAX_WBITS) != Z_OK)
    return lam_io_out_of_memory(error);
  int result = Z_OK;
  while (result == Z_OK && out->len <= LAM_MAX_SVG_BYTES) {
    unsigned char block[1 << 14];
    stream.next_out = block;
    stream.avail_out = sizeof block;
    result = inflate(&stream, Z_NO_FLUSH);
    g_string_append_len(out, (char *)block, stream.next_out - block);
  }
  inflateEnd(&stream);
  if (out->len <= LAM_MAX_SVG_BYTES && result != Z_STREAM_END)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "the compressed data is damaged or cut short");
  return lam_io_check_size(out->len, LAM_MAX_SVG_BYTES, "the decompressed file", error);
}

static lam_status parse(lam_svg_document *document, const void *bytes, size_t size, lam_error *error) {
  if (!bytes || size < 4)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "the file is empty, or too short to be SVG");
  lam_utf8 utf8;
  lam_status status = lam_utf8_from_file_bytes(bytes, size, &utf8, error);
  if (status != LAM_OK)
    return status;
  document->encoding = utf8.encoding;
  document->marked = utf8.mark_size > 0;
  GString *text = document->text = g_string_new_len(utf8.text, (gssize)utf8.size);
  free(utf8.copy);
  status = lam_io_check_size(text->len, LAM_MAX_SVG_BYTES, "the file", error);
  if (status != LAM_OK)
    return status;

  // Editors re-encode a file and leave its declaration, so the bytes decide. Only names and text can be outside ASCII.
  const char *encoding = g_utf8_validate_len(text->str, text->len, NULL) ? "UTF-8" : NULL;
  const char *declared = strstr(text->str, "encoding=");
  if (!encoding && declared &&
      (strncmp(declared + 10, "windows-1252", 12) == 0 || strncmp(declared + 10, "Windows-1252", 12) == 0))
    encoding = "ISO-8859-1";
  // XML allows nothing before its declaration, but pasted files often have a blank line there. The declaration is
  // hidden as another instruction while it is parsed, so that positions hold.
  char *start = text->str + strspn(text->str, " \t\r\n");
  bool late = start != text->str && strncmp(start, "<?xml ", 6) == 0;
  if (late)
    start[2] = '_';
  status = lam_xml_parse(text->str, text->len, encoding, &document->xml, error);
  if (late)
    start[2] = 'x';
  return status;
}

static lam_status read_page(lam_svg_document *document, lam_error *error) {
  const lam_xml_node *root = document->xml.root;
  const char *view = lam_xml_attribute(root, "viewBox");
  double box[4] = {0, 0, lam_svg_length(lam_xml_attribute(root, "width")),
                   lam_svg_length(lam_xml_attribute(root, "height"))};
  if (view && (lam_svg_numbers(&view, box, 4) < 4 || box[2] <= 0 || box[3] <= 0))
    return lam_io_fail(error, LAM_ERROR_FORMAT,
                       "line %d: the viewBox must be four numbers, with a width and height above 0", root->line);
  if (box[2] > 0 && box[3] > 0)
    document->page = (lam_bounds){{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}};
  return LAM_OK;
}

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

// `alone` says that nothing is drawn outside `parent`.
static void find_items(lam_svg_document *document, const lam_xml_node *parent, lam_affine outer, bool alone) {
  lam_affine own;
  lam_svg_transform(lam_svg_property(parent, "transform"), &own);
  lam_affine transform = lam_matrix_product(outer, own);
  alone = alone && count_drawn(parent) == 1;
  for (const lam_xml_node *node = parent->first; node; node = node->next) {
    if (is_layer(node) || (alone && is_wrapper(node)))
      find_items(document, node, transform, alone);
    else if (is_drawn(node))
      document->items[document->item_count++] = (lam_svg_item){node, transform};
  }
}

lam_status lam_svg_document_open(lam_svg_document *document, const void *bytes, size_t size, lam_error *error) {
  *document = (lam_svg_document){0};
  if (size > LAM_MAX_SVG_BYTES)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the file is over the limit of %zu MiB for SVG",
                       LAM_MAX_SVG_BYTES >> 20);
  GString *plain = g_string_new(NULL);
  bool compressed = size >= 2 && memcmp(bytes, "\x1F\x8B", 2) == 0;
  lam_status status = compressed ? decompress(bytes, size, plain, error) : LAM_OK;
  if (status == LAM_OK)
    status = parse(document, compressed ? plain->str : bytes, compressed ? plain->len : size, error);
  g_string_free(plain, TRUE);
  if (status != LAM_OK)
    return status;
  const lam_xml_node *root = document->xml.root;
  if (!lam_xml_is(root, " svg "))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "line %d: expected <svg>, found <%s>", root->line,
                       lam_excerpt_of_name(root->tag).text);
  document->items = calloc((size_t)document->xml.count, sizeof *document->items);
  if (!document->items)
    return lam_io_out_of_memory(error);
  find_items(document, root, lam_matrix_shift(0, 0), true);
  status = read_page(document, error);
  lam_bounds page = document->page;
  double side = fmax(page.upper.x - page.lower.x, page.upper.y - page.lower.y);
  if (status == LAM_OK)
    status = lam_svg_check_filters(&document->xml, side > 0 ? side : UNSIZED_PAGE, error);
  return status == LAM_OK ? lam_svg_check_expansion(&document->xml, error) : status;
}

void lam_svg_document_close(lam_svg_document *document) {
  if (document->text)
    g_string_free(document->text, TRUE);
  free(document->items);
  lam_xml_close(&document->xml);
  *document = (lam_svg_document){0};
}
