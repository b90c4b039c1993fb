/* Asking for a file's name, and saving the scene or the map under it. */
#include "live/actions.h"

#include "base/file.h"
#include "live/rescue.h"

#include <stdlib.h>
#include <string.h>

ACTION(act_save)
{
    history_settle(bench->slot->history);
    bench->prompt = (struct prompt){.subject = nth == 0 ? SCENE_NAME : MAP_NAME};
}

/* Unsaved edits are kept at exit. If that will not work, quitting takes a second q. */
ACTION(act_quit)
{
    unsigned unsaved = 0;
    for (int i = 0; i < demo_count; i++)
        unsaved |= bench->slots[i].unsaved;
    struct text error;
    bench->quit = !unsaved || bench->warned_of_loss || rescue_possible(&error);
    bench->warned_of_loss = true;
    if (!bench->quit)
        workbench_say(bench,
                      "Your edits would be lost (%s). Press s to save them, or q again to quit.",
                      error.chars);
}

static struct text suggested_name(const struct workbench *bench)
{
    const struct world *world = slot_world(bench->slot);
    if (bench->prompt.subject == SCENE_NAME)
        return text_of("%s-%d.scene", demo_name(world->demo), world->tick);
    const char *name = map_short_name(&world->map), *dot = strrchr(name, '.');
    const int stem = dot ? (int)(dot - name) : (int)strlen(name);
    return stem > 0 ? text_of("%.*s.map", stem, name) : text_of("%s.map", demo_name(world->demo));
}

static struct text chosen_path(const struct workbench *bench)
{
    const char *start = skip_blanks(bench->prompt.typed.chars), *home = getenv("HOME");
    const struct text typed = text_of("%.*s", trimmed_length(start), start);
    if (home && strncmp(start, "~/", 2) == 0)
        return text_of("%s%s", home, typed.chars + 1);
    return *start ? typed : suggested_name(bench);
}

struct text prompt_text(const struct workbench *bench)
{
    const struct prompt *prompt = &bench->prompt;
    if (prompt->confirming)
        return text_of("%s exists%s. Overwrite it? (y/n)", chosen_path(bench).chars,
                       prompt->subject == MAP_NAME ? ", and would become plain rows of # . @ and &"
                                                   : "");
    const char *subject = prompt->subject == SCENE_NAME ? "scene" : "map";
    if (prompt->typed.chars[0])
        return text_of("Save the %s as: %s_", subject, prompt->typed.chars);
    return text_of("Save the %s as: _  (Enter for %s, Esc to cancel)", subject,
                   suggested_name(bench).chars);
}

static bool save_map(struct slot *slot, const char *path, struct text *error)
{
    struct map map;
    struct draft draft;
    slot_edited_map(slot, &map);
    const bool opened = draft_open(&draft, path, error);
    if (opened)
        level_write(draft.stream, &map);
    map_free(&map);
    return opened && draft_commit(&draft, error);
}

static void save(struct workbench *bench)
{
    struct slot *slot = bench->slot;
    const bool scene = bench->prompt.subject == SCENE_NAME;
    const struct text path = chosen_path(bench);
    struct text error;
    bench->prompt = (struct prompt){0};
    if (!(scene ? history_save(slot->history, path.chars, false, &error)
                : save_map(slot, path.chars, &error))) {
        workbench_say(bench, "Not saved: %s.", error.chars);
        return;
    }
    /* --walls and --level were for the file that has just been replaced. */
    if (recipe_came_from(&bench->recipe, path.chars))
        bench->recipe.level = (struct level_options){0};
    slot_saved(slot, scene ? UNSAVED_ANYTHING : UNSAVED_WALLS);
    workbench_say(bench, "Saved %s", path.chars);
}

static void erase_character(char *typed)
{
    size_t length = strlen(typed);
    while (length > 0 && (typed[--length] & 0xc0) == 0x80)
        continue;
    typed[length] = '\0';
}

void prompt_key(struct workbench *bench, struct key key)
{
    enum { LONGEST_NAME = 400 };
    struct prompt *prompt = &bench->prompt;
    const bool character = key_is_character(key.code);
    if (key.pasted && (prompt->confirming || !character))
        return;
    if (key.code == KEY_ESCAPE) {
        *prompt = (struct prompt){0};
    } else if (prompt->confirming) {
        prompt->confirming = false;
        if (key.code == 'y' || key.code == 'Y')
            save(bench);
    } else if (key.code == KEY_RETURN) {
        /* What cannot be replaced, such as a folder, gets its error and no question. */
        const struct text path = chosen_path(bench);
        prompt->confirming =
            file_exists(path.chars) && file_can_save(path.chars, &(struct text){0});
        if (!prompt->confirming)
            save(bench);
    } else if (key.code == KEY_ERASE) {
        erase_character(prompt->typed.chars);
    } else if (key.code == KEY_WIPE) {
        prompt->typed.chars[0] = '\0';
    } else if (character && strlen(prompt->typed.chars) < LONGEST_NAME) {
        text_add(&prompt->typed, "%c", key.code);
    }
}
