// Saving and loading. A load fills a world of its own, and the user's takes that over only once all of it is checked.
#include "lamina/snapshot.h"
#include "saved/sections.h"
#include "world/access.h"
#include "world/edit.h"

// Lists the shapes in the order of their first parts. Returns each part's place in the list, or NULL if memory runs
// out.
static int *list_shapes(lam_world *world, lam_shape_list *shapes) {
  size_t parts = (size_t)world->bodies.parts.count, slots = 2 * parts + 1;
  int *places = lam_allocate(&world->heap, parts + slots, sizeof *places);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
  if (!places || !lam_reserve(&world->heap, *shapes, world->bodies.parts.count + 1) || !shapes->items) {
    lam_release(&world->heap, places);
    return NULL;
  }
  memset(places, LAM_NONE, (parts + slots) * sizeof *places);
  int *table = places + parts;
  for (size_t i = 0; i < parts; i++) {
    const lam_shape *shape = lam_part_at(&world->bodies, i)->shape;
    if (!shape)
      continue;
    size_t slot = (size_t)((uint64_t)(uintptr_t)shape * 0x9e3779b97f4a7c15U >> 32) % slots;
    while (table[slot] != LAM_NONE && shapes->items[table[slot]] != shape)
      slot = (slot + 1) % slots;
    if (table[slot] == LAM_NONE) {
      table[slot] = shapes->count;
      shapes->items[shapes->count++] = shape;
    }
    places[i] = table[slot];
  }
  return places;
}

static lam_status report(lam_world *world, const char *call, const lam_codec *codec) {
  return lam_codec_ok(codec) ? LAM_OK
                             : lam_fail(&world->error, codec->error.status, "%s: %s", call, codec->error.message);
}

size_t lam_world_save(lam_world *world, void *bytes, size_t capacity) {
  if (!lam_may_change(world, __func__))
    return 0;
  lam_codec codec = {.out = bytes, .size = bytes ? capacity : 0, .heap = &world->heap};
  if (capacity && !bytes)
    lam_fail(&codec.error, LAM_ERROR_ARGUMENT, "the bytes are NULL");
  lam_shape_list shapes = {0};
  int *places = list_shapes(world, &shapes);
  if (lam_codec_allocated(&codec, places)) {
    lam_codec_open(&codec);
    lam_code_shapes(&codec, &shapes);
    lam_code_owned(&codec, world, &shapes, places);
    lam_code_warm(&codec, world);
    lam_codec_close(&codec);
  }
  lam_release(&world->heap, places);
  lam_release_array(&world->heap, shapes);
  if ((size_t)codec.at != codec.at)
    lam_fail(&codec.error, LAM_ERROR_LIMIT, "the saved world would not fit in memory");
  return report(world, __func__, &codec) == LAM_OK ? (size_t)codec.at : 0;
}

static void read_world(lam_codec *codec, lam_world *world) {
  lam_shape_list shapes = {0};
  codec->heap = &world->heap;
  lam_code_shapes(codec, &shapes);
  lam_code_owned(codec, world, &shapes, NULL);
  for (int i = 0; i < shapes.count; i++)
    lam_shape_release(shapes.items[i]);
  lam_release_array(codec->heap, shapes);
  // With no warm state, the parts are as if they had just been placed.
  bool warm = lam_code_warm(codec, world);
  for (int i = 0; !warm && lam_codec_ok(codec) && i < world->bodies.parts.count; i++)
    if (lam_is_part(&world->bodies, i))
      lam_place_part(world, i);
  lam_codec_close(codec);
}

lam_status lam_world_load(lam_world *world, const void *bytes, size_t size) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  if (!bytes)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the bytes are NULL", __func__);
  lam_codec codec = {.in = bytes, .size = size};
  lam_codec_open(&codec);
  if (!lam_codec_ok(&codec))
    return report(world, __func__, &codec);
  lam_world_def def = lam_world_defaults();
  def.allocator = world->heap.allocator;
  lam_world *loaded = lam_world_create(&def);
  if (!loaded)
    return lam_out_of_memory(world, __func__);
  read_world(&codec, loaded);
  if (lam_codec_ok(&codec))
    lam_codec_allocated(&codec, lam_copy_world(world, loaded, true));
  lam_world_destroy(loaded);
  return report(world, __func__, &codec);
}
