// Shared libraries that are loaded only when needed, since mapping them costs every run megabytes of memory.
//
// A library is used through a table of function pointers, whose types come from the library's own header.
#ifndef LAM_IO_SUPPORT_LIBRARY_H
#define LAM_IO_SUPPORT_LIBRARY_H

#include "lamina/base.h"

#ifdef __APPLE__
#define LAM_LIBRARY_FILE(name, version) "lib" name "." version ".dylib"
#else
#define LAM_LIBRARY_FILE(name, version) "lib" name ".so." version
#endif

// For the X-macro that lists a table's functions: a member, and its entry in the list of symbols.
#define LAM_LIBRARY_MEMBER(prefix, name) __typeof__(prefix##name) *(name);
#define LAM_LIBRARY_SYMBOL(prefix, name) #prefix #name,

typedef struct lam_library {
  const char *file;
  const char *package;        // Debian's name for it.
  const char *purpose;        // What needs it, as in "reading SVG".
  const char *const *symbols; // In the table's order, ending with NULL.
} lam_library;

// Fills a table. The library stays loaded for good, so there is nothing to close and later calls are quick.
lam_status lam_library_load(const lam_library *library, void *table, lam_error *error);

#endif
