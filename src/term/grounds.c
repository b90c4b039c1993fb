#include "term/grounds.h"

#include <limits.h>

uint8_t grounds_number(struct grounds *grounds, struct style style)
{
    const struct rgb rgb = style_ground_rgb(style);
    if (grounds->count > 0 && rgb_equal(rgb, grounds->known[grounds->latest].rgb))
        return (uint8_t)(FIRST_HUE + grounds->latest);
    int least = INT_MAX;
    for (int i = 0; i < grounds->count && least > 0; i++) {
        const int distance = rgb_distance(rgb, grounds->known[i].rgb);
        if (distance < least) {
            least = distance;
            grounds->latest = i;
        }
    }
    if (least > 0 && grounds->count < MOST_GROUNDS) {
        grounds->latest = grounds->count++;
        grounds->known[grounds->latest] =
            (struct ground){rgb, rgb_equal(rgb, palette_rgb(style.ground)) ? style.ground : 0};
    }
    return (uint8_t)(FIRST_HUE + grounds->latest);
}

bool grounds_renew(struct grounds *grounds)
{
    enum { PATIENCE = 300 }; /* frames; the picture may really need them all */
    if (grounds->count < MOST_GROUNDS || ++grounds->frames_full < PATIENCE)
        return false;
    *grounds = (struct grounds){0};
    return true;
}
