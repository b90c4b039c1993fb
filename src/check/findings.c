#include "check/findings.h"

#include <inttypes.h>
#include <stdlib.h>

const struct finding_row finding_rows[FINDING_TYPES] = {
    {"unreadable", FAILS, "Cannot be judged"},
    {"misplaced", FAILS, "Something is out of place"},
    {"unwinnable", FAILS, "Cannot be won"},
    {"unsettled", FAILS, "A question is still open"},
    {"softlock", FAILS, "The player can get stuck for good"},
    {"skippable", FAILS, "Something needed can be skipped"},
    {"stalled", FAILS, "A patrol stands still"},
    {"unreachable", NOTED, "Something is out of reach"},
    {"clear", NOTED, "A clear run"},
    {"hideout", NOT_SOUGHT, "There is a safe spot"},
};

struct setup evidence_setup(const struct evidence *evidence, const struct setup *setup)
{
    struct setup shown = *setup;
    shown.seed = evidence->seed;
    shown.settings.value[TARGET_SPEED] = 0;
    if (evidence->quiet)
        settings_set_count(&shown.settings, shown.demo, 0);
    return shown;
}

struct text describe_spare(const struct demo *demo, const struct judgement *judgement)
{
    const struct spare spare = judgement->spare;
    return spare.ticks == NO_TICK ? text_of("plenty")
           : spare.ticks == 0     ? text_of(spare.at_least ? "an unknown time" : "no time")
                                  : text_of("%s%s", spare.at_least ? "at least " : "",
                                            describe_time(demo, spare.ticks).chars);
}

struct text describe_win(const struct demo *demo, const struct judgement *judgement)
{
    struct text text =
        text_of("won in %s%s, with %s to spare", describe_time(demo, judgement->way.ticks).chars,
                judgement->is_fastest ? "" : " or less", describe_spare(demo, judgement).chars);
    if (judgement->by_chance)
        text_add(&text, " (seed %" PRIu64 " only)", judgement->way.seed);
    return text;
}

void judgement_free(struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        free(judgement->findings[i].text);
        inputs_free(&judgement->findings[i].evidence.inputs);
    }
    free(judgement->findings);
    inputs_free(&judgement->way.inputs);
}
