#include "sim/sketch.h"

#include "base/memory.h"

#include <stdlib.h>

void sketch_add(struct sketch *sketch, struct mark mark)
{
    sketch->marks = grow(sketch->marks, &sketch->capacity, sketch->count + 1, sizeof mark);
    sketch->marks[sketch->count++] = mark;
}

void sketch_free(struct sketch *sketch)
{
    flood_free(&sketch->routes);
    free(sketch->marks);
    *sketch = (struct sketch){0};
}
