/* What gives a search too many states. Each is a sentence with no full stop, or else empty. */
#ifndef SCURRY_SEARCH_BLAME_H
#define SCURRY_SEARCH_BLAME_H

#include "search/model.h"

/* Names a field or a variable that keeps taking new values. */
struct text blame_endless_value(const struct packing *packing);

/* That, or failing that a kind whose agents come in very many combinations. */
struct text blame_for_states(const struct model *model);

#endif
