// Sizes the bin of `lamina drop`, and sets the items in rows above it.
#include "heap.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scene_writer.h"

// Each file is scaled so that its box has the area of a square of this side, unless that makes it too long.
#define ART_SIDE 2.6
#define LONGEST_ART 5.5
#define GAP 0.25
// Letters that are further apart than this are in different words.
#define SPACE (0.25 * HEAP_LETTER_SIZE)
#define LONGEST_LINE 16.0
#define WALL 0.3
#define MAX_TILT 0.22
#define RESTITUTION 0.2

typedef struct place {
  int row;
  lam_vec2 centre; // Of the item's box: from the row's start, and from its middle or baseline.
} place;

typedef struct row {
  double width, bottom, top, level;
  int first, turn; // Its first item, and how many enter before that.
} row;

typedef struct arrangement {
  place *places;
  row *rows;
  int row_count;
  double width, depth, top; // The inside of the bin, and how high the items start.
} arrangement;

static bool add(heap *pile, heap_item item, const char *name) {
  heap_item *items = realloc(pile->items, ((size_t)pile->count + 1) * sizeof *items);
  pile->items = items ? items : pile->items;
  item.name = items ? strdup(name) : NULL;
  if (!item.name) {
    free(item.path);
    return false;
  }
  lam_shape_retain(item.shape);
  pile->items[pile->count++] = item;
  return true;
}

static lam_bounds box_of(const heap_item *item) {
  lam_bounds box = lam_shape_bounds(item->shape, (lam_pose){{0, 0}, 0});
  double scale = item->scale;
  return (lam_bounds){{box.lower.x * scale, box.lower.y * scale}, {box.upper.x * scale, box.upper.y * scale}};
}

static lam_vec2 size_of(const heap_item *item) {
  lam_bounds box = box_of(item);
  return (lam_vec2){box.upper.x - box.lower.x, box.upper.y - box.lower.y};
}

static lam_vec2 middle_of(const heap_item *item) {
  lam_bounds box = box_of(item);
  return (lam_vec2){(box.lower.x + box.upper.x) / 2, (box.lower.y + box.upper.y) / 2};
}

bool heap_add_file(heap *pile, const char *path, const char *reference, const lam_shape *shape) {
  heap_item item = {.shape = (lam_shape *)shape, .scale = 1};
  lam_vec2 size = size_of(&item);
  item.scale = fmin(ART_SIDE / sqrt(size.x * size.y), LONGEST_ART / fmax(size.x, size.y));
  // JSON cannot hold every name.
  if (*reference && g_utf8_validate(reference, -1, NULL)) {
    item.path = strdup(reference);
    if (!item.path)
      return false;
  }
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  return add(pile, item, g_utf8_validate(name, -1, NULL) ? name : "art");
}

bool heap_add_letter(heap *pile, lam_font *font, lam_element letter) {
  heap_item item = {.shape = (lam_shape *)letter.shape, .scale = 1, .letter = true};
  lam_shape *alone = NULL;
  item.emoji = letter.look &&
               lam_shape_from_text(font, &(lam_text){letter.name, .size = HEAP_LETTER_SIZE}, &alone, NULL) == LAM_OK;
  if (item.emoji)
    item.own_middle = middle_of(&(heap_item){.shape = alone, .scale = 1});
  lam_shape_release(alone);
  return add(pile, item, letter.name);
}

void heap_close(heap *pile) {
  for (int i = 0; i < pile->count; i++) {
    lam_shape_release(pile->items[i].shape);
    free(pile->items[i].path);
    free(pile->items[i].name);
  }
  free(pile->items);
}

static bool starts_line(const heap *pile, int index) {
  const heap_item *item = &pile->items[index];
  if (!item->letter)
    return false;
  return index == 0 || !item[-1].letter || middle_of(item).x <= middle_of(item - 1).x ||
         box_of(item).upper.y < box_of(item - 1).lower.y - HEAP_LETTER_SIZE / 2;
}

// Words keep their spaces, and letters get enough room to be tilted.
static double gap_before(const heap *pile, int index) {
  const heap_item *item = &pile->items[index];
  return GAP + (item->letter && index > 0 ? fmax(box_of(item).lower.x - box_of(item - 1).upper.x - GAP, 0) : GAP);
}

// The bin is as wide as a line of the text, or as makes a heap somewhat wider than high.
static void size_bin(const heap *pile, arrangement *plan) {
  double area = 0, line = 0, widest = 0;
  for (int i = 0; i < pile->count; i++) {
    lam_vec2 size = size_of(&pile->items[i]);
    area += size.x * size.y * pile->copies;
    line = size.x + (pile->items[i].letter && !starts_line(pile, i) ? line + gap_before(pile, i) : 0);
    widest = fmax(widest, fmax(fmin(line, LONGEST_LINE * fmax(pile->aspect, 1)), 1.3 * fmax(size.x, size.y)));
  }
  plan->width = fmax(widest, sqrt(2 * area)) + 3 * GAP;
  plan->depth = fmax(1.25 * area / plan->width + 1, 0.3 * plan->width);
}

// Tall items tilt less, so that their corners stay out of their neighbours' boxes.
static double tilt_of(const heap_item *item, int index) {
  lam_vec2 size = size_of(item);
  double most = fmin(MAX_TILT, (item->letter ? 1 : 2) * GAP / fmax(size.x, size.y));
  return most * lam_direction(2.4 * index + 0.6).x;
}

static bool starts_word(const heap *pile, int index) {
  const heap_item *item = &pile->items[index];
  return !item->letter || starts_line(pile, index) || box_of(item).lower.x - box_of(item - 1).upper.x > SPACE;
}

// The room that an item needs: for the first letter of a word that fits in a row, that of the word.
static double room_for(const heap *pile, int index, double most) {
  double own = size_of(&pile->items[index]).x, word = own;
  for (int i = index + 1; starts_word(pile, index) && i < pile->count && !starts_word(pile, i) && word <= most; i++)
    word += gap_before(pile, i) + size_of(&pile->items[i]).x;
  return word <= most ? word : own;
}

static void fill_rows(const heap *pile, arrangement *plan) {
  row *last = NULL;
  double most = plan->width - 2 * GAP;
  for (int i = 0; i < pile->count * pile->copies; i++) {
    int index = i % pile->count;
    const heap_item *item = &pile->items[index];
    lam_vec2 size = size_of(item);
    double gap = gap_before(pile, index), y = item->letter ? middle_of(item).y : 0;
    bool after_text = index == 0 && pile->items[pile->count - 1].letter;
    if (!last || after_text || starts_line(pile, index) || last->width + gap + room_for(pile, index, most) > most) {
      last = &plan->rows[plan->row_count++];
      *last = (row){.bottom = y, .top = y, .first = i};
      gap = 0;
    }
    plan->places[i] = (place){plan->row_count - 1, {last->width + gap + size.x / 2, y}};
    last->width += gap + size.x;
    last->bottom = fmin(last->bottom, y - size.y / 2);
    last->top = fmax(last->top, y + size.y / 2);
  }
  // The last row is lowest, so that the whole reads from the top as it starts to fall.
  plan->top = fmin(0.8 * plan->depth, 4);
  for (int i = plan->row_count - 1, total = pile->count * pile->copies; i >= 0; i--) {
    plan->rows[i].turn = i == plan->row_count - 1 ? 0 : total - plan->rows[i + 1].first;
    plan->rows[i].level = plan->top - plan->rows[i].bottom;
    plan->top += plan->rows[i].top - plan->rows[i].bottom + 2 * GAP;
  }
}

static json_t *describe_shape(const heap *pile, const heap_item *item) {
  if (item->emoji)
    return scene_lettering(item->name, pile->font.name, HEAP_LETTER_SIZE);
  if (item->path)
    return scene_art_file(item->path, size_of(item).y, pile->keep_background);
  lam_shape *scaled;
  if (lam_shape_transform(item->shape, (lam_affine){.x = {item->scale, 0}, .y = {0, item->scale}}, &scaled, NULL) !=
      LAM_OK)
    return NULL;
  json_t *outline = scene_outline(scaled);
  lam_shape_release(scaled);
  return outline;
}

static json_t *shape_name(int index) { return json_sprintf("s%d", index); }

static json_t *describe_shapes(const heap *pile) {
  json_t *shapes = json_object();
  for (int i = 0; i < pile->count && shapes; i++) {
    json_t *name = shape_name(i);
    if (json_object_set_new(shapes, json_string_value(name), describe_shape(pile, &pile->items[i])) != 0) {
      json_decref(shapes);
      shapes = NULL;
    }
    json_decref(name);
  }
  return shapes;
}

// Short numbers are easier to edit.
static double to_four_places(double length) { return round(1e4 * length) / 1e4; }

static json_t *describe_bin(const arrangement *plan, bool hidden) {
  double inner = to_four_places(plan->width / 2), outer = to_four_places(plan->width / 2 + WALL);
  double depth = to_four_places(plan->depth);
  const lam_vec2 corners[] = {{-outer, depth}, {-outer, -WALL}, {outer, -WALL}, {outer, depth},
                              {inner, depth},  {inner, 0},      {-inner, 0},    {-inner, depth}};
  lam_rings rings = {.points = corners, .sizes = (int[]){G_N_ELEMENTS(corners)}, .count = 1};
  return scene_static_body(json_string("bin"), scene_rings(rings), hidden);
}

static json_t *describe_body(const heap *pile, const arrangement *plan, int index) {
  const heap_item *item = &pile->items[index % pile->count];
  place at = plan->places[index];
  const row *line = &plan->rows[at.row];
  lam_pose pose = {{at.centre.x - line->width / 2, at.centre.y + line->level}, tilt_of(item, index)};
  lam_vec2 middle = item->emoji ? item->own_middle : middle_of(item);
  pose.position = lam_pose_to_world(pose, (lam_vec2){-middle.x, -middle.y});
  return scene_dynamic_body(json_sprintf("%s.%d", item->name, index), shape_name(index % pile->count), pose,
                            RESTITUTION, to_four_places(pile->stagger * (line->turn + index - line->first)));
}

static json_t *describe_scene(const heap *pile, const arrangement *plan, int steps) {
  // The time for the highest item to fall, and then for the heap to settle.
  int enough = (int)(60 * (sqrt(plan->top / 5) + pile->stagger * (pile->count * pile->copies - 1) + 4));
  json_t *bodies = append_value(json_array(), describe_bin(plan, pile->hide_bin));
  for (int i = 0; i < pile->count * pile->copies; i++)
    bodies = append_value(bodies, describe_body(pile, plan, i));
  return scene_root(steps < 0 ? enough : steps, describe_shapes(pile), bodies);
}

json_t *heap_scene(const heap *pile, int steps) {
  size_t total = (size_t)pile->count * (size_t)pile->copies;
  arrangement plan = {.places = calloc(total, sizeof(place)), .rows = calloc(total, sizeof(row))};
  json_t *scene = NULL;
  if (plan.places && plan.rows) {
    size_bin(pile, &plan);
    fill_rows(pile, &plan);
    scene = describe_scene(pile, &plan, steps);
  }
  free(plan.places);
  free(plan.rows);
  return scene;
}
