/* A quiz in the terminal. */
#pragma once

#include "apps/support/client.h"

/* What has been practised, kept in the person's state folder. NULL if it cannot be read. */
json_t *load_memories(Error *error);

/* Deals the cards of an answer to 'quiz', until they run out or the person stops. */
bool practise(Client *client, const json_t *quiz, json_t *memories, Error *error);
