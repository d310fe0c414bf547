// Gathering the direct links into systems, and like systems into batches.
#include "solver/systems.h"

#include "base/forest.h"
#include "base/index_sort.h"
#include "solver/direct.h"
#include "solver/tuning.h"

#include <string.h>

// Marks the links that should be direct, and returns how many there are.
static int mark_links(lam_systems *s, const lam_partition *partition, const lam_problem *problem) {
  int count = 0;
  for (int i = 0; i < problem->link_count; i++) {
    const lam_link *link = &problem->links[i];
    count += s->direct.items[i] = link->flags & LAM_LINK_JOINT
                                      ? !(link->flags & LAM_LINK_SOFT)
                                      : lam_island_of(partition, lam_massive_end(problem, link))->direct;
  }
  return count;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared.
#define EACH_DIRECT_LINK(link)                                                                                         \
  for (const lam_link *link = problem->links; link < problem->links + problem->link_count; link++)                     \
    if (s->direct.items[link - problem->links])
// NOLINTEND(bugprone-macro-parentheses)

static lam_system *system_of(lam_systems *s, const lam_problem *problem, const lam_link *link) {
  return &s->systems.items[s->places.items[lam_find_root(s->roots.items, lam_massive_end(problem, link))]];
}

// Lists each system's links. Until then a root's entry in `places` is its system.
static void gather_links(lam_systems *s, const lam_partition *partition, const lam_problem *problem) {
  for (int i = 0; i < problem->mover_count; i++) {
    s->roots.items[problem->movers[i]] = problem->movers[i];
    s->places.items[problem->movers[i]] = LAM_NONE;
  }
  EACH_DIRECT_LINK(link) {
    if (lam_has_mass(problem, link->a) && lam_has_mass(problem, link->b))
      lam_unite(s->roots.items, link->a, link->b);
  }
  EACH_DIRECT_LINK(link) {
    int root = lam_find_root(s->roots.items, lam_massive_end(problem, link));
    if (s->places.items[root] == LAM_NONE) {
      s->places.items[root] = s->systems.count;
      s->systems.items[s->systems.count++] =
          (lam_system){.island = partition->island_of.items[root], .task = lam_island_of(partition, root)->task};
    }
    s->systems.items[s->places.items[root]].links++;
  }
  for (int i = 0, end = 0; i < s->systems.count; i++) {
    s->systems.items[i].first_link = end;
    end += s->systems.items[i].links;
    s->systems.items[i].links = 0;
  }
  EACH_DIRECT_LINK(link) {
    lam_system *system = system_of(s, problem, link);
    s->links.items[system->first_link + system->links++] = (int)(link - problem->links);
  }
  for (int i = 0; i < problem->mover_count; i++)
    s->places.items[problem->movers[i]] = LAM_NONE;
}

// Numbers a system's nodes, in `places`, and writes its signature. Each bond has its own copy of an end with no mass.
static void sign_system(lam_systems *s, lam_system *system, const lam_problem *problem) {
  const int *links = s->links.items + system->first_link;
  lam_term *terms = s->signatures.items + system->first_link;
  int *bodies = s->bodies.items + (system->first_node = s->bodies.count);
  for (int i = 0; i < 2 * system->links; i++) {
    int body = i % 2 ? problem->links[links[i / 2]].b : problem->links[links[i / 2]].a;
    if (lam_has_mass(problem, body) && s->places.items[body] == LAM_NONE)
      bodies[s->places.items[body] = system->movers++] = body;
  }
  system->nodes = system->movers;
  for (int i = 0; i < system->links; i++) {
    const lam_link *link = &problem->links[links[i]], *last = i ? &problem->links[links[i - 1]] : NULL;
    bool a = lam_has_mass(problem, link->a), b = lam_has_mass(problem, link->b);
    system->bonds += lam_starts_bond(problem, link, last);
    if (!(a && b) && !(last && last->a == link->a && last->b == link->b))
      bodies[system->nodes++] = a ? link->b : link->a;
    terms[i] = (lam_term){a ? s->places.items[link->a] : system->nodes - 1,
                          b ? s->places.items[link->b] : system->nodes - 1, link->flags, 0};
    system->hash =
        (system->hash + (uint32_t)terms[i].a * 8191 + (uint32_t)terms[i].b * 127 + link->flags) * 0x9e3779b1U;
  }
  s->bodies.count += system->nodes;
}

static bool hashes_before(const void *context, int first, int second) {
  const lam_system *systems = context;
  const lam_system *a = &systems[first], *b = &systems[second];
  return a->hash != b->hash ? a->hash < b->hash : a->task != b->task ? a->task < b->task : first < second;
}

static bool are_alike(const lam_systems *s, const lam_system *a, const lam_system *b) {
  return a->movers == b->movers && a->links == b->links &&
         memcmp(s->signatures.items + a->first_link, s->signatures.items + b->first_link,
                (size_t)a->links * sizeof(lam_term)) == 0;
}

// Leaves the ordering's `work` above `most` if the system is past the cap on cost.
static bool order_system(lam_heap *heap, lam_systems *s, const lam_system *system, int64_t most) {
  const lam_term *terms = s->signatures.items + system->first_link;
  bool done = lam_begin_graph(heap, &s->ordering, system->movers);
  for (int i = 0; done && i < system->links; i++)
    done = terms[i].a >= system->movers || terms[i].b >= system->movers ||
           lam_connect(heap, &s->ordering, terms[i].a, terms[i].b);
  return done && lam_order_graph(heap, &s->ordering, most);
}

static void write_factor(lam_systems *s, int movers) {
  const int *columns = s->ordering.columns.items, *below = s->ordering.below.items;
  int *word = s->words.items + s->words.count;
  for (int i = 0; i <= movers; i++)
    *word++ = columns[i];
  for (int i = 0; i < columns[movers]; i++)
    *word++ = below[i];
  for (int i = 0; i < movers; i++)
    for (int p = columns[i]; p < columns[i + 1]; p++)
      for (int q = columns[i]; q < p; q++)
        *word++ = lam_find_edge(&s->ordering, below[q], below[p]);
  s->words.count = (int)(word - s->words.items);
}

// From the system that has just been ordered.
static bool add_pattern(lam_heap *heap, lam_systems *s, const lam_system *system) {
  const lam_ordering *ordering = &s->ordering;
  lam_pattern pattern = {.movers = system->movers,
                         .nodes = system->nodes,
                         .terms = system->links,
                         .edges = ordering->below.count,
                         .first_term = s->terms.count,
                         .first_bond = s->bonds.count,
                         .first_word = s->words.count};
  if (!lam_reserve(heap, s->words, s->words.count + pattern.movers + 1 + ordering->work) ||
      !lam_reserve(heap, s->terms, s->terms.count + pattern.terms) ||
      !lam_reserve(heap, s->bonds, s->bonds.count + pattern.terms))
    return false;
  write_factor(s, pattern.movers);
  lam_bond *bonds = s->bonds.items + s->bonds.count;
  for (int i = 0; i < pattern.terms; i++) {
    lam_term term = s->signatures.items[system->first_link + i];
    term.a = term.a < pattern.movers ? ordering->nodes.items[term.a].rank : term.a;
    term.b = term.b < pattern.movers ? ordering->nodes.items[term.b].rank : term.b;
    term.first_row = pattern.rows;
    s->terms.items[s->terms.count++] = term;
    int low = term.a < term.b ? term.a : term.b, high = term.a + term.b - low;
    if (!i || bonds[pattern.bonds - 1].a != term.a || bonds[pattern.bonds - 1].b != term.b)
      bonds[pattern.bonds++] = (lam_bond){
          term.a, term.b, high < pattern.movers ? lam_find_edge(ordering, low, high) : LAM_NONE, pattern.rows, 0};
    bonds[pattern.bonds - 1].end_row = pattern.rows += lam_rows_of_link(term.flags);
    pattern.flags |= term.flags;
  }
  s->bonds.count += pattern.bonds;
  return lam_push(heap, s->patterns, pattern);
}

// Puts a system's bodies in the order of the last pattern, and the system in a batch of that.
static void add_to_batch(lam_systems *s, int index, bool in_lanes) {
  const lam_system *system = &s->systems.items[index];
  int *bodies = s->bodies.items + system->first_node;
  for (int i = 0; i < system->movers; i++)
    s->roots.items[i] = bodies[s->ordering.order.items[i]];
  memcpy(bodies, s->roots.items, (size_t)system->movers * sizeof *bodies);
  lam_batch *batch = s->unsorted.items + s->unsorted.count;
  if (!in_lanes || !s->unsorted.count || (--batch)->pattern != s->patterns.count - 1 ||
      batch->count == LAM_BATCH_LANES || s->systems.items[batch->systems[0]].task != system->task)
    *(batch = &s->unsorted.items[s->unsorted.count++]) = (lam_batch){.pattern = s->patterns.count - 1};
  batch->systems[batch->count++] = index;
}

static void deal_batches(lam_systems *s, lam_partition *partition) {
  lam_task *tasks = partition->tasks.items;
  for (int i = 0; i < s->unsorted.count; i++)
    tasks[s->systems.items[s->unsorted.items[i].systems[0]].task].end_batch++;
  for (int t = 0; t < partition->tasks.count; t++) {
    int count = tasks[t].end_batch;
    tasks[t].first_batch = tasks[t].end_batch = s->batches.count;
    s->batches.count += count;
  }
  for (int i = 0; i < s->unsorted.count; i++) {
    lam_batch batch = s->unsorted.items[i];
    lam_task *task = &tasks[s->systems.items[batch.systems[0]].task];
    const lam_pattern *pattern = &s->patterns.items[batch.pattern];
    batch.memory = task->numbers;
    // Each starts on a cache line of its own.
    task->numbers += (lam_direct_size(pattern) * (batch.count > 1 ? LAM_BATCH_LANES : 1) + 7) / 8 * 8;
    task->direct_bodies += pattern->movers;
    s->batches.items[task->end_batch++] = batch;
  }
}

static bool make_batches(lam_heap *heap, lam_systems *s, lam_partition *partition, bool in_lanes) {
  if (!lam_reserve(heap, s->order, s->systems.count) || !lam_reserve(heap, s->batches, s->systems.count) ||
      !lam_reserve(heap, s->unsorted, s->systems.count))
    return false;
  for (int i = 0; i < s->systems.count; i++)
    s->order.items[i] = i;
  lam_sort_indices(s->order.items, s->systems.count, hashes_before, s->systems.items);
  bool affordable = false;
  for (int i = 0; i < s->systems.count; i++) {
    const lam_system *system = &s->systems.items[s->order.items[i]];
    if (!i || !are_alike(s, system, &s->systems.items[s->order.items[i - 1]])) {
      int loops = system->bonds - system->movers + 1;
      int64_t most = loops <= MOST_LOOPS ? INT32_MAX : (int64_t)MOST_WORK * system->movers;
      // A sheet, such as a net, has a loop for each body. It is not worth the trouble of ordering.
      affordable = loops <= MOST_LOOPS + 3 * system->movers / 4;
      if (affordable && !order_system(heap, s, system, most))
        return false;
      affordable = affordable && s->ordering.work <= most;
      if (affordable && !add_pattern(heap, s, system))
        return false;
    }
    if (affordable)
      add_to_batch(s, s->order.items[i], in_lanes);
    for (int k = 0; !affordable && k < system->links; k++)
      s->direct.items[s->links.items[system->first_link + k]] = false;
  }
  deal_batches(s, partition);
  return true;
}

bool lam_make_systems(lam_heap *heap, lam_systems *s, lam_partition *partition, const lam_problem *problem,
                      bool in_lanes) {
  s->systems.count = s->bodies.count = s->patterns.count = s->terms.count = s->bonds.count = s->words.count = 0;
  s->batches.count = s->unsorted.count = 0;
  for (int t = 0; t < partition->tasks.count; t++) {
    lam_task *task = &partition->tasks.items[t];
    task->numbers = task->first_batch = task->end_batch = task->direct_bodies = 0;
  }
  if (!lam_reserve(heap, s->direct, problem->link_count))
    return false;
  int links = mark_links(s, partition, problem);
  if (!links)
    return true;
  if (!lam_reserve(heap, s->roots, problem->body_count) || !lam_reserve(heap, s->places, problem->body_count) ||
      !lam_reserve(heap, s->systems, problem->mover_count) || !lam_reserve(heap, s->links, links) ||
      !lam_reserve(heap, s->signatures, links) || !lam_reserve(heap, s->bodies, 2 * (int64_t)links))
    return false;
  gather_links(s, partition, problem);
  for (int i = 0; i < s->systems.count; i++)
    sign_system(s, &s->systems.items[i], problem);
  return make_batches(heap, s, partition, in_lanes);
}

void lam_systems_destroy(lam_heap *heap, lam_systems *s) {
  lam_ordering_destroy(heap, &s->ordering);
  lam_release_all(heap, s->direct.items, s->systems.items, s->links.items, s->bodies.items, s->signatures.items,
                  s->patterns.items, s->terms.items, s->bonds.items, s->words.items, s->batches.items,
                  s->unsorted.items, s->roots.items, s->places.items, s->order.items);
}
