// cairo's functions, without their prefix.
#ifndef LAM_IO_SUPPORT_CAIRO_TABLE_H
#define LAM_IO_SUPPORT_CAIRO_TABLE_H

#include <cairo-svg.h>

#include "support/library.h"

#define LAM_CAIRO_FUNCTIONS(X)                                                                                         \
  X(cairo_, clip)                                                                                                      \
  X(cairo_, close_path)                                                                                                \
  X(cairo_, create)                                                                                                    \
  X(cairo_, destroy)                                                                                                   \
  X(cairo_, fill)                                                                                                      \
  X(cairo_, fill_preserve)                                                                                             \
  X(cairo_, get_source)                                                                                                \
  X(cairo_, image_surface_create)                                                                                      \
  X(cairo_, image_surface_create_for_data)                                                                             \
  X(cairo_, image_surface_get_data)                                                                                    \
  X(cairo_, image_surface_get_stride)                                                                                  \
  X(cairo_, line_to)                                                                                                   \
  X(cairo_, move_to)                                                                                                   \
  X(cairo_, new_path)                                                                                                  \
  X(cairo_, new_sub_path)                                                                                              \
  X(cairo_, paint)                                                                                                     \
  X(cairo_, pattern_set_extend)                                                                                        \
  X(cairo_, pattern_set_filter)                                                                                        \
  X(cairo_, rectangle)                                                                                                 \
  X(cairo_, restore)                                                                                                   \
  X(cairo_, rotate)                                                                                                    \
  X(cairo_, save)                                                                                                      \
  X(cairo_, scale)                                                                                                     \
  X(cairo_, set_fill_rule)                                                                                             \
  X(cairo_, set_line_width)                                                                                            \
  X(cairo_, set_source_rgba)                                                                                           \
  X(cairo_, set_source_surface)                                                                                        \
  X(cairo_, status)                                                                                                    \
  X(cairo_, stroke)                                                                                                    \
  X(cairo_, surface_destroy)                                                                                           \
  X(cairo_, surface_finish)                                                                                            \
  X(cairo_, surface_flush)                                                                                             \
  X(cairo_, surface_mark_dirty)                                                                                        \
  X(cairo_, surface_status)                                                                                            \
  X(cairo_, surface_write_to_png_stream)                                                                               \
  X(cairo_, svg_surface_create_for_stream)                                                                             \
  X(cairo_, transform)                                                                                                 \
  X(cairo_, translate)

typedef struct lam_cairo {
  LAM_CAIRO_FUNCTIONS(LAM_LIBRARY_MEMBER)
} lam_cairo;

lam_status lam_cairo_load(lam_cairo *cairo, lam_error *error);

#endif
