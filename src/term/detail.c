#include "term/detail.h"

#include <math.h>

enum { FRAMES_PER_VERDICT = 6 };

static const double smooth_rate = 17;      /* frames a second: 15, and a margin for bursts */
static const double roomy_load = 0.7;      /* detail comes back only with room, lest it flicker */
static const double saving_half_life = 20; /* seconds; the scene may have changed since */

static void judge(struct detail_chooser *chooser, double load, double now)
{
    struct saving *saving = &chooser->savings[chooser->detail];
    if (chooser->load_before_shedding > 0)
        *saving = (struct saving){fmax(chooser->load_before_shedding / load, 1), now};
    chooser->load_before_shedding = 0;
    const double factor = 1 + (saving->factor - 1) * exp2((saving->when - now) / saving_half_life);
    if (load > 1 && chooser->detail < DETAIL_LEVELS - 1) {
        chooser->detail++;
        chooser->load_before_shedding = load;
    } else if (chooser->detail > DETAIL_FULL && load * factor < roomy_load) {
        chooser->detail--;
    }
}

void detail_note_frame(struct detail_chooser *chooser, size_t bytes, double cap,
                       double most_frames_per_second, double now)
{
    if (isinf(cap)) {
        *chooser = (struct detail_chooser){0};
        return;
    }
    chooser->bytes += bytes;
    chooser->largest = bytes > chooser->largest ? bytes : chooser->largest;
    if (++chooser->frames < FRAMES_PER_VERDICT)
        return;
    /* The largest may have opened a panel, or changed the detail. */
    const double usual = (double)(chooser->bytes - chooser->largest) / (FRAMES_PER_VERDICT - 1);
    judge(chooser, usual * fmin(smooth_rate, most_frames_per_second) / cap, now);
    chooser->frames = 0;
    chooser->bytes = chooser->largest = 0;
}
