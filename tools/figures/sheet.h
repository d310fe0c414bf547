// An SVG file that is a row of captioned panels, each a window on the plane.
#ifndef FIGURES_SHEET_H
#define FIGURES_SHEET_H

#include <lamina/lamina.h>
#include <stdio.h>

typedef struct sheet {
  FILE *stream;
  int panels;      // Begun so far.
  int panel_width; // In pixels.
  lam_vec2 centre; // Of the present panel.
  double scale;    // Pixels for each length.
} sheet;

// Each ends the program if the file cannot be written.
sheet sheet_open(const char *folder, const char *name, int panels);
void sheet_close(sheet *s);

// Starts the next panel, which shows `width` of the plane.
void sheet_panel(sheet *s, lam_vec2 centre, double width, const char *caption);

// A style is the attributes of an SVG element.
void sheet_rings(const sheet *s, lam_rings rings, lam_pose pose, const char *style);
void sheet_shape(const sheet *s, const lam_shape *shape, lam_pose pose, const char *style);
void sheet_arrow(const sheet *s, lam_vec2 from, lam_vec2 direction, double length);

#endif
