/* Everything that the live view knows, with no terminal behind it. */
#ifndef SCURRY_LIVE_WORKBENCH_H
#define SCURRY_LIVE_WORKBENCH_H

#include "behaviours/demos.h"
#include "live/findings.h"
#include "live/slot.h"
#include "live/tempo.h"

enum { HISTORY_MIB = 256, FEWEST_SNAPSHOTS = 3 };

/* A question at the foot of the screen, which takes every key until it is answered. */
struct prompt {
    enum { NOT_ASKING, SCENE_NAME, MAP_NAME } subject;
    bool confirming; /* that a file may be overwritten */
    struct text typed;
};

struct workbench {
    struct recipe recipe;
    struct map given_map; /* MAP as last read, and placed; its width is 0 if none was given */
    struct slot slots[MAX_DEMOS];
    struct slot *slot; /* the one showing */

    struct tempo tempo;
    bool paused;
    bool awaiting_change; /* run until the inspected agent leaves `awaited_state` */
    int awaited_state;

    bool detailed, unicode, unicode_possible;
    bool helping, tuning, plotting;
    struct findings findings;
    struct text typed_value;
    struct prompt prompt;
    struct text message;
    double message_time;
    struct text mismatch; /* of a scene that was replayed */

    bool changed; /* since the last frame */
    bool bell_due;
    bool frames_held;
    bool warned_of_loss, quit;
};

/* The scene, if it has a demo, is replayed; if it has only a map, that is MAP. It is taken over. */
bool workbench_open(struct workbench *bench, const struct recipe *recipe, struct scene *scene,
                    struct text *error);
void workbench_close(struct workbench *bench);

/* Shows a demo, making its world if this is the first time. */
bool workbench_show(struct workbench *bench, const struct demo *demo, struct text *error);

/* Starts a new history in the slot that is showing, or says why not. */
bool workbench_restart(struct workbench *bench, const struct restart *restart);

/* Applies an input to the world that is showing, or says why not. */
bool workbench_input(struct workbench *bench, struct input input);

void workbench_pause(struct workbench *bench, bool paused);
bool workbench_running(const struct workbench *bench);
void workbench_say(struct workbench *bench, const char *format, ...) PRINTF_LIKE(2);

/* The bundled map of that name, or MAP, with --target and --start where they fit. */
void workbench_load_map(const struct workbench *bench, const char *operand, struct map *map);

/* The settings that the command line gives a demo under a preset. */
bool workbench_settings(const struct workbench *bench, const struct demo *demo, const char *preset,
                        struct settings *settings, struct text *error);

uint64_t fresh_seed(void);

#endif
