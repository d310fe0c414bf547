// A shape for each separate piece of another.
#include "geometry/build.h"
#include "geometry/combine.h"
#include "geometry/shape.h"

// Where a ring's points start, and the next ring of its piece, or 0.
typedef struct ring_link {
  int first, next;
} ring_link;

static void link_rings(const lam_region *region, ring_link *links) {
  for (int ring = 0, first = 0; ring < region->sizes.count; first += region->sizes.items[ring++]) {
    int owner = region->owners.items[ring];
    links[ring] = (ring_link){first, 0};
    if (owner != ring) {
      links[ring].next = links[owner].next;
      links[owner].next = ring;
    }
  }
}

static lam_status make_piece(lam_heap *heap, const lam_region *region, const ring_link *links, int ring,
                             lam_shape **shape, lam_error *error) {
  lam_region piece = {0};
  bool done = true;
  do {
    done = lam_push(heap, piece.sizes, region->sizes.items[ring]);
    for (int i = 0; done && i < region->sizes.items[ring]; i++)
      done = lam_push(heap, piece.points, region->points.items[links[ring].first + i]);
    ring = links[ring].next;
  } while (done && ring != 0);
  lam_status status =
      done ? lam_shape_from_loose(heap, &piece, LAM_FILL_NONZERO, shape, error) : lam_geometry_out_of_memory(error);
  lam_region_release(heap, &piece);
  return status;
}

static lam_status make_pieces(lam_heap *heap, const lam_region *region, lam_shape **pieces, int count,
                              lam_error *error) {
  ring_link *links = lam_allocate(heap, (size_t)region->sizes.count, sizeof *links);
  if (!links)
    return lam_geometry_out_of_memory(error);
  link_rings(region, links);
  lam_status status = LAM_OK;
  for (int ring = 0, made = 0; status == LAM_OK && ring < region->sizes.count && made < count; ring++)
    if (region->owners.items[ring] == ring)
      status = make_piece(heap, region, links, ring, &pieces[made++], error);
  lam_release(heap, links);
  return status;
}

lam_status lam_shape_split(const lam_shape *source, lam_shape **pieces, int capacity, lam_error *error) {
  for (int i = 0; pieces && i < capacity; i++)
    pieces[i] = NULL;
  if (!source || !pieces)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the shape and the place for its pieces must not be NULL");
  int count = lam_shape_piece_count(source);
  if (capacity < count)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the shape has %d pieces, and there is room for %d", count, capacity);
  if (count == 1) {
    pieces[0] = lam_shape_retain(source);
    return LAM_OK;
  }
  // A shape does not keep which piece each hole is in, so repair finds that again.
  lam_heap heap = {.allocator = source->heap.allocator};
  lam_region region = {0};
  lam_operand rings = {source->rings.points, source->rings.sizes, source->rings.count, LAM_WIND_POSITIVE};
  lam_status status = lam_clean(&heap, rings, LAM_MAX_CROSSINGS, &region, error);
  if (status == LAM_OK)
    status = make_pieces(&heap, &region, pieces, count, error);
  lam_region_release(&heap, &region);
  for (int i = 0; status == LAM_OK && i < count; i++)
    if (pieces[i])
      pieces[i]->turned_over = source->turned_over;
  for (int i = 0; status != LAM_OK && i < count; i++) {
    lam_shape_release(pieces[i]);
    pieces[i] = NULL;
  }
  return status;
}
