#include "files/operand.h"

#include "base/file.h"
#include "editors/editor.h"
#include "level/bundled.h"
#include "rule/rule.h"

#include <string.h>
#include <strings.h>

bool operand_open(const char *operand, struct level_options options, struct scene *scene,
                  struct text *message)
{
    *scene = (struct scene){0};
    *message = (struct text){0};
    struct map *map = &scene->setup.map;
    struct lines lines = {0};
    const bool ok = options.parsed ? level_read(map, &options.parsed->lines, options, message)
                    : strcmp(operand, "-") != 0 && !file_exists(operand)
                        ? bundled_read(map, operand, options, message)
                        : lines_read(&lines, operand, message) &&
                              (scene_claims(&lines) ? scene_read(scene, &lines, message)
                                                    : level_read(map, &lines, options, message));
    lines_free(&lines);
    map->target_is_marked = map->has_target;
    return ok;
}

bool operand_open_map(const char *operand, struct level_options options, struct map *map,
                      struct text *message)
{
    struct scene scene;
    if (!operand_open(operand, options, &scene, message))
        return false;
    if (scene.setup.demo && demo_game(scene.setup.demo) && options.is_played &&
        options.claimed_count == 0) {
        text_set(message,
                 "%.400s is a scene of the game %s, whose level means nothing without it; name the "
                 "game before it",
                 operand, demo_name(scene.setup.demo));
        scene_free(&scene);
        return false;
    }
    if (scene.setup.demo)
        text_set(message, "%.400s: took only the map that this scene of %s began on", operand,
                 demo_name(scene.setup.demo));
    *map = scene.setup.map;
    scene.setup.map = (struct map){0};
    scene_free(&scene);
    return true;
}

/* Whether a line calls a function with a name in quotes, as in enemy("bat"). */
static bool declares(const char *line, const char *function)
{
    const char *call = strstr(line, function);
    if (!has_word(line, function))
        return false;
    call += strlen(function);
    call += strspn(call, " \t(");
    return *call == '"' || *call == '\'';
}

static bool belongs_to_rule(const char *line)
{
    return declares(line, "enemy") || declares(line, "thing") ||
           (has_word(line, "function") && (has_word(line, "choose") || has_word(line, "step")));
}

/* A .lua file may be a level: Tiled's export, or a table of rows with nothing that a rule must
 * have. */
static bool holds_only_a_level(const char *path)
{
    struct lines lines;
    struct text error;
    if (!file_has_content(path) || !lines_read(&lines, path, &error))
        return false;
    bool defines = false;
    for (int i = 0; i < lines.count; i++)
        defines |= belongs_to_rule(lines.line[i]);
    const bool level = editor_claims(&lines) || (!defines && level_count(&lines) > 0);
    lines_free(&lines);
    return level;
}

bool operand_names_rule(const char *operand, bool may_be_level)
{
    if (strcasecmp(file_name(operand).ending, ".lua") == 0)
        return !may_be_level || !holds_only_a_level(operand);
    return !file_exists(operand) && bundled_file_find(bundled_rules, operand);
}
