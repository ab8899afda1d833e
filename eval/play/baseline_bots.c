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

/* The rule of thumb scores a board for the side that has just played. These weights are in pips. */
enum {
    CHECKER_OFF = 4,    /* for each checker borne off */
    CROSSOVER = 4,      /* in a race, against each quarter that a checker has yet to leave */
    CHECKER_ON_BAR = 3, /* for each of the opponent's */
    RISK_DIVISOR = 12,  /* turns pips_at_risk(), a sum over 36 throws, into half pips */
};
static const int POINT_MADE[PLACES] = {0, 1, 4, 7, 10, 13, 13, 9, 6, 4, 3, 2, 2,
                                       3, 1, 1, 1, 2,  4,  4,  6, 5, 3, 2, 2};

/* The old rule for races: double with a lead of 8%, and take up to 12%. */
enum { DOUBLING_LEAD_PERCENT = 8, PASSING_LEAD_PERCENT = 13 };

/* In half pips. */
static int rule_of_thumb(const Board *after)
{
    const Side *own = &after->own;
    int score = pips(&after->opp) - pips(own) + CHECKER_OFF * own->at[OFF];
    if (!has_contact(after)) {
        FOR_EACH_POINT (point, occupied(own) & ~HOME) {
            int crossovers = (point - 1) / HOME_POINTS;
            score -= own->at[point] * (point - HOME_POINTS + CROSSOVER * crossovers);
        }
        return 2 * score;
    }
    FOR_EACH_POINT (point, made_points(own))
        score += POINT_MADE[point];
    int buried = own->at[1] + own->at[2];
    score += CHECKER_ON_BAR * after->opp.at[BAR] - buried;
    return 2 * score - pips_at_risk(after) / RISK_DIVISOR;
}

static int best_by_rule_of_thumb(const Board *board, const PlayList *legal)
{
    int chosen = 0;
    int best = INT32_MIN;
    for (int i = 0; i < legal->count; i++) {
        Board after = board_after(board, &legal->plays[i]);
        int score = rule_of_thumb(&after);
        chosen = score > best ? i : chosen;
        best = MAX(best, score);
    }
    return chosen;
}

static bool leads_race_by(const Board *board, int percent)
{
    return !has_contact(board) && 100 * pips(&board->opp) >= (100 + percent) * pips(&board->own);
}

/* The random bot never doubles, and always takes. */
static bool decide(Bot *bot, const Position *position, Deal deal, Action *action, Error *error)
{
    (void)error;
    Baseline *self = (Baseline *)bot;
    const Board *board = &position->board;
    Stage stage = position_stage(position);
    if (stage == STAGE_CUBE) {
        bool doubles = !self->is_random && leads_race_by(board, DOUBLING_LEAD_PERCENT);
        action->kind = doubles ? ACTION_DOUBLE : ACTION_PLAY;
    } else if (stage == STAGE_ANSWER) {
        bool passes = !self->is_random && leads_race_by(board, PASSING_LEAD_PERCENT);
        action->kind = passes ? ACTION_PASS : ACTION_TAKE;
    } else {
        Random random = noise_stream(noise_seed(self->seed, deal), position);
        generate_plays(board, position->dice, &self->legal);
        int chosen = self->is_random ? random_below(&random, self->legal.count)
                                     : best_by_rule_of_thumb(board, &self->legal);
        *action = (Action){.kind = ACTION_PLAY, .play = self->legal.plays[chosen]};
    }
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
    self->bot = (Bot){.decide = decide, .destroy = destroy};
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
