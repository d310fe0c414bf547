// Decompresses, decodes and parses an SVG file, and finds its page and top-level elements.
#include "svg/document.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "support/failure.h"
#include "support/unicode.h"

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

// Editors re-encode a file and leave its declaration, so the bytes decide whether that counts.
static lam_status recode(lam_svg_document *document, lam_error *error) {
  GString *text = document->text;
  if (document->encoding || (g_utf8_validate_len(text->str, text->len, NULL) && !strchr(text->str, '\x1B')))
    return LAM_OK;
  g_autoptr(GRegex) pattern =
      g_regex_new("^\\s*<\\?xml[^>]*encoding\\s*=\\s*['\"]([-\\w.:]{1,40})", G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *name = g_regex_match(pattern, text->str, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  if (!name || g_ascii_strcasecmp(name, "UTF-8") == 0)
    return LAM_OK;
  // As in browsers, Latin-1 stands for the Windows encoding that extends it.
  gsize size = 0, read = 0;
  g_autoptr(GError) cause = NULL;
  g_autofree char *converted = g_ascii_strcasecmp(name, "ISO-8859-1") == 0
                                   ? g_convert(text->str, (gssize)text->len, "UTF-8", "windows-1252", NULL, &size, NULL)
                                   : NULL;
  document->encoding = g_intern_string(converted ? "windows-1252" : name);
  if (!converted)
    converted = g_convert(text->str, (gssize)text->len, "UTF-8", name, &read, &size, &cause);
  if (!converted && cause->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE && cause->code != G_CONVERT_ERROR_PARTIAL_INPUT)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "the encoding %s is unknown; save the file as UTF-8", name);
  if (!converted)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "byte %zu: this is not the %s that the file declares", read, name);
  g_string_append_len(g_string_truncate(text, 0), converted, (gssize)size);
  return LAM_OK;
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
  if (status == LAM_OK)
    status = recode(document, error);
  if (status != LAM_OK)
    return status;
  // XML allows nothing before its declaration, but pasted files often have a blank line there. The declaration is
  // hidden as another instruction while it is parsed, so that positions hold.
  char *start = text->str + strspn(text->str, " \t\r\n");
  bool late = start != text->str && strncmp(start, "<?xml ", 6) == 0;
  if (late)
    start[2] = '_';
  status = lam_xml_parse(text->str, text->len, "UTF-8", &document->xml, error);
  if (late)
    start[2] = 'x';
  return status;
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
  document->css = lam_css_read(&document->xml);
  return lam_svg_read_page(document, error);
}

void lam_svg_document_close(lam_svg_document *document) {
  if (document->text)
    g_string_free(document->text, TRUE);
  free(document->items);
  lam_css_close(document->css);
  lam_xml_close(&document->xml);
  *document = (lam_svg_document){0};
}
