// Picks the known word that is fewest edits from a wrong one.
#include "scene/spelling.h"

#include <glib.h>
#include <string.h>

enum { COMPARED_BYTES = 40 };

static int least(int a, int b) { return a < b ? a : b; }

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, const char *b) {
  int rows = (int)strnlen(a, COMPARED_BYTES), columns = (int)strnlen(b, COMPARED_BYTES);
  int cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
  for (int i = 0; i <= COMPARED_BYTES; i++)
    cost[i][0] = cost[0][i] = i;
  for (int i = 1; i <= rows; i++) {
    for (int j = 1; j <= columns; j++) {
      int replaced = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
      cost[i][j] = least(replaced, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[rows][columns];
}

void lam_spelling_offer(lam_spelling *spelling, const char *candidate) {
  int distance = edit_distance(spelling->word, candidate);
  // An abbreviation such as "pos" is many edits away, but plain to a reader. Of equals, the first offered wins.
  if (strlen(spelling->word) >= 3 && strstr(candidate, spelling->word))
    distance = least(distance, 1);
  if (!spelling->nearest || distance < spelling->distance) {
    spelling->nearest = candidate;
    spelling->distance = distance;
  }
}

bool lam_spelling_is_close(const lam_spelling *spelling) {
  return spelling->nearest && spelling->distance <= 1 + (int)strnlen(spelling->word, COMPARED_BYTES) / 4;
}
