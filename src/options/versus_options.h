/* What --versus sets apart in a second world, and how that changes a setup and its inputs. */
#ifndef SCURRY_OPTIONS_VERSUS_OPTIONS_H
#define SCURRY_OPTIONS_VERSUS_OPTIONS_H

#include "options/run_options.h"

/* All zero if there is no second world. */
struct versus_options {
    const char *const *words; /* as given: each NAME=VALUE, a preset or a rule */
    int word_count;
    const struct demo *demo; /* NULL for the first world's */
    const char *operand;     /* the word that named the demo */
    const char *preset;
};

/* The second world's start, and which of its parameters do not follow the first world's. */
struct versus_setup {
    struct setup setup;
    bool apart[MAX_PARAMS];
};

/* Tells assignments, a preset and a rule apart, and loads the rule. */
bool versus_options_read(struct versus_options *versus, const char *const *words, int count,
                         const struct demo *first, struct text *error);

/* Works out the second world's setup, which shares the first one's map. */
bool versus_options_apply(const struct versus_options *versus, const struct run_options *given,
                          const struct setup *first, struct versus_setup *second,
                          struct text *error);

/* Turns an input of the first world into the second's. It is false if it is not for that one. */
bool versus_options_translate(const struct versus_setup *second, const struct demo *first,
                              struct input *input);

/* What sets one world apart from the other, such as "chase.insight=5". */
struct text versus_options_label(const struct versus_options *versus, const struct world *world,
                                 const struct world *other);

#endif
