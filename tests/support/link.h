/*
 * A program on a pty, behind a slow link. All that it writes is read at once into a queue without
 * bound, as the buffers of sshd and TCP would, and let out at the link's rate. Each ESC[5n is
 * answered when it comes out.
 */
#ifndef SCURRY_TESTS_LINK_H
#define SCURRY_TESTS_LINK_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>
#include <termios.h>

/* What comes out after the program has ended, as a shell's prompt would. */
#define LINK_PROMPT "<prompt>"

struct link_options {
    int columns, rows;          /* 80 by 24 if not given */
    double rate;                /* bytes a second; 0 for no limit */
    double round_trip;          /* seconds */
    bool silent;                /* never answers */
    const char *colour_reply;   /* to the query about 24-bit colour; NULL for none */
    bool no_hang_up_signal;     /* the pty is not the program's controlling terminal, as under su */
    size_t memory_limit;        /* of its address space; 0 for none */
    const char *environment[6]; /* each NAME=VALUE, or NAME to unset it */
};

struct parcel {
    double due;
    size_t end; /* in the queue that it belongs to */
};

/* Bytes that travel one way. All that were ever sent stay in `bytes`, with a NUL after them. */
struct pipeline {
    char *bytes;
    int size, capacity, arrived;
    struct parcel *parcels;
    int parcel_count, parcel_capacity, next_parcel;
    double busy_until;
};

struct link {
    struct link_options options;
    int master, slave;
    pid_t pid;
    struct termios mode_before;
    struct pipeline down, up;
    int scanned;      /* how much of `down` has been searched for questions */
    int frames;       /* questions that have come out with a frame before them */
    int most_waiting; /* the most bytes that were ever in the queue */
    int mark;         /* where link_await() starts to look */
    bool ended;
    int status; /* as from waitpid(), once ended */
};

/* The arguments end with NULL. */
void link_open(struct link *link, struct link_options options, const char *const *arguments);
void link_close(struct link *link);

void link_send(struct link *link, const char *keys);
void link_resize(struct link *link, int columns, int rows);
void link_hang_up(struct link *link);

/* The first carries the bytes that are due; the second waits a moment for some. */
void link_carry(struct link *link);
void link_pump(struct link *link);
void link_run(struct link *link, double seconds);

/* Each is false if it has not happened after a long time. Text is sought after the last found. */
bool link_has_shown(struct link *link, const char *text);
bool link_await(struct link *link, const char *text);
bool link_await_frames(struct link *link, int frames);
bool link_await_end(struct link *link);

#endif
