#include "editors/formats.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "editors/godot_text.h"

#include <ctype.h>
#include <string.h>

static int first_line(const struct lines *lines)
{
    int line = 0;
    for (; line < lines->count; line++) {
        const char *text = skip_blanks(lines->line[line]);
        if (*text && strncmp(text, "//", 2) != 0 && strncmp(text, "--", 2) != 0 && *text != ';')
            break;
    }
    return line;
}

/* From the first line that counts. Those before it are left empty, to keep the lines' numbers. */
static char *joined(const struct lines *lines)
{
    size_t size = 1;
    for (int i = 0; i < lines->count; i++)
        size += strlen(lines->line[i]) + 1;
    char *text = allocate(size, 1), *end = text;
    for (int i = 0, first = first_line(lines); i < lines->count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? "\n" : ""), i < first ? "" : lines->line[i]);
    return text;
}

static bool mentions(const struct lines *lines, const char *signs)
{
    do {
        const struct text sign = text_take(&signs, "|");
        const size_t length = strlen(sign.chars);
        const bool is_key = sign.chars[0] == '"' && sign.chars[length - 1] == '"';
        for (int i = 0; i < lines->count; i++)
            for (const char *at = lines->line[i]; (at = strstr(at, sign.chars)); at++)
                if (!is_key || *skip_blanks(at + length) == ':')
                    return true;
    } while (*signs);
    return false;
}

/* Other XML and JSON may well be rows of cells in a wrapper, which level/ reads. */
static bool is_xml_without_rows(const struct lines *lines)
{
    return lines->count - first_line(lines) <= 2 && !mentions(lines, ",");
}

/* Rows are lists side by side, equally long strings that are no words, or lines of numbers. */
static bool begins_rows(const char *list)
{
    const char *first = list + strspn(list, " \t\n");
    if (*first == '[')
        return first[1 + strspn(first + 1, " \t\n")] != '{';
    if (*first != '"')
        return strspn(first, "-0123456789., \t") > 4 &&
               first[strspn(first, "-0123456789., \t")] == '\n';
    const size_t length = strcspn(first + 1, "\"");
    const char *second = first + 1 + length + strspn(first + 1 + length, "\", \t\n");
    bool is_word = false;
    for (size_t i = 2; i <= length; i++)
        is_word |= islower((unsigned char)first[i]) && islower((unsigned char)first[i - 1]) &&
                   first[i] != first[i - 1];
    return second[-1] == '"' && strcspn(second, "\"") == length && !is_word;
}

static bool is_json_without_rows(const struct lines *lines)
{
    char *text = joined(lines);
    bool has_rows = false;
    for (const char *at = text; !has_rows && (at = strchr(at, '[')); at++)
        has_rows = begins_rows(at + 1);
    free(text);
    return !has_rows;
}

/* The first that fits is the file's. */
static const struct format formats[] = {
    {"{", "\"jsonVersion\"|\"__header__\"|\"layerInstances\"|\"intGridCsv\"", NULL, json_parse,
     ldtk_read, NULL},
    {"{", "\"tilewidth\"|\"compressionlevel\"|\"infinite\"|\"tilelayer", NULL, json_parse,
     tiled_read, NULL},
    {"{", "\"ogmoVersion\"|\"gridCellWidth\"", .refusal = "from Ogmo Editor" GIVE_A_LEVEL},
    {"{", "\"$GMRoom\"|\"resourceType\"|\"modelName\"", .refusal = "from GameMaker" GIVE_A_LEVEL},
    {"{", "\"uniqueIdentifer\"",
     .refusal = "LDtk's simplified export; give the .ldtk project, or the layer's .csv"},
    {"{", "\"automappingRulesFile\"|\"extensionsPath\"|\"expandedProjectPaths\"",
     .refusal = "a Tiled project, which holds no level; give one of its maps"},
    {"{", "\"onlyShowAdjacentMaps\"|\"multiplierX\"|\"type\": \"world",
     .refusal = "a Tiled world, which only places maps; give one of them"},
    {"{", "\"object\"", is_json_without_rows, json_parse, tiled_read, NULL},
    {"{", "\":", is_json_without_rows, .refusal = "JSON of another kind" GIVE_A_LEVEL},
    {"<",
     " tilewidth=| orientation=|<tileset|<template|<!ENTITY|encoding=\"base64\"|<tile gid=|<chunk "
     "|<map version",
     NULL, xml_parse, tiled_read, NULL},
    {"<?xml", "", is_xml_without_rows, xml_parse, tiled_read, NULL},
    {"[gd_", "[gd_scene", NULL, godot_parse, godot_read, NULL},
    {"[gd_", "",
     .refusal = "a Godot resource, such as a tile set; give a .tscn scene that uses it"},
    {"[", "\":", is_json_without_rows, .refusal = "JSON of another kind" GIVE_A_LEVEL},
    {"config_version", "", .refusal = "a Godot project's settings; give one of its .tscn scenes"},
    {"return", "luaversion|tiledversion|firstgid", NULL, tiled_lua_parse, tiled_read, NULL},
    {"local", "luaversion", NULL, tiled_lua_parse, tiled_read, NULL}, /* as people change it */
    {"%YAML", "!u!", .refusal = "from Unity" GIVE_A_LEVEL},
    {"tile_set:", "", .refusal = "from Defold" GIVE_A_LEVEL},
    {"", "\"tilewidth\"|\"layerInstances\"|<map version",
     .refusal =
         "an editor's file inside other text, such as a script; give it as the editor saved it"},
};

static bool starts_as(const struct lines *lines, const struct format *format)
{
    const int line = first_line(lines);
    return line < lines->count &&
           strncmp(skip_blanks(lines->line[line]), format->start, strlen(format->start)) == 0;
}

const struct format *format_of(const struct lines *lines)
{
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++)
        if (starts_as(lines, format) && mentions(lines, format->signs) &&
            (!format->claims || format->claims(lines)))
            return format;
    return NULL;
}

const struct node *format_parse(struct node_pool *pool, const struct lines *lines,
                                struct text *error)
{
    const struct format *format = formats;
    while (format < formats + COUNT_OF(formats) && !(format->parse && starts_as(lines, format)))
        format++;
    if (format == formats + COUNT_OF(formats)) {
        text_set(error, "this is damaged, or no editor's file");
        return NULL;
    }
    char *text = joined(lines);
    const struct node *root = format->parse(pool, text, error);
    free(text);
    return root;
}

const struct node *format_load(struct document *document, const char *path)
{
    struct lines lines;
    if (!lines_read(&lines, path, document->error))
        return NULL;
    const struct node *root = format_parse(&document->pool, &lines, document->error);
    if (!root)
        lines_locate(&lines, -1, document->error);
    lines_free(&lines);
    return root;
}
