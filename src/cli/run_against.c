#include "cli/run_against.h"

#include "base/printable.h"
#include "cli/opening.h"

#include <inttypes.h>
#include <math.h>

/* Less than a chaser's move in a tick, so that a port which is one tick late does not pass. */
static const double default_tolerance = 0.1;

bool against_open(struct comparison *comparison, const struct request *request,
                  const struct world *world, struct text *error)
{
    const struct run_options given = options_on_map(request, &world->map);
    *comparison = (struct comparison){given.against, .tolerance = default_tolerance};
    if (!given.against)
        return !request->run.tolerance.unit ||
               FAIL(error, "--tolerance is for comparing with a log; give --against FILE");
    if (request->run.tolerance.unit &&
        !quantity_convert(request->run.tolerance, "cells", given.scale, &comparison->tolerance,
                          error))
        return FAIL(error, "--tolerance: %s", error->chars);
    if (!log_open(&comparison->log, given.against,
                  (struct log_context){&world->map, given.scale, .demo = world->demo}, error))
        return false;
    if (error->chars[0])
        report("%s", error->chars);
    const int first = comparison->log.rows[0].tick;
    if (request->has_ticks && first > request->ticks)
        return FAIL(error, "%.400s begins at tick %d, after the run ends; leave out --ticks",
                    given.against, first);
    return true;
}

/* Without a kind, the id is enough: the log was refused if kinds share ids. */
static struct agent agent_of(const struct log_row *row, const struct world *world)
{
    struct agent agent = {0};
    for (int h = 0; h < world->herd_count && !agent.herd; h++)
        agent = world_find(world, row->kind ? row->kind : world->herds[h].kind, row->id);
    return agent;
}

static double gap_between(const struct log *log, const struct log_row *row, struct agent agent)
{
    /* A trace has six decimals, which must not count against a tolerance of 0. */
    const double rounding = 2e-6;
    const double x = (double)agent.herd->x[agent.index], y = (double)agent.herd->y[agent.index];
    const double gap = hypot(row->x - x, row->y - y);
    if (log->whole_cells)
        return fmin(gap, hypot(row->x - floor(x), row->y - floor(y)));
    return gap < rounding ? 0 : gap;
}

void against_compare(struct comparison *comparison, const struct world *world)
{
    const struct log *log = &comparison->log;
    for (; comparison->agreed < log->count && log->rows[comparison->agreed].tick == world->tick;
         comparison->agreed++) {
        const struct log_row *row = &log->rows[comparison->agreed];
        const struct agent agent = agent_of(row, world);
        const double gap = agent.herd ? gap_between(log, row, agent) : HUGE_VAL;
        comparison->diverged = gap > comparison->tolerance;
        if (comparison->diverged)
            return;
        comparison->widest_gap = fmax(comparison->widest_gap, gap);
    }
}

static struct text reason_for(struct agent agent, struct history *history)
{
    const int tick = history->world->tick;
    if (tick == 0)
        return text_of("They start apart: see --start and --seed; a cell's centre is at .5");
    history_inspect(history, agent.herd->kind, agent.herd->id[agent.index]);
    history_seek_again(history);
    const bool known = history_settle(history) && history->probe.why.chars[0];
    return known ? text_of("The rule's reason: %s", history->probe.why.chars)
                 : text_of("The rule gives no reason");
}

static struct text describe_divergence(const struct comparison *comparison, struct history *history)
{
    const struct log_row *row = &comparison->log.rows[comparison->agreed];
    const struct agent agent = agent_of(row, history->world);
    if (!agent.herd)
        return text_of("the log has %s %" PRIu32 " at %.3f,%.3f, and the rule has no such agent; "
                       "ids count from 0, as --trace shows",
                       row->kind ? row->kind->name : "agent", row->id, row->x, row->y);
    struct text words =
        text_of("%s %" PRIu32
                " is at %.3f,%.3f in the log and at %.3f,%.3f by the rule, %.3g cells apart. ",
                agent.herd->kind->name, row->id, row->x, row->y, (double)agent.herd->x[agent.index],
                (double)agent.herd->y[agent.index], gap_between(&comparison->log, row, agent));
    text_add(&words, "%s", reason_for(agent, history).chars);
    return words;
}

enum exit_code against_report(const struct comparison *comparison, struct history *history)
{
    const struct log *log = &comparison->log;
    fflush(stdout);
    if (comparison->diverged) {
        const struct log_row *row = &log->rows[comparison->agreed];
        report("%.300s:%d: they part at tick %d: %s", comparison->file, row->line + 1, row->tick,
               describe_divergence(comparison, history).chars);
        return EXIT_CHECK_FAILED;
    }
    if (comparison->agreed > 0)
        report("%.400s agrees with the rule in %s of its %s row%s, to tick %d; the widest gap is "
               "%.3g cells",
               comparison->file, text_count(comparison->agreed).chars, text_count(log->count).chars,
               plural(log->count), log->rows[comparison->agreed - 1].tick, comparison->widest_gap);
    return EXIT_OK;
}
