// Joins lines end to end, as CAD programs write an outline, and makes rings of those that close.
#include <stdlib.h>

#include "parts/figures.h"
#include "support/scratch.h"

// Ends meet within this many steps of cairo's rounding: about a 20,000th of the page.
enum { REACH = 48 };

// End 2 i is the start of feature i, and 2 i + 1 its finish.
typedef struct end {
  lam_vec2 point;
  int index;
} end;

typedef struct chainer {
  lam_figures *figures;
  int count;     // Of features, before rings are added.
  int *junction; // By end: one that stands for all that meet there.
  int *next;     // By end: another at its junction, round in a circle.
  bool *spent;   // By feature: it is no line, or has been used or given up.
} chainer;

static int compare_ends(const void *first, const void *second) {
  const end *a = first, *b = second;
  return a->point.x != b->point.x ? (a->point.x > b->point.x) - (a->point.x < b->point.x) : a->index - b->index;
}

static void find_junctions(chainer *c) {
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(end));
  for (int i = 0; i < 2 * c->count; i++) {
    const GArray *points = lam_feature_at(c->figures, i / 2)->points;
    c->junction[i] = c->next[i] = i;
    c->spent[i / 2] = !points;
    if (points)
      g_array_append_vals(list, &(end){g_array_index(points, lam_vec2, i % 2 ? points->len - 1 : 0), i}, 1);
  }
  g_array_sort(list, compare_ends);
  const end *ends = (const end *)list->data;
  double reach = REACH * c->figures->sketch->rounding;
  for (guint i = 0; i < list->len; i++) {
    int own = ends[i].index;
    for (guint j = i; j-- > 0 && ends[i].point.x - ends[j].point.x <= reach && c->junction[own] == own;) {
      int other = ends[j].index;
      if (fabs(ends[i].point.y - ends[j].point.y) > reach ||
          lam_feature_at(c->figures, own / 2)->colour != lam_feature_at(c->figures, other / 2)->colour)
        continue;
      c->junction[own] = c->junction[other];
      c->next[own] = c->next[other];
      c->next[other] = own;
      lam_figures_join(c->figures, lam_feature_at(c->figures, own / 2)->item,
                       lam_feature_at(c->figures, other / 2)->item);
    }
  }
}

// Another end at the same junction whose line is not spent, or -1.
static int way_on(const chainer *c, int from) {
  for (int other = c->next[from]; other != from; other = c->next[other])
    if (!c->spent[other / 2])
      return other;
  return -1;
}

// `path` lists the ends at which its lines are entered.
static lam_status close_ring(const chainer *c, const int *path, int count, lam_error *error) {
  g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(lam_vec2));
  for (int i = 0; i < count; i++) {
    const GArray *points = lam_feature_at(c->figures, path[i] / 2)->points;
    for (guint j = 0; j + 1 < points->len; j++)
      g_array_append_val(ring, g_array_index(points, lam_vec2, path[i] % 2 ? points->len - 1 - j : j));
  }
  lam_feature first = *lam_feature_at(c->figures, path[0] / 2);
  lam_status status = lam_figures_add_ring(c->figures, first.item, first.colour, ring, error);
  for (int i = 0; i < count && status == LAM_OK; i++)
    lam_feature_at(c->figures, path[i] / 2)->covered = true;
  return status == LAM_ERROR_EMPTY ? LAM_OK : status;
}

// Walks on until it meets its own path, which closes a ring, and backs out of dead ends.
static lam_status walk(chainer *c, int start, int *path, int *depths, lam_error *error) {
  lam_status status = LAM_OK;
  int depth = 0;
  for (int entry = start; status == LAM_OK && (entry >= 0 || depth > 0);) {
    int back = depth - 1;
    if (entry >= 0) {
      c->spent[entry / 2] = true;
      path[depth++] = entry;
      depths[c->junction[entry]] = depth;
      back = depths[c->junction[entry ^ 1]] - 1;
      if (back >= 0)
        status = close_ring(c, path + back, depth - back, error);
    }
    int from = back >= 0 ? path[back] : entry ^ 1;
    while (back >= 0 && depth > back)
      depths[c->junction[path[--depth]]] = 0;
    entry = way_on(c, from);
  }
  return status;
}

lam_status lam_figures_chain(lam_figures *figures, lam_error *error) {
  size_t count = figures->features->len;
  g_autofree int *numbers = lam_scratch(7 * count, sizeof(int));
  g_autofree bool *spent = lam_scratch(count, sizeof(bool));
  if (count == 0)
    return LAM_OK;
  chainer c = {figures, (int)count, numbers, numbers + 2 * count, spent};
  find_junctions(&c);
  lam_status status = LAM_OK;
  for (int i = 0; i < c.count && status == LAM_OK; i++)
    if (!spent[i])
      status = walk(&c, 2 * i, numbers + 4 * count, numbers + 5 * count, error);
  return status;
}
