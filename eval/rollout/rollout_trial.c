#include "eval/rollout/rollout.h"

#include "base/common.h"
#include "engine/turn.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

enum { LONGEST_TRIAL = 2000 };

/* A trial in progress. Its total is in points, or in match winning chance less one half. Unlike
 * equity, those units stay the same when the cube turns, and only change sign with the side. */
typedef struct {
    Players players;
    Searcher *searcher;
    const Rollout *rollout;
    Game game;
    int trial, turn;
    Random random;
    bool has_decided;  /* the first cube action is the question's own */
    ActionKind answer; /* to a double in this turn; ACTION_PLAY until the cube has been judged */
    int asker;         /* the seat whose view the result takes */
    Chances chances;
    double total;
} Playout;

/* Adds a value that is in the units of the searcher's last question. */
static void add(Playout *playout, float weight, Chances chances, float equity)
{
    const Stakes *stakes = searcher_stakes(playout->searcher);
    bool is_asker = playout->game.now.seat == playout->asker;
    double absolute = stakes_absolute(stakes, equity) - (stakes->is_money ? 0 : 0.5);
    playout->total += (is_asker ? weight : -weight) * absolute;
    chances_add(&playout->chances, weight, is_asker ? chances : chances_flipped(chances));
}

/* Variance reduction: luck = (equity after this roll) − (mean equity over all rolls). It averages
 * to zero whatever the net's faults, so subtracting it leaves the rollout's mean alone. */
static void take_out_luck(Playout *playout)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    RollValues values;
    int roll = roll_index(playout->game.now.dice);
    value_rolls(playout->searcher, &playout->game.now,
                &(SearchLimits){.plies = 0, .no_tables = settings->no_tables}, &values);
    add(playout, -1, values.chances[roll], values.equities[roll]);
    add(playout, 1, values.chances[MEAN_ROLL], values.equities[MEAN_ROLL]);
}

/* Whether the evaluator's answer is as good as playing on. */
static bool is_known(const Playout *playout)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    const Board *board = &playout->game.now.board;
    const Stakes *stakes = searcher_stakes(playout->searcher);
    if (is_finished(board))
        return true;
    if (settings->no_tables || !is_bearoff(board))
        return false;
    return !is_cube_live(stakes, cube_state(0, stakes->owner)) ||
           table_knows_equities(stakes, board);
}

/* Short bear-offs are played out only where the tables are off or do not apply. They get two plies,
 * because the cube formula is at its worst there, so that wrong cube actions would bias the result
 * by more than its noise, and because searching them is cheap. */
static SearchLimits limits_for(const Rollout *rollout, const Board *board)
{
    const RolloutSettings *settings = &rollout->settings;
    int plies = MAX(settings->plies, is_two_sided(board) ? 2 : 0);
    return (SearchLimits){.plies = plies,
                          .breadth = settings->breadth,
                          .no_tables = settings->no_tables,
                          .cancelled = plies > 0 ? rollout->cancelled : NULL};
}

/* Returns false if the trial ends here. One search serves both sides of the decision. */
static bool handle_cube(Playout *playout, ActionKind *action)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    const Position *position = &playout->game.now;
    SearchLimits limits = limits_for(playout->rollout, &position->board);
    CubeDecision decision = choose_cube(playout->searcher, position, &limits, false);
    if (should_double(&decision) && limits.plies > 0)
        decision = choose_cube(playout->searcher, position, &limits, true);
    decision.can_double &= !playout->has_decided;

    bool is_cut = playout->turn >= (settings->truncate > 0 ? settings->truncate : LONGEST_TRIAL);
    bool doubles = should_double(&decision);
    if (is_cut || is_known(playout) || (doubles && !should_take(&decision))) {
        add(playout, 1, decision.chances, best_equity(&decision));
        return false;
    }
    *action = doubles ? ACTION_DOUBLE : ACTION_PLAY;
    playout->answer = best_answer(&decision);
    return true;
}

static bool decide(Players *players, Game *game, Action *action)
{
    Playout *playout = (Playout *)players;
    const Position *now = &game->now;
    if (now->offer != OFFER_NONE) {
        action->kind = playout->answer;
    } else if (is_rolled(now->dice)) {
        SearchLimits limits = limits_for(playout->rollout, &now->board);
        action->play = choose_play(playout->searcher, now, &limits);
        playout->turn++;
        playout->has_decided = false;
    } else if (playout->answer == ACTION_PLAY) {
        return handle_cube(playout, &action->kind);
    }
    return !is_cancelled(playout->rollout);
}

/* Every 36 trials go through each first roll once, in an order that mixes high and low. */
static Dice first_roll(const RolloutSettings *settings, int trial)
{
    const int64_t stride = 23; /* it has no factor in common with 36 */
    return dice_of_throw((int)((settings->seed % THROWS + trial * stride) % THROWS));
}

static bool roll(Players *players, Game *game)
{
    Playout *playout = (Playout *)players;
    playout->answer = ACTION_PLAY;
    game->now.dice = playout->turn == 0 ? first_roll(&playout->rollout->settings, playout->trial)
                                        : dice_throw(&playout->random);
    if (!playout->rollout->settings.no_variance_reduction)
        take_out_luck(playout);
    return true;
}

Trial play_trial(Searcher *searcher, const Rollout *rollout, int candidate, int trial)
{
    assert(candidate < rollout->count);
    const Position *root = &rollout->position;
    Position start = *root;
    if (is_rolled(root->dice))
        start = position_after(root, &rollout->candidates[candidate].play);
    else if (candidate == CANDIDATE_DOUBLE_TAKE)
        start = position_after_take(root);

    Playout playout = {.players = {.decide = decide, .roll = roll},
                       .searcher = searcher,
                       .rollout = rollout,
                       .game = game_unrecorded(&start),
                       .trial = trial,
                       .random = random_stream((uint64_t)rollout->settings.seed, (uint64_t)trial),
                       .has_decided = !is_rolled(root->dice),
                       .asker = root->seat};
    if (game_play_out(&playout.game, &playout.players)) {
        playout.game.now.ended = false; /* the last checker is off, and the rules give the result */
        handle_cube(&playout, &(ActionKind){0});
    }
    Stakes stakes;
    stakes_of(root, searcher_engine(searcher)->met, &stakes);
    return (Trial){.chances = playout.chances,
                   .equity =
                       (float)stakes_equity(&stakes, playout.total + (stakes.is_money ? 0 : 0.5))};
}
