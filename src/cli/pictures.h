/* A command's pictures: printed on standard output, or written to a file beside it. */
#ifndef SCURRY_CLI_PICTURES_H
#define SCURRY_CLI_PICTURES_H

#include "cli/request.h"
#include "view/chart.h"
#include "view/figure.h"

/* Sized by --screen, or else to fit the terminal with `other_rows` left for text. */
void print_figure(const struct request *request, const struct figure *figure, int other_rows);
void print_chart(const struct request *request, const struct chart *chart);

/*
 * Writes --svg, if it was given, with the subject and the level's name as its title. The summary
 * may have several lines. False, after reporting why, if that failed.
 */
bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary);

#endif
