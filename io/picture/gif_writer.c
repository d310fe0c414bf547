// Every frame as a GIF file, with one palette made from the figures' colours, their looks and the blends along their
// edges.
#include <cgif.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "picture/raster.h"
#include "support/pixels.h"

// One index is left for the pixels that a frame does not change.
enum { MAX_COLOURS = 255, CACHE_BITS = 14 };

// Looks get no more of the palette than this, which leaves room for blends.
enum { MAX_SOLIDS_WITH_LOOKS = 216, BIN_COUNT = 1 << 15 };

// The pixels of looks whose colours agree in the top five bits of each channel.
typedef struct bin {
  uint64_t count, sums[3];
  lam_colour mean;
} bin;

typedef struct palette {
  bin bins[BIN_COUNT];
  lam_colour colours[MAX_COLOURS];
  int count;
  int first;                       // That a pixel may have: 1 if the background is transparent.
  uint32_t cache[1 << CACHE_BITS]; // A colour in the low 24 bits and its index plus one above them, or 0.
} palette;

static int channel(lam_colour colour, int which) { return (int)(colour >> (16 - 8 * which) & 0xFF); }

static int squared_distance(lam_colour a, lam_colour b) {
  int sum = 0;
  for (int i = 0; i < 3; i++)
    sum += (channel(a, i) - channel(b, i)) * (channel(a, i) - channel(b, i));
  return sum;
}

static int nearest(const palette *table, lam_colour colour) {
  int best = 0, least = INT_MAX;
  for (int i = table->first; i < table->count; i++) {
    int distance = squared_distance(colour, table->colours[i]);
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

// Returns whether the palette now has a colour within the tolerance.
static bool include(palette *table, lam_colour colour, int tolerance) {
  if (table->count > table->first &&
      squared_distance(colour, table->colours[nearest(table, colour)]) <= tolerance * tolerance)
    return true;
  if (table->count == MAX_COLOURS)
    return false;
  table->colours[table->count++] = colour;
  return true;
}

static void include_blend(palette *table, int first, int second, int quarters) {
  lam_colour blend = 0;
  for (int i = 0; i < 3; i++) {
    int sum = channel(table->colours[first], i) * quarters + channel(table->colours[second], i) * (4 - quarters);
    blend = blend << 8 | (lam_colour)(sum / 4);
  }
  include(table, blend, 8);
}

static void count_texture(palette *table, const lam_texture *texture, lam_colour background) {
  for (size_t at = 0; at < (size_t)texture->width * (size_t)texture->height; at++) {
    uint32_t pixel = texture->pixels[at];
    int seen[3];
    for (int i = 0; i < 3; i++)
      seen[i] = channel(pixel, i) + channel(background, i) * (int)(255 - (pixel >> 24)) / 255;
    bin *entry = &table->bins[seen[0] >> 3 << 10 | seen[1] >> 3 << 5 | seen[2] >> 3];
    entry->count++;
    for (int i = 0; i < 3; i++)
      entry->sums[i] += (uint64_t)seen[i];
  }
}

static int commonest_first(const void *first, const void *second) {
  const bin *a = first, *b = second;
  return a->count != b->count ? (a->count < b->count) - (a->count > b->count) : (int)a->mean - (int)b->mean;
}

static void count_looks(palette *table, const lam_shot *shot) {
  for (int i = 0; i < shot->picture->look_count; i++)
    count_texture(table, &shot->textures[i], shot->background);
  for (bin *entry = table->bins; entry < table->bins + BIN_COUNT; entry++)
    for (int i = 0; i < 3 && entry->count; i++)
      entry->mean = entry->mean << 8 | (lam_colour)((entry->sums[i] + entry->count / 2) / entry->count);
  qsort(table->bins, BIN_COUNT, sizeof *table->bins, commonest_first);
}

static bool include_looks(palette *table, int tolerance) {
  for (int i = 0; i < BIN_COUNT && table->bins[i].count; i++)
    if (!include(table, table->bins[i].mean, tolerance) || table->count > MAX_SOLIDS_WITH_LOOKS)
      return false;
  return true;
}

static bool include_figures(palette *table, const lam_shot *shot, int tolerance) {
  table->colours[0] = shot->background;
  table->count = 1;
  for (int i = 0; i < shot->picture->count; i++)
    if (!include(table, shot->picture->figures[i].colour, tolerance))
      return false;
  return true;
}

// Few shades keep the file small, and three between each colour and the background are enough for smooth edges.
static void choose_colours(palette *table, const lam_shot *shot) {
  int tolerance = 0;
  count_looks(table, shot);
  while (!include_figures(table, shot, tolerance) || !include_looks(table, tolerance))
    tolerance += 4;
  int solids = table->count;
  for (int quarters = 1; quarters < 4; quarters++)
    for (int i = 1; i < solids; i++)
      include_blend(table, i, 0, quarters);
  for (int i = 1; i < solids; i++)
    for (int j = 1; j < i; j++)
      include_blend(table, i, j, 2);
}

static void index_pixels(palette *table, cairo_surface_t *surface, const lam_shot *shot, uint8_t *indices) {
  const unsigned char *row = shot->cairo->image_surface_get_data(surface);
  for (int y = 0; y < shot->height; y++, row += shot->cairo->image_surface_get_stride(surface)) {
    for (int x = 0; x < shot->width; x++) {
      lam_colour colour;
      memcpy(&colour, row + sizeof colour * (size_t)x, sizeof colour);
      uint8_t straight[4];
      lam_straighten(colour, straight);
      if (straight[3] < 128) {
        *indices++ = 0;
        continue;
      }
      colour = (lam_colour)(straight[0] << 16 | straight[1] << 8 | straight[2]);
      uint32_t *entry = &table->cache[colour * 0x9E3779B1U >> (32 - CACHE_BITS)];
      if (!*entry || (*entry & 0xFFFFFF) != colour)
        *entry = colour | (uint32_t)(nearest(table, colour) + 1) << 24;
      *indices++ = (uint8_t)((*entry >> 24) - 1);
    }
  }
}

// GIF counts in hundredths of a second. Rounding each frame's start keeps the errors from adding up.
static uint16_t delay_of(const lam_shot *shot, int frame) {
  if (frame == shot->frames - 1 && shot->rest_seconds > 0)
    return (uint16_t)(100 * shot->rest_seconds);
  return (uint16_t)(round(100 * shot->frame_seconds * (frame + 1)) - round(100 * shot->frame_seconds * frame));
}

static bool add_frames(CGIF *gif, palette *table, const lam_shot *shot) {
  cairo_surface_t *surface = lam_raster_create(shot);
  uint8_t *indices = malloc((size_t)shot->width * (size_t)shot->height);
  bool added = indices != NULL;
  for (int frame = 0; frame < shot->frames && added; frame++) {
    CGIF_FrameConfig config = {
        .pImageData = indices,
        .genFlags = shot->transparent ? 0 : CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = delay_of(shot, frame)};
    added = lam_raster_draw(surface, shot, frame);
    if (added) {
      index_pixels(table, surface, shot, indices);
      added = cgif_addframe(gif, &config) == CGIF_OK;
    }
  }
  free(indices);
  shot->cairo->surface_destroy(surface);
  return added;
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size ? 0 : -1;
}

bool lam_write_gif(const lam_shot *shot, FILE *stream) {
  palette *table = calloc(1, sizeof *table);
  if (!table)
    return false;
  table->first = shot->transparent;
  choose_colours(table, shot);
  uint8_t channels[3 * MAX_COLOURS];
  for (int i = 0; i < 3 * table->count; i++)
    channels[i] = (uint8_t)channel(table->colours[i / 3], i % 3);
  CGIF_Config config = {.pGlobalPalette = channels,
                        .attrFlags = (shot->frames > 1 ? CGIF_ATTR_IS_ANIMATED : 0) |
                                     (shot->transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
                        .width = (uint16_t)shot->width,
                        .height = (uint16_t)shot->height,
                        .numGlobalPaletteEntries = (uint16_t)table->count,
                        .numLoops = CGIF_INFINITE_LOOP,
                        .pWriteFn = write_bytes,
                        .pContext = stream};
  CGIF *gif = cgif_newgif(&config);
  bool written = gif && add_frames(gif, table, shot);
  if (gif && cgif_close(gif) != CGIF_OK)
    written = false;
  free(table);
  return written;
}
