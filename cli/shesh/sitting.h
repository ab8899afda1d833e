/* A person against the bot, for the terminal and the browser alike. Its whole state is one .mat
 * record, with the seed and the level among its tags. */
#pragma once

#include "arena/table.h"

enum { BOT_SEAT = 0, PERSON_SEAT = 1 };

typedef struct {
    Match match;
    int64_t seed;
    int level;
    bool own_dice; /* the person throws real dice for both sides */
} Sitting;

bool sitting_begin(Sitting *sitting, Rules rules, int length, Error *error);
void sitting_write(Sitting *sitting, Buffer *out);

/* The match is the caller's to free, even on failure. */
bool sitting_read(Sitting *sitting, Reader record, Error *error);

static inline Game *sitting_game(const Sitting *sitting)
{
    return match_last_game(&sitting->match);
}

/* What the game waits for. */
typedef enum {
    STAGE_ROLL,
    STAGE_CUBE,
    STAGE_ANSWER,
    STAGE_PLAY,
    STAGE_GAME_OVER,
    STAGE_MATCH_OVER
} Stage;

Stage sitting_stage(const Sitting *sitting);
Position persons_view(const Sitting *sitting);

/* Whether the game goes on without a decision from the person. */
bool is_automatic(const Sitting *sitting);

void sitting_roll(Sitting *sitting);
bool sitting_next_game(Sitting *sitting, Error *error);

/* Makes the bot's next decision, which may be to resign. Returns false if what comes next is a
 * roll, or the person's turn. */
bool bot_decides(Sitting *sitting, Searcher *searcher);

/* Each refuses, with the reason, what the rules or the bot do not allow. */
bool person_cubes(Sitting *sitting, ActionKind kind, Error *error);
bool person_resigns(Sitting *sitting, Searcher *searcher, int size, Error *error);
bool person_undoes(Sitting *sitting, Error *error);

/* As a sentence, such as "shesh rolls 31 and plays 8/5 6/5". */
typedef struct {
    char text[200];
} Sentence;

Sentence describe_action(const Action *action);
Sentence describe_result(const Sitting *sitting);
