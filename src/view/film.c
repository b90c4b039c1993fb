#include "view/film.h"

#include "base/angle.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/xml.h"
#include "map/ray.h"
#include "sim/blockers.h"
#include "sim/game.h"
#include "view/canvas.h"
#include "view/paint.h"

#include <string.h>

enum { CELL = 10 }; /* in the picture's units */
enum { MOST_FRAMES = 300, MOST_FIGURES = 300, CONE_RAYS = 13 };

#define LETTERING                                                                                  \
    "font-family=\"monospace\" font-size=\"7\" font-weight=\"bold\" text-anchor=\"middle\""
#define GOAL_STYLE "fill=\"#1f6b47\" stroke=\"#5fe39a\""
#define WAY_STYLE "fill=\"none\" stroke=\"#7cc4ff\" stroke-width=\"1.5\" stroke-opacity=\".6\""
#define RING_STYLE "fill=\"none\" stroke=\"#ff5d8f\" stroke-width=\"1.5\""

/* What is animated, each as an attribute's value. */
enum channel { PLACE, OPACITY, COLOUR, CONE, CHANNELS };

/* The player, or an agent. */
struct figure_track {
    const struct kind *kind; /* NULL for the player */
    uint32_t id;
    const struct level_object *object;
    char glyph;
    int first_frame;
    struct strings values[CHANNELS]; /* for each frame from that one, while it lives */
};

struct film {
    int ticks, stride, frames; /* the stride is the ticks between frames */
    double seconds;            /* that a frame lasts */
    struct figure_track figures[MOST_FIGURES];
    int count;
};

struct film *film_begin(const struct world *world, int ticks)
{
    const double longest = 20, turn = 0.3;

    const int beat = min_int(world->beat, USUAL_BEAT);
    struct film *film = allocate(1, sizeof *film);
    film->ticks = ticks;
    film->stride = beat * max_int(divide_up(ticks, beat * MOST_FRAMES), 1);
    film->seconds =
        fmin(film->stride * (demo_has_turns(world->demo) ? turn : 1.0 / TICKS_PER_SECOND),
             longest * film->stride / max_int(ticks, 1));
    film->count = 1;
    film->figures->glyph = '@';
    return film;
}

/* Its corners, from the agent. They are as many in every frame, so that they can glide. */
static struct text cone_of(const struct herd *herd, int agent)
{
    const struct map *sight = blockers_map(herd->population->world, BLOCKS_ALL);
    const float range = herd->kind->looks ? herd->field[herd->kind->cone_field][agent] : 0;
    struct text corners = {"0,0"};
    for (int i = 0; i < CONE_RAYS; i++) {
        struct ray ray = {herd->x[agent], herd->y[agent], 0, 0};
        struct cell wall;
        float share = 1;
        if (range > 0) {
            const float width = herd->field[herd->kind->cone_field + 1][agent];
            const float angle =
                angle_wrap(herd->heading[agent] + width * ((float)i / (CONE_RAYS - 1) - 0.5F));
            ray.dx = angle_cos(angle) * range;
            ray.dy = angle_sin(angle) * range;
            share = ray_blocked(sight, ray, &wall) ? ray_share_before(ray, wall) : 1;
        }
        text_add(&corners, " %ld,%ld", lroundf(ray.dx * share * CELL),
                 lroundf(ray.dy * share * CELL));
    }
    return corners;
}

static void pose(struct figure_track *figure, float x, float y, uint32_t colour, bool faint,
                 const char *cone)
{
    strings_add(&figure->values[PLACE],
                text_of("%ld %ld", lroundf(x * CELL), lroundf(y * CELL)).chars);
    strings_add(&figure->values[OPACITY], faint ? ".3" : "1");
    strings_add(&figure->values[COLOUR], text_of("#%06x", (unsigned)colour).chars);
    strings_add(&figure->values[CONE], cone);
}

/* An arrow or a dot would say nothing on a shape that does not turn. */
static char glyph_of(const struct kind *kind, const struct state *state)
{
    return *(strchr(">.", state->glyph) ? kind->name : &state->glyph);
}

static void shoot_agent(struct film *film, const struct herd *herd, int agent)
{
    const struct kind *kind = herd->kind;
    const struct state *state = herd_state(herd, agent);
    struct figure_track *figure = film->figures + 1, *end = film->figures + film->count;
    while (figure < end && (figure->kind != kind || figure->id != herd->id[agent]))
        figure++;
    if (figure == end && film->count == MOST_FIGURES)
        return;
    if (figure == end)
        film->figures[film->count++] =
            (struct figure_track){kind, herd->id[agent], agent_object(herd, agent),
                                  glyph_of(kind, state), .first_frame = film->frames};
    pose(figure, herd->x[agent], herd->y[agent], rgb_packed(palette_rgb(state->colour)),
         kind->blocks && game_field(herd, BLOCKS_FIELD)[agent] == 0, cone_of(herd, agent).chars);
}

void film_shoot(struct film *film, const struct world *world)
{
    if (world->tick % film->stride != 0 && world->tick != film->ticks)
        return;
    blockers_update(world);
    const enum outcome outcome = game_outcome(world);
    pose(film->figures, (float)world->target.x + 0.5F, (float)world->target.y + 0.5F,
         outcome == CAUGHT ? 0xff5d5d
         : outcome == WON  ? 0x5fe39a
                           : 0xffffff,
         false, "");
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; i < herd->count; i++)
            shoot_agent(film, herd, i);
    film->frames++;
}

/* Outside its life a figure is invisible, and otherwise as at the nearer end. */
static const char *value_at(const struct figure_track *figure, enum channel channel, int frame)
{
    const struct strings *values = &figure->values[channel];
    const int index = frame - figure->first_frame, nearest = clamp_int(index, 0, values->count - 1);
    return channel == OPACITY && index != nearest ? "0" : values->items[nearest];
}

/* The frames of the whole loop, in which the last is held for a while. */
static int loop_frames(const struct film *film)
{
    const double held = 1.5;
    return film->frames + (int)ceil(held / film->seconds);
}

/* A frame that is like both its neighbours is left out, and so is a channel that never changes. */
static void animate(const struct film *film, FILE *stream, const struct figure_track *figure,
                    enum channel channel, const char *opening)
{
    int keys[MOST_FRAMES + 3], count = 0;
    const int last = film->frames - 1;
    for (int i = 0; i <= last; i++)
        if (i == 0 || strcmp(value_at(figure, channel, i), value_at(figure, channel, i - 1)) != 0 ||
            strcmp(value_at(figure, channel, i), value_at(figure, channel, min_int(i + 1, last))) !=
                0)
            keys[count++] = i;
    if (count == 1)
        return;
    fprintf(stream, "<%s dur=\"%.2fs\" repeatCount=\"indefinite\" keyTimes=\"", opening,
            loop_frames(film) * film->seconds);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%.3g;", (double)keys[i] / loop_frames(film));
    fputs("1\" values=\"", stream);
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s;", value_at(figure, channel, keys[i]));
    fprintf(stream, "%s\"/>", value_at(figure, channel, last));
}

/* The kind is NULL for the player. A thing covers the cells of its object, if it has one. */
static void write_body(FILE *stream, const struct kind *kind, const struct level_object *object,
                       char glyph)
{
    const bool is_thing = kind && kind->is_thing;
    if (!is_thing)
        fputs("<circle r=\"4.8\"/>", stream);
    for (int i = 0; is_thing && i < (object ? object->cell_count : 1); i++)
        fprintf(stream, "<rect x=\"%g\" y=\"%g\" width=\"9\" height=\"9\" rx=\"1.5\"/>",
                object ? CELL * (object->cells[i].x - floor(object->at.x)) - 4.5 : -4.5,
                object ? CELL * (object->cells[i].y - floor(object->at.y)) - 4.5 : -4.5);
    fputs("<text y=\"2.5\" fill=\"#10131c\">", stream);
    xml_print(stream, (char[]){glyph, '\0'});
    fputs("</text>", stream);
}

static void write_figure(const struct film *film, FILE *stream, const struct map *map,
                         const struct figure_track *figure)
{
    const struct level_object *object = figure->object;
    fprintf(stream, "<g transform=\"translate(%s)\" opacity=\"%s\" fill=\"%s\">",
            value_at(figure, PLACE, 0), value_at(figure, OPACITY, 0), value_at(figure, COLOUR, 0));
    animate(film, stream, figure, PLACE,
            "animateTransform attributeName=\"transform\" type=\"translate\"");
    animate(film, stream, figure, OPACITY, "animate attributeName=\"opacity\"");
    animate(film, stream, figure, COLOUR, "animate attributeName=\"fill\"");
    if (object) {
        fputs("<title>", stream);
        xml_print(stream, object_describe(map, figure->kind, object).chars);
        fputs("</title>", stream);
    }
    if (figure->kind && figure->kind->looks && !figure->kind->is_still) {
        fprintf(stream, "<polygon points=\"%s\" fill=\"#ffcd50\" opacity=\".28\">",
                value_at(figure, CONE, 1));
        animate(film, stream, figure, CONE, "animate attributeName=\"points\"");
        fputs("</polygon>", stream);
    }
    write_body(stream, figure->kind, object, figure->glyph);
    fputs("</g>\n", stream);
}

static void write_level(FILE *stream, const struct map *map)
{
    fprintf(stream,
            "<rect width=\"%d\" height=\"%d\" fill=\"#151926\"/>\n"
            "<path fill=\"#3b4463\" shape-rendering=\"crispEdges\" d=\"",
            CELL * map->width, CELL * map->height);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0, end = 0; x < map->width; x = ++end) {
            while (end < map->width && !map_open(map, (struct cell){end, y}))
                end++;
            if (end > x)
                fprintf(stream, "M%d %dH%dv%dH%dz", CELL * x, CELL * y, CELL * end, CELL, CELL * x);
        }
    }
    fputs("\"/>\n<path " GOAL_STYLE " d=\"", stream);
    for (int i = 0; i < map->goal_count; i++)
        fprintf(stream, "M%d %dh8v8h-8z", CELL * map->goals[i].x + 1, CELL * map->goals[i].y + 1);
    fputs("\"/>\n", stream);
}

/* The floor and the ringed cells, and one cell round them: an editor's map may be mostly rock. */
static struct rect part_to_show(const struct map *map, const struct cell *ringed, int count)
{
    struct cell low = map->target, high = map->target;
    for (int i = 0; i < map_area(map) + count; i++) {
        const bool is_ring = i >= map_area(map);
        const struct cell cell = is_ring ? ringed[i - map_area(map)] : map_cell(map, i);
        if (is_ring || map_open(map, cell)) {
            low = (struct cell){min_int(low.x, cell.x), min_int(low.y, cell.y)};
            high = (struct cell){max_int(high.x, cell.x), max_int(high.y, cell.y)};
        }
    }
    const int left = max_int(low.x - 1, 0), top = max_int(low.y - 1, 0);
    return (struct rect){left, top, min_int(high.x + 2, map->width) - left,
                         min_int(high.y + 2, map->height) - top};
}

void film_end(struct film *film, FILE *stream, const struct map *map, const struct cell *ringed,
              int count)
{
    enum { LARGE_SIDE = 48, PIXELS_PER_CELL = 40 };
    const struct rect part = part_to_show(map, ringed, count);
    fprintf(stream, "<svg %sviewBox=\"%d %d %d %d\" width=\"%d\" " LETTERING ">\n",
            part.width > LARGE_SIDE ? "class=\"large\" " : "", CELL * part.left, CELL * part.top,
            CELL * part.width, CELL * part.height, PIXELS_PER_CELL * part.width);
    write_level(stream, map);
    fputs("<polyline " WAY_STYLE " stroke-linejoin=\"round\" points=\"", stream);
    for (int i = 0; i < film->frames; i++)
        fprintf(stream, "%s ", value_at(film->figures, PLACE, i));
    fputs("\"/>\n", stream);
    /* Things lie under enemies, and those under the player. */
    for (int layer = 0; layer < 2; layer++)
        for (int i = film->count; i-- > 0;)
            if (layer == !(film->figures[i].kind && film->figures[i].kind->is_thing))
                write_figure(film, stream, map, &film->figures[i]);
    for (int i = 0; i < count; i++)
        fprintf(stream,
                "<circle cx=\"%d\" cy=\"%d\" r=\"9\" " RING_STYLE ">"
                "<animate attributeName=\"r\" values=\"9;12;9\" dur=\"1.5s\" "
                "repeatCount=\"indefinite\"/>"
                "</circle>\n",
                CELL * ringed[i].x + CELL / 2, CELL * ringed[i].y + CELL / 2);
    fputs("</svg>\n", stream);
    for (int i = 0; i < film->count * CHANNELS; i++)
        strings_free(&film->figures[i / CHANNELS].values[i % CHANNELS]);
    free(film);
}

static void begin_key_item(FILE *stream, uint32_t colour)
{
    fprintf(stream, "<li><svg viewBox=\"-7 -7 14 14\" width=\"24\" fill=\"#%06x\" " LETTERING ">",
            (unsigned)colour);
}

static void end_key_item(FILE *stream, const char *name)
{
    fputs("</svg>", stream);
    xml_print(stream, name);
    fputs("</li>\n", stream);
}

void film_write_key(FILE *stream, const struct demo *demo)
{
    static const struct {
        const char *name, *shape;
    } marks[] = {{"its way", "<path d=\"M-5 3h5v-6h5\" " WAY_STYLE "/>"},
                 {"goal", "<path d=\"M-4 -4h8v8h-8z\" " GOAL_STYLE "/>"},
                 {"where to look", "<circle r=\"5\" " RING_STYLE "/>"}};
    fputs("<ul>", stream);
    begin_key_item(stream, 0xffffff);
    write_body(stream, NULL, NULL, '@');
    end_key_item(stream, "player");
    for (int i = 0; i < COUNT_OF(marks); i++) {
        begin_key_item(stream, 0);
        fputs(marks[i].shape, stream);
        end_key_item(stream, marks[i].name);
    }
    for (const struct behaviour *const *behaviour = demo->behaviours; *behaviour; behaviour++) {
        for (const struct kind *kind = (*behaviour)->kinds; kind->name; kind++) {
            begin_key_item(stream, rgb_packed(palette_rgb(kind->states->colour)));
            write_body(stream, kind, NULL, glyph_of(kind, kind->states));
            end_key_item(stream, kind->name);
        }
    }
    fputs("</ul>\n", stream);
}
