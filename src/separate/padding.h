// Shapes grown by a distance, each made once however many items share it.
#ifndef LAM_SEPARATE_PADDING_H
#define LAM_SEPARATE_PADDING_H

#include "geometry/shape.h"
#include "separate/estimate.h"

typedef struct lam_padding {
  lam_heap heap;
  struct lam_padded *slots;
  size_t size;
  double least_hole; // The area under which a rough shape loses a hole.
} lam_padding;

// Makes room for `count` shapes. Close it even if this fails, which frees them all.
bool lam_padding_open(lam_padding *padding, lam_allocator allocator, int count);
void lam_padding_close(lam_padding *padding);
// A shape that holds all within `distance` of this one. A `rough` one has fewer edges, where that costs little room.
// `strips` may be NULL. Running out of memory may leave no message.
lam_status lam_pad(lam_padding *padding, const lam_shape *shape, double distance, bool rough, const lam_shape **padded,
                   const lam_strips **strips, lam_error *error);

#endif
