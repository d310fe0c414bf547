// Reads the art that a shape names by its file.
#include "scene/file_shape.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 8 };

// A scene that was written on Windows may have backslashes between its folders.
static char *find_file(const char *neighbour, const char *name) {
  char *path = lam_path_beside(neighbour, name);
  if (path && strchr(name, '\\') && !lam_file_exists(path))
    for (char *at = path + strlen(path) - strlen(name); *at; at++)
      if (*at == '\\')
        *at = '/';
  return path;
}

lam_art *lam_read_file_shape(lam_node object, lam_art_options options, int depth) {
  static const char *const edges[] = {
      [LAM_EDGES_AUTO] = "auto", [LAM_EDGES_SMOOTH] = "smooth", [LAM_EDGES_PIXELS] = "pixels", NULL};
  lam_node node = lam_node_member(&object, "file"), threshold = lam_node_member(&object, "threshold");
  const char *name = lam_node_text(node, "");
  options.height = lam_node_number(lam_node_member(&object, "height"), LAM_POSITIVE, 0);
  options.edges = (lam_art_edges)lam_node_choice(lam_node_member(&object, "edges"), edges, (int)options.edges);
  options.speck_area = lam_node_number(lam_node_member(&object, "speck_area"), LAM_NOT_NEGATIVE, options.speck_area);
  options.keep_background = lam_node_flag(lam_node_member(&object, "keep_background"), options.keep_background);
  options.least_opacity =
      lam_node_number(lam_node_member(&object, "least_opacity"), LAM_FRACTION, options.least_opacity);
  double alpha = lam_node_number(threshold, LAM_ANY_NUMBER, options.threshold);
  if (alpha < 1 || alpha > 255 || alpha != (int)alpha)
    lam_node_expected(threshold, "a whole number from 1 to 255");
  else
    options.threshold = (int)alpha;
  if (depth >= MAX_DEPTH)
    lam_node_fail(node, "over the limit of %d shape files that name each other; does one name itself?", MAX_DEPTH);
  if (!lam_node_ok(node))
    return NULL;
  char *path = find_file(node.document->path, name);
  lam_art *art = NULL;
  lam_error error;
  if (!path) {
    lam_node_out_of_memory(node);
  } else if (lam_art_read_nested(path, &options, depth + 1, &art, &error) != LAM_OK) {
    // A long chain of places would push the cause out of the message.
    if (depth > 1)
      node.document->error = error;
    else
      lam_node_blame(node, &error);
  }
  free(path);
  return art;
}
