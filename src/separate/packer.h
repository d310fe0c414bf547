// One thread's search for a shorter nest: it cuts the last sheet short, and removes the overlap that results.
#ifndef LAM_SEPARATE_PACKER_H
#define LAM_SEPARATE_PACKER_H

#include "separate/layout.h"

// A layout with no overlap.
typedef struct lam_nest_record {
  lam_place *places;
  int last;   // Sheet.
  double end; // Of the items on it.
} lam_nest_record;

typedef struct lam_packer {
  lam_layout layout;
  lam_nest_record best;
  double cut;        // The share of the length that the next attempt takes off.
  int *items, *next; // Those that may overlap something, in this round and the one after.
  int count, next_count;
  lam_place *nearest,
      *kept;                // Where the overlap was least: in this attempt, and in the failed one that it started from.
  double least, kept_least; // What it cost there.
  int stale, strikes;       // Rounds since then, and how often it has gone back there.
} lam_packer;

// The packer must be closed even if this fails. It has a layout whose pieces are yet to be filled.
bool lam_packer_open(lam_packer *packer, lam_allocator allocator, int count, double gap);
void lam_packer_close(lam_packer *packer);
// Starts from a record, which may be another packer's.
void lam_packer_start(lam_packer *packer, const lam_nest_record *record, double cut);
// Searches until it has measured about this many more overlaps.
void lam_packer_run(lam_packer *packer, int64_t measures);

// Whether nothing more can be cut off, since some item would then fit nowhere.
static inline bool lam_packer_is_done(const lam_packer *packer) { return packer->cut < 1e-9; }

// Gives each loose piece a `home` at which it fits alone on the first sheet. Returns one for which none was found, or
// -1.
int lam_find_homes(lam_layout *layout);
// Inserts the pieces one by one, the largest first, each as far left as it finds room. `order` is scratch space.
void lam_fill_sheets(lam_layout *layout, int *order);
// Sets a record from a layout that has no overlap.
void lam_nest_record_take(lam_nest_record *record, const lam_layout *layout);

#endif
