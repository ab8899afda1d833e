/* A person's game as JSON, and its board as text. */
#pragma once

#include "api/views/json_values.h"
#include "base/style.h"
#include "eval/play/session.h"

json_t *session_json(Session *session);
void write_session(Page *out, const Session *session);
