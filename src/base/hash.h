/* One 64-bit mixer, behind both the random numbers and the world's hash. Scenes pin it. */
#ifndef SCURRY_BASE_HASH_H
#define SCURRY_BASE_HASH_H

#include <stdint.h>
#include <string.h>

/* The constants are SplitMix64's. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    uint64_t bits = (hash ^ value) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_string(const char *string)
{
    uint64_t hash = 0;
    for (; *string; string++)
        hash = hash_add(hash, (unsigned char)*string);
    return hash;
}

/* Adds `count` 32-bit values, each as a number, so that byte order does not matter. */
static inline uint64_t hash_words(uint64_t hash, const void *words, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + sizeof word * (size_t)i, sizeof word);
        hash = ((hash << 27 | hash >> 37) ^ word) * 0x9e3779b97f4a7c15U;
    }
    return hash_add(hash, (uint64_t)count);
}

#endif
