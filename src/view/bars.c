#include "view/bars.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "sim/difference.h"
#include "sim/game.h"
#include "sim/placement.h"
#include "view/cones.h"
#include "view/heads.h"
#include "view/things.h"

#include <inttypes.h>
#include <string.h>

struct layout bars_layout(int width, int height)
{
    const int title = height >= 6, caption = height >= 7, keys = height >= 5;
    const int room = max_int(height - title - caption - 1 - keys, 0);
    return (struct layout){
        .title = {0, title ? 0 : -1, width, title},
        .room = {0, title, width, room},
        .caption = {0, caption ? title + room : -1, width, caption},
        .status = {0, title + room + caption, width, 1},
        .keys = {0, keys ? height - 1 : -1, width, keys},
    };
}

static const struct style chosen_demo = {INK_BLACK, INK_KEY, .emphasis = STANDOUT};

static void write_menu(struct pen *pen, const struct menu *menu, const struct demo *demo)
{
    int width = 0;
    for (int i = 0; i < menu->count; i++)
        width += text_columns(demo_name(menu->demos[i])) + (int)strlen("[1 ]");
    const bool narrow = pen->column + width > pen->right;
    for (int i = 0; i < menu->count; i++) {
        const char *name = demo_name(menu->demos[i]);
        if (strcmp(name, demo_name(demo)) == 0) {
            pen_write_styled(pen, chosen_demo, "[%d %s]", i + 1, name);
        } else {
            pen_write(pen, INK_KEY, " %d", i + 1);
            pen_write(pen, INK_TEXT, "%s%s ", narrow ? "" : " ", narrow ? "" : name);
        }
    }
}

static void write_motto(struct pen *pen, const char *motto, int columns)
{
    enum { FEWEST_COLUMNS = 20, ELLIPSIS_AND_GAP = 5 };
    if (columns < FEWEST_COLUMNS)
        return;
    const struct text words = text_wrap(&motto, columns - ELLIPSIS_AND_GAP);
    pen_write(pen, INK_TEXT, "%s%s  ", words.chars, *motto ? "..." : "");
}

void bars_title(struct canvas *canvas, struct rect rect, const struct menu *menu,
                const struct demo *demo, const struct world *world, const char *preset)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_BAR);
    pen.column = rect.left;
    if (menu->hidden)
        pen_write_styled(&pen, chosen_demo, "[%s]", demo_name(demo));
    else
        write_menu(&pen, menu, demo);
    if (!world)
        return;
    if (!demo_preset(demo, 1)) /* there is no other to tell it from */
        preset = NULL;
    const struct text seed = text_of("seed %" PRIu64 " ", world->seed);
    const struct text tuning =
        text_of("%s%s%s", preset ? preset : "", preset ? "  " : "", seed.chars);
    const char *name = map_short_name(&world->map);
    const bool usual_preset = preset == demo_find_preset(demo, NULL);
    const struct text choices[] = {text_of("%s  %s", name, tuning.chars),
                                   usual_preset ? text_of("%s  %s", name, seed.chars) : tuning,
                                   tuning, seed};
    pen.column++;
    if (menu->hidden && !demo_game(demo))
        write_motto(&pen, demo_motto(demo),
                    pen.right - pen.column - text_columns(choices[1].chars));
    for (int i = 0; i < COUNT_OF(choices); i++) {
        if (pen_fits(&pen, choices[i].chars)) {
            pen.column = pen.right - text_columns(choices[i].chars);
            pen_write(&pen, INK_DIM, "%s", choices[i].chars);
        }
    }
}

bool bars_lesson(struct canvas *canvas, const struct view *view, const struct world *world)
{
    const struct rect stage = view->camera.stage;
    const char *rest = !world->map.caption[0] && demo_game(world->demo) ? demo_motto(world->demo)
                                                                        : world->map.caption;
    const int rows = text_wrapped_rows(rest, stage.width - 2);
    const int spare = view->camera.top - stage.top;
    if (rows > max_int(spare, 0))
        return false;

    for (int row = 0; row < rows; row++) {
        const struct text line = text_wrap(&rest, stage.width - 2);
        struct pen pen = {canvas, stage.left + (stage.width - text_columns(line.chars)) / 2,
                          stage.top + (spare - rows) / 2 + row, stage.left + stage.width};
        pen_write(&pen, INK_ACCENT, "%s", line.chars);
    }
    return true;
}

static void write_styled_entry(struct flow *flow, const char *glyphs, struct style style,
                               const char *meaning)
{
    if (!flow_fit(flow, text_of("%s %s", glyphs, meaning).chars))
        return;
    pen_write_styled(&flow->pen, style, "%s", glyphs);
    pen_write(&flow->pen, INK_TEXT, " %s  ", meaning);
}

static void write_entry(struct flow *flow, const char *glyphs, uint8_t ink, const char *meaning)
{
    write_styled_entry(flow, glyphs, (struct style){ink, GROUND_PANEL, .emphasis = BOLD}, meaning);
}

/* A kind stays in the legend when the last of its objects has gone. */
static bool is_in_level(const struct herd *herd)
{
    const struct world *world = herd->population->world;
    for (int i = 0; herd->count == 0 && i < map_object_count(&world->map); i++)
        if (world->placements[i].herd == herd - world->herds)
            return true;
    return herd->count > 0;
}

int bars_legend_rows(const struct demo *demo, int width)
{
    enum { BESIDE_NAME = 4, USUAL_ENTRIES = 40 };
    int columns = USUAL_ENTRIES;
    for (const struct kind *kind = demo->behaviours[0]->kinds; demo_game(demo) && kind->name;
         kind++)
        for (const struct state *state = kind->states; state->name; state++)
            columns += text_columns(state == kind->states ? kind->name : state->name) + BESIDE_NAME;
    return demo_game(demo) && columns > width ? 2 : 1;
}

static void write_kinds(struct flow *flow, const struct world *world)
{
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        const struct kind *kind = herd->kind;
        const char glyph[] = {kind->states->glyph, '\0'};
        if (!is_in_level(herd))
            continue;
        if (kind->is_thing)
            write_styled_entry(flow, glyph, thing_style(kind->states->colour, kind->blocks),
                               kind->name);
        else
            write_entry(flow, glyph, kind->states->colour, kind->name);
    }
}

static void write_states(struct flow *flow, const struct herd *herd)
{
    const struct demo *demo = herd->population->world->demo;
    for (const struct state *state = herd->kind->states; state->name; state++) {
        const bool first = state == herd->kind->states;
        if (state->legend &&
            (demo_game(demo) ? !first && is_in_level(herd) : first || !demo_is_mix(demo)))
            write_entry(flow, (char[]){state->glyph, '\0'}, state->colour, state->legend);
    }
}

void bars_legend(struct canvas *canvas, struct rect rect, const struct view *view,
                 const struct world *world, bool lesson_shown)
{
    struct flow flow = {canvas, rect, .rows = 0};
    canvas_fill(canvas, rect, GROUND_PANEL);
    flow_fit(&flow, "");
    if (!lesson_shown && !demo_game(world->demo)) {
        pen_write(&flow.pen, INK_ACCENT, "%s", world->map.caption);
        return;
    }
    write_entry(&flow, "@", INK_BRIGHT, "you");
    if (world->map.goal_count > 0)
        write_entry(&flow, "X", INK_GOAL, "goal");
    if (view->densest > 0) {
        write_entry(
            &flow, CROWD_GLYPHS, INK_BRIGHT,
            text_of("a crowd, of up to %s in one character", text_count(view->densest).chars)
                .chars);
        return;
    }
    if (demo_game(world->demo))
        write_kinds(&flow, world);
    if (view->has_paths)
        write_entry(&flow, (char[]){WAYPOINT_GLYPH, '-', WAYPOINT_GLYPH, '\0'}, INK_DIM, "patrol");
    if (view->has_cones)
        write_styled_entry(&flow, (char[]){CONE_GLYPH, '\0'}, cone_legend_style(), "in sight");
    for (int h = 0; h < world->herd_count; h++)
        write_states(&flow, &world->herds[h]);
    if (!world->demo->behaviours[0]->source && pen_fits(&flow.pen, demo_motto(world->demo)))
        pen_write(&flow.pen, INK_DIM, "%s", demo_motto(world->demo));
}

void bars_agent(struct pen *pen, struct agent agent, struct scale scale)
{
    const struct herd *herd = agent.herd;
    const struct state *state = herd_state(herd, agent.index);
    pen_write_styled(pen, (struct style){state->colour, GROUND_PANEL, .emphasis = BOLD}, "%c",
                     (char)head_glyph(agent));
    pen_write(pen, INK_BRIGHT, " %s %u", herd->kind->name, herd->id[agent.index]);
    const struct level_object *object = agent_object(herd, agent.index);
    if (object && object->source == FROM_EDITOR && *object->name)
        pen_write(pen, INK_BRIGHT, " '%.30s'", object->name);
    pen_write(pen, state->colour, " %s", state->name);
    pen_write(pen, INK_TEXT, " at %.3f,%.3f", coordinate_shown(herd->x[agent.index], 3),
              coordinate_shown(herd->y[agent.index], 3));
    if (scale.tile > 0)
        pen_write(pen, INK_TEXT, " (%.1f,%.1f px)", (double)herd->x[agent.index] * scale.tile,
                  (double)herd->y[agent.index] * scale.tile);
    if (herd->heading)
        pen_write(pen, INK_TEXT, "  heading %.1f", (double)herd->heading[agent.index]);
}

static void write_total(struct pen *pen, const char *name, const char *value)
{
    if (!pen_fits(pen, text_of("%s %s", name, value).chars)) {
        pen->column = pen->right;
        return;
    }
    pen_write(pen, INK_DIM, "%s ", name);
    pen_write(pen, INK_BRIGHT, "%s  ", value);
}

struct text variable_text(const struct world *world, int index)
{
    const double value = world->variables[index];
    return demo_game(world->demo)->variables[index].is_boolean
               ? text_of(value != 0 ? "true" : "false")
               : text_of("%.6g", value);
}

static void write_variables(struct pen *pen, const struct world *world, const struct world *second)
{
    for (int i = 0; i < world->variable_count; i++) {
        const int twin = second ? difference_in_variable(world, i, second) : -1;
        struct text value = variable_text(world, i);
        if (twin >= 0)
            text_add(&value, "|%s", variable_text(second, twin).chars);
        write_total(pen, demo_game(world->demo)->variables[i].name, value.chars);
    }
}

void bars_status(struct canvas *canvas, struct rect rect, const struct world *world,
                 const struct world *second, const char *const *badges, const char *note)
{
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_BAR);
    if (world) {
        write_total(&pen, "tick", text_of("%d", world->tick).chars);
        write_total(&pen, "target", text_of("%d,%d", world->target.x, world->target.y).chars);
    }
    for (; *badges; badges++) {
        pen_write_styled(&pen, (struct style){INK_BLACK, INK_ACCENT, .emphasis = STANDOUT}, " %s ",
                         *badges);
        pen.column += badges[1] ? 1 : 2;
    }
    if (note && *note)
        pen_write(&pen, INK_DIM, "%s  ", note);
    double totals[MAX_COLUMNS], others[MAX_COLUMNS];
    if (world)
        write_variables(&pen, world, second);
    const int count = world && world->variable_count == 0 ? world_totals(world, totals) : 0;
    const int other_count = second ? world_totals(second, others) : 0;
    for (int i = 0; i < count; i++) {
        struct text name, other_name;
        const struct column *column = demo_column(world->demo, i, &name);
        const int decimals = min_int(column->decimals, 2);
        struct text value = text_of("%.*f", decimals, totals[i]);
        for (int j = 0; j < other_count; j++)
            if (demo_column(second->demo, j, &other_name) &&
                strcmp(name.chars, other_name.chars) == 0 && others[j] != totals[i])
                text_add(&value, "|%.*f", decimals, others[j]);
        if (!demo_is_mix(world->demo) || column->colour)
            write_total(&pen, column->name, value.chars);
    }
}
