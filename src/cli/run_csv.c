#include "cli/run_csv.h"

#include <inttypes.h>

enum { POSITION_DECIMALS = 6 };

static struct text hash_field(const struct world *world, bool wanted)
{
    return wanted ? text_of(",%016" PRIx64, world_hash(world)) : (struct text){0};
}

struct text totals_header(const struct demo *demo, bool catches, bool hash)
{
    struct text header = {"tick"}, name;
    for (int i = 0; demo_column(demo, i, &name); i++)
        text_add(&header, ",%s", name.chars);
    text_add(&header, "%s%s", catches ? ",catches,first_catch" : "", hash ? ",hash" : "");
    return header;
}

struct text totals_row(const struct world *world, bool hash)
{
    double totals[MAX_COLUMNS];
    const int count = world_totals(world, totals);
    struct text row = text_of("%d", world->tick);
    for (int i = 0; i < count; i++)
        text_add(&row, ",%.*f", demo_column(world->demo, i, NULL)->decimals, totals[i]);
    if (world->tally && world->tally->catches > 0)
        text_add(&row, ",%" PRId64 ",%d", world->tally->catches, world->tally->first_catch);
    else if (world->tally)
        text_add(&row, ",0,");
    text_add(&row, "%s", hash_field(world, hash).chars);
    return row;
}

void trace_header(FILE *stream, bool hash)
{
    fprintf(stream, "tick,id,kind,x,y,heading,state%s\n", hash ? ",hash" : "");
}

void trace_rows(FILE *stream, const struct world *world, bool hash)
{
    const struct text last = hash_field(world, hash);
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count; i++) {
            fprintf(stream, "%d,%" PRIu32 ",%s,%.*f,%.*f,", world->tick, herd->id[i],
                    herd->kind->name, POSITION_DECIMALS,
                    coordinate_shown(herd->x[i], POSITION_DECIMALS), POSITION_DECIMALS,
                    coordinate_shown(herd->y[i], POSITION_DECIMALS));
            if (herd->heading)
                fprintf(stream, "%.4f", (double)herd->heading[i]);
            fprintf(stream, ",%s%s\n", herd_state(herd, i)->name, last.chars);
        }
    }
}
