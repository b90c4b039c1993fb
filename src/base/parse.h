/* Numbers as people type them. The whole string must be the number. */
#ifndef SCURRY_BASE_PARSE_H
#define SCURRY_BASE_PARSE_H

#include <stdbool.h>
#include <stdint.h>

bool parse_int(const char *string, int low, int high, int *value);
bool parse_uint64(const char *string, int base, uint64_t *value);

/* Finite decimals only. */
bool parse_double(const char *string, double *value);

/* Two whole numbers around one of the separators, as in "12,7" or "80x24". */
bool parse_pair(const char *string, const char *separators, int *first, int *second);

#endif
