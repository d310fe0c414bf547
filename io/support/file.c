// Reads a whole file or pipe, up to the limit.
#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/failure.h"

static lam_status fail_to_read(const char *path, lam_error *error) {
  const char *cause = strerror(errno);
  return lam_io_fail(error, LAM_ERROR_FILE, "%s: cannot read: %s", lam_excerpt_of_path(path).text, cause);
}

lam_status lam_file_check_size(const char *path, size_t size, lam_error *error) {
  if (size <= LAM_MAX_FILE_BYTES)
    return LAM_OK;
  return lam_io_fail(error, LAM_ERROR_LIMIT, "%s: the file is over the limit of %zu MiB",
                     lam_excerpt_of_path(path).text, LAM_MAX_FILE_BYTES >> 20);
}

static lam_status read_stream(const char *path, FILE *stream, lam_file *file, lam_error *error) {
  // A pipe has no size to ask for, so the buffer must be able to grow.
  struct stat about;
  size_t expected = fstat(fileno(stream), &about) == 0 && S_ISREG(about.st_mode) ? (size_t)about.st_size : 4096;
  while (lam_file_check_size(path, expected, error) == LAM_OK) {
    char *bytes = realloc(file->bytes, expected + 1);
    if (!bytes)
      return lam_io_out_of_memory(error);
    file->bytes = bytes;
    file->size += fread(bytes + file->size, 1, expected + 1 - file->size, stream);
    if (file->size <= expected)
      return ferror(stream) ? fail_to_read(path, error) : LAM_OK;
    expected = 2 * file->size;
    if (expected > LAM_MAX_FILE_BYTES && file->size <= LAM_MAX_FILE_BYTES)
      expected = LAM_MAX_FILE_BYTES;
  }
  return LAM_ERROR_LIMIT;
}

lam_status lam_file_read(const char *path, lam_file *file, lam_error *error) {
  *file = (lam_file){0};
  FILE *stream = fopen(path, "rb");
  if (!stream)
    return fail_to_read(path, error);
  lam_status status = read_stream(path, stream, file, error);
  (void)fclose(stream);
  if (status != LAM_OK) {
    free(file->bytes);
    *file = (lam_file){0};
  }
  return status;
}

bool lam_file_exists(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

char *lam_path_beside(const char *neighbour, const char *name) {
  const char *slash = strrchr(neighbour, '/');
  int folder = slash && name[0] != '/' ? (int)(slash + 1 - neighbour) : 0;
  size_t size = (size_t)folder + strlen(name) + 1;
  char *path = malloc(size);
  if (path)
    (void)snprintf(path, size, "%.*s%s", folder, neighbour, name);
  return path;
}
