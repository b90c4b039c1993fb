#include "cli/totals.h"

#include <inttypes.h>
#include <math.h>

void totals_list_columns(struct totals_columns *columns, const struct demo *demo,
                         const struct run_request *run)
{
    *columns = (struct totals_columns){.has_hash = run->hash};
    struct text name;
    for (const struct column *column; (column = demo_column(demo, columns->count, &name));) {
        struct totals_column *item = &columns->items[columns->count++];
        snprintf(item->name, sizeof item->name, "%.127s", name.chars);
        item->unit = column->unit ? column->unit : "agents";
        item->decimals = column->decimals;
    }
    if (run->catches) {
        columns->items[columns->count++] = (struct totals_column){"catches", "total so far", 0};
        columns->items[columns->count++] = (struct totals_column){"first_catch", "ticks", 0};
    }
    if (run->catches && demo_game(demo))
        columns->items[columns->count++] = (struct totals_column){"won", "ticks", 0};
}

struct totals totals_of(const struct totals_columns *columns, const struct world *world)
{
    struct totals totals = {world->tick, .hash = columns->has_hash ? world_hash(world) : 0};
    double *value = totals.value + world_totals(world, totals.value);
    const struct tally *tally = world->tally;
    if (tally) {
        *value++ = (double)tally->catches;
        *value++ = tally->catches > 0 ? tally->first_catch : (double)NAN;
        *value = tally->has_won ? tally->won_at : (double)NAN;
    }
    return totals;
}

void totals_print_header(const struct totals_columns *columns)
{
    fputs("tick", stdout);
    for (int i = 0; i < columns->count; i++)
        printf(",%s", columns->items[i].name);
    puts(columns->has_hash ? ",hash" : "");
}

void totals_print_field(double value, int decimals)
{
    if (isnan(value))
        putchar(',');
    else if (decimals == ANY_DECIMALS)
        printf(",%.15g", value);
    else
        printf(",%.*f", decimals, value);
}

void totals_print_row(const struct totals_columns *columns, const struct totals *totals)
{
    printf("%d", totals->tick);
    for (int i = 0; i < columns->count; i++)
        totals_print_field(totals->value[i], columns->items[i].decimals);
    if (columns->has_hash)
        printf(",%016" PRIx64, totals->hash);
    putchar('\n');
}
