// Finding islands, and judging which have contacts that the pass cannot hold.
#include "solver/partition.h"

#include "base/forest.h"
#include "base/vec.h"
#include "solver/tuning.h"

static void join_bodies(int *parents, const lam_problem *problem) {
  lam_motion *motions = problem->motions;
  for (int i = 0; i < problem->mover_count; i++) {
    parents[problem->movers[i]] = problem->movers[i];
    motions[problem->movers[i]].rows = 0;
    motions[problem->movers[i]].piled = false;
  }
  for (const lam_link *link = problem->links; link < problem->links + problem->link_count; link++) {
    bool a = lam_has_mass(problem, link->a), b = lam_has_mass(problem, link->b);
    motions[link->a].rows += a;
    if (b)
      motions[link->b].rows++;
    if (a && b)
      lam_unite(parents, link->a, link->b);
  }
  for (int i = 0; i < problem->mover_count; i++)
    motions[problem->movers[i]].island = lam_find_root(parents, problem->movers[i]);
}

static void gather_bodies(lam_partition *partition, const lam_problem *problem) {
  partition->islands.count = 0;
  for (int i = 0; i < problem->mover_count; i++) {
    int body = problem->movers[i];
    lam_motion *motion = &problem->motions[body];
    motion->direct &= motion->rows > 0;
    if (motion->rows && motion->island == body) {
      partition->island_of.items[body] = partition->islands.count;
      partition->islands.items[partition->islands.count++] = (lam_island){.loops = 1};
    }
  }
  for (int i = 0; i < problem->mover_count; i++) {
    const lam_motion *motion = &problem->motions[problem->movers[i]];
    if (!motion->rows)
      continue;
    partition->island_of.items[problem->movers[i]] = partition->island_of.items[motion->island];
    lam_island *island = lam_island_of(partition, motion->island);
    island->bodies++;
    island->loops--;
    island->mass += 1.0 / motion->velocity[3];
    island->heaviest = lam_max(island->heaviest, 1.0 / motion->velocity[3]);
    island->span += (double)motion->reach * motion->reach;
    island->direct |= motion->direct;
  }
  int end = 0;
  for (int i = 0; i < partition->islands.count; i++)
    partition->islands.items[i].first_body = end += partition->islands.items[i].bodies;
  for (int i = problem->mover_count - 1; i >= 0; i--)
    if (problem->motions[problem->movers[i]].rows) {
      lam_island *island = lam_island_of(partition, problem->movers[i]);
      partition->members.items[--island->first_body] = problem->movers[i];
      problem->motions[problem->movers[i]].piled = island->bodies > LARGE_ISLAND;
    }
}

// A body's mass over its island's mean, up to 1.
static double share_of(const lam_island *island, float inverse_mass) {
  return lam_min(island->bodies / (island->mass * inverse_mass), 1);
}

static bool is_within_cap(const lam_island *island) {
  return island->loops <= MOST_LOOPS && island->bodies <= MOST_BODIES;
}

static void gather_links(lam_partition *partition, const lam_problem *problem) {
  const lam_motion *motions = problem->motions;
  for (int i = 0; i < problem->link_count; i++) {
    const lam_link *link = &problem->links[i];
    lam_island *island = lam_island_of(partition, lam_massive_end(problem, link));
    island->links++;
    island->flags |= link->flags;
    island->loops += lam_starts_bond(problem, link, i ? link - 1 : NULL);
  }
  bool any = false;
  LAM_EACH_ISLAND(partition, island)
  for (int i = 0; is_within_cap(island) && i < island->bodies; i++) {
    island->bracing -= share_of(island, motions[partition->members.items[island->first_body + i]].velocity[3]);
    any = true;
  }
  partition->candidates.count = 0;
  for (int i = 0; any && i < problem->link_count; i++) {
    const lam_link *link = &problem->links[i];
    lam_island *island = lam_island_of(partition, lam_massive_end(problem, link));
    if (!is_within_cap(island))
      continue;
    if (!i || link[-1].a != link->a || link[-1].b != link->b)
      island->bracing += share_of(
          island, (float)lam_max(motions[link->a].velocity[3], link->b < 0 ? 0 : motions[link->b].velocity[3]));
    island->grounded |= !lam_has_mass(problem, link->a) || !lam_has_mass(problem, link->b);
    if (!(link->flags & LAM_LINK_JOINT))
      partition->candidates.items[partition->candidates.count++] = i;
  }
}

// Few enough that the rows between them stay a small share.
static int choose_strip_count(int bodies) {
  int strips = bodies < 300 ? 1 : 2;
  while (strips < MOST_STRIPS && 2 * strips * 2 * strips * 75 <= bodies)
    strips *= 2;
  return strips;
}

static bool make_tasks(lam_heap *heap, lam_partition *partition) {
  partition->tasks.count = 0;
  lam_task *task = NULL;
  for (int i = 0; i < partition->islands.count; i++) {
    lam_island *island = &partition->islands.items[i];
    int strips = choose_strip_count(island->bodies);
    if (!task || strips > 1 || task->strips > 1 || task->links >= TASK_LINKS) {
      if (!lam_push(heap, partition->tasks, ((lam_task){.first_island = i, .strips = strips})))
        return false;
      task = &partition->tasks.items[partition->tasks.count - 1];
    }
    island->task = partition->tasks.count - 1;
    task->end_island = i + 1;
    task->links += island->links;
    task->flags |= island->flags;
  }
  return true;
}

bool lam_find_islands(lam_heap *heap, lam_partition *partition, const lam_problem *problem) {
  if (!lam_reserve(heap, partition->island_of, problem->body_count) ||
      !lam_reserve(heap, partition->islands, problem->mover_count) ||
      !lam_reserve(heap, partition->members, problem->mover_count) ||
      !lam_reserve(heap, partition->candidates, problem->link_count))
    return false;
  join_bodies(partition->island_of.items, problem);
  gather_bodies(partition, problem);
  gather_links(partition, problem);
  return make_tasks(heap, partition);
}

static double compliance_of(const lam_problem *problem, const lam_link *link) {
  const lam_motion *a = &problem->motions[link->a], *b = &problem->motions[link->b];
  return lam_contact_compliance(&problem->pace, lam_row_give(&problem->rows[link->row], a->velocity[3] + b->velocity[3],
                                                             a->acceleration[3], b->acceleration[3]));
}

// Whether a row has sunk too far in the pass; or, if it is solved directly, would sink half as far.
static bool is_overloaded(const lam_problem *problem, const lam_link *link, const lam_island *island) {
  const lam_row *row = &problem->rows[link->row];
  double most = OVERLOAD * row->skin * (1 + lam_max(island->bracing, 0));
  return (island->direct || lam_min(row->gap[0], row->gap[1]) < -most) &&
         lam_max(row->force[0], row->force[1]) * compliance_of(problem, link) > (island->direct ? most / 2 : most);
}

// How fast one of a patch's rows would close after this much of the step, if nothing stopped it.
static float approach_of(const lam_problem *problem, const lam_link *link, int k, float time) {
  const lam_row *row = &problem->rows[link->row];
  const lam_motion *ends[2] = {&problem->motions[link->a], &problem->motions[link->b]};
  float lever = k ? row->lever : 0;
  quad a = ends[0]->velocity + time * ends[0]->acceleration, b = ends[1]->velocity + time * ends[1]->acceleration;
  return row->normal_x * (b[0] - a[0]) + row->normal_y * (b[1] - a[1]) + (row->arm_b + lever) * b[2] -
         (row->arm_a + lever) * a[2];
}

// Whether a row may strike in this step, faster than `least`.
static bool is_striking(const lam_problem *problem, const lam_link *link, double least) {
  const lam_row *row = &problem->rows[link->row];
  for (int k = 0; k < 2; k++) {
    double approach = lam_max(approach_of(problem, link, k, 0), approach_of(problem, link, k, problem->dt));
    if (approach > least && row->gap[k] < row->skin + approach * problem->dt)
      return true;
  }
  return false;
}

static double lighter_mass(const lam_problem *problem, const lam_link *link) {
  return 1 / lam_max(problem->motions[link->a].velocity[3], problem->motions[link->b].velocity[3]);
}

// The pass takes the blows of like masses well, and a direct solve of a heap that is landing costs many Newton steps.
// So an overload counts only if it comes of a far heavier body or of bodies that mesh, or once the island is calm.
static void judge_contact(lam_island *island, const lam_problem *problem, const lam_link *link) {
  double mass = lighter_mass(problem, link);
  bool meshes = island->links > MESHING_LINKS * island->bodies;
  if (is_overloaded(problem, link, island)) {
    island->overloaded = true;
    island->wanted = meshes || island->heaviest > HEAVY_RATIO * mass;
  }
  double speed = approach_of(problem, link, 0, 0) * problem->pace.relaxation / problem->rows[link->row].skin;
  island->stir += mass * speed * speed;
  // The pass takes some sub-steps to stop a blow. A contact this fine would sink too far in them after the least fall.
  quad pull = problem->motions[lam_massive_end(problem, link)].acceleration;
  double sink = problem->pace.substep * LEAST_FALL * problem->pace.relaxation / problem->rows[link->row].skin;
  island->wanted |= island->links > 1 && (pull[0] * pull[0] + pull[1] * pull[1]) * sink * sink > 1;
  // The pass is exact for one link alone. A bounce in an island of several reaches them all at once. So does any blow
  // on bodies that mesh, whose rows the pass would wedge against each other and then spring apart.
  const lam_row *row = &problem->rows[link->row];
  island->wanted |= link->flags & LAM_LINK_BOUNCY && island->links > 1 &&
                    island->bodies <= FEW_BODIES + 2 * MOST_BODIES * row->restitution * row->restitution &&
                    is_striking(problem, link, row->bounce_threshold);
  // The pass also overshoots in passing a blow through one body to the ground, which would bounce the striker.
  island->wanted |= island->grounded && island->bodies > 1 && island->bodies <= FEW_BODIES &&
                    lam_has_mass(problem, link->a) && lam_has_mass(problem, link->b) &&
                    is_striking(problem, link, HARD_BLOW * row->skin / problem->pace.relaxation);
  island->wanted |= meshes && is_striking(problem, link, CALM_SPEED * row->skin / problem->pace.relaxation);
}

bool lam_choose_direct(lam_partition *partition, const lam_problem *problem) {
  for (int i = 0; i < partition->candidates.count; i++) {
    const lam_link *link = &problem->links[partition->candidates.items[i]];
    lam_island *island = lam_island_of(partition, lam_massive_end(problem, link));
    if (!island->wanted)
      judge_contact(island, problem, link);
  }
  bool changed = false;
  LAM_EACH_ISLAND(partition, island) {
    island->wanted |=
        island->overloaded && island->stir < (island->direct ? 4 : 1) * CALM_SPEED * CALM_SPEED * island->mass;
    for (int i = 0; (island->direct || island->wanted) && i < island->bodies; i++)
      problem->motions[partition->members.items[island->first_body + i]].direct = island->wanted;
    changed |= island->direct != island->wanted;
    island->direct = island->wanted;
    island->wanted = island->overloaded = false;
    island->stir = 0;
  }
  return changed;
}

void lam_partition_destroy(lam_heap *heap, lam_partition *partition) {
  lam_release_all(heap, partition->islands.items, partition->tasks.items, partition->island_of.items,
                  partition->members.items, partition->candidates.items);
}
