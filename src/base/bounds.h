/* The limits that the manual promises, and the clock that every rule is stated in. */
#ifndef SCURRY_BASE_BOUNDS_H
#define SCURRY_BASE_BOUNDS_H

enum {
    TICKS_PER_SECOND = 60,
    MAX_MAP_SIDE = 4096,
    MAX_LAYER_CELLS = 8 * MAX_MAP_SIDE * MAX_MAP_SIDE, /* in all of a level's layers */
    MAX_FILE_MIB = 128,
    MAX_FILE_LINES = 4000000,
    MAX_AGENTS = 2000000,
    MAX_SWEEP_RUNS = 1000000,
    MAX_TICKS = 2000000000,
    MAX_THREADS = 256,
    MAX_SCREEN_SIDE = 2000,
};

enum exit_code { EXIT_OK = 0, EXIT_CHECK_FAILED = 1, EXIT_BAD_INPUT = 2 };

#endif
