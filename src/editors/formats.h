/* The editors' formats, each told by its signature. */
#ifndef SCURRY_EDITORS_FORMATS_H
#define SCURRY_EDITORS_FORMATS_H

#include "editors/document.h"

#define GIVE_A_LEVEL "; give a level that an editor saved, or a grid exported as CSV"

struct format {
    const char *start; /* of the file, after any blank lines and comments */
    const char *signs; /* one of these, between bars, is in it; one in quotes is a key */
    bool (*claims)(const struct lines *lines); /* a further test, or NULL */

    /* A format that is read has both of these. */
    struct node *(*parse)(struct node_pool *pool, const char *text, struct text *error);
    bool (*read)(struct document *document, const struct node *root);

    const char *refusal; /* what else it is, and what to give instead */
};

/* NULL if it is for the readers of drawings and sheets. */
const struct format *format_of(const struct lines *lines);

/* These are NULL on an error. The second is for a file that a level refers to. */
const struct node *format_parse(struct node_pool *pool, const struct lines *lines,
                                struct text *error);
const struct node *format_load(struct document *document, const char *path);

bool tiled_read(struct document *document, const struct node *root);
bool ldtk_read(struct document *document, const struct node *root);
bool godot_read(struct document *document, const struct node *root);

/* Tiled's Lua export, as the tree that its JSON would give. */
struct node *tiled_lua_parse(struct node_pool *pool, const char *text, struct text *error);

#endif
