// Loads cairo on first use.
#include "support/cairo_table.h"

lam_status lam_cairo_load(lam_cairo *cairo, lam_error *error) {
  static const char *const symbols[] = {LAM_CAIRO_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("cairo", "2"), "libcairo2", "drawing", symbols};
  return lam_library_load(&library, cairo, error);
}
