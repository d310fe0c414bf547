// One line for the user about what had to be guessed or left out.
#ifndef LAM_IO_SUPPORT_NOTICE_H
#define LAM_IO_SUPPORT_NOTICE_H

#include <stddef.h>

// Start it zeroed.
typedef struct lam_notice {
  char text[2048];
} lam_notice;

// Adds a remark, unless it is there already. Whatever the arguments hold, the notice stays one line of UTF-8.
__attribute__((format(printf, 2, 3))) void lam_notice_add(lam_notice *notice, const char *format, ...);
// NULL if there is nothing to say.
static inline const char *lam_notice_text(const lam_notice *notice) { return notice->text[0] ? notice->text : NULL; }

#endif
