// Finding the pieces that a cut has left loose.
//
// Groups spread from the fragments near the cut, in step with each other, and merge where they meet. That stops once a
// single group is still spreading and is sure to stay, so the bulk of a large terrain is never visited.
#include "cut/fragments.h"

// A union-find node for each origin and then each fragment. A group's root holds its sums.
typedef struct node {
  int parent, family;
  int waiting; // Fragments whose neighbours have yet to be looked for.
  double area;
  bool anchored;
  lam_bounds box;
} node;

typedef struct flood {
  lam_plan *plan;
  node *nodes;
  int *queue;
  int head, tail;
  double reach;
} flood;

static int root_of(node *nodes, int i) {
  while (nodes[i].parent != i)
    i = nodes[i].parent = nodes[nodes[i].parent].parent;
  return i;
}

static int family_of(const node *nodes, int i) {
  while (nodes[i].family != i)
    i = nodes[i].family;
  return i;
}

static void relate(node *nodes, int a, int b) { nodes[family_of(nodes, a)].family = family_of(nodes, b); }

static bool touch(const flood *f, const lam_fragment *a, const lam_fragment *b) {
  lam_solid solids[2] = {lam_fragment_solid(f->plan->world, a), lam_fragment_solid(f->plan->world, b)};
  lam_closest closest;
  return lam_solid_closest(&solids[0], &solids[1], f->reach, &closest);
}

static bool is_anchored(const flood *f, int i) {
  const lam_bodies *bodies = &f->plan->world->bodies;
  lam_solid solid = lam_fragment_solid(f->plan->world, &f->plan->fragments.items[i]);
  for (int k = 0; k < bodies->anchors.count; k++)
    if (bodies->anchors.items[k].body == f->plan->body &&
        lam_solid_meets_box(&solid, lam_bounds_grown(bodies->anchors.items[k].box, f->reach)))
      return true;
  return false;
}

static void visit(flood *f, int i) {
  f->nodes[i].anchored = is_anchored(f, i);
  f->plan->fragments.items[i].group = i;
  f->nodes[i].waiting = 1;
  f->queue[f->tail++] = i;
}

static void spread_from(flood *f, int from) {
  lam_fragment *fragments = f->plan->fragments.items;
  node *nodes = f->nodes;
  for (int i = 0; i < f->plan->fragments.count; i++) {
    if (!lam_bounds_meet(&nodes[from].box, &nodes[i].box))
      continue;
    int a = root_of(nodes, from);
    int b = root_of(nodes, i);
    if (a == b || !touch(f, &fragments[from], &fragments[i]))
      continue;
    if (fragments[i].group == LAM_NONE)
      visit(f, i);
    relate(nodes, b, a);
    nodes[b].parent = a;
    nodes[a].waiting += nodes[b].waiting;
    nodes[a].area += nodes[b].area;
    nodes[a].anchored |= nodes[b].anchored;
  }
  nodes[root_of(nodes, from)].waiting--;
}

// Of two groups that were one, whether the first has the better claim to stay.
static bool outranks(const node *a, const node *b) {
  return a->anchored != b->anchored ? a->anchored : a->area > b->area;
}

static bool is_decided(const flood *f) {
  int spreading = 0;
  node open = {0}, closed = {0};
  for (int i = 0; i < f->tail; i++) {
    const node *n = &f->nodes[f->queue[i]];
    if (n->parent != f->queue[i])
      continue;
    spreading += n->waiting > 0;
    if (n->waiting)
      open = *n;
    else if (outranks(n, &closed))
      closed = *n;
  }
  return spreading == 0 || (spreading == 1 && (open.anchored || outranks(&open, &closed)));
}

// Fragments are of one family if they come from pieces that touched.
static void seed(flood *f) {
  const lam_plan *plan = f->plan;
  int count = plan->fragments.count;
  for (int i = 0; i < count + plan->origins.count; i++) {
    const lam_fragment *fragment = i < count ? &plan->fragments.items[i] : &plan->origins.items[i - count];
    f->nodes[i] = (node){i,     i,
                         0,     fragment->shape->area,
                         false, lam_frame_bounds(fragment->shape, lam_fragment_frame(plan->world, fragment))};
  }
  for (int i = 0; i < plan->origins.count; i++)
    for (int k = 0; k < i; k++)
      if (family_of(f->nodes, count + i) != family_of(f->nodes, count + k) &&
          lam_bounds_meet(&f->nodes[count + i].box, &f->nodes[count + k].box) &&
          touch(f, &plan->origins.items[i], &plan->origins.items[k]))
        relate(f->nodes, count + i, count + k);
  for (int i = 0; i < count; i++)
    if (plan->fragments.items[i].origin != LAM_NONE) {
      relate(f->nodes, i, count + plan->fragments.items[i].origin);
      visit(f, i);
    }
}

static void mark_loose(const flood *f) {
  node *nodes = f->nodes;
  // A family's root now keeps its best group in `waiting`, plus one.
  for (int i = 0; i < f->plan->fragments.count + f->plan->origins.count; i++)
    nodes[i].waiting = 0;
  for (int i = 0; i < f->tail; i++) {
    int group = root_of(nodes, f->queue[i]);
    int *largest = &nodes[family_of(nodes, group)].waiting;
    if (!*largest || outranks(&nodes[group], &nodes[*largest - 1]))
      *largest = group + 1;
  }
  for (int i = 0; i < f->tail; i++) {
    lam_fragment *fragment = &f->plan->fragments.items[f->queue[i]];
    fragment->group = root_of(nodes, f->queue[i]);
    fragment->loose =
        !nodes[fragment->group].anchored && nodes[family_of(nodes, fragment->group)].waiting != fragment->group + 1;
  }
}

void lam_find_loose(lam_plan *plan) {
  lam_heap *heap = &plan->world->heap;
  size_t count = (size_t)plan->fragments.count + (size_t)plan->origins.count;
  flood f = {plan,
             lam_allocate(heap, count, sizeof(node)),
             lam_allocate(heap, count, sizeof(int)),
             0,
             0,
             lam_touch_distance(lam_body_at(&plan->world->bodies, plan->body))};
  if (f.nodes && f.queue && plan->status == LAM_OK) {
    seed(&f);
    while (f.head < f.tail && !is_decided(&f))
      spread_from(&f, f.queue[f.head++]);
    mark_loose(&f);
  }
  lam_plan_check(plan, f.nodes && f.queue);
  lam_release(heap, f.nodes);
  lam_release(heap, f.queue);
}
