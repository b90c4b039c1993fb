/* Whatever a user would otherwise lose is kept in a new file under $XDG_STATE_HOME/scurry. */
#ifndef SCURRY_FILES_RESCUE_H
#define SCURRY_FILES_RESCUE_H

#include "files/operand.h"

/* Keeps a scene, or a copy of a file. *outcome is the new path, or else the error. */
bool rescue_scene(const struct scene *scene, struct text *outcome);
bool rescue_file(const char *path, struct text *outcome);

/* Notes a rescued scene, so that the next start can list it. The list may be empty. */
void rescue_remind(const char *path);
struct text rescue_take_reminders(void);

/* Whether --save may write to a path: it can be written, and holds no level. */
bool rescue_allows_save(const char *path, struct level_options level, struct text *error);

/*
 * Saves as --save does. It first copies the old file, unless that is a scene which the new one
 * continues; or, if `routine`, a scene with no inputs, which a command line could make again.
 * *message is the error, or says where the copy is, or is empty.
 */
bool rescue_and_save(const struct scene *scene, const char *path, struct level_options level,
                     bool routine, struct text *message);

#endif
