// Opens a shared library, and fills a table with its functions.
#include "support/library.h"

#include <dlfcn.h>
#include <string.h>

#include "support/failure.h"

static lam_status fail_to_load(const lam_library *library, lam_error *error) {
  const char *cause = dlerror();
  return lam_io_fail(error, LAM_ERROR_FILE, "%s needs the library %s (Debian's package is %s): %s", library->purpose,
                     library->file, library->package, cause ? cause : "cannot load it");
}

lam_status lam_library_load(const lam_library *library, void *table, lam_error *error) {
  // cairo and GLib keep caches and threads, and cannot be unloaded.
  void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  if (!handle)
    return fail_to_load(library, error);
  lam_status status = LAM_OK;
  for (size_t i = 0; library->symbols[i] && status == LAM_OK; i++) {
    void *function = dlsym(handle, library->symbols[i]);
    memcpy((char *)table + i * sizeof function, &function, sizeof function);
    if (!function)
      status = fail_to_load(library, error);
  }
  dlclose(handle);
  return status;
}
