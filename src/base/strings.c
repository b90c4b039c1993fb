#include "base/strings.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void strings_add(struct strings *strings, const char *string)
{
    if (!strings)
        return;
    const size_t length = strlen(string);
    strings->items = grow(strings->items, &strings->capacity, strings->count + 1, sizeof(char *));
    strings->items[strings->count++] = memcpy(allocate(length + 1, 1), string, length);
}

void strings_free(struct strings *strings)
{
    while (strings->count > 0)
        free(strings->items[--strings->count]);
    free(strings->items);
    *strings = (struct strings){0};
}
