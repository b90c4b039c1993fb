/* What makes a search endless. */
#ifndef SCURRY_SEARCH_BLAME_H
#define SCURRY_SEARCH_BLAME_H

#include "search/packing.h"

/* Names a field that keeps taking new values, in a sentence with no full stop; or else is empty. */
struct text blame_endless_field(const struct packing *packing);

#endif
