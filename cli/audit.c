// Measures the gaps in a layout by the closest points of its shapes, with none of the search's own geometry.
#include "audit.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "lamina/overlap.h"
#include "lamina/query.h"
#include "scratch.h"

// Of the layout's size: what reading it again may move a point by, for a scene and for a drawing.
#define SCENE_ROUNDING 1e-9
#define DRAWING_ROUNDING 4e-6

typedef struct entry {
  lam_item item;
  lam_bounds box;
  int placing, part;
  double tolerance;
} entry;

static int from_left(const void *first, const void *second) {
  const entry *a = first, *b = second;
  return a->box.lower.x != b->box.lower.x ? (a->box.lower.x > b->box.lower.x) - (a->box.lower.x < b->box.lower.x)
                                          : a->placing - b->placing;
}

static double size_of(lam_bounds box) { return hypot(box.upper.x - box.lower.x, box.upper.y - box.lower.y); }

static bool is_clear(const entry *own, const lam_shape *other, lam_pose pose, double least, double tolerance) {
  lam_closest closest = {0};
  lam_overlap overlap = {0};
  if (least > tolerance)
    return lam_shape_closest(own->item.shape, own->item.pose, other, pose, &closest, NULL) == LAM_OK &&
           closest.distance >= least - tolerance;
  return lam_shape_overlap(own->item.shape, own->item.pose, other, pose, &overlap, NULL) == LAM_OK &&
         overlap.area <= tolerance * size_of(own->box);
}

static bool refuse(const layout *plan, const output *file, int first, const char *fault, int second) {
  g_autofree char *one = layout_name(plan, first), *two = second >= 0 ? layout_name(plan, second) : g_strdup("");
  return complain("%s: not written, since in it %s would be %s%s", file->path, one, fault, two);
}

static bool check_pairs(const layout *plan, const entry *entries, int count, double gap, const output *file) {
  for (const entry *a = entries; a < entries + count; a++)
    for (const entry *b = a + 1; b < entries + count && b->box.lower.x <= a->box.upper.x + gap; b++)
      if (b->box.lower.y <= a->box.upper.y + gap && a->box.lower.y <= b->box.upper.y + gap &&
          !(a->item.pinned && b->item.pinned) &&
          !is_clear(a, b->item.shape, b->item.pose, gap, a->tolerance + b->tolerance))
        return refuse(plan, file, a->part, "too near ", b->part);
  return true;
}

static bool check_sheets(const layout *plan, const entry *entries, int count, rules law, const output *file) {
  const lam_pose origin = {{0, 0}, 0};
  lam_bounds box = lam_shape_bounds(law.sheet, origin);
  lam_shape *all = NULL, *outside = NULL;
  lam_error error;
  bool sound = (lam_shape_box(3 * size_of(box), 3 * size_of(box), &all, &error) == LAM_OK &&
                lam_shape_difference(all, (lam_pose){box.lower, 0}, law.sheet, origin, &outside, &error) == LAM_OK) ||
               complain("%s", error.message);
  for (const entry *own = entries; own < entries + count && sound; own++) {
    lam_overlap on = {0};
    lam_pose pose = law.sheets[own->placing];
    lam_shape_overlap(own->item.shape, own->item.pose, law.sheet, pose, &on, NULL);
    bool within = lam_shape_area(own->item.shape) - on.area <= own->tolerance * size_of(own->box);
    if (!own->item.pinned && !(within && (law.margin == 0 || is_clear(own, outside, pose, law.margin, own->tolerance))))
      sound = refuse(plan, file, own->part, "off its sheet, or in the margin", -1);
  }
  lam_shape_release(all);
  lam_shape_release(outside);
  return sound;
}

static bool check(const layout *plan, const lam_placing *placings, const lam_item *found, int count, rules law,
                  const output *file) {
  g_autofree entry *entries = scratch((size_t)count + 1, sizeof(entry));
  int kept = 0;
  double size = size_of(lam_drawing_page(plan->drawing));
  for (int i = 0; i < count; i++) {
    if (placings[i].part == LAM_DRAWING_SHEET)
      continue;
    lam_bounds box = lam_shape_bounds(found[i].shape, found[i].pose);
    entries[kept++] = (entry){found[i], box, i, placings[i].part, 0};
    size = fmax(size, fmax(hypot(box.lower.x, box.lower.y), hypot(box.upper.x, box.upper.y)));
  }
  // A nest leaves room for the chords of curves, and separating does not.
  for (entry *own = entries; own < entries + kept; own++)
    own->tolerance = size * (plan->drawing ? DRAWING_ROUNDING : SCENE_ROUNDING) +
                     (plan->options.loose ? 0 : lam_drawing_part_at(plan->drawing, own->part).tolerance);
  qsort(entries, (size_t)kept, sizeof *entries, from_left);
  return check_pairs(plan, entries, kept, law.gap, file) &&
         (!law.sheet || check_sheets(plan, entries, kept, law, file));
}

static bool write_drawing(const layout *plan, const lam_placing *placings, int count, const lam_bounds *page,
                          const output *file, FILE *stream, lam_item *found) {
  lam_shape **shapes = g_new(lam_shape *, (size_t)count);
  lam_error error;
  bool written = lam_drawing_write(plan->drawing, placings, count, page, stream, shapes, &error) == LAM_OK ||
                 complain("%s: %s", file->path, error.message);
  for (int i = 0; i < count; i++)
    found[i] = (lam_item){.shape = shapes[i], .pinned = placings[i].part >= 0 && plan->items[placings[i].part].pinned};
  g_free(shapes);
  return written;
}

bool audit_write(const layout *plan, const lam_placing *placings, int count, const lam_bounds *page, rules law,
                 const output *file) {
  char *bytes = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&bytes, &size);
  if (!stream)
    return complain("out of memory");
  g_autofree lam_item *found = scratch((size_t)count + 1, sizeof(lam_item));
  bool sound = plan->drawing ? write_drawing(plan, placings, count, page, file, stream, found)
                             : layout_edit_scene(plan, placings, file, stream);
  sound = (fclose(stream) == 0 || complain("out of memory")) && sound &&
          (plan->drawing || layout_measure_scene(plan, bytes, size, file, found)) &&
          check(plan, placings, found, count, law, file);
  if (sound)
    fwrite(bytes, 1, size, file->stream);
  for (int i = 0; i < count; i++)
    lam_shape_release(found[i].shape);
  free(bytes);
  return sound;
}
