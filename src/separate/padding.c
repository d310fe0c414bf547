// Grows shapes, and finds those that have been grown already.
#include "separate/padding.h"

#include "geometry/build.h"
#include "geometry/offset.h"
#include "geometry/simplify.h"
#include "separate/tuning.h"

#include <string.h>

typedef struct lam_padded {
  const lam_shape *source;
  double distance;
  bool rough;
  lam_shape *shape;
  lam_strips *strips;
} lam_padded;

bool lam_padding_open(lam_padding *padding, lam_allocator allocator, int count) {
  *padding = (lam_padding){.heap.allocator = allocator, .size = 2 * (size_t)count + 1};
  padding->slots = lam_allocate(&padding->heap, padding->size, sizeof *padding->slots);
  if (padding->slots)
    memset(padding->slots, 0, padding->size * sizeof *padding->slots);
  return padding->slots != NULL;
}

void lam_padding_close(lam_padding *padding) {
  for (size_t i = 0; padding->slots && i < padding->size; i++) {
    lam_shape_release(padding->slots[i].shape);
    lam_release(&padding->heap, padding->slots[i].strips);
  }
  lam_release(&padding->heap, padding->slots);
}

static bool copy_without_small_holes(lam_padding *padding, const lam_padded *slot, lam_region *region) {
  lam_rings rings = slot->source->rings;
  bool copied = true;
  for (int ring = 0; ring < rings.count && copied; rings.points += rings.sizes[ring++]) {
    double area = lam_ring_mass(rings.points, rings.sizes[ring], vec(0, 0)).area;
    if (slot->rough && area < 0 && -area < padding->least_hole)
      continue;
    copied = lam_push(&padding->heap, region->sizes, rings.sizes[ring]);
    for (int i = 0; i < rings.sizes[ring] && copied; i++)
      copied = lam_push(&padding->heap, region->points, rings.points[i]);
  }
  return copied;
}

static lam_status grow_outline(lam_padding *padding, lam_padded *slot, lam_error *error) {
  lam_heap *heap = &padding->heap;
  lam_region stages[4] = {0}, *last = stages;
  lam_status status = copy_without_small_holes(padding, slot, last) ? LAM_OK : LAM_ERROR_MEMORY;
  bool filled = last->sizes.count < slot->source->rings.count,
       simplify = slot->rough && last->points.count > FEW_POINTS;
  double strayed = 0;
  if (status == LAM_OK && (filled || simplify)) {
    status = lam_clean(heap, lam_region_operand(last), LAM_MAX_CROSSINGS, last + 1, error);
    last++;
  }
  if (status == LAM_OK && simplify &&
      !lam_simplify(heap, last, ROUGHNESS * slot->source->thickness, 2 * last->points.count / 3, last + 1, &strayed))
    status = LAM_ERROR_MEMORY;
  double distance = OFFSET_EXCESS * (slot->distance + (last[1].sizes.count ? strayed : 0));
  last += last[1].sizes.count > 0;
  if (status == LAM_OK && distance > 0) {
    status = lam_offset(heap, lam_region_operand(last), distance, last + 1, error);
    last++;
  }
  if (status == LAM_OK && (distance > 0 || filled))
    status = lam_shape_from_region(heap, last, &slot->shape, error);
  for (int i = 0; i < 4; i++)
    lam_region_release(heap, &stages[i]);
  return status;
}

// The table only finds shapes again, so its order has no effect.
lam_status lam_pad(lam_padding *padding, const lam_shape *shape, double distance, bool rough, const lam_shape **padded,
                   const lam_strips **strips, lam_error *error) {
  size_t at = (uintptr_t)shape / 64 * 2654435761U % padding->size;
  lam_padded *slot = &padding->slots[at];
  while (slot->source && (slot->source != shape || slot->distance != distance || slot->rough != rough))
    slot = &padding->slots[at = (at + 1) % padding->size];
  lam_status status = LAM_OK;
  if (!slot->source) {
    *slot = (lam_padded){shape, distance, rough, NULL, NULL};
    lam_primitive circle = {
        .type = LAM_CIRCLE, .radius = shape->circle + distance, .allocator = padding->heap.allocator};
    if (shape->circle == 0)
      status = grow_outline(padding, slot, error);
    else if (distance > 0)
      status = lam_shape_from_primitive(&circle, &slot->shape, error);
  }
  *padded = slot->shape ? slot->shape : shape;
  if (status == LAM_OK && strips && !slot->strips && !lam_strips_create(&padding->heap, *padded, &slot->strips))
    status = LAM_ERROR_MEMORY;
  if (strips)
    *strips = slot->strips;
  return status;
}
