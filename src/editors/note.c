#include "editors/note.h"

#include "base/numbers.h"

void note_missing(struct text *text, unsigned roles, const struct level_options *options)
{
    /* A game invents no enemies. */
    roles &= ~options->placed & ~(options->claimed_count > 0 ? (unsigned)ROLE_ENEMY : 0);
    struct text missing = {0};
    if (roles & ROLE_PLAYER)
        text_list(&missing, "no player (so it starts mid-map)");
    if (roles & ROLE_ENEMY)
        text_list(&missing, "no enemies (so any start at random)");
    if (roles & ROLE_GOAL)
        text_list(&missing, "no goal");
    if (missing.chars[0])
        text_add(text, "; found %s", missing.chars);
}

struct text note_text(const struct note *note, const struct level_options *options)
{
    const struct {
        enum role role;
        const char *source, *purpose, *option, *given;
    } rows[] = {
        {ROLE_PLAYER, note->player.chars, "the player", "--player", options->player},
        {ROLE_ENEMY, note->enemies.chars, "enemies", "--enemies", options->enemies},
        {ROLE_GOAL, note->goal.chars, "the goal", "--goal", options->goal},
    };
    const bool told = options->walls || options->solid_count > 0;
    struct text text = text_of("took %s for wall", note->walls.chars[0] ? note->walls.chars : "nothing"),
                others = text_of("%s", told ? "" : "--solid, --walls");
    unsigned missing = 0;
    for (int i = 0; i < COUNT_OF(rows); i++) {
        if (options->placed & rows[i].role || (rows[i].role == ROLE_ENEMY && options->claimed_count > 0))
            continue;
        if (*rows[i].source)
            text_add(&text, ", %s for %s", rows[i].source, rows[i].purpose);
        else
            missing |= rows[i].role;
        if (!rows[i].given)
            text_list(&others, rows[i].option);
    }
    note_missing(&text, missing, options);
    if (missing & ROLE_GOAL && note->likely_goal.chars[0])
        text_add(&text, " (try --goal '%s')", note->likely_goal.chars);
    text_add(&text, "%s", note->remarks.chars);
    if (others.chars[0])
        text_add(&text, "; to choose, give %s", others.chars);
    return text;
}
