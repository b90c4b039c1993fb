#include "base/memory.h"

#include "base/bounds.h"

#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static void (*clean_up)(void *context);
static void *clean_up_context;

void memory_on_exhaustion(void (*handler)(void *context), void *context)
{
    clean_up = handler;
    clean_up_context = context;
}

_Noreturn void out_of_memory(void)
{
    /* One thread reports; it may come here again if cleaning up needs memory too. */
    static pthread_mutex_t reporter = PTHREAD_MUTEX_INITIALIZER;
    static _Thread_local int visits;
    if (visits++ == 0) {
        pthread_mutex_lock(&reporter);
        if (clean_up)
            clean_up(clean_up_context);
    }
    fflush(stdout);
    fputs("scurry: out of memory; fewer agents or a smaller map would need less\n", stderr);
    _Exit(EXIT_BAD_INPUT);
}

static size_t byte_count(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size)
        out_of_memory();
    return count * size > 0 ? count * size : 1;
}

void *allocate(size_t count, size_t size)
{
    void *block = calloc(1, byte_count(count, size));
    if (!block)
        out_of_memory();
    return block;
}

void *allocate_aligned(size_t count, size_t size)
{
    const size_t bytes = byte_count(count, size);
    void *block = NULL;
    const bool huge = bytes >= 2 * HUGE_PAGE;
    if (posix_memalign(&block, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0)
        out_of_memory();
#ifdef MADV_HUGEPAGE
    if (huge)
        madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return memset(block, 0, bytes);
}

void *reallocate(void *block, size_t count, size_t size)
{
    void *moved = realloc(block, byte_count(count, size));
    if (!moved)
        out_of_memory();
    return moved;
}

void memory_give_back(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void *duplicate(const void *block, size_t count, size_t size)
{
    void *copy = reallocate(NULL, count, size);
    return count > 0 ? memcpy(copy, block, count * size) : copy;
}

void *grow(void *block, int *capacity, int needed, size_t size)
{
    if (block && needed <= *capacity)
        return block;
    if (needed > INT_MAX / 2)
        out_of_memory();
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return reallocate(block, (size_t)*capacity, size);
}

void *grow_to(void *pointer_to_block, int *capacity, int index, size_t size)
{
    char *block;
    memcpy((void *)&block, pointer_to_block, sizeof block);
    if (index >= *capacity) {
        const int before = *capacity;
        block = grow(block, capacity, index + 1, size);
        memset(block + before * size, 0, (*capacity - before) * size);
        memcpy(pointer_to_block, (const void *)&block, sizeof block);
    }
    return block + index * size;
}
