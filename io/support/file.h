// Whole files, and paths to them.
#ifndef LAM_IO_SUPPORT_FILE_H
#define LAM_IO_SUPPORT_FILE_H

#include "lamina/base.h"

#define LAM_MAX_FILE_BYTES ((size_t)256 << 20)

typedef struct lam_file {
  char *bytes; // To be freed.
  size_t size;
} lam_file;

// Reads a file or a pipe to its end, with a byte to spare after it. A failure's message starts with the path.
lam_status lam_file_read(const char *path, lam_file *file, lam_error *error);
// Refuses a size past the limit, in the words of lam_file_read.
lam_status lam_file_check_size(const char *path, size_t size, lam_error *error);
// Whether there is a regular file at `path`.
bool lam_file_exists(const char *path);
// The path of `name` taken relative to the folder of the file `neighbour`. To be freed; NULL if memory ran out.
char *lam_path_beside(const char *neighbour, const char *name);

#endif
