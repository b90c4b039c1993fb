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

struct script *script_open(struct rule *rule, struct failure *failure)
{
    return script_prepare(rule, NULL, failure);
}

bool script_tell(struct script *script, const struct surroundings *around, struct failure *failure)
{
    (void)around;
    return script_call(script, ENTRY_SPAWN, NULL, failure);
}

bool script_call(struct script *script, enum entry entry, struct actor *actor,
                 struct failure *failure)
{
    (void)script;
    (void)entry;
    (void)actor;
    return FAIL(&failure->cause, "this scurry was built without Lua");
}

void script_close(struct script *script)
{
    free(script);
}
