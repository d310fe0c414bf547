// An output's format, from --format or from its name.
#ifndef LAM_CLI_FORMAT_H
#define LAM_CLI_FORMAT_H

#include "command.h"
#include "lamina/picture.h"

typedef enum format {
  FORMAT_PNG = LAM_PNG,
  FORMAT_SVG = LAM_SVG,
  FORMAT_GIF = LAM_GIF,
  FORMAT_LOTTIE = LAM_LOTTIE,
  FORMAT_MP4,
  FORMAT_WEBM,
  FORMAT_MOV,
  FORMAT_JSON,
  FORMAT_FRAMES // Numbered PNGs.
} format;

// Sets of formats, by their bits.
enum {
  PICTURE_FORMATS = 1 << FORMAT_PNG | 1 << FORMAT_SVG | 1 << FORMAT_GIF,
  VIDEO_FORMATS = 1 << FORMAT_MP4 | 1 << FORMAT_WEBM | 1 << FORMAT_MOV,
  FILM_FORMATS = PICTURE_FORMATS | VIDEO_FORMATS | 1 << FORMAT_LOTTIE | 1 << FORMAT_FRAMES
};

// As --format takes it.
const char *format_name(format kind);
// The indices are those of the two options. With no output, or with a device and no --format, the result keeps its
// value. A failure says why.
bool format_choose(const call *given, int path_index, int format_index, unsigned allowed, format *result);

#endif
