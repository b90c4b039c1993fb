#include "view/way.h"

#include "base/numbers.h"
#include "view/picture.h"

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

void way_draw(const struct brush *brush, const struct world *world, const struct solution *way)
{
    static const struct style next = {120, 22, BOLD, {16, 78, 40}},
                              later = {35, GROUND_FLOOR, 0, {13, 34, 30}};
    int first = ticks_before(way->moves, way->count, sizeof *way->moves, world->tick);
    if (first < way->count && way->moves[first].tick == world->tick &&
        !cell_equal(way->moves[first].from, world->target))
        first++; /* it has been made */
    if (first == way->count)
        return;
    const int end = way_leg_end(way, first);
    for (int i = end; i < way->count; i++)
        picture_badge(brush, way->moves[i].to, later, ".");
    picture_badge(brush, way->moves[end - 1].to, next, "*");
    for (int i = first; i < end; i++) {
        const bool waits = i > first && solution_wait(way, i, 0, world->beat) > 0;
        picture_badge(brush, way->moves[i].from, next,
                      waits ? "o" : (char[]){arrow_of(&way->moves[i]), '\0'});
    }
}
