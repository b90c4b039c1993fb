/* One demo as the live view holds it: its history, its edits, and where the user is looking. */
#ifndef SCURRY_LIVE_SLOT_H
#define SCURRY_LIVE_SLOT_H

#include "history/history.h"
#include "history/recipe.h"
#include "view/picture.h"

enum unsaved { UNSAVED_WALLS = 1, UNSAVED_AGENTS = 2, UNSAVED_TUNING = 4, UNSAVED_ANYTHING = 7 };

struct slot {
    const struct demo *demo;
    struct history *history; /* NULL until the demo is first shown */
    const char *map_operand; /* what would name its map on a command line; NULL for its own */
    bool from_scene;         /* it began as a scene's replay */

    /* As the user gave them, before AUTOMATIC is resolved. Only those that need a restart count. */
    struct settings wanted, started;
    bool tuned;
    unsigned unsaved;

    struct view view;
    struct cell cursor;
    bool cursor_free; /* else it rides on the target */
    bool following;   /* the inspected agent */
    int chosen_param;
    const char *last_notice;
};

/* What the next history begins from. */
struct restart {
    const struct map *map; /* with its target set; NULL for the present one, walls as edited */
    uint64_t seed;
    const char *preset;
    struct settings settings;
};

/* The present seed, preset and settings. */
struct restart slot_as_it_is(const struct slot *slot);

/* The values that its preset gives. */
struct settings slot_defaults(const struct slot *slot);

/* On failure the old history runs on. */
bool slot_restart(struct slot *slot, const struct restart *restart, struct text *error);

/* The map as it would be saved: the walls as they are now, and the marks that it began with. */
void slot_edited_map(const struct slot *slot, struct map *map);

bool slot_input(struct slot *slot, struct input input, struct text *refusal);

/* Marks some sorts of work as saved, unless there are edits after the tick that was saved. */
void slot_saved(struct slot *slot, unsigned work);

struct cell slot_cursor(struct slot *slot);
struct agent slot_inspected(const struct slot *slot);
void slot_free(struct slot *slot);

static inline struct world *slot_world(const struct slot *slot)
{
    return slot->history->world;
}

#endif
