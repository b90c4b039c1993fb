#include "live/puzzles.h"

#include "base/numbers.h"
#include "behaviours/demos.h"
#include "options/run_options.h"
#include "rule/rule.h"

#include <string.h>

static const struct puzzle {
    const char *demo, *map;
} puzzles[] = {
    {"chase", "puzzle-1"},        {"chase", "puzzle-2"},        {"chase", "puzzle-3"},
    {"chase", "puzzle-4"},        {"chase", "puzzle-5"},        {"guard", "puzzle-6"},
    {"ghosts", "puzzle-7"},       {"monster", "puzzle-8"},      {"heist", "heist-1"},
    {"heist", "heist-2"},         {"keep", "keep-1"},           {"keep", "keep-2"},
    {"labyrinth", "labyrinth-1"}, {"labyrinth", "labyrinth-2"}, {"labyrinth", "labyrinth-3"},
};

/* A build may lack the library for an editor's file. */
static bool has_level(const struct demo *demo, const char *name)
{
    struct map map;
    if (!open_bundled_for(demo, name, &map, &(struct text){0}))
        return false;
    map_free(&map);
    return true;
}

void puzzles_load_demos(void)
{
    for (int i = 0; i < COUNT_OF(puzzles); i++) {
        struct text error; /* a build without Lua offers only the chaser */
        const struct demo *demo =
            demo_find(puzzles[i].demo) ? NULL : rule_open(puzzles[i].demo, &error);
        if (demo && has_level(demo, puzzles[i].map))
            demo_register(demo, &error);
    }
}

bool puzzles_are_for(const struct demo *demo)
{
    for (int i = 0; i < COUNT_OF(puzzles); i++)
        if (strcmp(puzzles[i].demo, demo_name(demo)) == 0)
            return true;
    return false;
}

const char *puzzle_after(const struct demo *demo, const char *map)
{
    const char *owner = puzzles_are_for(demo) || demo_game(demo) ? demo_name(demo) : puzzles->demo;
    for (const struct puzzle *puzzle = puzzles; puzzle < puzzles + COUNT_OF(puzzles); puzzle++) {
        if (strcmp(puzzle->demo, owner) != 0)
            continue;
        if (!map)
            return puzzle->map;
        map = strcmp(puzzle->map, map) == 0 ? NULL : map;
    }
    return NULL;
}

static bool is_puzzle(const char *map)
{
    for (int i = 0; i < COUNT_OF(puzzles); i++)
        if (strcmp(puzzles[i].map, map) == 0)
            return true;
    return false;
}

const char *plain_map_after(const char *map)
{
    const struct bundled_file *next = map ? bundled_find(map) + 1 : bundled_maps;
    while (next->name && is_puzzle(next->name))
        next++;
    return next->name;
}
