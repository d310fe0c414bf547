// Writing a layout, and checking it as it was written. Calls that fail say why.
#ifndef LAM_CLI_AUDIT_H
#define LAM_CLI_AUDIT_H

#include "layout.h"

// What a layout must keep to.
typedef struct rules {
  double gap, margin;
  const lam_shape *sheet; // Or NULL for none.
  const lam_pose *sheets; // For each placing, where its sheet is.
} rules;

// A scene has one placing for each item, in order. `page` is as for lam_drawing_write.
bool audit_write(const layout *plan, const lam_placing *placings, int count, const lam_bounds *page, rules law,
                 const output *file);

#endif
