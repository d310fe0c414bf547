// The results as a table or JSON on standard output, and as a chart.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "driver/race.h"

void bench_print_heading(void);
void bench_print_race(const bench_race *race);
// Each scene against its baseline, where both were run.
void bench_print_ratios(const bench_race *races, int count);
void bench_print_json(const bench_race *races, int count, const bench_options *options);
// An SVG bar chart of the scenes that the engines share.
void bench_write_chart(FILE *file, const bench_race *races, int count);

#endif
