/* The columns that run and sweep both print for a tick. */
#ifndef SCURRY_CLI_TOTALS_H
#define SCURRY_CLI_TOTALS_H

#include "cli/request.h"

enum { MAX_TOTALS = MAX_COLUMNS + 3 }; /* with those of --catches */

struct totals_columns {
    struct totals_column {
        char name[128];
        const char *unit;
        int decimals;
    } items[MAX_TOTALS];
    int count;
    bool has_hash; /* in one more column, after them */
};

/* One tick of one run. */
struct totals {
    int tick;
    uint64_t hash;
    char verdict[64];         /* if the run is a search by outwit, its row */
    double value[MAX_TOTALS]; /* NAN where the field is empty */
};

void totals_list_columns(struct totals_columns *columns, const struct demo *demo,
                         const struct run_request *run);
struct totals totals_of(const struct totals_columns *columns, const struct world *world);

/* Each prints from the tick's column to the end of the line. */
void totals_print_header(const struct totals_columns *columns);
void totals_print_row(const struct totals_columns *columns, const struct totals *totals);

/* A comma, and then the value unless it is NAN. */
void totals_print_field(double value, int decimals);

#endif
