/* Reads a scene. Each line is a keyword and its values, and has one function here. */
#include "files/scene.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "behaviours/demos.h"
#include "map/object_lines.h"
#include "rule/rule.h"
#include "sim/game.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

struct parser {
    struct scene *scene;
    const struct lines *lines;
    int at;           /* the index of the line being read */
    const char *rest; /* what is left of it */
    struct text *error;
    bool located; /* the error names its own file and line */
    int version;
    int tick;      /* of the latest timed line */
    unsigned seen; /* a bit for each keyword that has been read */
};

static struct text next_word(struct parser *parser)
{
    const struct text word = text_take(&parser->rest, " \t");
    parser->rest = skip_blanks(parser->rest);
    return word;
}

static bool read_cell(struct parser *parser, struct cell *cell)
{
    const struct map *map = &parser->scene->setup.map;
    if (parse_pair(next_word(parser).chars, ",", &cell->x, &cell->y) && map_contains(map, *cell))
        return true;
    return FAIL(parser->error, "expected a cell from 0,0 to %d,%d", map->width - 1,
                map->height - 1);
}

static bool read_tick(struct parser *parser)
{
    const int earliest = parser->tick;
    return parse_int(next_word(parser).chars, earliest, MAX_TICKS, &parser->tick) ||
           FAIL(parser->error, "expected a tick from %d to %d, as lines go in order of time",
                earliest, MAX_TICKS);
}

static bool read_hash(struct parser *parser, struct check *check)
{
    const struct text word = next_word(parser);
    check->tick = parser->tick;
    return (strlen(word.chars) == 16 && parse_uint64(word.chars, 16, &check->hash)) ||
           FAIL(parser->error, "expected a hash of 16 hexadecimal digits");
}

static bool read_value(struct parser *parser, int *param, float *value)
{
    const struct demo *demo = parser->scene->setup.demo;
    return demo_require_param(demo, next_word(parser).chars, param, parser->error) &&
           param_parse(demo_param(demo, *param), next_word(parser).chars, value, parser->error);
}

static bool read_demo(struct parser *parser)
{
    struct scene *scene = parser->scene;
    scene->setup.demo = demo_find(next_word(parser).chars);
    if (!scene->setup.demo || rule_source(scene->setup.demo))
        return FAIL(parser->error, "expected a demo: %s", demo_names().chars);
    return settings_init(&scene->setup.settings, scene->setup.demo, NULL, parser->error);
}

static const char *skip_to_source(const char *line)
{
    line = skip_blanks(line);
    return *line != '|' ? NULL : line + 1 + (line[1] == ' ');
}

static bool read_rule(struct parser *parser)
{
    const struct lines *lines = parser->lines;
    struct setup *setup = &parser->scene->setup;
    const struct text name = next_word(parser),
                      label = text_of("%.400s: %.60s.lua", lines->name, name.chars);
    struct lines source = {.name = label.chars};
    /* The last line is known to be 'end', which stops this loop. */
    for (int capacity = 0; skip_to_source(lines->line[parser->at + 1]) ||
                           !trimmed_length(lines->line[parser->at + 1]);) {
        char *line = lines->line[++parser->at];
        if (!skip_to_source(line))
            continue;
        source.line = grow(source.line, &capacity, source.count + 1, sizeof line);
        source.line[source.count++] = line + (skip_to_source(line) - line);
    }
    setup->demo = rule_load(name.chars, &source, parser->error);
    free(source.line);
    parser->located = !setup->demo;
    return setup->demo && settings_init(&setup->settings, setup->demo, NULL, parser->error);
}

static bool read_facing(struct parser *parser)
{
    struct cell *facing = &parser->scene->setup.facing;
    return (parse_pair(next_word(parser).chars, ",", &facing->x, &facing->y) &&
            abs(facing->x) <= 1 && abs(facing->y) <= 1) ||
           FAIL(parser->error, "expected two of -1, 0 and 1");
}

static bool read_seed(struct parser *parser)
{
    return parse_uint64(next_word(parser).chars, 10, &parser->scene->setup.seed) ||
           FAIL(parser->error, "expected a whole number as the seed");
}

static bool read_preset(struct parser *parser)
{
    parser->scene->setup.preset =
        demo_find_preset(parser->scene->setup.demo, next_word(parser).chars);
    return true;
}

static bool read_set(struct parser *parser)
{
    int param;
    float value;
    if (!read_value(parser, &param, &value))
        return false;
    parser->scene->setup.settings.value[param] = value;
    return true;
}

static bool read_map(struct parser *parser)
{
    struct map *map = &parser->scene->setup.map;
    int width, height;
    if (!parse_pair(next_word(parser).chars, "xX", &width, &height) || min_int(width, height) < 1 ||
        max_int(width, height) > MAX_MAP_SIDE)
        return FAIL(parser->error, "expected a size from 1x1 to %dx%d", MAX_MAP_SIDE, MAX_MAP_SIDE);
    map_init(map, width, height);
    for (int y = 0; y < height;) {
        /* The last line is known to be 'end', which stops this loop if rows are missing. */
        const char *row = skip_blanks(parser->lines->line[++parser->at]);
        if (*row == '\0')
            continue;
        if (trimmed_length(row) != width ||
            (int)strspn(row, parser->version > 1 ? "#.&" : "#.") != width)
            return FAIL(parser->error, "expected row %d of %d, with %d cell%s of # and .", y + 1,
                        height, width, plural(width));
        for (struct cell cell = {0, y++}; cell.x < width; cell.x++) {
            map_set_wall(map, cell, row[cell.x] == '#');
            map_take_mark(map, cell, row[cell.x]);
        }
    }
    return map->open_count > 0 || FAIL(parser->error, "the map has no floor");
}

static bool read_label(struct parser *parser, char label[static MAP_LABEL_SIZE])
{
    map_set_label(label, parser->rest);
    parser->rest = "";
    return true;
}

static bool read_name(struct parser *parser)
{
    return read_label(parser, parser->scene->setup.map.name);
}

static bool read_caption(struct parser *parser)
{
    return read_label(parser, parser->scene->setup.map.caption);
}

static bool read_target(struct parser *parser)
{
    parser->scene->setup.map.has_target = true;
    return read_cell(parser, &parser->scene->setup.map.target);
}

static bool read_start(struct parser *parser)
{
    struct cell cell;
    if (!read_cell(parser, &cell))
        return false;
    map_add_start(&parser->scene->setup.map, cell);
    return map_open(&parser->scene->setup.map, cell) ||
           FAIL(parser->error, "expected a start on floor");
}

static bool read_beat(struct parser *parser)
{
    return parse_int(next_word(parser).chars, 1, MAX_TICKS, &parser->scene->setup.beat) ||
           FAIL(parser->error, "expected the ticks between the player's moves");
}

static bool read_goal(struct parser *parser)
{
    struct cell cell;
    if (!read_cell(parser, &cell))
        return false;
    map_add_goal(&parser->scene->setup.map, cell);
    return true;
}

static bool read_contents(struct parser *parser)
{
    struct map *map = &parser->scene->setup.map;
    if (!map->contents)
        map->contents = contents_create();
    parser->rest = "";
    return contents_read_line(map->contents, map, skip_blanks(parser->lines->line[parser->at]),
                              parser->error);
}

static bool read_operands(struct parser *parser, struct input *input)
{
    if (input->type == INPUT_SET)
        return read_value(parser, &input->param, &input->value);
    if (input->type == INPUT_MOVE)
        return game_find_move(parser->scene->setup.demo, next_word(parser).chars, &input->move) ||
               FAIL(parser->error, "expected a move that this game has, such as east");
    if (input->type == INPUT_ADD || input->type == INPUT_REMOVE) {
        input->kind = demo_find_kind(parser->scene->setup.demo, next_word(parser).chars);
        if (!input->kind)
            return FAIL(parser->error, "expected a kind of agent that this demo has");
    }
    if (input->type != INPUT_REMOVE)
        return read_cell(parser, &input->cell);
    uint64_t id = 0;
    if (!parse_uint64(next_word(parser).chars, 10, &id) || id > UINT32_MAX)
        return FAIL(parser->error, "expected an agent's id");
    input->id = (uint32_t)id;
    return true;
}

static bool read_timed(struct parser *parser)
{
    if (!read_tick(parser))
        return false;
    const struct text verb = next_word(parser);
    if (strcasecmp(verb.chars, "check") == 0) {
        struct check check;
        if (!read_hash(parser, &check))
            return false;
        scene_add_check(parser->scene, check);
        return true;
    }
    struct input input = {.tick = parser->tick};
    while (input.type < INPUT_TYPES && strcasecmp(verb.chars, scene_verbs[input.type]) != 0)
        input.type++;
    if (input.type == INPUT_TYPES)
        return FAIL(parser->error, "'%.40s' is not an input that scurry-scene(5) lists",
                    verb.chars);
    if (!read_operands(parser, &input))
        return false;
    inputs_add(&parser->scene->inputs, input);
    return true;
}

static bool read_end(struct parser *parser)
{
    return read_tick(parser) && read_hash(parser, &parser->scene->end);
}

enum {
    DEMO,
    RULE,
    SEED,
    PRESET,
    SET,
    MAP,
    NAME,
    CAPTION,
    TARGET,
    FACING,
    START,
    BEAT,
    GOAL,
    OBJECT,
    PROPERTY,
    TILES,
    AT,
    END,
    KEYWORDS
};

static const struct keyword {
    const char *word;
    bool (*read)(struct parser *parser);
    unsigned needs; /* a bit for each keyword that must come earlier */
    bool repeats;
    int since; /* the first version that has it */
} keywords[KEYWORDS] = {
    [DEMO] = {"demo", read_demo, 0, false, 1},
    [RULE] = {"rule", read_rule, 0, false, 2},
    [SEED] = {"seed", read_seed, 0, false, 1},
    [PRESET] = {"preset", read_preset, 1 << DEMO, false, 1},
    [SET] = {"set", read_set, 1 << DEMO, true, 1},
    [MAP] = {"map", read_map, 0, false, 1},
    [NAME] = {"name", read_name, 1 << MAP, false, 1},
    [CAPTION] = {"caption", read_caption, 1 << MAP, false, 1},
    [TARGET] = {"target", read_target, 1 << MAP, false, 1},
    [FACING] = {"facing", read_facing, 0, false, 2},
    [START] = {"start", read_start, 1 << MAP, true, 1},
    [BEAT] = {"beat", read_beat, 0, false, 3},
    [GOAL] = {"goal", read_goal, 1 << MAP, true, 3},
    [OBJECT] = {"object", read_contents, 1 << MAP, true, 3},
    [PROPERTY] = {"property", read_contents, 1 << OBJECT, true, 3},
    [TILES] = {"tiles", read_contents, 1 << MAP, true, 3},
    [AT] = {"at", read_timed, 1 << DEMO | 1 << MAP, true, 1},
    [END] = {"end", read_end, 1 << DEMO | 1 << SEED | 1 << TARGET, false, 1},
};

static bool read_line(struct parser *parser)
{
    const struct text word = next_word(parser);
    int index = 0;
    while (index < KEYWORDS && strcasecmp(word.chars, keywords[index].word) != 0)
        index++;
    if (index == KEYWORDS)
        return FAIL(parser->error, "'%.40s' is not a keyword that scurry-scene(5) lists",
                    word.chars);
    const struct keyword *keyword = &keywords[index];
    const unsigned missing = keyword->needs & ~parser->seen;
    if (missing)
        return FAIL(parser->error, "a '%s' line must come before this one",
                    keywords[__builtin_ctz(missing)].word);
    if (parser->seen & 1U << END)
        return FAIL(parser->error, "nothing may follow the 'end' line");
    if (parser->version < keyword->since)
        return FAIL(parser->error, "a '%s' line needs 'scurry scene %d'", keyword->word,
                    keyword->since);
    index = index == RULE ? DEMO : index; /* whose place it takes */
    if (parser->seen & 1U << index && !keyword->repeats)
        return FAIL(parser->error, "a second '%s' line", keyword->word);
    parser->seen |= 1U << index;
    return keyword->read(parser) &&
           (*parser->rest == '\0' ||
            FAIL(parser->error, "'%.40s' is one word too many", parser->rest));
}

/* A title or a note may stand above the header. */
static int find_header(const struct lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (after_words(lines->line[i], "scurry scene"))
            return i;
    return -1;
}

bool scene_claims(const struct lines *lines)
{
    return find_header(lines) >= 0;
}

static bool is_ignored(const char *line)
{
    line = skip_blanks(line);
    return *line == '\0' || *line == ';' || *line == '`';
}

static bool read_all(struct parser *parser)
{
    const struct lines *lines = parser->lines;
    struct text *error = parser->error;
    parser->at = find_header(lines);
    if (parser->at < 0)
        return FAIL_AT(error, lines, -1, "not a scene, which begins 'scurry scene %d'",
                       FIRST_SCENE_VERSION);
    parser->rest = after_words(lines->line[parser->at], "scurry scene");
    if (!parse_int(next_word(parser).chars, 1, INT_MAX, &parser->version))
        return FAIL_AT(error, lines, parser->at, "damaged scene: expected 'scurry scene %d'",
                       FIRST_SCENE_VERSION);
    if (parser->version > SCENE_VERSION)
        return FAIL_AT(error, lines, parser->at,
                       "a version %d scene needs a newer scurry; this one reads up to version %d",
                       parser->version, SCENE_VERSION);

    parser->scene->setup.single_precision = parser->version == 2;
    int last = lines->count - 1;
    while (last > parser->at && !after_words(lines->line[last], "end"))
        last--;
    if (last == parser->at)
        return FAIL_AT(error, lines, -1,
                       "the scene is cut short: it has no 'end' line; get a whole copy");
    while (++parser->at < lines->count) {
        parser->rest = skip_blanks(lines->line[parser->at]);
        if (!is_ignored(parser->rest) && !read_line(parser))
            return !parser->located &&
                   FAIL_AT(error, lines, parser->at, "damaged scene: %s", error->chars);
    }
    return settings_check(&parser->scene->setup.settings, parser->scene->setup.demo, error) ||
           FAIL_AT(error, lines, -1, "damaged scene: %s", error->chars);
}

bool scene_read(struct scene *scene, const struct lines *lines, struct text *error)
{
    *scene = (struct scene){0};
    if (read_all(&(struct parser){.scene = scene, .lines = lines, .error = error}))
        return true;
    scene_free(scene);
    return false;
}
