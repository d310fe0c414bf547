// Opens a text's font, and sets the text.
#include "scene/text_shape.h"

#include <stdlib.h>
#include <string.h>

#include "font/font.h"

// Each keeps its file and the list of installed fonts in memory.
enum { MAX_OPEN_FONTS = 16 };

static void close_font(void *font) { lam_font_close(font); }

static lam_font *open_font(lam_node node, lam_font_def def) {
  char *beside = lam_path_beside(node.document->path, def.name);
  if (!beside) {
    lam_node_out_of_memory(node);
    return NULL;
  }
  def.name = !*def.name ? NULL : strchr(def.name, '/') || lam_file_exists(beside) ? beside : def.name;
  lam_font *font;
  lam_error error;
  if (lam_font_create(&def, &font, &error) != LAM_OK)
    lam_node_blame(node, &error);
  free(beside);
  return font;
}

static lam_font *read_font(lam_node object, GHashTable **fonts) {
  lam_node name = lam_node_member(&object, "font"), weight = lam_node_member(&object, "weight");
  lam_font_def def = {.name = lam_node_text(name, ""),
                      .weight = lam_node_number(weight, LAM_POSITIVE, 0),
                      .italic = lam_node_flag(lam_node_member(&object, "italic"), false),
                      .face = (int)lam_node_number(lam_node_member(&object, "face"), LAM_WHOLE_NUMBER, 0)};
  if (weight.value && (def.weight < 1 || def.weight > 1000))
    lam_node_expected(weight, "a weight from 1 to 1000, where bold is 700");
  if (!lam_node_ok(object))
    return NULL;
  if (!*fonts)
    *fonts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_font);
  g_autofree char *key = g_strdup_printf("%a %d %d %s", def.weight, def.italic, def.face, def.name);
  lam_font *font = g_hash_table_lookup(*fonts, key);
  if (font)
    return font;
  if (g_hash_table_size(*fonts) == MAX_OPEN_FONTS)
    g_hash_table_remove_all(*fonts);
  font = open_font(name, def);
  if (font)
    g_hash_table_insert(*fonts, g_strdup(key), font);
  return font;
}

lam_art *lam_read_text_shape(lam_node object, lam_art_options options, GHashTable **fonts) {
  lam_node node = lam_node_member(&object, "text");
  lam_text text = {.characters = lam_node_text(node, NULL), .y_down = options.y_down};
  text.size = lam_node_number(lam_node_member(&object, "size"), LAM_POSITIVE, 0);
  text.height = lam_node_number(lam_node_member(&object, "height"), LAM_POSITIVE, 0);
  text.unshaped = !lam_node_flag(lam_node_member(&object, "shaping"), !options.unshaped);
  if (text.size > 0 && text.height > 0)
    lam_node_fail(object, "give \"size\" or \"height\", not both");
  lam_font *font = read_font(object, fonts);
  lam_art *art = NULL;
  lam_error error;
  if (font && lam_font_set(font, &text, options.split, &art, &error) != LAM_OK)
    lam_node_blame(node, &error);
  return art;
}
