#pragma once

#include "study/career/quiz.h"

/* As a text file that Anki imports. */
bool write_anki_deck(const Deck *deck, const char *player, Buffer *out, Error *error);
