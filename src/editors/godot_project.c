#include "editors/godot_project.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/task.h"
#include "editors/formats.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_FILES = 5000, MOST_LISTED = 100000, DEEPEST_FOLDER = 32 };

/* Godot 3 numbers its external and its own resources apart. */
static struct godot_link *link_at(struct godot_file *file, bool is_external, const char *id)
{
    const struct text key = text_of("%c%.*s", is_external ? 'e' : 's', trimmed_length(id), id);
    return GROW_TO(file->links, file->link_capacity,
                   intern(&file->ids, key.chars, strlen(key.chars)));
}

static struct godot_file *make_file(struct godot_project *project, const char *path,
                                    const struct node *root)
{
    struct godot_file *file = allocate(1, sizeof *file);
    *file =
        (struct godot_file){.path = string_copy(path),
                            .stem = document_keep(project->document, file_name(path).stem.chars),
                            .format = node_int(section_header(root->first), "format"),
                            .root = root,
                            .resource = node_child(root, "resource")};
    EACH_CHILD (section, root) {
        const bool is_external = node_is(section, "ext_resource");
        if (is_external || node_is(section, "sub_resource"))
            link_at(file, is_external, node_text(section_header(section), "id"))->section = section;
    }
    return file;
}

/* Where the file of that path is kept. */
static struct godot_file **file_slot(struct godot_project *project, const char *path)
{
    return GROW_TO(project->files, project->file_capacity,
                   intern(&project->paths, path, strlen(path)));
}

struct godot_file *project_open(struct godot_project *project, const struct node *root)
{
    char path[PATH_MAX];
    if (!realpath(project->document->path, path) && !realpath(".", path))
        path[0] = '\0';
    struct godot_file *file = *file_slot(project, path) = make_file(project, path, root);
    for (char *end = path + strlen(path); end && !project->folder; end = strrchr(path, '/')) {
        *end = '\0';
        if (file_exists(text_of("%s/project.godot", path).chars))
            project->folder = string_copy(path);
    }
    return file;
}

void project_free(struct godot_project *project)
{
    for (int i = 0; i < project->paths.count; i++) {
        struct godot_file *file = project->files[i];
        if (!file)
            continue;
        for (int j = 0; j < file->ids.count; j++)
            free(file->links[j].error);
        intern_set_free(&file->ids);
        free(file->links);
        free(file->path);
        free(file);
    }
    free((void *)project->files);
    free(project->folder);
    intern_set_free(&project->paths);
    strings_free(&project->listed_paths);
    strings_free(&project->listed_uids);
}

bool project_spend(struct godot_project *project, int64_t values)
{
    return document_spend(project->document, 3 * values);
}

/* As much of a file's first line as fits, or nothing. */
static struct text first_line(const char *path)
{
    struct text line = {0};
    FILE *stream = fopen(path, "re");
    if (stream) {
        if (!fgets(line.chars, sizeof line.chars, stream))
            line.chars[0] = '\0';
        fclose(stream);
    }
    return line;
}

static bool is_text_resource(const char *path)
{
    const char *ending = file_name(path).ending;
    return strcasecmp(ending, ".tscn") == 0 || strcasecmp(ending, ".tres") == 0 ||
           strcasecmp(ending, ".escn") == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_FOLDER */
static void list_folder(struct godot_project *project, const char *folder, int depth, int *seen)
{
    DIR *stream = depth < DEEPEST_FOLDER ? opendir(text_of("%s/", folder).chars) : NULL;
    if (!stream)
        return;
    for (const struct dirent *entry;
         ++*seen < MOST_LISTED && !task_abandoned() && (entry = readdir(stream));) {
        const struct text path = text_of("%s/%s", folder, entry->d_name);
        struct stat status;
        if (entry->d_name[0] == '.' || lstat(path.chars, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            list_folder(project, path.chars, depth + 1, seen);
        if (!S_ISREG(status.st_mode) || !is_text_resource(path.chars))
            continue;
        const struct text line = first_line(path.chars);
        const char *uid = strstr(line.chars, "uid://");
        strings_add(&project->listed_paths, path.chars);
        strings_add(&project->listed_uids, uid ? text_take(&uid, "\"").chars : "");
    }
    closedir(stream);
}

/*
 * Godot goes by the uid when a file has moved, and Windows ignores letter case. Failing both, the
 * path stays as it is.
 */
static void seek(struct godot_project *project, const char *uid, struct text *path)
{
    if (!project->is_listed)
        list_folder(project, project->folder, 0, &(int){0});
    project->is_listed = true;
    if (!project_spend(project, project->listed_paths.count))
        return;
    const char *found = NULL;
    for (int i = 0; i < project->listed_paths.count; i++) {
        const char *listed = project->listed_paths.items[i];
        if ((*uid && strcmp(project->listed_uids.items[i], uid) == 0) ||
            (!found && strcasecmp(listed, path->chars) == 0))
            found = listed;
    }
    if (found)
        text_set(path, "%s", found);
}

/* Finds the file that an ext_resource names, as a path with no links in it. */
static bool locate(struct godot_project *project, const struct godot_file *from,
                   const struct node *header, char real[static PATH_MAX])
{
    struct text *error = project->document->error;
    const char *uid = node_text(header, "uid");
    const char *name = *node_text(header, "path") ? node_text(header, "path") : uid;
    if (!project->folder)
        return FAIL(error,
                    "it needs %.300s, but is in no Godot project; put a project.godot, even an "
                    "empty one, in the folder that res:// stands for",
                    name);
    const char *slash = strrchr(from->path, '/');
    struct text path =
        strncmp(name, "res://", 6) == 0
            ? text_of("%s/%s", project->folder, name + 6)
            : text_of("%.*s/%s", slash ? (int)(slash - from->path) : 0, from->path, name);
    if (!file_exists(path.chars))
        seek(project, strncmp(name, "uid://", 6) == 0 ? name : uid, &path);
    const size_t length = strlen(project->folder);
    const bool exists = realpath(path.chars, real);
    if (exists && (strncmp(real, project->folder, length) != 0 || real[length] != '/'))
        return FAIL(error, "it needs %.300s, which leads out of the project in %.300s; move it in",
                    name, project->folder);
    strings_add(project->document->options.referred, path.chars);
    if (!exists)
        return FAIL(error, "it needs %.300s, which is missing from the project in %.300s", name,
                    project->folder);
    if (!is_text_resource(real))
        return FAIL(error,
                    "it needs %.300s, which is binary or imported; in Godot, save that as a .tscn "
                    "or .tres, and use it instead",
                    name);
    return file_has_content(real) ||
           FAIL(error, "it needs %.300s, which is empty, or no regular file", name);
}

static struct godot_file *load(struct godot_project *project, const char *path)
{
    struct document *document = project->document;
    struct godot_file **slot = file_slot(project, path);
    if (*slot)
        return *slot;
    if (project->paths.count > MOST_FILES) {
        text_set(document->error, "it refers to more than the limit of %d files", MOST_FILES);
        return NULL;
    }
    const struct node *root = format_load(document, path);
    return *slot = root ? make_file(project, path, root) : NULL;
}

static struct godot_link *link_of(struct godot_value reference)
{
    const struct node *call = node_first(reference.node);
    if (!call || !(node_is(call, "ExtResource") || node_is(call, "SubResource")))
        return NULL;
    return link_at(reference.file, node_is(call, "ExtResource"),
                   skip_blanks(call_arguments(reference.node)));
}

bool project_follow(struct godot_project *project, struct godot_value reference,
                    struct godot_value *section)
{
    struct text *error = project->document->error;
    struct godot_link *link = link_of(reference);
    *section = (struct godot_value){0};
    if (!link)
        return true;
    if (!link->section)
        return FAIL(error, "%.300s uses %s(%.60s), which it does not have; save it again in Godot",
                    reference.file->path, reference.node->first->name,
                    call_arguments(reference.node));
    if (node_is(link->section, "sub_resource")) {
        *section = (struct godot_value){link->section, reference.file};
        return true;
    }
    if (!link->file && !link->error) {
        char path[PATH_MAX];
        if (locate(project, reference.file, section_header(link->section), path))
            link->file = load(project, path);
        if (!link->file)
            link->error = duplicate(error, 1, sizeof *error);
    }
    if (!link->file)
        return FAIL(error, "%s", link->error->chars);
    const struct godot_file *file = link->file;
    *section =
        (struct godot_value){file->resource ? file->resource : file->root->first, link->file};
    return true;
}

const char *resource_type(struct godot_value section)
{
    const bool is_main = section.node && section.node == section.file->resource;
    return node_text(section_header(is_main ? section.file->root->first : section.node), "type");
}

double value_number(struct godot_value value, double otherwise)
{
    const char *text = value.node && value.node->text ? value.node->text : "";
    arguments_take(&text, &otherwise);
    return otherwise;
}

uint32_t value_bits(struct godot_value value)
{
    return (uint32_t)(int64_t)value_number(value, 1);
}

bool value_flag(struct godot_value value, bool otherwise)
{
    return value.node && value.node->text ? strcmp(value.node->text, "true") == 0 : otherwise;
}

struct point value_point(struct godot_value value, struct point otherwise)
{
    const char *arguments = call_arguments(value.node);
    arguments_take_point(&arguments, &otherwise);
    return otherwise;
}

void value_add_property(struct document *document, struct traits *traits, const char *name,
                        struct godot_value value)
{
    const struct node *node = value.node;
    const struct godot_link *link = link_of(value);
    const char *text = node->text ? node->text
                       : link     ? node_text(section_header(link->section), "path")
                                  : call_arguments(node);
    const bool is_bare = node->text && !node->is_quoted;
    const enum value_type type = is_bare ? value_type_of(text) : VALUE_TEXT;
    if (is_bare && type == VALUE_TEXT) /* null */
        return;
    if (node->first && !*node->first->name) {
        struct node *list = node_pool_add(&document->pool, NULL, "");
        EACH_CHILD (item, node) {
            const char *part = item->text ? item->text : call_arguments(item);
            node_add_text(list, part, (int)strlen(part));
            node_add_text(list, ", ", item->next ? 2 : 0);
        }
        text = list->text;
    }
    traits_add_property(traits, name, text, type);
}
