// Finding and opening fonts.
#include "font/font.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

enum { PATH_SIZE = 1024, MAX_FOLDER_DEPTH = 3 };

// glob sorts its matches, so the choice among files of one name does not depend on the file system.
static bool find_under(const char *home, const char *folder, const char *name, char path[PATH_SIZE]) {
  bool found = false;
  for (int depth = 0; depth <= MAX_FOLDER_DEPTH && !found; depth++) {
    if (snprintf(path, PATH_SIZE, "%s%s/%.*s%s", home, folder, 2 * depth, "*/*/*/", name) >= PATH_SIZE)
      return false;
    glob_t matches = {0};
    found = glob(path, 0, NULL, &matches) == 0 && snprintf(path, PATH_SIZE, "%s", matches.gl_pathv[0]) < PATH_SIZE;
    globfree(&matches);
  }
  return found;
}

static bool find_installed(const char *name, char path[PATH_SIZE]) {
  static const char *const shared[] = {"/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts",
                                       "/System/Library/Fonts"};
  static const char *const personal[] = {"/.local/share/fonts", "/.fonts", "/Library/Fonts"};
  // Variable fonts have brackets in their names, which glob would take for a pattern.
  char literal[PATH_SIZE] = "";
  for (size_t length = 0; *name && length + 2 < PATH_SIZE; name++) {
    if (strchr("*?[]\\", *name))
      literal[length++] = '\\';
    literal[length++] = *name;
  }
  for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
    if (find_under("", shared[i], literal, path))
      return true;
  const char *home = getenv("HOME");
  for (size_t i = 0; home && i < sizeof personal / sizeof *personal; i++)
    if (find_under(home, personal[i], literal, path))
      return true;
  return false;
}

static lam_status find_default(char path[PATH_SIZE], lam_error *error) {
  static const char *const names[] = {"DejaVuSans.ttf", "LiberationSans-Regular.ttf", "NotoSans-Regular.ttf",
                                      "Arial.ttf", "Helvetica.ttc"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (find_installed(names[i], path))
      return LAM_OK;
  return lam_io_fail(error, LAM_ERROR_FILE,
                     "no default font is installed; name a font file, or install DejaVu Sans (fonts-dejavu-core)");
}

static lam_status load(lam_font *font, const char *path, lam_error *error) {
  lam_status status = lam_file_read(path, &font->file, error);
  if (status != LAM_OK)
    return status;
  if (!lam_sources_add(&font->sources, path) || FT_Init_FreeType(&font->library))
    return lam_io_out_of_memory(error);
  const char *cause = NULL;
  if (FT_New_Memory_Face(font->library, (const FT_Byte *)font->file.bytes, (FT_Long)font->file.size, 0, &font->face))
    cause = "not a font file, or a damaged one";
  else if (!FT_IS_SCALABLE(font->face) || font->face->units_per_EM == 0)
    cause = "the font has bitmaps but no outlines";
  else if (!font->face->charmap)
    cause = "the font has no table of Unicode characters";
  return cause ? lam_io_fail(error, LAM_ERROR_FORMAT, "%s: %s", lam_excerpt_of_path(path).text, cause) : LAM_OK;
}

lam_status lam_font_open(const char *path, lam_font **font, lam_error *error) {
  if (!font)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the place for the font must not be NULL");
  *font = NULL;
  char installed[PATH_SIZE];
  if (!path) {
    if (find_default(installed, error) != LAM_OK)
      return LAM_ERROR_FILE;
    path = installed;
  } else if (!strchr(path, '/') && !lam_file_exists(path)) {
    if (!find_installed(path, installed))
      return lam_io_fail(error, LAM_ERROR_FILE, "no font file is named \"%s\", here or among the installed fonts",
                         lam_excerpt_of_path(path).text);
    path = installed;
  }
  lam_font *result = calloc(1, sizeof *result);
  if (!result)
    return lam_io_out_of_memory(error);
  lam_status status = load(result, path, error);
  if (status == LAM_OK)
    *font = result;
  else
    lam_font_close(result);
  return status;
}

void lam_font_close(lam_font *font) {
  if (!font)
    return;
  if (font->library)
    FT_Done_FreeType(font->library);
  free(font->file.bytes);
  lam_sources_close(&font->sources);
  free(font);
}
