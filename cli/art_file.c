// Reads a file of art for a command.
#include "art_file.h"

#include "message.h"

bool art_load(const char *path, const lam_art_options *options, const output *target, lam_art **art) {
  if (target && !output_spare(target, output_replaces(target, path), "the art"))
    return false;
  lam_error error;
  if (lam_art_read(path, options, art, &error) != LAM_OK)
    return complain("%s", error.message);
  if (target && !output_spare(target, lam_art_uses_file(*art, target->path), "the art"))
    return false;
  if (lam_art_notice(*art))
    complain("%s: %s", path, lam_art_notice(*art));
  return true;
}
