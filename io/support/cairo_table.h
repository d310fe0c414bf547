// cairo's functions, without their prefix.
#ifndef LAM_IO_SUPPORT_CAIRO_TABLE_H
#define LAM_IO_SUPPORT_CAIRO_TABLE_H

#include <cairo-svg.h>

#include "support/library.h"
#include "support/matrix.h"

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
  X(cairo_, paint_with_alpha)                                                                                          \
  X(cairo_, pattern_add_color_stop_rgba)                                                                               \
  X(cairo_, pattern_create_linear)                                                                                     \
  X(cairo_, pattern_create_radial)                                                                                     \
  X(cairo_, pattern_destroy)                                                                                           \
  X(cairo_, pattern_set_extend)                                                                                        \
  X(cairo_, pattern_set_filter)                                                                                        \
  X(cairo_, pop_group_to_source)                                                                                       \
  X(cairo_, push_group)                                                                                                \
  X(cairo_, restore)                                                                                                   \
  X(cairo_, rotate)                                                                                                    \
  X(cairo_, save)                                                                                                      \
  X(cairo_, scale)                                                                                                     \
  X(cairo_, set_fill_rule)                                                                                             \
  X(cairo_, set_line_width)                                                                                            \
  X(cairo_, set_operator)                                                                                              \
  X(cairo_, set_source)                                                                                                \
  X(cairo_, set_source_rgba)                                                                                           \
  X(cairo_, set_source_surface)                                                                                        \
  X(cairo_, status)                                                                                                    \
  X(cairo_, status_to_string)                                                                                          \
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

static inline void lam_cairo_transform(const lam_cairo *cairo, cairo_t *context, lam_affine m) {
  cairo->transform(context, &(cairo_matrix_t){m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y});
}

#endif
