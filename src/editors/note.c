#include "editors/note.h"

#include <math.h>

enum { MOST_LEFT_OUT = 3 };

void note_left_out(struct note *note, const char *name, double x, double y, const char *where)
{
    if (++note->left_out <= MOST_LEFT_OUT)
        text_add(&note->remarks, "; left out '%.30s' at %.0f,%.0f, which is %s", name, floor(x),
                 floor(y), where);
}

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
    static const char *const purposes[ROLE_OPTIONS] = {"enemies", "the player", "the goal"};
    const char *const sources[ROLE_OPTIONS] = {note->enemies.chars, note->player.chars,
                                               note->goal.chars};
    const bool told = options->walls || options->solid_count > 0;
    struct text text = text_of("took %s for wall",
                               note->walls.chars[0] ? note->walls.chars : "nothing"),
                others = text_of("%s", told ? "" : "--solid, --walls");
    unsigned missing = 0;
    for (int i = 0; i < ROLE_OPTIONS; i++) {
        const struct role_option option = role_option(options, i);
        if (options->placed & option.role ||
            (option.role == ROLE_ENEMY && options->claimed_count > 0))
            continue;
        if (*sources[i])
            text_add(&text, ", %s for %s", sources[i], purposes[i]);
        else
            missing |= option.role;
        if (!option.selector)
            text_list(&others, option.name);
    }
    if (options->claimed_count > 0 && !others.chars[0] && !missing && !note->remarks.chars[0])
        return (struct text){0}; /* the game has said it all */
    note_missing(&text, missing, options);
    if (missing & ROLE_GOAL && note->likely_goal.chars[0])
        text_add(&text, " (try --goal '%s')", note->likely_goal.chars);
    text_add(&text, "%s", note->remarks.chars);
    if (note->left_out > MOST_LEFT_OUT)
        text_add(&text, "; left out %d in all", note->left_out);
    if (others.chars[0])
        text_add(&text, "; to choose, give %s", others.chars);
    return text;
}
