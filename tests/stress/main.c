// Tries random worlds, and writes a small scene file for each that goes wrong.
#include "stress/invent.h"
#include "stress/trial.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char usage[] = "usage: lamina_stress [--first SEED] [--seeds N] [--out DIR]\n"
                            "Tries N random worlds (200) from SEED (1) on. With --out, each that fails is shrunk and\n"
                            "written to DIR as a scene file. The status is 1 if any fails, and 2 for other errors.";

static const char *const kind_names[] = {
    [FAULT_STEP] = "step",   [FAULT_NAN] = "nan",      [FAULT_ESCAPE] = "escape",   [FAULT_SWALLOWED] = "swallowed",
    [FAULT_POKED] = "poked", [FAULT_DEEP] = "deep",    [FAULT_STABBED] = "stabbed", [FAULT_GAP] = "gap",
    [FAULT_BENT] = "bent",   [FAULT_ENERGY] = "energy"};

typedef struct options {
  uint64_t first, seeds;
  const char *folder;
} options;

static uint64_t read_number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  if (digits == 0 || digits > 18 || text[digits])
    give_up("--first and --seeds take a whole number of up to 18 digits");
  return strtoull(text, NULL, 10);
}

static options read_options(int count, char **arguments) {
  options chosen = {.first = 1, .seeds = 200};
  for (int i = 1; i < count; i += 2) {
    const char *name = arguments[i], *value = arguments[i + 1];
    if (strcmp(name, "--help") == 0)
      exit(puts(usage) < 0);
    if (value && strcmp(name, "--first") == 0)
      chosen.first = read_number(value);
    else if (value && strcmp(name, "--seeds") == 0)
      chosen.seeds = read_number(value);
    else if (value && strcmp(name, "--out") == 0)
      chosen.folder = value;
    else
      give_up(usage);
  }
  return chosen;
}

static _Noreturn void fail_to_write(const char *path) {
  (void)fprintf(stderr, "lamina_stress: cannot write %s: %s\n", path, strerror(errno));
  exit(2);
}

static void print_fault(const stress_plan *plan, fault found) {
  printf("step %d %s", found.step, kind_names[found.kind]);
  for (int i = 0; i < 2 && found.bodies[i] >= 0; i++)
    printf(" %s%d", plan->bodies[found.bodies[i]].drawing.family, found.bodies[i]);
  printf(" %.3g > %.3g", found.figure, found.limit);
}

static void print_size(const stress_plan *plan) {
  printf("%d bodies, %d joints: ", kept_bodies(plan), kept_joints(plan));
}

static void save_shrunk(stress_plan *plan, fault found, const char *folder, uint64_t seed) {
  found = shrink_plan(plan, found);
  char path[4096];
  errno = ENAMETOOLONG;
  int length = snprintf(path, sizeof path, "%s/%s-%" PRIu64 ".json", folder, kind_names[found.kind], seed);
  FILE *stream = length < (int)sizeof path ? fopen(path, "w") : NULL;
  if (!stream)
    fail_to_write(path);
  write_plan(plan, stream);
  if (ferror(stream) || fclose(stream) != 0)
    fail_to_write(path);
  printf("; %s, ", path);
  print_size(plan);
  print_fault(plan, found);
  printf(", hash %016" PRIx64, found.hash);
}

int main(int count, char **arguments) {
  static stress_plan plan;
  options chosen = read_options(count, arguments);
  if (chosen.folder && mkdir(chosen.folder, 0777) != 0 && errno != EEXIST)
    fail_to_write(chosen.folder);
  uint64_t counts[FAULT_NONE + 1] = {0};
  for (uint64_t seed = chosen.first; seed < chosen.first + chosen.seeds; seed++) {
    invent_plan(seed, &plan);
    fault found = try_plan(&plan);
    counts[found.kind]++;
    if (found.kind == FAULT_NONE)
      continue;
    printf("seed %" PRIu64 ", ", seed);
    print_size(&plan);
    print_fault(&plan, found);
    if (chosen.folder)
      save_shrunk(&plan, found, chosen.folder, seed);
    putchar('\n');
    (void)fflush(stdout);
  }
  for (int kind = 0; kind < FAULT_NONE; kind++)
    printf("%s %" PRIu64 "%s", kind_names[kind], counts[kind], kind + 1 < FAULT_NONE ? ", " : "\n");
  printf("%" PRIu64 " passed, %" PRIu64 " failed\n", counts[FAULT_NONE], chosen.seeds - counts[FAULT_NONE]);
  return counts[FAULT_NONE] != chosen.seeds;
}
