/* Stands in for lua_*.c in a build without Lua, where no rule gets past being declared. */
#include "rule/script.h"

#include <stdlib.h>

bool script_declare(struct rule *rule, struct text *error)
{
    return FAIL_AT(error, &rule->source, -1,
                   "a rule needs Lua, which this scurry was built without; install liblua5.4-dev "
                   "('make deps'), and build it again");
}

struct script *script_prepare(struct rule *rule, const struct surroundings *around,
                              struct failure *failure)
{
    (void)around;
    script_declare(rule, &failure->cause);
    return NULL;
}

bool script_call(struct script *script, enum entry entry, struct actor *actor,
                 struct failure *failure)
{
    (void)script;
    (void)entry;
    return script_declare(rule_of(&actor->rule->behaviour), &failure->cause);
}

void script_close(struct script *script)
{
    free(script);
}
