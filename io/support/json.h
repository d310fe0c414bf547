// Building JSON with one check at the end: jansson takes NULL for any value, and fails.
#ifndef LAM_IO_SUPPORT_JSON_H
#define LAM_IO_SUPPORT_JSON_H

#include <jansson.h>

// Takes over both. Returns the list, or NULL if either is NULL or memory ran out.
static inline json_t *lam_json_append(json_t *list, json_t *item) {
  if (json_array_append_new(list, item) == 0)
    return list;
  json_decref(list);
  return NULL;
}

#endif
