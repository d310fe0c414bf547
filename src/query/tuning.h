// The tuning constants of queries.
#ifndef LAM_QUERY_TUNING_H
#define LAM_QUERY_TUNING_H

// A disc is drawn with this many sides.
enum { CIRCLE_SIDES = 96 };

#endif
