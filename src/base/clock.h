/* Real time. Nothing in a simulation reads it. */
#ifndef SCURRY_BASE_CLOCK_H
#define SCURRY_BASE_CLOCK_H

#include <time.h>

/* Seconds since some fixed moment. */
static inline double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
