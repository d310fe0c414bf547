// Sorting rows into strips, colours and blocks.
#include "solver/schedule.h"

#include <math.h>
#include <string.h>

enum {
  COLOURS = 32,
  // The last bin of a set takes the rows that found no colour, one to a block.
  BINS_PER_SET = COLOURS + 1,
  BINS_PER_GROUP = LAM_KINDS * BINS_PER_SET,
  // A body has colours of its own for each kind of link, within its strip and between strips.
  SETS_PER_BODY = 2 * LAM_KINDS,
  SLICES = 512
};

static int kind_of(const lam_link *link) {
  return link->flags & LAM_LINK_POINT   ? LAM_POINT_CONSTRAINTS
         : link->flags & LAM_LINK_JOINT ? LAM_LINE_CONSTRAINTS
                                        : LAM_ROWS;
}

// Few enough that the rows between them stay a small share.
static int choose_strip_count(int bodies) {
  int strips = bodies < 300 ? 1 : 2;
  while (strips < LAM_MAX_STRIPS && 2 * strips * 2 * strips * 400 <= bodies)
    strips *= 2;
  return strips;
}

// Cuts an island across the longer side into strips with equal shares of the rows, and leaves each body's strip in its
// `slot`.
static void cut_strips(const lam_problem *problem, const int *bodies, int count, int strips) {
  float low[2] = {INFINITY, INFINITY};
  float high[2] = {-INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    const lam_motion *motion = &problem->motions[bodies[i]];
    float place[2] = {motion->x, motion->y};
    for (int k = 0; k < 2; k++) {
      low[k] = place[k] < low[k] ? place[k] : low[k];
      high[k] = place[k] > high[k] ? place[k] : high[k];
    }
  }
  // Piles settle downward, so upright strips change least.
  int axis = high[1] - low[1] > 2 * (high[0] - low[0]);
  double extent = (double)high[axis] - low[axis];
  double scale = extent > 0 && extent < INFINITY ? (SLICES - 1) / extent : 0;
  int slices[SLICES] = {0};
  int64_t total = 0;
  for (int i = 0; i < count; i++) {
    lam_motion *motion = &problem->motions[bodies[i]];
    motion->slot = scale > 0 ? (int)(((double)(axis ? motion->y : motion->x) - low[axis]) * scale) : 0;
    slices[motion->slot] += motion->rows;
    total += motion->rows;
  }
  int64_t passed = 0;
  for (int i = 0, strip = 0; i < SLICES; i++) {
    while (strip + 1 < strips && passed * strips >= (strip + 1) * total)
      strip++;
    passed += slices[i];
    slices[i] = strip;
  }
  for (int i = 0; i < count; i++) {
    lam_motion *motion = &problem->motions[bodies[i]];
    motion->slot = slices[motion->slot];
  }
}

// Fills the strips in turn. The pieces of a large island go to different ones.
static void share_out(lam_schedule *schedule, const lam_problem *problem, const lam_partition *partition) {
  int total = 0;
  for (int i = 0; i < partition->islands.count; i++)
    total += partition->islands.items[i].bodies;
  int strips = schedule->strip_count = choose_strip_count(total);
  int64_t passed = 0;
  for (int large = 1; large >= 0; large--)
    for (int i = 0; i < partition->islands.count; i++) {
      const lam_island *island = &partition->islands.items[i];
      const int *bodies = partition->members.items + island->first_body;
      int pieces = choose_strip_count(island->bodies);
      if ((pieces > 1) != large)
        continue;
      if (large)
        cut_strips(problem, bodies, island->bodies, pieces);
      int first = (int)(passed * strips / total);
      for (int k = 0; k < island->bodies; k++)
        problem->motions[bodies[k]].slot = large ? (first + problem->motions[bodies[k]].slot) % strips : first;
      passed += island->bodies;
    }
}

// Finds each link's group, and gives every body and every massless end of a link its slot.
static bool assign_slots(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem) {
  int strips = schedule->strip_count;
  int movers[LAM_MAX_STRIPS + 1] = {0};
  int copies[LAM_MAX_STRIPS + 1] = {0};
  for (int i = 0; i < problem->mover_count; i++) {
    const lam_motion *motion = &problem->motions[problem->movers[i]];
    if (motion->rows)
      movers[motion->slot]++;
  }
  for (int i = 0; i < schedule->placements.count; i++) {
    const lam_link *link = &problem->links[schedule->placements.items[i].link];
    int a = lam_has_mass(problem, link->a) ? problem->motions[link->a].slot : -1;
    int b = lam_has_mass(problem, link->b) ? problem->motions[link->b].slot : -1;
    int group = a < 0 ? b : b < 0 || a == b ? a : strips;
    copies[group] += a < 0 || b < 0;
    schedule->placements.items[i].bin = group;
  }
  int slots = 0;
  for (int g = 0; g <= strips; g++) {
    lam_group *group = &schedule->groups[g];
    *group = (lam_group){.first_slot = slots, .end_mover_slot = slots + 1 + movers[g]};
    slots = group->end_slot = (group->end_mover_slot + copies[g] + 3) & ~3;
    movers[g] = group->first_slot + 1;
    copies[g] = group->end_mover_slot;
  }
  if (!lam_reserve(heap, schedule->slot_bodies, slots) || !lam_reserve(heap, schedule->colours, SETS_PER_BODY * slots))
    return false;
  int *bodies = schedule->slot_bodies.items;
  memset(bodies, -1, (size_t)slots * sizeof *bodies);
  memset(schedule->colours.items, 0, (size_t)slots * SETS_PER_BODY * sizeof(uint32_t));
  for (int i = 0; i < problem->mover_count; i++) {
    lam_motion *motion = &problem->motions[problem->movers[i]];
    if (motion->rows) {
      motion->slot = movers[motion->slot]++;
      bodies[motion->slot] = problem->movers[i];
    }
  }
  for (int i = 0; i < schedule->placements.count; i++) {
    const lam_link *link = &problem->links[schedule->placements.items[i].link];
    lam_placement *place = &schedule->placements.items[i];
    place->a = lam_has_mass(problem, link->a) ? problem->motions[link->a].slot : copies[place->bin]++;
    place->b = lam_has_mass(problem, link->b) ? problem->motions[link->b].slot : copies[place->bin]++;
    bodies[place->a] = link->a;
    bodies[place->b] = link->b;
  }
  return true;
}

// Gives each link the first colour that neither of its bodies has, and counts the links in each bin.
static void colour_links(lam_schedule *schedule, const lam_problem *problem) {
  for (int i = 0; i < schedule->placements.count; i++) {
    lam_placement *place = &schedule->placements.items[i];
    int kind = kind_of(&problem->links[place->link]);
    int set = LAM_KINDS * (place->bin == schedule->strip_count) + kind;
    uint32_t *a = &schedule->colours.items[SETS_PER_BODY * place->a + set];
    uint32_t *b = &schedule->colours.items[SETS_PER_BODY * place->b + set];
    uint64_t open = ~(uint64_t)(*a | *b);
    *a |= (uint32_t)(open & -open);
    *b |= (uint32_t)(open & -open);
    schedule->groups[place->bin].flags |= problem->links[place->link].flags;
    place->bin = place->bin * BINS_PER_GROUP + kind * BINS_PER_SET + __builtin_ctzll(open);
    schedule->bins.items[place->bin]++;
  }
}

static bool is_overflow(int bin) { return bin % BINS_PER_SET == COLOURS; }

// Turns the counts in the bins of some kinds into the first lanes of their blocks, and returns where those end.
static int lay_out_blocks(lam_schedule *schedule, int first_kind, int end_kind, int blocks) {
  for (int g = 0; g <= schedule->strip_count; g++)
    for (int kind = first_kind; kind < end_kind; kind++) {
      schedule->groups[g].first[kind] = blocks;
      for (int k = 0; k < BINS_PER_SET; k++) {
        int *bin = &schedule->bins.items[g * BINS_PER_GROUP + kind * BINS_PER_SET + k];
        int count = *bin;
        *bin = blocks * LAM_GROUP;
        blocks += is_overflow(k) ? count : (count + LAM_GROUP - 1) / LAM_GROUP;
      }
      schedule->groups[g].end[kind] = blocks;
    }
  return blocks;
}

// The slots of a block's lanes: those of a, and then of b.
static uint32_t *slots_of(const lam_schedule *schedule, int block, int side) {
  if (block < schedule->first_constraint_block)
    return side ? schedule->blocks.items[block].b : schedule->blocks.items[block].a;
  return side ? lam_constraint_block_at(schedule, block)->b : lam_constraint_block_at(schedule, block)->a;
}

static void place_link(lam_schedule *schedule, const lam_problem *problem, const lam_placement *place) {
  int block = schedule->bins.items[place->bin] / LAM_GROUP;
  schedule->bins.items[place->bin] += is_overflow(place->bin) ? LAM_GROUP : 1;
  lam_block_source *source = &schedule->sources.items[block];
  slots_of(schedule, block, 0)[source->count] = lam_quad_place((size_t)place->a);
  slots_of(schedule, block, 1)[source->count] = lam_quad_place((size_t)place->b);
  size_t size = block < schedule->first_constraint_block ? sizeof(lam_row) : sizeof(lam_constraint);
  source->row[source->count++] = lam_quad_place((size_t)problem->links[place->link].row * (size / sizeof(quad)));
  source->flags |= problem->links[place->link].flags;
}

// Empty lanes repeat the first row, between idle slots that nothing can move.
static void pad_blocks(lam_schedule *schedule, const lam_group *group) {
  for (int kind = 0; kind < LAM_KINDS; kind++)
    for (int block = group->first[kind]; block < group->end[kind]; block++) {
      lam_block_source *source = &schedule->sources.items[block];
      for (int lane = source->count; lane < LAM_GROUP; lane++) {
        source->row[lane] = source->row[0];
        slots_of(schedule, block, 0)[lane] = slots_of(schedule, block, 1)[lane] =
            lam_quad_place((size_t)group->first_slot);
      }
    }
}

bool lam_make_schedule(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem,
                       const lam_partition *partition, const bool *direct) {
  share_out(schedule, problem, partition);
  schedule->placements.count = 0;
  if (!lam_reserve(heap, schedule->placements, problem->link_count))
    return false;
  for (int i = 0; i < problem->link_count; i++) {
    schedule->placements.items[schedule->placements.count].link = i;
    schedule->placements.count += !direct[i];
  }
  int bins = (schedule->strip_count + 1) * BINS_PER_GROUP;
  if (!lam_reserve(heap, schedule->bins, bins) || !assign_slots(heap, schedule, problem))
    return false;
  memset(schedule->bins.items, 0, (size_t)bins * sizeof(int));
  colour_links(schedule, problem);
  schedule->first_constraint_block = lay_out_blocks(schedule, LAM_ROWS, LAM_LINE_CONSTRAINTS, 0);
  int blocks = lay_out_blocks(schedule, LAM_LINE_CONSTRAINTS, LAM_KINDS, schedule->first_constraint_block);
  if (!lam_reserve(heap, schedule->blocks, schedule->first_constraint_block) ||
      !lam_reserve(heap, schedule->constraint_blocks, blocks - schedule->first_constraint_block) ||
      !lam_reserve(heap, schedule->sources, blocks))
    return false;
  for (int i = 0; i < blocks; i++)
    schedule->sources.items[i].count = schedule->sources.items[i].flags = 0;
  // Rows that turn go last in their colour, so that few blocks have any.
  for (int curved = 0, left = schedule->placements.count; left; curved = LAM_LINK_CURVED)
    for (int i = 0; i < schedule->placements.count; i++) {
      const lam_placement *place = &schedule->placements.items[i];
      if ((problem->links[place->link].flags & LAM_LINK_CURVED) == curved) {
        place_link(schedule, problem, place);
        left--;
      }
    }
  for (int g = 0; g <= schedule->strip_count; g++)
    pad_blocks(schedule, &schedule->groups[g]);
  return true;
}

void lam_schedule_destroy(lam_heap *heap, lam_schedule *schedule) {
  lam_release_array(heap, schedule->blocks);
  lam_release_array(heap, schedule->constraint_blocks);
  lam_release_array(heap, schedule->sources);
  lam_release_array(heap, schedule->slot_bodies);
  lam_release_array(heap, schedule->placements);
  lam_release_array(heap, schedule->colours);
  lam_release_array(heap, schedule->bins);
}
