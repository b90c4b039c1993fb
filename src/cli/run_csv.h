/* The CSV that scurry run prints: the totals, or with --trace every agent. */
#ifndef SCURRY_CLI_RUN_CSV_H
#define SCURRY_CLI_RUN_CSV_H

#include "sim/world.h"

/* The header and a row, without a line's end. The row has catches if its world counts them. */
struct text totals_header(const struct demo *demo, bool catches, bool hash);
struct text totals_row(const struct world *world, bool hash);

void trace_header(FILE *stream, bool hash);
void trace_rows(FILE *stream, const struct world *world, bool hash);

#endif
