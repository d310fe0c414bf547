// The memory of a scene, and its passage from one process to another.
#include "common/scene.h"
#include <stdarg.h>
#include <stdlib.h>

void bench_fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("bench: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(1);
}

void *bench_allocate(size_t count, size_t size) {
  void *items = calloc(count ? count : 1, size);
  if (!items)
    bench_fail("out of memory");
  return items;
}

void *bench_grow(void *items, int count, size_t size) {
  // The capacity is the next power of two, so it need not be stored.
  if (count & (count - 1))
    return items;
  void *larger = realloc(items, (count ? 2 * (size_t)count : 1) * size);
  if (!larger)
    bench_fail("out of memory");
  return larger;
}

void bench_write(FILE *file, const void *items, size_t count, size_t size) {
  if (count && (fwrite(items, size, count, file) != count || fflush(file) != 0))
    bench_fail("cannot write to a temporary file");
}

void bench_read(FILE *file, void *items, size_t count, size_t size) {
  if (fread(items, size, count, file) != count)
    bench_fail("the data from the other process is cut short");
}

// Replaces each table by what `visit` returns for it.
static void list_tables(bench_scene *scene, FILE *file, void *(*visit)(FILE *, void *items, int count, size_t size)) {
  scene->shapes = visit(file, scene->shapes, scene->shape_count, sizeof *scene->shapes);
  scene->ring_sizes = visit(file, scene->ring_sizes, scene->ring_count, sizeof *scene->ring_sizes);
  scene->points = visit(file, scene->points, scene->point_count, sizeof *scene->points);
  scene->pieces = visit(file, scene->pieces, scene->piece_count, sizeof *scene->pieces);
  scene->bodies = visit(file, scene->bodies, scene->body_count, sizeof *scene->bodies);
  scene->pins = visit(file, scene->pins, scene->pin_count, sizeof *scene->pins);
}

static void *write_table(FILE *file, void *items, int count, size_t size) {
  bench_write(file, items, count, size);
  return items;
}

static void *read_table(FILE *file, void *foreign, int count, size_t size) {
  (void)foreign;
  void *items = bench_allocate(count, size);
  bench_read(file, items, count, size);
  return items;
}

static void *free_table(FILE *file, void *items, int count, size_t size) {
  (void)file, (void)count, (void)size;
  free(items);
  return NULL;
}

void bench_scene_write(FILE *file, bench_scene scene) {
  bench_write(file, &scene, 1, sizeof scene);
  list_tables(&scene, file, write_table);
}

bench_scene bench_scene_read(FILE *file) {
  bench_scene scene;
  bench_read(file, &scene, 1, sizeof scene);
  list_tables(&scene, file, read_table);
  return scene;
}

void bench_scene_free(bench_scene *scene) { list_tables(scene, NULL, free_table); }
