/* scurry map MAP */
#include "cli/opening.h"

#include "base/printable.h"

enum exit_code command_map(const struct request *request)
{
    struct scene scene;
    struct text message;
    if (!open_operand(request, &scene, &message))
        return refuse(&message);
    if (message.chars[0])
        report("%s", message.chars);
    map_print_rows(stdout, &scene.map, true);
    scene_free(&scene);
    return EXIT_OK;
}
