#include "live/frame.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/keymap.h"
#include "live/player_keys.h"
#include "live/work.h"
#include "rule/rule.h"
#include "view/screen.h"

#include <math.h>
#include <string.h>

enum { MOST_BINDINGS = 64 };

/* A screen, and the words and lists that it points to. */
struct frame_contents {
    struct screen screen;
    struct second_side second;
    struct tuning tuning;
    struct key_help help[MOST_BINDINGS];
    struct text actions[MAX_ACTIONS];
    struct text demo_keys, demo_hint, progress, future, speed, cursor, caption, notice;
};

static void add_picture(struct frame_contents *contents, struct workbench *bench,
                        enum detail detail)
{
    struct slot *slot = bench->slot;
    const struct tick_copy *shown = slot->shown;
    const struct world *world = shown->world;
    struct screen *screen = &contents->screen;
    /* The cursor stays where an agent that it follows was last seen. */
    if (slot->following)
        slot->cursor = slot_cursor(slot, world);
    *screen = screen_of(world, &shown->recorder, shown->preset);
    screen->scale = bench->given.scale;
    screen->picture.first_tick = shown->first_tick;
    screen->focus = slot_cursor(slot, world);
    screen->picture.overlay = bench->analysis.overlay.classes ? &bench->analysis.overlay : NULL;
    screen->picture.ghosts = slot->ghosts.count > 0 ? &slot->ghosts : NULL;
    screen->picture.selected = slot_inspected(slot, world);
    screen->picture.cursor = slot->cursor_free && !slot->following ? &slot->cursor : NULL;
    screen->picture.decision = slot->inspecting ? &shown->probe.decision : NULL;
    screen->picture.way = bench->play.best.count > 0 ? &bench->play.best : NULL;

    screen->picture.detailed = bench->toggles.senses;
    screen->picture.detail = detail;

    screen->stepping = bench->playback.paused && !slot->inspecting && !bench->given.playing &&
                       !demo_game(slot->demo);
    contents->caption = analysis_overlay_caption(&bench->analysis);
    screen->caption = contents->caption.chars[0] ? contents->caption.chars : NULL;
}

/* Panels open at once, even while the world is still being made. */
static void add_panels(struct frame_contents *contents, const struct workbench *bench)
{
    static const struct probe not_yet_chosen;
    static struct series no_samples;
    const struct slot *slot = bench->slot;
    const struct tick_copy *shown = slot->shown;
    struct screen *screen = &contents->screen;
    contents->tuning = (struct tuning){
        slot->demo,          shown ? slot_with_wanted(slot, shown->world->settings) : slot->wanted,
        slot_defaults(slot), shown ? slot->started : slot->wanted,
        slot->chosen_param,  bench->tuner.typed.chars,
        bench->given.scale};
    screen->tuner = bench->tuner.open ? &contents->tuning : NULL;
    if (slot->inspecting && shown)
        screen->inspector = &shown->probe;
    else if (queue_has(&bench->queue, &inspect_job))
        screen->inspector = &not_yet_chosen;
    if (shown && shown->world->tick == slot->failed_tick - 1 && shown->probe.id == slot->failure.id)
        screen->failure = &slot->failure;
    if (bench->toggles.plot)
        screen->plot = shown ? &shown->series : &no_samples;
}

static const char *const outcome_badges[] = {[PLAYING] = "", [CAUGHT] = "CAUGHT", [WON] = "WON"};

/* A demo's agents touch the target all the time, and that is no news. */
static enum outcome outcome_to_show(const struct world *world)
{
    return demo_game(world->demo) || world->declared.happened ? game_outcome(world) : PLAYING;
}

static void add_second_side(struct frame_contents *contents, const struct workbench *bench)
{
    struct slot *slot = bench->slot;
    const struct tick_copy *shown = slot->second.shown;
    const struct world *first = slot->shown->world, *second = shown->world;
    struct picture picture = contents->screen.picture;
    picture.world = second;
    picture.recorder = &shown->recorder;
    picture.first_tick = shown->first_tick;
    picture.overlay = NULL;
    picture.selected = slot->inspecting ? world_find(second, shown->probe.kind, shown->probe.id)
                                        : (struct agent){0};
    picture.decision = slot->inspecting ? &shown->probe.decision : NULL;
    contents->second = (struct second_side){picture,
                                            &slot->second.view,
                                            &shown->probe,
                                            &shown->series,
                                            {versus_options_label(&bench->versus, first, second),
                                             versus_options_label(&bench->versus, second, first)}};
    if (outcome_to_show(second) != PLAYING)
        contents->second.labels[RIGHT] = text_of("%s: %s", outcome_badges[outcome_to_show(second)],
                                                 contents->second.labels[RIGHT].chars);
    if (slot->second.has_failed && first->tick >= slot->second.limit)
        contents->second.labels[RIGHT] = text_of("stopped at tick %d: %s", slot->second.limit,
                                                 contents->second.labels[RIGHT].chars);
    contents->screen.second = &contents->second;
}

static void add_badges(struct frame_contents *contents, const struct workbench *bench,
                       struct frame frame)
{
    const struct slot *slot = bench->slot;
    const struct tempo *tempo = &bench->playback.tempo;
    const bool behind = workbench_running(bench) && tempo->real_speed > 0;
    if (tempo->doublings < 0)
        text_set(&contents->speed, "x1/%d", 1 << -tempo->doublings);
    else if (tempo->doublings > 0 || behind)
        text_set(&contents->speed, "x%d", 1 << tempo->doublings);
    if (behind)
        text_add(&contents->speed, ", real x%.2g", tempo->real_speed);
    if (slot->shown && slot->shown->end_tick > slot->shown->world->tick)
        text_set(&contents->future, "of %d", slot->shown->end_tick);
    if (contents->screen.picture.cursor)
        text_set(&contents->cursor, "cursor %d,%d", slot->cursor.x, slot->cursor.y);
    const enum outcome outcome = slot->shown ? outcome_to_show(slot->shown->world) : PLAYING;
    const bool awaits_turn = demo_has_turns(slot->demo) && outcome == PLAYING;
    const char *const badges[] = {
        !bench->playback.paused ? ""
        : awaits_turn           ? "YOUR TURN"
                                : "PAUSED",
        outcome_badges[outcome],
        contents->progress.chars,
        bench->files[RULE_FILE].is_stale || bench->files[VERSUS_FILE].is_stale ? "old rule" : "",
        bench->files[LEVEL_FILE].is_stale ? "old level" : "",
        slot->ghosts.count > 0 ? "G logged" : "",
        contents->future.chars,
        contents->speed.chars,
        frame.recording_failed ? "NOT RECORDING" : "",

        contents->cursor.chars};
    for (int i = 0, count = 0; i < COUNT_OF(badges); i++)
        if (badges[i] && *badges[i])
            contents->screen.badges[count++] = badges[i];
}

/* A rule or a level that is being played has the top line to itself, though the keys still work. */
static void add_menu(struct screen *screen, const struct workbench *bench)
{
    struct menu *menu = &screen->menu;
    menu->count = 0;
    for (const struct slot *slot;
         menu->count < MOST_IN_MENU && (slot = workbench_offered(bench, menu->count));)
        menu->demos[menu->count++] = slot->demo;
    menu->hidden = !bench->touring && (bench->given.playing || rule_source(screen->demo));
}

static void add_hint(struct screen *screen, const char *hint)
{
    int count = 0;
    while (screen->hints[count])
        count++;
    screen->hints[count] = hint;
}

static void add_player_hints(struct frame_contents *contents, const struct workbench *bench)
{
    struct screen *screen = &contents->screen;
    const struct game *game = demo_game(bench->slot->demo);
    add_hint(screen, game && game->eight_ways ? "hjklyubn walk" : "arrows walk");
    for (int i = 0; game && i < game->action_count; i++) {
        const char key[] = {action_key(game, i), '\0'};
        contents->actions[i] = text_of("%s %s", *key == ' ' ? "Space" : key, game->actions[i].name);
        add_hint(screen, contents->actions[i].chars);
    }
}

static void add_keys(struct frame_contents *contents, const struct workbench *bench)
{
    struct screen *screen = &contents->screen;
    const bool waiting = contents->progress.chars[0],
               lent = bench->slot->cursor_free || bench->tuner.open;
    const bool playing = bench->given.playing && !waiting,
               walking = !bench->tuner.open && player_has_keys(bench);
    if (waiting && !workbench_quitting(bench))
        add_hint(screen, "Esc give up");
    if (walking)
        add_player_hints(contents, bench);
    static const char *const in_play[] = {". wait",  ", undo", "f solve",
                                          "r retry", "m next", "? help"};
    for (int i = 0; bench->given.playing && i < COUNT_OF(in_play); i++)
        add_hint(screen, in_play[i]);
    int entries = 0;
    for (const struct binding *binding = keymap; binding->keys[0] != NO_KEY; binding++) {
        const char *label = binding->label,
                   *hint = bench->playback.paused ? binding->paused_hint : binding->hint;
        if (binding->act == act_demo) {
            contents->demo_keys = binding_text(label, screen->menu.count);
            contents->demo_hint = binding_text(binding->hint, screen->menu.count);
            label = contents->demo_keys.chars;
            hint = hint && !screen->menu.hidden ? contents->demo_hint.chars : NULL;
        }
        if (binding->heading)
            contents->help[entries++] = (struct key_help){binding->heading, NULL};
        if (label)
            contents->help[entries++] = (struct key_help){label, binding->help};
        if (hint && !playing && !(binding->act == act_move && (lent || walking)))
            add_hint(screen, hint);
    }
    screen->help = bench->toggles.help ? contents->help : NULL;
}

static void draw_ambient(struct workbench *bench, struct canvas *canvas, struct frame frame)
{
    struct slot *slot = bench->slot;
    struct frame_contents contents = {0};
    bench->ambient.window = (struct cell){frame.columns, frame.rows};
    if (bench->ambient.acts > 0) {
        add_picture(&contents, bench, frame.detail);
        contents.caption = ambient_title(slot->shown->world);
        contents.screen.caption = contents.caption.chars;
    }
    if (isinf(bench->messages.said_at) && bench->messages.current.chars[0])
        contents.screen.notice = bench->messages.current.chars;
    screen_compose_bare(&contents.screen, &slot->view, canvas, frame.columns, frame.rows);
    bench->requests.redraw = slot->view.sketch.unfinished;
}

void frame_draw(struct workbench *bench, struct canvas *canvas, struct frame frame)
{
    struct slot *slot = bench->slot;
    canvas->unicode = bench->toggles.unicode;
    if (bench->ambient.on) {
        draw_ambient(bench, canvas, frame);
        return;
    }
    struct frame_contents contents = {.screen.demo = slot->demo,
                                      .progress = work_progress(bench, clock_now())};
    if (slot->shown)
        add_picture(&contents, bench, frame.detail);
    if (slot->shown && slot->second.shown)
        add_second_side(&contents, bench);
    add_panels(&contents, bench);
    add_menu(&contents.screen, bench);
    add_badges(&contents, bench, frame);
    contents.screen.link_note = frame.link_note;
    add_keys(&contents, bench);
    int cursor = -1;
    contents.notice =
        bench->prompt.subject != NOT_ASKING ? prompt_text(bench, &cursor) : bench->messages.current;
    contents.screen.notice = contents.notice.chars;
    contents.screen.notice_cursor = cursor >= 0 ? contents.notice.chars + cursor : NULL;

    screen_compose(&contents.screen, &slot->view, canvas, frame.columns, frame.rows);
    bench->progress_shown = contents.progress.chars[0];
    bench->requests.redraw = slot->view.sketch.unfinished;
}
