// Video, encoded by the ffmpeg program from frames that go down a pipe. Calls that fail say why.
#ifndef LAM_CLI_VIDEO_H
#define LAM_CLI_VIDEO_H

#include <sys/types.h>

#include "format.h"
#include "output.h"

// Set the first four, and zero the rest.
typedef struct video {
  const output *file;
  format kind;
  double fps;
  bool transparent;
  pid_t encoder;
  FILE *frames, *messages;
} video;

// For before any work is done.
bool video_is_possible(const char *path);
// Returns false if the encoder takes no more; video_finish then says why.
bool video_add(video *clip, const lam_frame *frame);
// Waits for the encoder. Must be called after any video_add.
bool video_finish(video *clip);

#endif
