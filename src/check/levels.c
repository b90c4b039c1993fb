#include "check/levels.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "files/scene.h"
#include "level/level.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static void add(struct level_list *list, const char *path, const char *name, int number)
{
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (struct listed_level){
        string_copy(path), string_copy(name ? text_of("%s:%s", path, name).chars : path), number};
}

static bool ends_in(const char *path, const char *endings)
{
    while (*endings)
        if (strcasecmp(file_name(path).ending, text_take(&endings, " ").chars) == 0)
            return true;
    return false;
}

/* In a folder, an ending can say that a file is a level, however damaged, or that it may be one. */
static void add_file(struct level_list *list, const char *path, bool named, bool every_level)
{
    const bool is_level = named || ends_in(path, ".tmx .tmj .ldtk .map");
    const bool may_be = ends_in(path, ".tscn .json .xml .lua .js .csv .tsv .txt .xsb .sok .lvl");
    struct lines lines = {0};
    struct strings names = {0};
    struct text error;
    int count = 0;
    if ((is_level || may_be) && file_has_content(path))
        count = !lines_read(&lines, path, &error) ? ends_in(path, ".tscn .csv .xsb .sok")
                : scene_claims(&lines)            ? 0
                                                  : level_names(&lines, &names);
    const bool is_split = every_level && (count > 1 || names.count > 0);
    for (int i = 0; is_split && i < count; i++)
        add(list, path, i < names.count ? names.items[i] : text_of("%d", i + 1).chars, i + 1);
    if (count == 0 && !is_level)
        list->passed_over++;
    else if (!is_split)
        add(list, path, NULL, 0);
    strings_free(&names);
    lines_free(&lines);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* A link to a folder is followed only if it is named, so that no loop of links is. */
static void add_path(struct level_list *list, const char *path, bool named, bool every_level)
{
    struct stat status;
    struct dirent **entries;
    if ((named ? stat(path, &status) : lstat(path, &status)) != 0 || !S_ISDIR(status.st_mode)) {
        add_file(list, path, named, every_level);
        return;
    }
    const int count = scandir(path, &entries, is_visible, versionsort);
    if (count < 0) {
        add(list, path, NULL, 0);
        return;
    }
    for (int i = 0; i < count; i++) {
        char *inner;
        if (asprintf(&inner, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                     entries[i]->d_name) < 0)
            out_of_memory();
        add_path(list, inner, false, every_level);
        free(inner);
        free(entries[i]);
    }
    free(entries);
}

void level_list_add(struct level_list *list, const char *path, bool every_level)
{
    add_path(list, path, true, every_level);
}

void level_list_free(struct level_list *list)
{
    for (int i = 0; i < list->count; i++) {
        free(list->items[i].path);
        free(list->items[i].label);
    }
    free(list->items);
}
