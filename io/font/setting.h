// A text that has been set: its clusters, with their rings and colours.
#ifndef LAM_IO_FONT_SETTING_H
#define LAM_IO_FONT_SETTING_H

#include "font/font.h"

// A letter with its accents, a ligature or an emoji.
typedef struct lam_cluster {
  int start, end; // Its characters.
  int first_ring, end_ring, first_point;
  int line;
  lam_look look; // With no pixels unless it has colours.
} lam_cluster;

typedef struct lam_setting {
  uint32_t *codes;
  lam_pen pen;      // At the text's size, with y upward.
  GArray *clusters; // Those that draw something, line by line from left to right.
} lam_setting;

// Close the setting even after a failure.
lam_status lam_setting_open(lam_setting *setting, lam_font *font, const lam_text *text, lam_error *error);
void lam_setting_close(lam_setting *setting);

static inline lam_cluster *lam_setting_cluster(const lam_setting *setting, guint index) {
  return &g_array_index(setting->clusters, lam_cluster, index);
}

#endif
