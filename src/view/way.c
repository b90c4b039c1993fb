#include "view/way.h"

#include "base/numbers.h"
#include "view/picture.h"
#include <stdlib.h>

int way_leg_end(const struct solution *way, int first)
{
    enum { LONGEST_LEG = 300 };
    const int last = min_int(way->count, first + LONGEST_LEG);
    for (int end = first + 1; end < last; end++)
        for (int i = first; i <= end; i++)
            if (cell_equal(way->moves[end].to, way->moves[i].from))
                return end;
    return last;
}

static char arrow_of(const struct timed_move *move)
{
    const struct cell step = move_step(move->move);
    return "\\^/<!>/v\\"[3 * (step.y + 1) + step.x + 1];
}

/* The cells that a long, straight move passes over. */
static void draw_stride(const struct brush *brush, const struct timed_move *move,
                        struct style style)
{
    const struct cell step = move_step(move->move);
    const int length = max_int(abs(move->to.x - move->from.x), abs(move->to.y - move->from.y));
    if (!cell_equal(move->to,
                    (struct cell){move->from.x + length * step.x, move->from.y + length * step.y}))
        return;
    for (int i = 1; i < length; i++) {
        const struct cell cell = {move->from.x + i * step.x, move->from.y + i * step.y};
        if (map_open(brush->map, cell))
            picture_badge(brush, cell, style, (char[]){arrow_of(move), '\0'});
    }
}

void way_draw(const struct brush *brush, const struct world *world, const struct solution *way)
{
    static const struct style next = {120, 22, BOLD, {16, 78, 40}};
    enum { LATER_INK = 78 };
    int first = ticks_before(way->moves, way->count, sizeof *way->moves, world->tick);
    if (first < way->count && way->moves[first].tick == world->tick &&
        !cell_equal(way->moves[first].from, world->target))
        first++; /* it has been made */
    if (first == way->count)
        return;
    const int end = way_leg_end(way, first);
    for (const struct timed_move *move = way->moves + end; move < way->moves + way->count; move++)
        spot_ink(brush_spot(brush, camera_tip((float)move->to.x + 0.5F),
                            camera_tip((float)move->to.y + 0.5F)),
                 '.', LATER_INK, BOLD);
    picture_badge(brush, way->moves[end - 1].to, next, "*");
    for (int i = first; i < end; i++) {
        draw_stride(brush, &way->moves[i], next);
        const bool waits = i > first && solution_wait(way, i, 0, world->beat) > 0;
        picture_badge(brush, way->moves[i].from, next,
                      waits ? "o" : (char[]){arrow_of(&way->moves[i]), '\0'});
    }
}
