// Finds which outline each feature lies inside, and so whether it is a part's outline, a hole or a mark.
#include "lamina/overlap.h"
#include "parts/figures.h"

// The share of a region that must lie within another; and the ratio of areas above which the two are one outline.
#define MOSTLY 0.98
#define SAME_AREA 0.999

static const lam_pose IN_PLACE = {{0, 0}, 0};

static double area_of(const lam_feature *feature) { return feature->region ? lam_shape_area(feature->region) : 0; }

static bool contains(const lam_shape *region, lam_vec2 point, const lam_shape *dot) {
  lam_overlap overlap = {0};
  lam_shape_overlap(dot, (lam_pose){point, 0}, region, IN_PLACE, &overlap, NULL);
  return overlap.area > 0;
}

// Of a line, this goes by its points and the middles of its segments.
static double share_within(const lam_feature *inner, const lam_feature *outer, const lam_shape *dot) {
  lam_overlap overlap = {0};
  if (inner->region) {
    lam_shape_overlap(inner->region, IN_PLACE, outer->region, IN_PLACE, &overlap, NULL);
    return overlap.area / area_of(inner);
  }
  const lam_vec2 *points = (const lam_vec2 *)inner->points->data;
  guint within = 0, count = 2 * inner->points->len - 1;
  for (guint i = 0; i < count; i++) {
    lam_vec2 a = points[i / 2], b = points[(i + 1) / 2];
    within += contains(outer->region, (lam_vec2){(a.x + b.x) / 2, (a.y + b.y) / 2}, dot);
  }
  return (double)within / count;
}

// One outline drawn twice in the same way is two parts. In two ways it is one, such as a print and its cut line.
static bool may_hold(const lam_feature *outer, const lam_feature *inner) {
  if (!outer->holds || outer == inner || inner->box.lower.x > outer->box.upper.x ||
      inner->box.upper.x < outer->box.lower.x || inner->box.lower.y > outer->box.upper.y ||
      inner->box.upper.y < outer->box.lower.y)
    return false;
  return area_of(inner) < SAME_AREA * area_of(outer) ||
         (area_of(outer) >= SAME_AREA * area_of(inner) && outer->colour < inner->colour);
}

static int shared_depth(const lam_figures *figures, const lam_feature *first, const lam_feature *second) {
  const lam_xml_node *other = figures->document->items[second->item].node;
  int depth = 0;
  for (const lam_xml_node *node = figures->document->items[first->item].node; node; node = node->parent)
    depth += node->start <= other->start && node->end >= other->end;
  return depth;
}

// Where parts lie on each other, the one in the same group wins, then the smaller, and then the one drawn just before.
static bool is_closer(const lam_figures *figures, const lam_feature *inner, const lam_feature *a,
                      const lam_feature *b) {
  int depths = shared_depth(figures, inner, a) - shared_depth(figures, inner, b);
  if (depths != 0)
    return depths > 0;
  if (fmin(area_of(a), area_of(b)) < SAME_AREA * fmax(area_of(a), area_of(b)))
    return area_of(a) < area_of(b);
  return a->item <= inner->item && (b->item > inner->item || a->item > b->item);
}

// Returns whether it lies across an outline of another colour, which it might have been meant to mark.
static bool find_parent(lam_figures *figures, lam_feature *inner, const int *holders, int count, const lam_shape *dot) {
  bool crosses = false;
  for (int i = 0; i < count; i++) {
    const lam_feature *outer = lam_feature_at(figures, holders[i]);
    if (!may_hold(outer, inner) ||
        (inner->parent >= 0 && !is_closer(figures, inner, outer, lam_feature_at(figures, inner->parent))))
      continue;
    double share = share_within(inner, outer, dot);
    crosses |= share > 0.1 && outer->colour != inner->colour;
    if (share < (inner->region ? MOSTLY : 0.5))
      continue;
    inner->parent = holders[i];
    inner->covered = share > 1 - 1e-6;
  }
  return crosses && inner->parent < 0;
}

// A ring is a hole only if it is drawn as its outline is. Any other might be engraved, and has material in it.
static void find_role(const lam_figures *figures, lam_feature *feature) {
  const lam_feature *chain[LAM_MAX_XML_DEPTH] = {feature}, *outline = NULL;
  int depth = 0;
  for (; chain[depth]->parent >= 0 && depth + 1 < LAM_MAX_XML_DEPTH; depth++)
    chain[depth + 1] = lam_feature_at(figures, chain[depth]->parent);
  // From the outside in. There is no outline round what lies in a hole.
  for (; depth >= 0; depth--) {
    const lam_feature *next = chain[depth];
    if (!outline)
      feature->role = next->region || next->parent < 0 ? LAM_OUTLINE : LAM_MARK;
    else
      feature->role =
          next->kind == LAM_RING && outline->kind == LAM_RING && next->colour == outline->colour ? LAM_HOLE : LAM_MARK;
    outline = feature->role == LAM_OUTLINE ? next : feature->role == LAM_HOLE ? NULL : outline;
  }
}

// A top-level element is one thing, so it goes with an outline only if all its paint lies inside.
static bool goes_with_parent(const lam_figures *figures, const lam_feature *feature) {
  return feature->role != LAM_OUTLINE && (figures->loose || feature->kind == LAM_PAINT);
}

void lam_figures_relate(lam_figures *figures, lam_notice *notice) {
  int count = (int)figures->features->len, crossing = -1, open = -1;
  g_autoptr(GArray) holders = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < count; i++)
    if (lam_feature_at(figures, i)->holds)
      g_array_append_val(holders, i);
  lam_shape *dot = NULL;
  lam_shape_circle(4 * figures->sketch->rounding, &dot, NULL);
  for (int i = 0; i < count; i++) {
    lam_feature *feature = lam_feature_at(figures, i);
    if (!feature->covered && find_parent(figures, feature, (const int *)holders->data, (int)holders->len, dot))
      crossing = feature->item;
  }
  lam_shape_release(dot);
  for (int i = 0; i < count; i++) {
    lam_feature *feature = lam_feature_at(figures, i);
    find_role(figures, feature);
    if (feature->parent >= 0 && goes_with_parent(figures, feature))
      lam_figures_join(figures, feature->item, lam_feature_at(figures, feature->parent)->item);
  }
  for (int i = 0; i < count; i++) {
    lam_feature *feature = lam_feature_at(figures, i);
    const lam_feature *parent = feature->parent >= 0 ? lam_feature_at(figures, feature->parent) : NULL;
    if (parent && lam_figures_leader(figures, parent->item) != lam_figures_leader(figures, feature->item))
      *feature = (lam_feature){.kind = feature->kind,
                               .item = feature->item,
                               .region = feature->region,
                               .points = feature->points,
                               .box = feature->box,
                               .parent = -1};
    else if (parent && parent->role == LAM_HOLE)
      feature->covered = false;
    if (figures->loose && feature->kind == LAM_LINE && !feature->covered && feature->parent < 0)
      open = feature->item;
  }
  if (open >= 0)
    lam_notice_add(notice, "line %d: this is neither closed nor inside an outline, and is taken as a part",
                   figures->document->items[open].node->line);
  if (crossing >= 0 && figures->loose)
    lam_notice_add(notice, "line %d: this lies across an outline of another colour, and is taken as a part of its own",
                   figures->document->items[crossing].node->line);
}
