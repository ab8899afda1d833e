/* A person's game as JSON, and its board as text. */
#pragma once

#include "base/json.h"
#include "base/style.h"
#include "eval/play/session.h"

json_t *session_json(Session *session);
void write_session(Page *out, const Session *session);
