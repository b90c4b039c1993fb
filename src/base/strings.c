#include "base/strings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

char *string_copy(const char *string)
{
    return duplicate(string, strlen(string) + 1, 1);
}

void strings_add(struct strings *strings, const char *string)
{
    if (!strings)
        return;

    strings->items = grow(strings->items, &strings->capacity, strings->count + 1, sizeof(char *));
    strings->items[strings->count++] = string_copy(string);
}

void strings_free(struct strings *strings)
{
    while (strings->count > 0)
        free(strings->items[--strings->count]);
    free(strings->items);
    *strings = (struct strings){0};
}
