/* Allocation that never returns failure: running out of memory is one line and exit 2. */
#ifndef SCURRY_BASE_MEMORY_H
#define SCURRY_BASE_MEMORY_H

#include <stddef.h>

/* Zeroed. Pages that are never written cost nothing. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Zeroed, and starting on a cache line, for vector loops. */
void *allocate_aligned(size_t count, size_t size) __attribute__((returns_nonnull));

void *reallocate(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* The block may be NULL if the count is 0. */
void *duplicate(const void *block, size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns the block with room for at least `needed` items, doubling *capacity as it goes. */
void *grow(void *block, int *capacity, int needed, size_t size) __attribute__((returns_nonnull));

/* Points to an item of an array, which first grows to hold it. Its new items are zeroed. */
#define GROW_TO(items, capacity, index)                                                            \
    ((__typeof__(items))grow_to((void *)&(items), &(capacity), index, sizeof(__typeof__(*(items)))))
void *grow_to(void *pointer_to_block, int *capacity, int index, size_t size);

/* Names what must happen, such as restoring the terminal, before out_of_memory() reports. */
void memory_on_exhaustion(void (*handler)(void *context), void *context);

_Noreturn void out_of_memory(void);

/* Returns what has been freed to the system, where the C library would keep it. */
void memory_give_back(void);

#endif
