/* XML, by expat. */
#include "editors/tree.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

struct parsing {
    XML_Parser parser;
    struct node_pool *pool;
    struct node *root, *open;
    int depth;
    int skipped; /* how many of the open elements have no node */
    bool refused;
    struct text *error;
};

static void refuse(struct parsing *parsing)
{
    parsing->refused = true;
    XML_StopParser(parsing->parser, XML_FALSE);
}

static void begin_element(void *context, const char *name, const char **attributes)
{
    struct parsing *parsing = context;
    struct node *parent = parsing->open;
    if (parsing->refused || !node_pool_has_room(parsing->pool, ++parsing->depth, parsing->error)) {
        refuse(parsing);
        return;
    }
    /* A node for each tile would take fifty times the room. */
    if (parsing->skipped || (parent && strcmp(name, "tile") == 0 &&
                             (node_is(parent, "data") || node_is(parent, "chunk")))) {
        const bool has_id = attributes[0] && strcmp(attributes[0], "gid") == 0;
        node_add_number(parent, has_id ? (uint32_t)strtoul(attributes[1], NULL, 10) : 0);
        parsing->skipped++;
        return;
    }
    parsing->open = node_pool_add(parsing->pool, parent, name);
    if (!parent)
        parsing->root = parsing->open;
    for (; *attributes; attributes += 2)
        node_add_text(node_pool_add(parsing->pool, parsing->open, attributes[0]), attributes[1],
                      (int)strlen(attributes[1]));
}

static void end_element(void *context, const char *name)
{
    (void)name;
    struct parsing *parsing = context;
    parsing->depth--;
    if (parsing->skipped)
        parsing->skipped--;
    else if (!parsing->refused)
        parsing->open = parsing->open->parent;
}

static void take_text(void *context, const char *text, int length)
{
    const struct parsing *parsing = context;
    if (parsing->open && !parsing->open->number_count)
        node_add_text(parsing->open, text, length);
}

/* Old maps name a DTD, which is harmless. One inside the file can multiply its size. */
static void begin_doctype(void *context, const char *name, const char *system, const char *public,
                          int has_declarations)
{
    (void)name;
    (void)system;
    (void)public;
    struct parsing *parsing = context;
    if (!has_declarations)
        return;
    text_set(parsing->error, "it declares XML entities or defaults, as no editor's file does; "
                             "take out its DOCTYPE");
    refuse(parsing);
}

struct node *xml_parse(struct node_pool *pool, const char *text, struct text *error)
{
    struct parsing parsing = {XML_ParserCreate("UTF-8"), pool, .error = error};
    if (!parsing.parser) {
        text_set(error, "out of memory");
        return NULL;
    }
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(parsing.parser, take_text);
    XML_SetStartDoctypeDeclHandler(parsing.parser, begin_doctype);
    const char *start = text + strspn(text, " \t\n");
    const bool ok = XML_Parse(parsing.parser, start, (int)strlen(start), XML_TRUE) == XML_STATUS_OK;
    if (!ok && !parsing.refused)
        text_set(error, "the XML is cut short or damaged at line %lu (%s); save it again",
                 (unsigned long)XML_GetCurrentLineNumber(parsing.parser),
                 XML_ErrorString(XML_GetErrorCode(parsing.parser)));
    XML_ParserFree(parsing.parser);
    return ok ? parsing.root : NULL;
}
