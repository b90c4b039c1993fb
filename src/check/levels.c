#include "check/levels.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "files/scene.h"
#include "level/level.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static void add(struct level_list *list, const char *path, const char *name, int number)
{
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (struct listed_level){
        string_copy(path), string_copy(name ? text_of("%s:%s", path, name).chars : path), number,
        NULL};
}

static bool ends_in(const char *path, const char *endings)
{
    while (*endings)
        if (strcasecmp(file_name(path).ending, text_take(&endings, " ").chars) == 0)
            return true;
    return false;
}

/* Files with these endings are levels, however damaged. */
static const char level_endings[] = ".tmx .tmj .ldtk";
/* So are these, unless they are recognised as something else. */
static const char likely_endings[] = ".tscn .map";
/* These are levels if they hold a grid. Most others must also have a player in it. */
static const char grid_endings[] = ".txt .csv .tsv .xsb .sok .lvl .level .json .xml .lua .js";
static const char backup_endings[] = ".bak .orig";

enum texture { UNREADABLE, PROSE, BINARY, OTHER_TEXT };

/* By its first bytes, in whatever encoding. Prose and scripts are mostly letters, of many sorts. */
static enum texture texture_of(const char *path)
{
    enum { SAMPLE_BYTES = 8192, MANY_LETTERS = 15 };
    FILE *stream = fopen(path, "r");
    if (!stream)
        return UNREADABLE;
    int marks = 0, letters = 0;
    unsigned alphabet = 0;
    bool has_nul = false;
    for (int i = 0, c; i < SAMPLE_BYTES && (c = getc(stream)) != EOF; i++) {
        has_nul |= c == 0;
        marks += c > ' ';
        if (isascii(c) && isalpha(c)) {
            letters++;
            alphabet |= 1U << (tolower(c) - 'a');
        }
    }
    fclose(stream);
    return 2 * letters > marks && __builtin_popcount(alphabet) >= MANY_LETTERS ? PROSE
           : has_nul                                                           ? BINARY
                                                                               : OTHER_TEXT;
}

static bool has_player(const struct lines *lines, struct level_options options)
{
    struct map map;
    options.goal = options.enemies = NULL;
    if (!level_read(&map, lines, options, &(struct text){0}))
        return false;
    const bool found = map.has_target;
    map_free(&map);
    return found;
}

/* Whether a file that was only met in a folder is to be judged. It has so many grids or levels. */
static bool holds_levels(const struct level_list *list, const struct lines *lines, int count,
                         enum texture texture)
{
    const char *path = lines->name;
    const bool is_likely = ends_in(path, likely_endings), may_be = ends_in(path, grid_endings);
    if (scene_claims(lines))
        return false;
    if (editor_claims(lines))
        return count > 0 && (is_likely || may_be);
    return is_likely || (may_be && count > 0 && texture != PROSE) ||
           has_player(lines, list->options);
}

/* Lists a file's levels, and returns whether it has any. A sure one is listed whatever it holds. */
static bool add_levels(struct level_list *list, const char *path, bool is_sure)
{
    const enum texture texture = is_sure ? OTHER_TEXT : texture_of(path);
    const bool is_likely = ends_in(path, likely_endings), may_be = ends_in(path, grid_endings);
    if (!is_sure && !is_likely && !may_be && texture != OTHER_TEXT)
        return false;
    struct lines lines = {0};
    struct strings names = {0};
    /* A pipe can be read only once, so it is left to the judging. */
    const bool is_text = file_has_content(path) && lines_read(&lines, path, &(struct text){0});
    const int count = is_text && !scene_claims(&lines) ? level_names(&lines, &names) : 0;
    const bool is_damaged =
        may_be && texture != PROSE && (texture == UNREADABLE || file_has_content(path));
    const bool has_any =
        is_sure || (is_text ? holds_levels(list, &lines, count, texture) : is_likely || is_damaged);
    const bool is_split =
        !list->options.level && !list->options.level_name && (count > 1 || names.count > 0);
    for (int i = 0; has_any && is_split && i < count; i++)
        add(list, path, i < names.count ? names.items[i] : text_of("%d", i + 1).chars, i + 1);
    if (has_any && !is_split)
        add(list, path, NULL, 0);
    strings_free(&names);
    lines_free(&lines);
    return has_any;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Its entries go on a stack, the first on top. A folder is opened once, as links may loop. */
static void open_folder(struct level_list *list, const char *path, const struct stat *status,
                        struct strings *pending)
{
    const uint64_t identity[] = {status->st_dev, status->st_ino};
    const int known = list->folders.count;
    if (intern(&list->folders, identity, sizeof identity) < known)
        return;
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, versionsort);
    if (count < 0) {
        add(list, path, NULL, 0);
        return;
    }
    for (int i = count - 1; i >= 0; i--) {
        char *inner;
        if (asprintf(&inner, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                     entries[i]->d_name) < 0)
            out_of_memory();
        strings_add(pending, inner);
        free(inner);
        free(entries[i]);
    }
    free(entries);
}

static void add_path(struct level_list *list, const char *path, bool named, struct strings *pending)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        open_folder(list, path, &status, pending);
        return;
    }
    const bool is_ignored =
        !named && ((exists && !S_ISREG(status.st_mode)) || ends_in(path, backup_endings) ||
                   path[strlen(path) - 1] == '~');
    const struct file_name name = file_name(path);
    if (is_ignored || !add_levels(list, path, named || ends_in(path, level_endings)))
        counts_add(&list->passed_over, *name.ending ? name.ending : name.stem.chars, 1);
}

void level_list_add(struct level_list *list, const char *path)
{
    struct strings pending = {0};
    add_path(list, path, true, &pending);
    while (pending.count > 0) {
        char *next = pending.items[--pending.count];
        add_path(list, next, false, &pending);
        free(next);
    }
    strings_free(&pending);
}

struct text level_list_describe_rest(const struct level_list *list)
{
    enum { MOST_ENDINGS = 12 };
    int files = 0;
    for (int i = 0; i < list->passed_over.names.count; i++)
        files += (int)list->passed_over.times[i];
    return files == 0 ? (struct text){0}
                      : text_of("passed over %d file%s with no level: %s", files, plural(files),
                                counts_text(&list->passed_over, MOST_ENDINGS).chars);
}

static struct listed_level *first_of_file(const struct level_list *list, int index)
{
    return &list->items[index - max_int(list->items[index].number - 1, 0)];
}

const struct parsed_file *level_list_hold(struct level_list *list, int index)
{
    struct listed_level *first = first_of_file(list, index);
    if (first->number > 0 && !first->parsed)
        first->parsed = parsed_file_open(first->path);
    return first->parsed;
}

void level_list_release(struct level_list *list, int index)
{
    struct listed_level *first = first_of_file(list, index);
    if (index + 1 < list->count && first_of_file(list, index + 1) == first)
        return;
    parsed_file_close(first->parsed);
    first->parsed = NULL;
}

void level_list_free(struct level_list *list)
{
    for (int i = 0; i < list->count; i++) {
        parsed_file_close(list->items[i].parsed);
        free(list->items[i].path);
        free(list->items[i].label);
    }
    free(list->items);
    counts_free(&list->passed_over);
    intern_set_free(&list->folders);
}
