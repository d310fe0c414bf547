// Opacity for an image that has none, from how its pixels differ from its background.
#include <math.h>
#include <stdlib.h>

#include "bitmap/bitmap.h"

// Colours this close in RGB count as one. That absorbs the noise of scans, or the ringing of lossy compression.
enum { TOLERANCE = 20, LOSSY_TOLERANCE = 48 };
// An image with no more colours than this was drawn pixel by pixel, and has no blended edges.
enum { FEW_COLOURS = 12 };

static int compare_colours(const void *first, const void *second) {
  return (int)*(const lam_colour *)first - (int)*(const lam_colour *)second;
}

// Returns LAM_COLOUR_DEFAULT if memory ran out.
static lam_colour border_colour(const lam_bitmap *bitmap) {
  lam_colour *border = calloc(2 * (size_t)(bitmap->width + bitmap->height), sizeof *border);
  if (!border)
    return LAM_COLOUR_DEFAULT;
  int count = 0;
  for (int side = 0; side < 2; side++) {
    for (int x = 0; x < bitmap->width; x++)
      border[count++] = lam_pixel_colour(lam_bitmap_pixel(bitmap, x, side * (bitmap->height - 1)));
    for (int y = 0; y < bitmap->height; y++)
      border[count++] = lam_pixel_colour(lam_bitmap_pixel(bitmap, side * (bitmap->width - 1), y));
  }
  qsort(border, (size_t)count, sizeof *border, compare_colours);
  lam_colour commonest = 0;
  for (int i = 0, run = 0, longest = 0; i < count; i++) {
    run = i > 0 && border[i] == border[i - 1] ? run + 1 : 1;
    // Of equals the last wins, which favours white.
    if (run >= longest) {
      longest = run;
      commonest = border[i];
    }
  }
  free(border);
  return commonest;
}

// The dot product of two pixels' differences from the background.
static double product(const uint8_t *a, const uint8_t *b, lam_colour background) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    int base = (int)(background >> (16 - 8 * i) & 0xFF);
    sum += (a[i] - base) * (b[i] - base);
  }
  return sum;
}

static bool is_background(const uint8_t *pixel, lam_colour background, int tolerance) {
  return product(pixel, pixel, background) <= tolerance * tolerance;
}

static bool has_few_colours(const lam_bitmap *bitmap) {
  lam_colour seen[FEW_COLOURS];
  int count = 0;
  for (size_t at = 0; at < (size_t)bitmap->width * (size_t)bitmap->height; at++) {
    lam_colour colour = lam_pixel_colour(bitmap->pixels + 4 * at);
    int i = 0;
    while (i < count && seen[i] != colour)
      i++;
    if (i == FEW_COLOURS)
      return false;
    seen[i] = colour;
    count += i == count;
  }
  return true;
}

// A pixel at the edge, whose colour lies between the background's and its strongest neighbour's, is partly covered.
static uint8_t coverage(const lam_bitmap *bitmap, int x, int y, lam_colour background, int tolerance) {
  const uint8_t *pixel = lam_bitmap_pixel(bitmap, x, y), *strongest = pixel;
  double own = product(pixel, pixel, background), most = own;
  bool at_edge = false;
  for (int row = y - (y > 0); row <= y + 1 && row < bitmap->height; row++) {
    for (int column = x - (x > 0); column <= x + 1 && column < bitmap->width; column++) {
      const uint8_t *other = lam_bitmap_pixel(bitmap, column, row);
      double strength = product(other, other, background);
      at_edge |= strength <= tolerance * tolerance;
      if (strength > most) {
        most = strength;
        strongest = other;
      }
    }
  }
  double share = product(pixel, strongest, background) / most;
  bool blended = at_edge && share > 0 && own - share * share * most <= tolerance * tolerance;
  return blended ? (uint8_t)lround(255 * share) : 255;
}

bool lam_bitmap_clear_background(lam_bitmap *bitmap, lam_colour *background) {
  int tolerance = bitmap->lossy ? LOSSY_TOLERANCE : TOLERANCE;
  *background = border_colour(bitmap);
  if (*background == LAM_COLOUR_DEFAULT)
    return false;
  size_t count = (size_t)bitmap->width * (size_t)bitmap->height, at = 0;
  while (at < count && is_background(bitmap->pixels + 4 * at, *background, tolerance))
    at++;
  if (at == count) {
    *background = LAM_COLOUR_DEFAULT;
    return true;
  }
  bool hard = has_few_colours(bitmap);
  for (int y = 0; y < bitmap->height; y++) {
    for (int x = 0; x < bitmap->width; x++) {
      uint8_t *pixel = lam_bitmap_pixel(bitmap, x, y);
      pixel[3] = is_background(pixel, *background, tolerance) ? 0
                 : hard                                       ? 255
                                                              : coverage(bitmap, x, y, *background, tolerance);
    }
  }
  return true;
}
