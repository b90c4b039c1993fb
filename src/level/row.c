#include "level/row.h"

#include <ctype.h>

bool row_consists_of(const struct row *row, const char *characters)
{
    for (int i = 0; i < row->length; i++)
        if (!is_one_of(row->text[i], characters))
            return false;
    return true;
}

struct row row_trimmed(struct row row)
{
    for (; row.length > 0 && isblank((unsigned char)row.text[0]); row.length--)
        row.text++;
    while (row.length > 0 && isblank((unsigned char)row.text[row.length - 1]))
        row.length--;
    return row;
}
