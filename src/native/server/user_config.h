/* user_config.h: settings and recent workspaces, in $XDG_CONFIG_HOME/firefly or ~/.config/firefly.
 *
 * Each call reads the file afresh, so servers that run side by side see each other's changes.
 * A damaged file is set aside as NAME.damaged. One from a newer Firefly is never overwritten. */
#pragma once

#include "base/json/json.h"

enum { USER_CONFIG_MAX_SIZE = 4 << 20, USER_CONFIG_MAX_RECENT = 20 };

/* `path` in `arena`, with a leading "~" replaced by the user's home folder. */
const char *user_expand_home(const char *path, Arena *arena);

/* An object in `arena`, or NULL if there are no settings. */
const Json *user_settings(Arena *arena);

/* Sets each member of `changes`, which must have passed the check. A null removes its setting. */
bool user_settings_check(const Json *changes, Error *error);
bool user_settings_change(const Json *changes, Error *error);

/* A list of absolute paths in `arena`, newest first, or NULL. Some may no longer exist. */
const Json *user_recent_workspaces(Arena *arena);
bool user_recent_workspaces_add(const char *path, Error *error);
