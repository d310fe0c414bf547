// The host's locale, set aside. jansson aborts where the decimal point is more than one byte.
#ifndef LAM_IO_SUPPORT_LOCALE_H
#define LAM_IO_SUPPORT_LOCALE_H

#include <locale.h>

// Gives the calling thread the C locale, and returns the one that it had.
static inline locale_t lam_locale_set_aside(void) { return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }

static inline void lam_locale_restore(locale_t hosts) {
  locale_t own = uselocale(hosts);
  if (own != hosts)
    freelocale(own);
}

#endif
