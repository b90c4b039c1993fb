#include "view/panels.h"

#include "base/numbers.h"
#include "base/printable.h"

struct rect panel_open(struct canvas *canvas, struct rect rect, const char *name, const char *hints)
{
    canvas_fill(canvas, rect, GROUND_PANEL);
    struct pen pen = pen_on_row(canvas, rect, 0, GROUND_BAR);
    pen_write_styled(&pen, (struct style){INK_BRIGHT, GROUND_BAR, .emphasis = BOLD}, "%s", name);
    pen.column = max_int(pen.column + 2, pen.right - text_columns(hints) - 1);
    pen_write(&pen, INK_DIM, "%s", hints);
    return (struct rect){rect.left, rect.top + 1, rect.width, rect.height - 1};
}

static void draw_param(struct canvas *canvas, struct rect body, int row,
                       const struct tuning *tuning, int index)
{
    enum { CHOSEN_GROUND = 24 };
    const struct param *param = demo_param(tuning->demo, index);
    const float value = tuning->values.value[index];
    const bool chosen = index == tuning->chosen, changed = value != tuning->defaults.value[index];
    const struct text shown =
        chosen && *tuning->typed ? text_of("%s_", tuning->typed) : param_format(param, value);
    struct pen pen = pen_on_row(canvas, body, row, chosen ? CHOSEN_GROUND : GROUND_PANEL);
    pen_write(&pen, chosen ? INK_BRIGHT : INK_TEXT, "%c %-23s", chosen ? '>' : ' ', param->name);
    pen_write(&pen, changed ? INK_ACCENT : INK_BRIGHT, "%9s%c", shown.chars, changed ? '*' : ' ');
    /* The game's own units take the place of the range, which an error still gives. */
    const struct text in_game = quantity_in_game((double)value, param->unit, tuning->scale);
    pen_write(&pen, chosen ? INK_TEXT : INK_DIM, " %-11s ", param->unit);
    if (in_game.chars[0])
        pen_write(&pen, INK_KEY, "%-16s ", in_game.chars);
    else
        pen_write(&pen, chosen ? INK_TEXT : INK_DIM, "%-11s ", param_range(param).chars);
    if (param->flags & PARAM_RESTART && value != tuning->started.value[index])
        pen_write(&pen, INK_ALARM, "r to restart");
    else if (changed)
        pen_write(&pen, INK_ACCENT, "default %s",
                  param_format(param, tuning->defaults.value[index]).chars);
}

void tuner_draw(struct canvas *canvas, struct rect rect, const struct tuning *tuning)
{
    const int count = demo_param_count(tuning->demo);
    const struct rect body =
        panel_open(canvas, rect, text_of("Tune %d/%d", tuning->chosen + 1, count).chars,
                   "arrows choose, change  0-9 type a value  d default  Esc close");
    const int rows = body.height - 1;
    const int first = clamp_int(tuning->chosen - rows / 2, 0, max_int(count - rows, 0));
    for (int row = 0; row < rows && first + row < count; row++)
        draw_param(canvas, body, row, tuning, first + row);
    struct pen pen = pen_on_row(canvas, body, rows, GROUND_PANEL);
    pen_write(&pen, INK_KEY, "  %s", demo_param(tuning->demo, tuning->chosen)->help);
}

void help_draw(struct canvas *canvas, struct rect room, const struct key_help *list,
               const struct demo *demo)
{
    enum { COLUMN_WIDTH = 39, LABEL_WIDTH = 12 };
    int entries = 0;
    while (list[entries].keys)
        entries++;
    const int columns = clamp_int(room.width / COLUMN_WIDTH, 1, 2),
              rows = max_int(divide_up(entries, columns), 1);
    const int width = min_int(columns * COLUMN_WIDTH + 2, room.width),
              height = min_int(rows + 3, room.height);
    const struct rect box = {room.left + (room.width - width) / 2,
                             room.top + (room.height - height) / 2, width, height};
    const struct rect body = panel_open(canvas, box, "Keys", "man scurry has more  Esc close");
    for (int entry = 0; entry < entries; entry++) {
        struct pen pen = {canvas, body.left + 1 + entry / rows * COLUMN_WIDTH,
                          body.top + entry % rows, body.left + body.width};
        if (pen.row >= body.top + body.height)
            continue;
        if (list[entry].help) {
            pen_write(&pen, INK_KEY, " %-*s", LABEL_WIDTH, list[entry].keys);
            pen_write(&pen, INK_TEXT, "%s", list[entry].help);
        } else {
            pen_write_styled(&pen, (struct style){INK_BRIGHT, GROUND_PANEL, .emphasis = BOLD}, "%s",
                             list[entry].keys);
        }
    }
    if (body.height > rows) {
        struct pen pen = pen_on_row(canvas, body, body.height - 1, GROUND_PANEL);
        pen_write(&pen, INK_ACCENT, "%s: %s.", demo_name(demo), demo_motto(demo));
    }
}
