/* A list that owns its strings. */
#ifndef SCURRY_BASE_STRINGS_H
#define SCURRY_BASE_STRINGS_H

/* Starts zeroed. */
struct strings {
    char **items;
    int count, capacity;
};

/* For the caller to free. */
char *string_copy(const char *string) __attribute__((returns_nonnull));

/* Adds a copy, unless the list is NULL. */
void strings_add(struct strings *strings, const char *string);
void strings_free(struct strings *strings);

#endif
