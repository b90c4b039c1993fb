/* Asking for a file's name, and whether to overwrite it. */
#include "live/actions.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

ACTION(act_save)
{
    if (bench->queue.doing == TICKING)
        queue_interrupt(&bench->queue);
    bench->prompt = (struct prompt){.subject = nth == 0 ? SCENE_NAME : MAP_NAME};
}

ACTION(act_cancel)
{
    bench->prompt = (struct prompt){0};
}

static struct text suggested_name(const struct workbench *bench)
{
    const struct slot *slot = bench->slot;
    if (bench->prompt.subject == SCENE_NAME)
        return text_of("%s-%d.scene", demo_name(slot->demo), slot->goal);
    const struct text stem = file_name(slot->shown ? slot->shown->world->map.name : "").stem;
    return text_of("%s.map", stem.chars[0] ? stem.chars : demo_name(slot->demo));
}

static struct text chosen_path(const struct workbench *bench)
{
    const char *start = skip_blanks(bench->prompt.typed.chars), *home = getenv("HOME");
    const struct text typed = text_of("%.*s", trimmed_length(start), start);
    if (home && strncmp(start, "~/", 2) == 0)
        return text_of("%s%s", home, typed.chars + 1);
    return *start ? typed : suggested_name(bench);
}

struct text prompt_text(const struct workbench *bench, int *cursor)
{
    const struct prompt *prompt = &bench->prompt;
    *cursor = -1;
    if (prompt->confirming)
        return text_of("%s exists%s. Overwrite it? (y/n)", prompt->path.chars, prompt->loss.chars);
    struct text text = text_of("Save the %s as: ", prompt->subject == SCENE_NAME ? "scene" : "map");
    const bool at_end = prompt->typed.chars[prompt->cursor] == '\0';
    if (!at_end)
        *cursor = (int)strlen(text.chars) + prompt->cursor;
    text_add(&text, "%s%s", prompt->typed.chars, at_end ? "_" : "");
    if (!prompt->typed.chars[0])
        text_add(&text, "  (Enter for %s, Esc to cancel)", suggested_name(bench).chars);
    return text;
}

static void request_save(struct workbench *bench, const struct job_type *type)
{
    workbench_request(bench, (struct job){type, .path = bench->prompt.path,
                                          .as_scene = bench->prompt.subject == SCENE_NAME});
}

ACTION(act_overwrite)
{
    request_save(bench, &save_job);
    bench->prompt = (struct prompt){0};
}

bool decline_overwrite(struct workbench *bench, struct key key)
{
    (void)key;
    bench->prompt.confirming = false;
    return true;
}

/* What cannot be replaced, such as a folder, gets its error and no question. */
ACTION(act_enter_name)
{
    struct prompt *prompt = &bench->prompt;
    prompt->path = chosen_path(bench);
    prompt->loss = (struct text){0};
    prompt->confirming = file_has_content(prompt->path.chars);
    if (prompt->confirming)
        request_save(bench, &foresee_loss_job);
    else
        act_overwrite(bench, nth, key);
}

enum motion { BACK, FORWARD, TO_START, TO_END, WORD_BACK };

/* The byte that a motion leads to, which is never inside a character. */
static int place_after(const struct prompt *prompt, enum motion motion)
{
    const char *typed = prompt->typed.chars;
    int place = prompt->cursor;
    if (motion == TO_START || motion == TO_END)
        return motion == TO_START ? 0 : (int)strlen(typed);
    if (motion == FORWARD) {
        while (typed[place] && (typed[++place] & 0xc0) == 0x80)
            continue;
        return place;
    }
    while (place > 0 && (typed[--place] & 0xc0) == 0x80)
        continue;
    while (motion == WORD_BACK && place > 0 && !strchr(" /", typed[place - 1]))
        place--;
    return place;
}

/* The keymap lists keys in the order of enum motion: for moving, arrows and then Ctrl keys. */
ACTION(act_move_in_name)
{
    bench->prompt.cursor = place_after(&bench->prompt, (enum motion)(nth % WORD_BACK));
}

ACTION(act_erase_in_name)
{
    struct prompt *prompt = &bench->prompt;
    const int place = place_after(prompt, (enum motion)nth);
    const int first = place < prompt->cursor ? place : prompt->cursor,
              end = place + prompt->cursor - first;
    text_set(&prompt->typed, "%.*s%s", first, prompt->typed.chars, prompt->typed.chars + end);
    prompt->cursor = first;
}

bool type_name(struct workbench *bench, struct key key)
{
    enum { LONGEST_NAME = 400 };
    struct prompt *prompt = &bench->prompt;
    if (key_is_character(key.code) && strlen(prompt->typed.chars) < LONGEST_NAME) {
        text_set(&prompt->typed, "%.*s%c%s", prompt->cursor, prompt->typed.chars, key.code,
                 prompt->typed.chars + prompt->cursor);
        prompt->cursor++;
    }
    return true;
}
