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

static lam_status grow_outline(lam_heap *heap, lam_padded *slot, lam_error *error) {
  const lam_shape *shape = slot->source;
  lam_operand rings = {shape->rings.points, shape->rings.sizes, shape->rings.count, LAM_WIND_POSITIVE};
  lam_region clean = {0}, simple = {0}, grown = {0};
  int points = lam_count_points(shape);
  double strayed = 0;
  lam_status status = LAM_OK;
  if (slot->rough && points > FEW_POINTS) {
    status = lam_clean(heap, rings, LAM_MAX_CROSSINGS, &clean, error);
    if (status == LAM_OK &&
        !lam_simplify(heap, &clean, ROUGHNESS * shape->thickness, 2 * points / 3, &simple, &strayed))
      status = LAM_ERROR_MEMORY;
  }
  double distance = OFFSET_EXCESS * (slot->distance + (simple.sizes.count ? strayed : 0));
  if (status == LAM_OK && distance > 0)
    status = lam_offset(heap, simple.sizes.count ? lam_region_operand(&simple) : rings, distance, &grown, error);
  if (status == LAM_OK && distance > 0)
    status = lam_shape_from_region(heap, &grown, &slot->shape, error);
  lam_region_release(heap, &clean);
  lam_region_release(heap, &simple);
  lam_region_release(heap, &grown);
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
      status = grow_outline(&padding->heap, slot, error);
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
