#include "cli/outwit_text.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_COLUMNS = 79 };

static void print_leg(int *column, const char *what, int beats, bool last)
{
    const struct text leg = text_of(" %s %d%s", what, beats, last ? ".\n" : ",");
    if (*column + (int)strlen(leg.chars) > LINE_COLUMNS)
        *column = printf("\n ") - 1;
    *column += printf("%s", leg.chars);
}

void print_directions(struct answer answer)
{
    const struct solution *way = &answer.result->solution;
    const int beat = answer.world->beat;
    if (way->count == 0)
        return;
    int column = demo_has_turns(answer.world->demo)
                     ? printf("In turns:")
                     : printf("In beats of %d tick%s:", beat, plural(beat));
    for (int i = 0; i < way->count;) {
        const int first = i;
        if (solution_wait(way, i, 0, beat) > 0)
            print_leg(&column, "wait", solution_wait(way, i, 0, beat), false);
        do
            i++;
        while (i < way->count && solution_wait(way, i, 0, beat) == 0 &&
               way->moves[i].move == way->moves[first].move);
        print_leg(&column, game_move_name(answer.world->demo, way->moves[first].move), i - first,
                  i == way->count);
    }
}

static struct text time_of(struct answer answer, int tick)
{
    return demo_has_turns(answer.world->demo)
               ? text_of("turn %d", tick)
               : text_of("tick %d (%s)", tick, describe_time(answer.world->demo, tick).chars);
}

static struct text place_of(struct cell cell)
{
    return text_of("%d,%d", cell.x, cell.y);
}

static struct text describe_way(struct answer answer)
{
    const struct outwit_result *result = answer.result;
    const struct solution *way = &result->solution;
    /* A hiding place counts from the last move, whose turn is not yet over. */
    const bool in_turn =
        answer.options->hide && demo_has_turns(answer.world->demo) && way->count > 0;
    const struct text end = time_of(answer, result->ticks + in_turn),
                      place = place_of(way->count > 0 ? way->moves[way->count - 1].to
                                                      : answer.world->target);
    if (answer.options->hide)
        return text_of("Hidden at %s by %s, and safe there %s", place.chars, end.chars,
                       result->safe_until == NO_TICK
                           ? "for ever"
                           : text_of("up to tick %d", result->safe_until).chars);
    struct text text = text_of("%s %s by %s", answer.world->map.goal_count > 0 ? "At" : "Won at",
                               place.chars, end.chars);
    if (result->clear != NO_TICK)
        text_add(&text, "; a clear run ends at %s", time_of(answer, result->clear).chars);
    return text;
}

static struct text describe_outcome(struct answer answer)
{
    const struct outwit_result *result = answer.result;
    const struct map *map = &answer.world->map;
    const struct text start = place_of(answer.world->target),
                      goal = map->goal_count == 1 ? place_of(map->goals[0]) : text_of("the goal");
    const struct catch catch = game_catch(answer.world);
    if (outwit_has_way(result))
        return describe_way(answer);
    if (result->verdict == VERDICT_UNSETTLED)
        return text_of("Not settled: no way was found, and none ends before %s",
                       time_of(answer, result->least).chars);
    if (result->cut_off)
        return text_of("No way: walls cut %s off from %s", goal.chars, start.chars);
    if (catch.happened && answer.world->declared.happened)
        return text_of("No way: the player is caught at the start, by %s",
                       game_describe_catch(&catch).chars);
    if (catch.happened)
        return text_of("No way: the player starts in an enemy's cell, %s", start.chars);
    struct text text = text_of("No way to %s", answer.options->hide   ? "hide"
                                               : map->goal_count == 0 ? "win"
                                                                      : goal.chars);
    if (result->bounded)
        text_add(&text, " up to tick %d", answer.options->last_tick);
    if (result->hopeless)
        text_add(&text, ", even with no enemy");
    else if (result->clear != NO_TICK)
        text_add(&text, "; a clear run would end at %s", time_of(answer, result->clear).chars);
    return text;
}

static struct text describe_end(struct answer answer)
{
    switch (answer.result->end) {
    case END_FIRST_WAY:
        return text_of("--any stopped at the first");
    case END_EFFORT:
        return text_of("The search used up --effort %g", answer.options->effort);
    case END_MEMORY:
        return text_of("The search's states fill the limit of %d MiB (--memory)",
                       answer.options->memory_mib);
    case END_HORIZON:
        return text_of("%s could go on for ever; --ticks would end it",
                       answer.result->uses & (USES_DICE | USES_TICK)
                           ? "With dice or the tick, the search"
                           : "The search");
    case END_ABANDONED:
        return text_of("The search was interrupted");
    default:
        return (struct text){0};
    }
}

static struct text describe_spare(struct answer answer)
{
    const struct outwit_result *result = answer.result;
    const struct spare spare = result->spare;
    const struct demo *demo = answer.world->demo;
    const bool by_turns = demo_has_turns(demo);
    if (!answer.options->wants_spare || result->solution.count == 0)
        return (struct text){0};
    if (spare.ticks == NO_TICK)
        return text_of("Every step allows a pause of %s",
                       by_turns ? describe_time(demo, AMPLE_SPARE).chars : "five seconds");
    struct text pause = describe_time(demo, spare.ticks);
    if (!by_turns)
        pause = text_of("%d tick%s (%s)", spare.ticks, plural(spare.ticks), pause.chars);
    if (spare.at_least)
        return spare.ticks == 0 ? text_of("How tight the way is was not settled")
                                : text_of("Every step allows a pause of at least %s", pause.chars);
    const struct timed_move *move = &result->solution.moves[spare.move];
    return text_of("The tightest step is %s from %s %s %d, with %s to spare",
                   game_move_name(demo, move->move), place_of(move->from).chars,
                   by_turns ? "in turn" : "at tick", move->tick + by_turns,
                   spare.ticks > 0 ? pause.chars : "no time");
}

static struct text describe_dependence(struct answer answer)
{
    const struct outwit_result *result = answer.result;
    const struct text limit = text_of("within --ticks %d", answer.options->last_tick);
    const bool has_limit = answer.options->has_last_tick;
    if (result->uses & USES_DICE && !result->cut_off)
        return text_of("The rule uses dice: this holds for seed %" PRIu64 "%s%s",
                       answer.world->seed, has_limit ? ", " : "", has_limit ? limit.chars : "");
    return has_limit && (result->bounded || result->safe_until != NO_TICK)
               ? text_of("This holds %s", limit.chars)
               : (struct text){0};
}

static void add_sentence(struct text *text, bool brief, struct text sentence)
{
    if (sentence.chars[0])
        text_add(text, "%s%s.", !text->chars[0] ? "" : brief ? " " : "\n", sentence.chars);
}

struct text describe_verdict(struct answer answer, bool brief)
{
    const struct outwit_result *result = answer.result;
    struct text text = {0};
    if (!brief || !outwit_has_way(result))
        add_sentence(&text, brief, describe_outcome(answer));
    if (!brief && result->verdict == VERDICT_FASTEST && result->solution.count > 0)
        add_sentence(&text, brief, text_of("No way is faster"));
    if (result->verdict == VERDICT_FOUND)
        add_sentence(&text, brief,
                     text_of("There may be a faster way, but none before %s",
                             time_of(answer, result->least).chars));
    if (result->verdict == VERDICT_UNSETTLED && result->hopeless)
        add_sentence(&text, brief,
                     text_of("With no enemy there is no way, but an enemy might help the player"));
    else if (result->end != END_PROOF && result->least < result->clear)
        add_sentence(&text, brief, text_of("An enemy might help the player to beat a clear run"));
    add_sentence(&text, brief, describe_end(answer));
    add_sentence(&text, brief, result->swamped_by);
    return text;
}

struct text describe_remarks(struct answer answer, bool brief)
{
    struct text text = {0};
    if (!brief || answer.result->spare.at_least)
        add_sentence(&text, brief, describe_spare(answer));
    add_sentence(&text, brief, describe_dependence(answer));
    return text;
}
