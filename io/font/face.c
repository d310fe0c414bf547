// Opens a face with FreeType, and sets its size and its variable axes.
#include "font/face.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include <math.h>
#include <stdlib.h>

#include "support/failure.h"

enum { COLOUR_PIXELS = 256, MAX_AXES = 64 };
#define FIXED 65536.0

// Returns whether an axis gave the slant.
static bool vary(lam_face *face, FT_Library library, double weight, bool italic) {
  FT_MM_Var *design;
  FT_Fixed values[MAX_AXES];
  if (!FT_HAS_MULTIPLE_MASTERS(face->ft) || FT_Get_MM_Var(face->ft, &design))
    return false;
  FT_UInt count = design->num_axis < MAX_AXES ? design->num_axis : MAX_AXES;
  bool leans = false, known = !FT_Get_Var_Design_Coordinates(face->ft, count, values);
  for (FT_UInt i = 0; i < count && known; i++) {
    const FT_Var_Axis *axis = &design->axis[i];
    if (axis->tag == FT_MAKE_TAG('w', 'g', 'h', 't')) {
      if (weight > 0)
        values[i] = (FT_Fixed)fmax((double)axis->minimum, fmin(weight * FIXED, (double)axis->maximum));
      face->weight = (double)values[i] / FIXED;
    } else if (italic &&
               (axis->tag == FT_MAKE_TAG('i', 't', 'a', 'l') || axis->tag == FT_MAKE_TAG('s', 'l', 'n', 't'))) {
      values[i] = axis->tag == FT_MAKE_TAG('i', 't', 'a', 'l') ? axis->maximum : axis->minimum;
      leans |= values[i] != 0;
    }
  }
  if (known)
    FT_Set_Var_Design_Coordinates(face->ft, count, values);
  FT_Done_MM_Var(library, design);
  return leans;
}

// Outlines get a pixel for each of their units, so that nothing is rounded. Colour bitmaps come at their largest.
static bool set_size(lam_face *face) {
  FT_Face ft = face->ft;
  bool strikes = FT_HAS_COLOR(ft) && FT_HAS_FIXED_SIZES(ft);
  int largest = 0;
  for (int i = 1; strikes && i < ft->num_fixed_sizes; i++)
    largest = ft->available_sizes[i].y_ppem > ft->available_sizes[largest].y_ppem ? i : largest;
  if (strikes ? FT_Select_Size(ft, largest)
              : !FT_IS_SCALABLE(ft) || FT_Set_Pixel_Sizes(ft, 0, FT_HAS_COLOR(ft) ? COLOUR_PIXELS : ft->units_per_EM))
    return false;
  face->pixels = ft->size->metrics.y_ppem;
  return face->pixels > 0;
}

lam_status lam_face_open(lam_face *face, FT_Library library, lam_font_place place, double weight, bool italic,
                         lam_error *error) {
  lam_status status = lam_file_read(place.path, &face->file, error);
  if (status != LAM_OK)
    return status;
  lam_excerpt name = lam_excerpt_of_path(place.path);
  const FT_Byte *bytes = (const FT_Byte *)face->file.bytes;
  FT_Face survey;
  FT_Long faces = 0;
  if (!FT_New_Memory_Face(library, bytes, (FT_Long)face->file.size, -1, &survey)) {
    faces = survey->num_faces;
    FT_Done_Face(survey);
  }
  if (faces > 0 && (place.index & 0xFFFF) >= faces)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: there is no face %d; the file has %ld, counted from 0", name.text,
                       place.index, faces);
  if (FT_New_Memory_Face(library, bytes, (FT_Long)face->file.size, place.index, &face->ft))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: not a font file, or a damaged one", name.text);
  const TT_OS2 *table = FT_Get_Sfnt_Table(face->ft, FT_SFNT_OS2);
  face->weight = table ? table->usWeightClass : face->ft->style_flags & FT_STYLE_FLAG_BOLD ? 700 : 400;
  bool leans = vary(face, library, weight == 0 && place.index <= 0xFFFF ? 400 : weight, italic);
  face->slanted = italic && !leans && !(face->ft->style_flags & FT_STYLE_FLAG_ITALIC);
  if (!set_size(face))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: the font has bitmaps but no outlines", name.text);
  if (!face->ft->charmap)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: the font has no table of Unicode characters", name.text);
  return LAM_OK;
}

void lam_face_close(lam_face *face) {
  if (face->ft)
    FT_Done_Face(face->ft);
  free(face->file.bytes);
}
