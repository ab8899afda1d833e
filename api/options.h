/* What a front end needs to offer a request's settings as options of its own. */
#pragma once

#include "base/fields.h"

typedef struct Settings Settings;

/* With the defaults. Release it with free(). */
Settings *settings_create(void);

/* Lists the groups that a request takes, followed by {0}; with `request` NULL, those that say how
 * any position is judged. The groups' records lie in `settings`. */
enum { MAX_SETTING_GROUPS = 12 };
void list_settings(const char *request, Settings *settings, FieldGroup groups[MAX_SETTING_GROUPS]);

/* Whether only shesh_engine_set() takes it. A request can never name a file, or raise a limit. */
bool is_engine_setting(const char *name);
