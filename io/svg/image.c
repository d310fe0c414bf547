// The bitmaps that a drawing embeds or links to. Each is checked, and written out again as a data URL.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "bitmap/bitmap.h"
#include "support/base64.h"
#include "support/failure.h"
#include "support/file.h"
#include "svg/document.h"

// librsvg draws nothing for an image that it cannot decode, and does not say so.
static lam_status embed(const lam_file *file, GString *out, lam_error *error) {
  if (lam_io_check_size(file->size, LAM_MAX_SVG_BYTES, "an image", error) != LAM_OK)
    return LAM_ERROR_LIMIT;
  lam_bitmap bitmap;
  lam_error cause;
  lam_status status = lam_bitmap_read(file, &bitmap, &cause);
  free(bitmap.pixels);
  if (status != LAM_OK)
    return lam_io_fail(error, status, "an image: %s", cause.message);
  g_autofree char *type = g_ascii_strdown(lam_bitmap_kind(file), -1);
  char *text = lam_base64_encode(file->bytes, file->size);
  if (!text)
    return lam_io_out_of_memory(error);
  g_string_append_printf(out, "data:image/%s;base64,%s", type, text);
  free(text);
  return lam_io_check_size(out->len, LAM_MAX_XML_BYTES, "the drawing, with its images,", error);
}

// Unlike g_uri_unescape_string, this takes a name such as "100%.png" as it is.
static void decode_percents(char *text) {
  char *out = text;
  for (; *text; text++) {
    *out++ = *text;
    if (*text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2) {
      out[-1] = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
      text += 2;
    }
  }
  *out = '\0';
}

// With links resolved. To be freed; NULL if there is no such file.
static char *resolve(const char *neighbour, const char *href) {
  char *name = strdup(href);
  if (name)
    decode_percents(name);
  char *path = name ? lam_path_beside(neighbour, name) : NULL;
  char *resolved = path ? realpath(path, NULL) : NULL;
  free(name);
  free(path);
  return resolved;
}

static lam_status read_linked(lam_svg_folder folder, const char *href, lam_file *file, lam_error *error) {
  const char *name = strncasecmp(href, "file://", 7) == 0 ? href + 7 : href;
  if (strstr(name, "://") || strncmp(name, "//", 2) == 0)
    return lam_io_fail(error, LAM_ERROR_FILE, "the image \"%s\" is on the network, which is not used; embed it",
                       lam_excerpt_of_name(href).text);
  char *base = resolve(folder.path, "."), *target = resolve(folder.path, name);
  size_t size = base ? strlen(base) : 0;
  bool inside = base && target && strncmp(base, target, size) == 0 && (size == 1 || target[size] == '/');
  lam_status status = inside && lam_file_exists(target)
                          ? lam_file_read(target, file, error)
                          : lam_io_fail(error, LAM_ERROR_FILE,
                                        "the image \"%s\" is not in the drawing's folder; move it there, or embed it",
                                        lam_excerpt_of_path(href).text);
  if (status == LAM_OK && !lam_sources_add(folder.sources, target))
    status = lam_io_out_of_memory(error);
  free(base);
  free(target);
  return status;
}

lam_status lam_svg_embed_image(lam_svg_folder folder, const char *href, GString *out, lam_error *error) {
  lam_file file = {0};
  lam_status status;
  if (strncasecmp(href, "data:", 5) == 0) {
    file.bytes = lam_base64_decode(href + strcspn(href, ","), &file.size);
    status = file.bytes ? LAM_OK : lam_io_out_of_memory(error);
  } else {
    status = read_linked(folder, href, &file, error);
  }
  if (status == LAM_OK)
    status = embed(&file, out, error);
  free(file.bytes);
  return status;
}
