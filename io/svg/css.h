// The little that must be known of CSS before librsvg is given it.
#ifndef LAM_IO_SVG_CSS_H
#define LAM_IO_SVG_CSS_H

#include <stdbool.h>

// Where the first `data:` URL starts, however it is spelled or escaped; or NULL.
const char *lam_css_find_data_url(const char *text);
// Whether a rule of this style sheet might match differently once elements are wrapped in further groups.
bool lam_css_sees_groups(const char *sheet);

#endif
