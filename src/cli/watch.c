/* scurry [DEMO] [MAP], and scurry SCENE */
#include "cli/opening.h"

#include <string.h>

enum exit_code command_live(const struct request *request)
{
    struct recipe recipe = request->recipe;
    struct scene scene;
    struct text message;
    if (recipe.map && strcmp(recipe.map, "-") == 0)
        return refuse(&(struct text){
            "the live view needs standard input for keys; give a file, or use 'scurry run'"});
    if (!open_operand(request, &scene, &message))
        return refuse(&message);
    recipe.demo = request_demo(request);
    return live_run(&recipe, &scene, &request->live, message.chars);
}
