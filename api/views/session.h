/* A person's game as JSON. */
#pragma once

#include "base/json/values.h"
#include "eval/views/session_text.h"

json_t *session_json(Session *session);
