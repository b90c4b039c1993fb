/* `scurry new`: a starting game for a level, in Lua. */
#include "cli/opening.h"

#include "base/counts.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "cli/starter.h"
#include "editors/names.h"

#include <ctype.h>
#include <string.h>

enum { WIDTH = 80 };

static void print_comment(const char *text)
{
    for (; *text; putchar('\n')) {
        fputs("-- ", stdout);
        print_safely(stdout, text_wrap(&text, WIDTH).chars);
    }
}

/* A Lua string on one line, with nothing in it that a terminal could obey. */
static struct text quoted(const char *string)
{
    struct text text = {"\""};
    while (*string && strlen(text.chars) < sizeof text.chars - 32) {
        const char *start = string;
        if (text_next_printable(&string) != '?' || *start == '?')
            text_add(&text, "%s%.*s", strchr("\"\\", *start) ? "\\" : "", (int)(string - start),
                     start);
        else
            for (; start < string; start++)
                text_add(&text, "\\%03d", (unsigned char)*start);
    }
    text_add(&text, "\"");
    return text;
}

static void print_level(const struct starter *starter, const struct run_options *given,
                        const char *note)
{
    const struct map *map = starter->map;
    const struct level_options *options = &given->level;
    struct text solid = text_of("%s",
                                map->contents && map->contents->solid ? map->contents->solid : ""),
                goal = starter->goal;
    for (int i = 0; i < options->solid_count; i++)
        text_set(&solid, "%s%s%s", i > 0 ? solid.chars : "", i > 0 ? "," : "", options->solids[i]);
    print_comment(note);
    if (starter->made_up & ROLE_PLAYER)
        puts("-- No player was found, so its start is made up: name the real one.");
    if (given->goal_count > 0 && !options->goal)
        text_set(&goal, "%d,%d", given->goals[0].x, given->goals[0].y);
    else if (starter->made_up & ROLE_GOAL)
        puts("-- No exit was found, so this goal is made up: name the real one, or use wins().");
    const char *const values[][2] = {{"solid", solid.chars},
                                     {"walls", options->walls},
                                     {"player", starter->player.chars},
                                     {"goal", goal.chars}};
    fputs("level {", stdout);
    for (int i = 0, count = 0; i < COUNT_OF(values); i++)
        if (values[i][1] && *values[i][1])
            printf("%s %s = %s", count++ > 0 ? "," : "", values[i][0], quoted(values[i][1]).chars);
    puts(" }");
}

/* Its count, and its properties with an example of each. */
static void print_heading(const struct sort *sort)
{
    struct counts names = {0};
    struct text list = {0};
    for (int i = 0; i < sort->count; i++)
        for (int j = 0; j < sort->objects[i]->property_count; j++) {
            const struct object_property *property = &sort->objects[i]->properties[j];
            const int known = names.names.count;
            counts_add(&names, property->name, 1);
            if (names.names.count == known || strlen(list.chars) > 3 * WIDTH)
                continue;
            const bool is_short =
                property->type < VALUE_OBJECT && *property->text && strlen(property->text) <= 16;
            text_list(&list, text_of("%.40s%s%s", property->name, is_short ? "=" : "",
                                     is_short ? property->text : "")
                                 .chars);
        }
    counts_free(&names);
    print_comment(text_of("%s of these%s%s", text_count(sort->count).chars,
                          list.chars[0] ? ", with " : "", list.chars)
                      .chars);
}

/* Up to where its own options follow. */
static void begin_kind(const struct sort *sort, const char *declaration, const char *glyph)
{
    const struct level_object *first = sort->objects[0];
    const bool is_drawn =
        first->source == FROM_DRAWING && isgraph((unsigned char)*first->name) && !first->name[1];
    printf("%s(\"%s\", { from = %s", declaration, sort->name.chars,
           quoted(sort->selector.chars).chars);
    if (is_drawn || glyph)
        printf(", glyph = %s", quoted(is_drawn ? first->name : glyph).chars);
}

/* Prints the option `path`, if the level ties its rounds to them in a way that needs one. */
static bool print_path(const struct starter *starter, const struct sort *sort)
{
    const struct object_property *cells = sort_property(sort, VALUE_TEXT, PATH_WORDS " patrol");
    const struct text rounds = starter_find_rounds(starter, sort);
    bool has_path = false;
    for (int i = 0; i < sort->count; i++)
        has_path |= sort->objects[i]->path != NULL;
    if (has_path && sort_property(sort, VALUE_POINTS, "patrol")) {
        puts(",\n  path = function(object) return object.path and { object, "
             "table.unpack(object.path) } end");
    } else if (has_path) {
        return true;
    } else if (cells && isdigit((unsigned char)*cells->text) && strchr(cells->text, ',')) {
        printf(
            ",\n  path = function(object)\n"
            "    local path, n = {}, numbers(object.props[%s] or \"\")\n"
            "    for i = 2, #n, 2 do path[#path + 1] = { x = n[i - 1] + 0.5, y = n[i] + 0.5 } end\n"
            "    return path[1] and path\n  end",
            quoted(cells->name).chars);
    } else if (rounds.chars[0]) {
        printf(",\n  path = function(object)\n"
               "    for _, round in ipairs(objects(%s)) do\n"
               "      if round.path and numbers(round.name)[1] == numbers(object.name)[1] then "
               "return round.path end\n"
               "    end\n  end",
               quoted(rounds.chars).chars);
    } else {
        return false;
    }
    return true;
}

static void print_enemy(const struct starter *starter, const struct sort *sort)
{
    begin_kind(sort, "enemy", NULL);
    fputs(", speed = 3", stdout);
    if (!print_path(starter, sort)) {
        puts(", like = \"chase\" })");
        return;
    }
    const struct object_property *speed = sort_property(sort, VALUE_NUMBER, "speed");
    const double tile = (double)starter->map->tile_pixels;
    puts(",\n  fields = { leg = 1 },\n  choose = function(me)\n"
         "    local stop = me.path and me.path[me.leg] or target -- with no round, it chases\n"
         "    local steps, dx, dy = route(me.x, me.y, stop.x, stop.y)\n"
         "    if me.path and (steps or 0) == 0 then me.leg = me.leg % #me.path + 1 end");
    if (speed && tile > 0 && speed->number >= tile / 2 && speed->number <= 15 * tile)
        printf("    local pixels = me.props[%s] -- a second, it is guessed\n"
               "    return dx, dy, type(pixels) == \"number\" and pixels / %s or nil\n",
               quoted(speed->name).chars, text_float(starter->map->tile_pixels).chars);
    else
        puts("    return dx, dy");
    puts("  end,\n  -- watch = function(me) if spots(5, 90) then catch(\"seen\") end end,\n})");
}

static void print_door(const struct starter *starter, const struct sort *sort)
{
    const struct lock lock = starter_find_lock(starter, sort);
    const struct object_property *locked = sort_property(sort, VALUE_BOOLEAN, "locked");
    const int keys = starter_count(starter, PART_KEY);
    begin_kind(sort, "thing", "+");
    puts(", blocks = true,\n  touch = function(me)");
    if (keys > 0 && locked)
        printf("    if not me.props[%s] then return die() end\n", quoted(locked->name).chars);
    if (lock.of_door) {
        struct text selector = {0};
        for (int i = 0; i < starter->sort_count; i++)
            if (starter->sorts[i].part == PART_KEY)
                text_list(&selector, starter->sorts[i].selector.chars);
        printf(
            "    local opens = true -- unless the level has its key, and that has not been taken\n"
            "    for _, key in ipairs(objects(%s)) do\n"
            "      if key.id and key.props[%s] == me.props[%s] then\n"
            "        opens = not agent(key.id)\n        if opens then break end\n      end\n    "
            "end\n"
            "    if opens then die() end\n",
            quoted(selector.chars).chars, quoted(lock.of_key).chars, quoted(lock.of_door).chars);
    } else if (keys == 0) {
        puts("    die() -- no key was found, so it opens at a touch");
    } else if (keys < starter_count(starter, PART_DOOR)) {
        puts("    if game.keys > 0 then die() end -- there are fewer keys than doors, so one opens "
             "all");
    } else {
        puts("    if game.keys > 0 then game.keys = game.keys - 1; die() end");
    }
    puts("  end })");
}

static void print_thing(const struct sort *sort)
{
    static const struct {
        const char *glyph, *options;
    } things[PART_UNKNOWN + 1] = {
        [PART_KEY] = {"k", ",\n  touch = function() game.keys = game.keys + 1; die() end"},
        [PART_HAZARD] = {"^", ", touch = function() catch() end"},
        [PART_SWITCH] = {"/", ", touch = function(me) end"},
        [PART_PICKUP] = {"$", ", extra = true, touch = function() die() end"},
    };
    const char *options = things[sort->part].options;
    begin_kind(sort, sort->part < PART_SWITCH ? "thing" : "-- thing", things[sort->part].glyph);
    printf("%s })\n", options ? options : "");
}

static void print_game(const struct starter *starter, const struct run_options *given,
                       const char *note)
{
    const struct level_options *options = &given->level;
    puts("-- A starting game. All of it is guessed, so correct it; scurry-game(5) says how.");
    if (options->level > 0 || options->level_name)
        puts("-- Give the same --level whenever it is run.");
    printf("about { %s }\n",
           quoted(text_of("A game for %.60s", map_short_name(starter->map)).chars).chars);
    print_level(starter, given, note);
    if (starter_count(starter, PART_KEY) > 0)
        puts("var(\"keys\", 0)");
    if (starter_count(starter, PART_ENEMY) == 0)
        puts("\n-- No enemies were found: say what they are called, in place of &\n"
             "enemy(\"chaser\", { from = \"&\", speed = 3, like = \"chase\" })");
    for (const struct sort *sort = starter->sorts; sort < starter->sorts + starter->sort_count;
         sort++) {
        putchar('\n');
        print_heading(sort);
        if (sort->part == PART_ENEMY)
            print_enemy(starter, sort);
        else if (sort->part == PART_DOOR)
            print_door(starter, sort);
        else
            print_thing(sort);
    }
    if (starter->left_out > 0)
        printf("\n-- scurry map --layers lists %d more sort%s.\n", starter->left_out,
               plural(starter->left_out));
}

enum exit_code command_new(const struct request *request)
{
    static const char *const nothing[] = {""}; /* so that it is read as a game would read it */
    struct run_options given = request->given;
    struct strings advice = {0};
    struct map map;
    struct text message;
    given.level.claimed = nothing;
    given.level.claimed_count = 1;
    given.level.advice = &advice;
    given.level.placed = ROLE_PLAYER | ROLE_GOAL; /* the game has its own word on these */
    bool ok = operand_open_map(given.map, given.level, &map, &message);
    const bool is_advised = !ok && advice.count > 0 && !given.level.walls &&
                            given.level.solid_count == 0 && strcmp(given.map, "-") != 0;
    const char *solid = is_advised ? advice.items[0] : NULL;
    if (is_advised) {
        given.level.solids = &solid;
        given.level.solid_count = 1;
        given.level.walls = advice.count > 1 ? advice.items[1] : NULL;
        ok = operand_open_map(given.map, given.level, &map, &message);
    }
    if (ok) {
        struct starter *starter = starter_guess(&map, &given.level);
        const char *after_name = strstr(message.chars, ": ");
        const struct text note = is_advised
                                     ? text_of("Nothing says which cells are walls, so check "
                                               "these: scurry map --layers lists the rest.")
                                 : after_name ? text_of("scurry %s.", after_name + 2)
                                              : message;
        print_game(starter, &given, note.chars);
        /* The game goes to a file, which may be run unread. */
        if (is_advised || map.open_count == map_area(&map))
            report("%s: %s; set solid in the game's level{} before you trust a verdict", given.map,
                   is_advised ? "nothing says which cells are walls, so they are a blind guess"
                              : "found no walls");
        starter_free(starter);
        map_free(&map);
    }
    strings_free(&advice);
    return ok ? EXIT_OK : refuse(&message);
}
