// Starts ffmpeg, with no shell between, and feeds it.
#include "video.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool video_is_possible(const char *path) {
  g_autofree char *program = g_find_program_in_path("ffmpeg");
  return program ||
         complain("%s: video needs the program ffmpeg, which is not on the PATH; install it (Debian's package "
                  "is ffmpeg), or write numbered pictures such as f%%04d.png",
                  path);
}

// Editors take HD video for BT.709, and ffmpeg would convert by BT.601. Half-size colour needs even sides.
#define TO_YUV                                                                                                         \
  "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -vf scale=out_color_matrix=bt709:out_range=tv"
#define EVEN ",crop=trunc(iw/2)*2:trunc(ih/2)*2"

static const char *encoding_of(const video *clip) {
  if (clip->kind != FORMAT_WEBM && !clip->transparent)
    return "-c:v libx264 -preset veryfast -crf 16 " TO_YUV EVEN;
  if (clip->kind == FORMAT_WEBM)
    return "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -lag-in-frames 0 -crf 22 -b:v 0 " TO_YUV;
  // ProRes 4444 and Animation take two to four times as long as PNG.
  return "-c:v png -compression_level 1";
}

// Words parted by spaces, none of them the user's. To be freed with g_free.
static char *command_for(const video *clip, const lam_frame *frame) {
  const char *pixels = !clip->transparent ? "yuv420p" : clip->kind == FORMAT_MOV ? "rgba" : "yuva420p";
  // Editors expect 29.97 and its like to be 30000/1001.
  double whole = round(clip->fps * 1.001);
  bool ntsc = clip->fps != round(clip->fps) && fabs(clip->fps * 1.001 - whole) < 0.005;
  bool seekable = clip->file->temporary[0] != '\0';
  const char *layout = clip->kind == FORMAT_WEBM ? ""
                       : seekable                ? " -movflags +faststart"
                                                 : " -movflags frag_keyframe+empty_moov";
  // The file is reached through the descriptor, so that ffmpeg cannot make it again once it has been removed.
  return g_strdup_printf("ffmpeg -v error -nostdin -y -f rawvideo -pixel_format rgba -video_size %dx%d -framerate "
                         "%.0f/%d -i pipe:0 %s -pix_fmt %s%s -f %s %s",
                         frame->width, frame->height, 1000 * (ntsc ? whole : clip->fps), ntsc ? 1001 : 1000,
                         encoding_of(clip), pixels, layout, format_name(clip->kind),
                         seekable ? "file:/dev/fd/1" : "pipe:1");
}

static bool start(video *clip, const lam_frame *frame) {
  g_autofree char *line = command_for(clip, frame);
  g_auto(GStrv) words = g_strsplit(line, " ", -1);
  g_autoptr(GError) error = NULL;
  int input;
  clip->messages = tmpfile();
  if (!clip->messages)
    return complain("cannot make a file for ffmpeg's messages: %s", strerror(errno));
  if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)words, NULL,
                                        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1,
                                        fileno(clip->file->stream), fileno(clip->messages), NULL, NULL, 0,
                                        &clip->encoder, &input, NULL, NULL, &error))
    return complain("%s: cannot start ffmpeg: %s", clip->file->path, error->message);
  // An encoder that ends early then shows as a failed write.
  signal(SIGPIPE, SIG_IGN);
  clip->frames = fdopen(input, "wb");
  if (!clip->frames)
    close(input);
  return clip->frames != NULL;
}

bool video_add(video *clip, const lam_frame *frame) {
  return (clip->frames || start(clip, frame)) &&
         fwrite(frame->pixels, 4 * (size_t)frame->width, (size_t)frame->height, clip->frames) == (size_t)frame->height;
}

bool video_finish(video *clip) {
  bool fed = clip->frames && !ferror(clip->frames);
  fed = clip->frames && fclose(clip->frames) == 0 && fed;
  int status = -1;
  while (clip->encoder && waitpid(clip->encoder, &status, 0) < 0 && errno == EINTR)
    continue;
  char cause[256] = "";
  if (clip->messages) {
    rewind(clip->messages);
    if (!fgets(cause, sizeof cause, clip->messages))
      cause[0] = '\0';
    fclose(clip->messages);
  }
  // ffmpeg can report a failed write, such as to a full disk, and still end well.
  if (!clip->encoder || (fed && status == 0 && !cause[0]))
    return fed;
  return complain("%s: ffmpeg failed: %s", clip->file->path,
                  cause[0] ? g_strchomp(cause) : "it ended early, and gave no cause");
}
