/* Asking the terminal whether it has 24-bit colour, since sshd drops COLORTERM. */
#ifndef SCURRY_TERM_COLOUR_QUERY_H
#define SCURRY_TERM_COLOUR_QUERY_H

#include <stdbool.h>

/*
 * Sets a ground and asks what is set (DECRQSS), then asks for the capability RGB (XTGETTCAP). A
 * terminal that knows neither may print them, so it goes back and erases the rest of the line.
 */
#define COLOUR_QUERY "\0337\033[48;2;1;2;3m\033P$qm\033\\\033[m\033P+q524742\033\\\0338\033[K"

/* Whether a reply, from the P after its ESC, says yes. */
bool colour_reply_is_yes(const char *reply);

#endif
