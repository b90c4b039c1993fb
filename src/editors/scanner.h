/* The steps that the parsers of Godot's text and of Tiled's Lua share. */
#ifndef SCURRY_EDITORS_SCANNER_H
#define SCURRY_EDITORS_SCANNER_H

#include "editors/tree.h"

struct scanner {
    struct node_pool *pool;
    const char *start, *at;
    struct text *error;
    size_t (*comment_length)(const char *text); /* 0 if none starts there */
    const char *remedy;                         /* for a damaged file */
};

/* Steps over blanks and comments, and returns the character after them. */
char peek(struct scanner *scanner);

/* Each steps over the mark if it is next. For the second, anything else is an error. */
bool accept_mark(struct scanner *scanner, char mark);
bool expect_mark(struct scanner *scanner, char mark);

/* Fails, with an error that names the line. */
bool expected(const struct scanner *scanner, const char *what);

/* From its opening quote. With no node, the string is only stepped over. */
bool scan_quoted(struct scanner *scanner, struct node *node);

#endif
