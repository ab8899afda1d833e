/* A person against the bot, for the terminal and the browser alike. It goes one action at a time,
 * so that each can be shown. Its whole state is one .mat record, with the seed and the level among
 * its tags. */
#pragma once

#include "eval/play/level.h"

enum { BOT_SEAT = 0, PERSON_SEAT = 1 };

typedef struct {
    Match match;
    int64_t seed;
    Level level;
    bool own_dice;    /* the person throws real dice for both sides */
    bool has_starter; /* the opening dice have chosen the starter, who has yet to roll again */
} Session;

bool session_begin(Session *session, Rules rules, int length, Error *error);

/* The person has the position's next decision, and any match goes on from its score. */
bool session_begin_from(Session *session, const Position *position, Error *error);

void session_write(Session *session, Buffer *out);

/* The match is the caller's to free, even on failure. */
bool session_read(Session *session, Reader record, Error *error);

static inline Game *session_game(const Session *session)
{
    return match_last_game(&session->match);
}

static inline Stage session_stage(const Session *session)
{
    return match_stage(&session->match);
}

/* The position with the person on roll, whoever really is. */
Position persons_view(const Session *session);

/* Whether the game goes on without a decision from the person. */
bool is_automatic(const Session *session);

/* `dice` is what the person threw, or NULL for the seed's. At the opening the person's own die
 * comes first, and the higher die starts. */
bool session_roll(Session *session, const char *dice, Error *error);
bool awaits_opening_dice(const Session *session);
bool session_next_game(Session *session, Error *error);

/* Makes the bot's next decision, which may be to resign. Returns false, having done nothing, if
 * the dice are to be thrown or the person is to decide. */
bool bot_decides(Session *session, Searcher *searcher);

/* Each refuses, with the reason, what the rules or the bot do not allow. */
bool person_cubes(Session *session, ActionKind kind, Error *error);
bool person_resigns(Session *session, Searcher *searcher, int size, Error *error);
bool person_undoes(Session *session, Error *error);
bool can_undo(const Session *session);
