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

// Leaves each body's group in its `slot`, and the number of each group's bodies in its `end_mover_slot`.
static bool make_groups(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem, lam_partition *partition) {
  schedule->groups.count = 0;
  for (int t = 0; t < partition->tasks.count; t++) {
    lam_task *task = &partition->tasks.items[t];
    task->first_group = schedule->groups.count;
    task->end_group = task->first_group + task->strips + (task->strips > 1);
    if (!lam_reserve(heap, schedule->groups, task->end_group))
      return false;
    while (schedule->groups.count < task->end_group)
      schedule->groups.items[schedule->groups.count++] = (lam_group){.between = task->first_group + task->strips};
    const lam_island *first = &partition->islands.items[task->first_island],
                     *last = &partition->islands.items[task->end_island - 1];
    const int *bodies = partition->members.items + first->first_body;
    int count = last->first_body + last->bodies - first->first_body;
    if (task->strips > 1)
      cut_strips(problem, bodies, count, task->strips);
    for (int i = 0; i < count; i++) {
      lam_motion *motion = &problem->motions[bodies[i]];
      motion->slot = task->first_group + (task->strips > 1 ? motion->slot : 0);
      schedule->groups.items[motion->slot].end_mover_slot++;
    }
  }
  return true;
}

// Finds each link's group, and gives every body and every massless end of a link its slot. A group's ends count up as
// its slots are given out.
static bool assign_slots(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem) {
  lam_group *groups = schedule->groups.items;
  for (int i = 0; i < schedule->placements.count; i++) {
    const lam_link *link = &problem->links[schedule->placements.items[i].link];
    int a = lam_has_mass(problem, link->a) ? problem->motions[link->a].slot : -1;
    int b = lam_has_mass(problem, link->b) ? problem->motions[link->b].slot : -1;
    int group = a < 0 ? b : b < 0 || a == b ? a : groups[a].between;
    if (a < 0 || b < 0)
      groups[group].end_slot++;
    schedule->placements.items[i].bin = group;
  }
  int slots = 0;
  for (int g = 0; g < schedule->groups.count; g++) {
    int movers = groups[g].end_mover_slot, copies = groups[g].end_slot;
    groups[g].first_slot = slots;
    groups[g].end_mover_slot = slots + 1;
    groups[g].end_slot = slots + 1 + movers;
    slots = (groups[g].end_slot + copies + 3) & ~3;
  }
  schedule->slot_count = slots;
  if (!lam_reserve(heap, schedule->slot_bodies, slots) || !lam_reserve(heap, schedule->colours, SETS_PER_BODY * slots))
    return false;
  int *bodies = schedule->slot_bodies.items;
  memset(bodies, -1, (size_t)slots * sizeof *bodies);
  memset(schedule->colours.items, 0, (size_t)slots * SETS_PER_BODY * sizeof(uint32_t));
  for (int i = 0; i < problem->mover_count; i++) {
    lam_motion *motion = &problem->motions[problem->movers[i]];
    if (motion->rows) {
      motion->slot = groups[motion->slot].end_mover_slot++;
      bodies[motion->slot] = problem->movers[i];
    }
  }
  for (int i = 0; i < schedule->placements.count; i++) {
    const lam_link *link = &problem->links[schedule->placements.items[i].link];
    lam_placement *place = &schedule->placements.items[i];
    place->a = lam_has_mass(problem, link->a) ? problem->motions[link->a].slot : groups[place->bin].end_slot++;
    place->b = lam_has_mass(problem, link->b) ? problem->motions[link->b].slot : groups[place->bin].end_slot++;
    bodies[place->a] = link->a;
    bodies[place->b] = link->b;
  }
  for (int g = 0; g < schedule->groups.count; g++)
    groups[g].end_slot = (groups[g].end_slot + 3) & ~3;
  return true;
}

// Gives each link the first colour that neither of its bodies has, and counts the links in each bin.
static void colour_links(lam_schedule *schedule, const lam_problem *problem) {
  for (int i = 0; i < schedule->placements.count; i++) {
    lam_placement *place = &schedule->placements.items[i];
    int kind = kind_of(&problem->links[place->link]);
    int set = LAM_KINDS * (place->bin == schedule->groups.items[place->bin].between) + kind;
    uint32_t *a = &schedule->colours.items[SETS_PER_BODY * place->a + set];
    uint32_t *b = &schedule->colours.items[SETS_PER_BODY * place->b + set];
    uint64_t open = ~(uint64_t)(*a | *b);
    *a |= (uint32_t)(open & -open);
    *b |= (uint32_t)(open & -open);
    schedule->groups.items[place->bin].flags |= problem->links[place->link].flags;
    place->bin = place->bin * BINS_PER_GROUP + kind * BINS_PER_SET + __builtin_ctzll(open);
    schedule->bins.items[place->bin]++;
  }
}

static bool is_overflow(int bin) { return bin % BINS_PER_SET == COLOURS; }

// Turns the counts in the bins of some kinds into the first lanes of their blocks, and returns where those end.
static int lay_out_blocks(lam_schedule *schedule, int first_kind, int end_kind, int blocks) {
  for (int g = 0; g < schedule->groups.count; g++)
    for (int kind = first_kind; kind < end_kind; kind++) {
      schedule->groups.items[g].first[kind] = blocks;
      for (int k = 0; k < BINS_PER_SET; k++) {
        int *bin = &schedule->bins.items[g * BINS_PER_GROUP + kind * BINS_PER_SET + k];
        int count = *bin;
        *bin = blocks * LAM_GROUP;
        blocks += is_overflow(k) ? count : (count + LAM_GROUP - 1) / LAM_GROUP;
      }
      schedule->groups.items[g].end[kind] = blocks;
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

bool lam_make_schedule(lam_heap *heap, lam_schedule *schedule, const lam_problem *problem, lam_partition *partition,
                       const bool *direct) {
  schedule->placements.count = schedule->slot_count = 0;
  if (!problem->link_count)
    return true;
  if (!make_groups(heap, schedule, problem, partition) || !lam_reserve(heap, schedule->placements, problem->link_count))
    return false;
  for (int i = 0; i < problem->link_count; i++) {
    schedule->placements.items[schedule->placements.count].link = i;
    schedule->placements.count += !direct[i];
  }
  int bins = schedule->groups.count * BINS_PER_GROUP;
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
  for (int g = 0; g < schedule->groups.count; g++)
    pad_blocks(schedule, &schedule->groups.items[g]);
  return true;
}

void lam_schedule_destroy(lam_heap *heap, lam_schedule *schedule) {
  lam_release_array(heap, schedule->groups);
  lam_release_array(heap, schedule->blocks);
  lam_release_array(heap, schedule->constraint_blocks);
  lam_release_array(heap, schedule->sources);
  lam_release_array(heap, schedule->slot_bodies);
  lam_release_array(heap, schedule->placements);
  lam_release_array(heap, schedule->colours);
  lam_release_array(heap, schedule->bins);
}
