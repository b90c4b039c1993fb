#include "search/blame.h"

#include "search/pair_map.h"

/* Records are in order of age, so a field that does repeat has few new values in the later half. */
struct text blame_endless_field(const struct packing *packing)
{
    enum { FEWEST_VALUES = 100, MOST_VALUES = 1 << 18, LATE_SHARE = 8 };
    const struct intern_set *records = &packing->records;
    struct text blame = {0};
    size_t worst = FEWEST_VALUES;
    for (int h = 0; h < packing->start->herd_count; h++) {
        const struct herd *herd = &packing->start->herds[h];
        const struct field *fields = herd->kind->fields;
        for (int f = 0; fields && fields[f].name; f++) {
            const ptrdiff_t array =
                (herd->field[f] - (float *)herd_array(herd, 0)) / herd->capacity;
            struct pair_map values = {0};
            size_t early = 0;
            for (int r = 0; r < records->count && values.count < MOST_VALUES; r++) {
                const uint32_t *record = interned(records, r);
                if (record[RECORD_HERD] == (uint32_t)h)
                    pair_map_at(&values, 0, record[RECORD_ARRAYS + array]);
                if (r == records->count / 2)
                    early = values.count;
            }
            if (values.count > worst && values.count - early > values.count / LATE_SHARE) {
                worst = values.count;
                blame = text_of("the field '%s' of %s never repeats, so no two states are alike; "
                                "let it wrap round or stop at a limit",
                                fields[f].name, herd->kind->name);
            }
            pair_map_free(&values);
        }
    }
    return blame;
}
