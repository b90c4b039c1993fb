#include "editors/scanner.h"

#include <string.h>

char peek(struct scanner *scanner)
{
    for (size_t length = 1; length > 0; scanner->at += length) {
        scanner->at += strspn(scanner->at, " \t\n");
        length = scanner->comment_length(scanner->at);
    }
    return *scanner->at;
}

bool accept_mark(struct scanner *scanner, char mark)
{
    const bool found = peek(scanner) == mark;
    scanner->at += found;
    return found;
}

bool expect_mark(struct scanner *scanner, char mark)
{
    return accept_mark(scanner, mark) || expected(scanner, text_of("'%c'", mark).chars);
}

bool expected(const struct scanner *scanner, const char *what)
{
    int line = 1;
    for (const char *at = scanner->start; at < scanner->at; at++)
        line += *at == '\n';
    return FAIL(scanner->error, "it is cut short or damaged at line %d, where %s should be; %s",
                line, what, scanner->remedy);
}

bool scan_quoted(struct scanner *scanner, struct node *node)
{
    static const char letters[] = "bfnrt", codes[] = "\b\f\n\r\t";
    const char stops[] = {*scanner->at++, '\\', '\0'};
    if (node)
        node->is_quoted = true;
    for (;; scanner->at += 2) {
        const int length = (int)strcspn(scanner->at, stops);
        if (node)
            node_add_text(node, scanner->at, length);
        scanner->at += length;
        if (scanner->at[0] != '\\' || !scanner->at[1])
            return expect_mark(scanner, stops[0]);
        const char *letter = strchr(letters, scanner->at[1]);
        if (node)
            node_add_text(node, letter ? &codes[letter - letters] : &scanner->at[1], 1);
    }
}
