/* Any bytes as a scene. What is read must read back when written, and be safe to replay. */
#include "history/history.h"
#include "rule/rule.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool read_bytes(struct scene *scene, const void *bytes, size_t size)
{
    struct lines lines;
    struct text error;
    const bool ok =
        lines_from_memory(&lines, "fuzz", bytes, size, &error) && scene_read(scene, &lines, &error);
    lines_free(&lines);
    return ok;
}

static bool is_small(const struct scene *scene)
{
    for (int i = 0; demo_param(scene->setup.demo, i); i++)
        if (demo_param(scene->setup.demo, i)->flags == PARAM_CENSUS &&
            scene->setup.settings.value[i] > 300)
            return false;
    return true;
}

static void try_scene(const uint8_t *data, size_t size)
{
    struct scene scene, copy;
    if (!read_bytes(&scene, data, size))
        return;
    char *written = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&written, &length);
    scene_write(stream, &scene);
    fclose(stream);
    if (!read_bytes(&copy, written, length) || copy.inputs.count != scene.inputs.count)
        abort();
    free(written);
    scene_free(&copy);

    struct text error;
    struct history *run = is_small(&scene) ? history_replay(&scene, KEEP_TRAILS, &error) : NULL;
    bool whole = run;
    while (whole && run->world->tick < 30 && world_agent_count(run->world) < 2000)
        whole = history_step(run);
    if (whole) {
        /* What has run once must run again. */
        history_seek(run, run->world->tick / 2);
        if (!history_settle(run))
            abort();
    }
    history_destroy(run);
    scene_free(&scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_scene(data, size);
    rule_release(NULL);
    return 0;
}
