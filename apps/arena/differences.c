#include "apps/arena/differences.h"

#include "eval/rollout/rollout_result.h"

typedef struct {
    Table *table;
    int seat; /* whose gains are counted */
    Searcher *referee;
    int trials;
    Random seeds; /* one for each rollout */
    Differences *differences;
} Comparison;

/* For the side that takes the action. */
static double equity_of_cube_action(const CubeDecision *decision, ActionKind kind)
{
    if (kind == ACTION_PLAY || kind == ACTION_DOUBLE)
        return kind == ACTION_PLAY ? decision->no_double : equity_if_doubled(decision);
    return -equity_of_answer(decision, kind);
}

/* How much better `made` is than `other`, for the side that chose. */
static bool roll_out(Comparison *comparison, const Action *made, const Action *other, double *gain,
                     Error *error)
{
    Rollout rollout;
    RolloutSettings settings = {.seed = (int64_t)(random_bits(&comparison->seeds) >> 1)};
    bool is_play = is_rolled(made->position.dice);
    rollout_begin(&rollout, &made->position, settings);
    if (is_play) {
        rollout_add_play(&rollout, &made->play);
        rollout_add_play(&rollout, &other->play);
    }
    bool ok = true;
    for (int i = 0; i < rollout.count; i++) {
        for (int number = 0; number < comparison->trials; number++) {
            Trial trial = play_trial(comparison->referee, &rollout, i, number);
            buffer_write(&rollout.candidates[i].trials, &trial, sizeof trial);
        }
        ok &= !rollout.candidates[i].trials.exhausted;
    }
    if (ok && is_play) {
        *gain = estimate_gap(&rollout, 0, 1).mean;
    } else if (ok) {
        CubeDecision decision =
            rolled_out_cube(&rollout, searcher_engine(comparison->referee)->met);
        *gain = equity_of_cube_action(&decision, made->kind) -
                equity_of_cube_action(&decision, other->kind);
    }
    rollout_free(&rollout);
    return ok || out_of_memory(error);
}

static bool compare(Comparison *comparison, const Action *made, Deal deal, Error *error)
{
    const Position *position = &made->position;
    Action other;
    double gain = 0;
    if (is_play_forced(position))
        return true;
    if (!ask_bot(comparison->table, !made->seat, position, deal, &other, error))
        return false;
    comparison->differences->decisions++;
    if (made->kind == other.kind && is_same_play(&position->board, &made->play, &other.play))
        return true;
    if (!roll_out(comparison, made, &other, &gain, error))
        return false;
    comparison->differences->differing++;
    comparison->differences->gain += made->seat == comparison->seat ? gain : -gain;
    return true;
}

bool judge_differences(Table *table, const Match *match, int seat, Searcher *referee, int trials,
                       Deal deal, Differences *differences, Error *error)
{
    Comparison comparison = {.table = table,
                             .seat = seat,
                             .referee = referee,
                             .trials = trials,
                             .seeds = random_stream(~deal.seed, deal.game),
                             .differences = differences};
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        Deal game_deal = deal_of_game(deal, number);
        for (int i = 0; i < game_length(game); i++) {
            const Action *action = game_action(game, i);
            /* A record does not list "no double", so that decision is made up from the roll. */
            Action not_doubling = {
                .kind = ACTION_PLAY, .seat = action->seat, .position = action->position};
            not_doubling.position.dice = (Dice){0};
            bool could_double =
                !is_opening(game, i) && is_roll(action) && !why_no_double(&action->position);
            if ((could_double && !compare(&comparison, &not_doubling, game_deal, error)) ||
                !compare(&comparison, action, game_deal, error))
                return false;
        }
    }
    return true;
}
