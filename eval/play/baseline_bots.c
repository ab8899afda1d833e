/* Opponents that need no net: `random`, and `heuristic`, which plays like a careful beginner. */
#include "eval/play/bot.h"

#include "base/common.h"
#include "eval/net/features.h"

typedef struct {
    Bot bot;
    bool is_random;
    int64_t seed;
    PlayList legal;
} Baseline;

/* In pips, for the side that has just played. */
static int rule_of_thumb(const Board *after)
{
    const Side *own = &after->own;
    int score = pips(&after->opp) - pips(own) + 4 * own->at[OFF];
    if (!has_contact(after)) {
        FOR_EACH_POINT (point, occupied(own) & ~HOME)
            score -= own->at[point] * (point + 4 * ((point - 1) / HOME_POINTS) - HOME_POINTS);
        return 2 * score;
    }
    static const int POINT_WORTH[PLACES] = {0, 1, 4, 7, 10, 13, 13, 9, 6, 4, 3, 2, 2,
                                            3, 1, 1, 1, 2,  4,  4,  6, 5, 3, 2, 2};
    FOR_EACH_POINT (point, made_points(own))
        score += POINT_WORTH[point];
    return 2 * (score + 3 * after->opp.at[BAR] - own->at[1] - own->at[2]) -
           pips_at_risk(after) / 12;
}

static bool play(Bot *bot, const Position *position, Play *play, Error *error)
{
    (void)error;
    Baseline *self = (Baseline *)bot;
    Random random = noise_stream(self->seed, position);
    generate_plays(&position->board, position->dice, &self->legal);
    int chosen = self->is_random ? random_below(&random, self->legal.count) : 0;
    int best = INT32_MIN;
    for (int i = 0; !self->is_random && i < self->legal.count; i++) {
        Board after = board_after(&position->board, &self->legal.plays[i]);
        int score = rule_of_thumb(&after);
        chosen = score > best ? i : chosen;
        best = MAX(best, score);
    }
    *play = self->legal.plays[chosen];
    return true;
}

/* The old rule for races: double with a lead of 8%, and take up to 12%. */
static bool leads_race_by(const Board *board, int percent)
{
    return !has_contact(board) && 100 * pips(&board->opp) >= (100 + percent) * pips(&board->own);
}

static bool doubles(Bot *bot, const Position *position, bool *doubles, Error *error)
{
    (void)error;
    *doubles = !((Baseline *)bot)->is_random && leads_race_by(&position->board, 8);
    return true;
}

static bool answer(Bot *bot, const Position *position, ActionKind *answer, Error *error)
{
    (void)error;
    bool passes = !((Baseline *)bot)->is_random && leads_race_by(&position->board, 13);
    *answer = passes ? ACTION_PASS : ACTION_TAKE;
    return true;
}

static void destroy(Bot *bot)
{
    free(bot);
}

static Bot *create(bool is_random, int64_t seed, Error *error)
{
    Baseline *self = allocate(1, sizeof *self);
    if (!self) {
        out_of_memory(error);
        return NULL;
    }
    self->bot = (Bot){play, doubles, answer, destroy};
    self->is_random = is_random;
    self->seed = seed;
    return &self->bot;
}

Bot *random_bot_create(int64_t seed, Error *error)
{
    return create(true, seed, error);
}

Bot *heuristic_bot_create(Error *error)
{
    return create(false, 0, error);
}
