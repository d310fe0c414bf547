// Shapes from alpha masks and grids of tiles.
#include "geometry/build.h"
#include "geometry/combine.h"
#include "geometry/contour.h"
#include "geometry/simplify.h"

enum { MAX_PIXELS = 1 << 26, MAX_PIXEL_STRIDE = 31, DEFAULT_THRESHOLD = 128 };

static lam_status check_grid(const uint8_t *cells, int width, int height, const char *name, lam_error *error) {
  if (width < 1 || height < 1)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "there must be at least 1 by 1 %s, not %d by %d", name, width, height);
  if (width > MAX_PIXELS / height)
    return lam_fail(error, LAM_ERROR_LIMIT, "%d by %d %s are over the limit of %d", width, height, name, MAX_PIXELS);
  return cells ? LAM_OK : lam_fail(error, LAM_ERROR_ARGUMENT, "the %s are NULL", name);
}

static lam_status check_amount(const char *name, double amount, lam_error *error) {
  if (!isfinite(amount) || amount < 0)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s must be finite and not negative: %g", name, amount);
  return LAM_OK;
}

static lam_status check_mask(const lam_mask *mask, lam_error *error) {
  if (mask->tracing != LAM_TRACE_SMOOTH && mask->tracing != LAM_TRACE_PIXELS)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "%d is not a way of tracing", (int)mask->tracing);
  if (mask->threshold < 0 || mask->threshold > UINT8_MAX)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the threshold must be from 0 to 255, not %d", mask->threshold);
  if (mask->pixel_stride < 0 || mask->pixel_stride > MAX_PIXEL_STRIDE)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the pixel stride must be from 0 to %d bytes, not %d", MAX_PIXEL_STRIDE,
                    mask->pixel_stride);
  lam_status status = check_grid(mask->alpha, mask->width, mask->height, "pixels", error);
  if (status == LAM_OK)
    status = check_amount("speck area", mask->speck_area, error);
  return status == LAM_OK ? check_amount("tolerance", mask->tolerance, error) : status;
}

static lam_mask with_defaults(lam_mask mask) {
  mask.pixel_stride = mask.pixel_stride ? mask.pixel_stride : 1;
  mask.row_stride = mask.row_stride ? mask.row_stride : mask.width * mask.pixel_stride;
  mask.threshold = mask.threshold ? mask.threshold : DEFAULT_THRESHOLD;
  return mask;
}

static bool simplify(lam_heap *heap, lam_region *rings, double tolerance) {
  if (tolerance == 0)
    tolerance =
        lam_clamp(lam_bounds_size(lam_points_bounds(rings->points.items, rings->points.count)) / 2000, 0.05, 0.5);
  lam_region simple = {0};
  double measured;
  if (!lam_simplify(heap, rings, tolerance, rings->points.count - 1, &simple, &measured))
    return false;
  if (simple.sizes.count > 0) {
    lam_region_release(heap, rings);
    *rings = simple;
  }
  return true;
}

static lam_status explain_emptiness(const lam_mask *mask, lam_error *error) {
  if (mask->speck_area > 0)
    return lam_fail(error, LAM_ERROR_EMPTY, "no piece with an alpha of %d or more has an area of %g or more",
                    mask->threshold, mask->speck_area);
  return lam_fail(error, LAM_ERROR_EMPTY, "no pixel has an alpha of %d or more", mask->threshold);
}

lam_status lam_shape_from_mask(const lam_mask *mask, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(mask ? &mask->allocator : NULL, shape, error);
  if (status != LAM_OK || !mask)
    return status;
  status = check_mask(mask, error);
  if (status != LAM_OK)
    return status;
  lam_mask filled = with_defaults(*mask);
  lam_heap heap = {.allocator = mask->allocator};
  lam_region rings = {0};
  status = lam_trace_contours(&heap, &filled, &rings, error);
  if (status == LAM_OK && rings.sizes.count == 0)
    status = explain_emptiness(&filled, error);
  if (status == LAM_OK && mask->tracing == LAM_TRACE_SMOOTH && !simplify(&heap, &rings, mask->tolerance))
    status = lam_geometry_out_of_memory(error);
  if (status == LAM_OK)
    status = lam_shape_from_art(&heap, &rings, LAM_FILL_NONZERO, mask->y_down, mask->height, shape, error);
  lam_region_release(&heap, &rings);
  return status;
}

lam_status lam_shape_from_tiles(const lam_tiles *tiles, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(tiles ? &tiles->allocator : NULL, shape, error);
  if (status != LAM_OK || !tiles)
    return status;
  status = check_grid(tiles->solid, tiles->columns, tiles->rows, "tiles", error);
  if (status == LAM_OK)
    status = check_amount("tile width", tiles->tile_width, error);
  if (status == LAM_OK)
    status = check_amount("tile height", tiles->tile_height, error);
  if (status != LAM_OK)
    return status;
  lam_mask mask = with_defaults((lam_mask){.alpha = tiles->solid,
                                           .width = tiles->columns,
                                           .height = tiles->rows,
                                           .threshold = 1,
                                           .tracing = LAM_TRACE_PIXELS});
  lam_heap heap = {.allocator = tiles->allocator};
  lam_region rings = {0};
  status = lam_trace_contours(&heap, &mask, &rings, error);
  if (status == LAM_OK && rings.sizes.count == 0)
    status = lam_fail(error, LAM_ERROR_EMPTY, "no tile is solid");
  lam_vec2 size = {tiles->tile_width > 0 ? tiles->tile_width : 1, tiles->tile_height > 0 ? tiles->tile_height : 1};
  for (int i = 0; i < rings.points.count; i++)
    rings.points.items[i] = vec(size.x * rings.points.items[i].x, size.y * rings.points.items[i].y);
  if (status == LAM_OK)
    status = lam_shape_from_art(&heap, &rings, LAM_FILL_NONZERO, tiles->y_down, size.y * tiles->rows, shape, error);
  lam_region_release(&heap, &rings);
  return status;
}
