#include "eval/rollout.h"

#include "base/common.h"
#include "eval/bearoff.h"

enum { LONGEST_TRIAL = 2000 };

/* A trial in progress. Equities are kept in points, or in match winning chance above one half,
 * which both change sign with the side and do not change with the cube. */
typedef struct {
    Searcher *searcher;
    Position position;
    int asker; /* the seat whose view the result takes */
    Outcome outcome;
    double total;
} Playout;

/* Adds a value that is in the units of the searcher's last question. */
static void add(Playout *playout, float weight, Outcome outcome, float equity)
{
    const Stakes *stakes = searcher_stakes(playout->searcher);
    bool is_asker = playout->position.seat == playout->asker;
    double absolute = stakes_absolute(stakes, equity) - (stakes->is_money ? 0 : 0.5);
    playout->total += (is_asker ? weight : -weight) * absolute;
    outcome_add(&playout->outcome, weight, is_asker ? outcome : outcome_flipped(outcome));
}

/* Luck averages to zero whatever the net's faults, so taking it out leaves the mean alone. */
static void take_out_luck(Playout *playout, const RolloutSettings *settings)
{
    RollValues values;
    int roll = roll_index(playout->position.dice);
    value_rolls(playout->searcher, &playout->position,
                &(Effort){.plies = 0, .no_tables = settings->no_tables}, &values);
    add(playout, -1, values.outcomes[roll], values.equities[roll]);
    add(playout, 1, values.outcomes[MEAN_ROLL], values.equities[MEAN_ROLL]);
}

/* Whether the evaluator's answer is as good as playing on. */
static bool is_known(const Playout *playout, const RolloutSettings *settings)
{
    const Board *board = &playout->position.board;
    const Stakes *stakes = searcher_stakes(playout->searcher);
    if (is_finished(board))
        return true;
    if (settings->no_tables || !is_bearoff(board))
        return false;
    CubeState state = cube_state(0, stakes->owner);
    bool is_cube_dead =
        !can_double(stakes, OWNER_OWN, state) && !can_double(stakes, OWNER_OPP, state);
    return is_cube_dead || table_knows_equities(stakes, board);
}

/* Short bear-offs are played out only where the tables are off or do not apply. There the cube
 * model is at its worst, slips would outweigh the noise, and looking ahead costs least. */
static Effort effort_for(const RolloutSettings *settings, const Board *board)
{
    return (Effort){MAX(settings->plies, is_two_sided(board) ? 2 : 0),
                    .no_tables = settings->no_tables};
}

/* Returns false if the game ends here. */
static bool handle_cube(Playout *playout, const RolloutSettings *settings, int turn,
                        bool has_decided)
{
    Position *position = &playout->position;
    Effort effort = effort_for(settings, &position->board);
    CubeDecision decision = choose_cube(playout->searcher, position, &effort, false);
    if (should_double(&decision) && effort.plies > 0)
        decision = choose_cube(playout->searcher, position, &effort, true);
    decision.can_double &= !has_decided;

    bool is_cut = turn >= (settings->truncate > 0 ? settings->truncate : LONGEST_TRIAL);
    bool doubles = should_double(&decision);
    if (is_cut || is_known(playout, settings) || (doubles && !should_take(&decision))) {
        add(playout, 1, decision.outcome, best_equity(&decision));
        return false;
    }
    if (doubles) {
        *position = position_after_take(position);
        position->cube.value *= should_beaver(&decision) ? 2 : 1;
    }
    return true;
}

/* Every 36 trials go through each first roll once, in an order that mixes high and low. */
static Dice first_roll(const RolloutSettings *settings, int trial)
{
    return dice_of_throw((int)((settings->seed % THROWS + (int64_t)trial * 23) % THROWS));
}

Trial play_trial(Searcher *searcher, const Rollout *rollout, int candidate, int trial)
{
    const RolloutSettings *settings = &rollout->settings;
    const Position *root = &rollout->position;
    Random random = random_stream((uint64_t)settings->seed, (uint64_t)trial);
    bool is_cube_question = !is_rolled(root->dice);

    Playout playout = {searcher, *root, .asker = root->seat};
    Position *position = &playout.position;
    if (!is_cube_question)
        *position = position_after(root, &rollout->candidates[candidate].play);
    else if (candidate == CANDIDATE_DOUBLE_TAKE)
        *position = position_after_take(root);

    for (int turn = 0; handle_cube(&playout, settings, turn, turn == 0 && is_cube_question);
         turn++) {
        Effort effort = effort_for(settings, &position->board);
        position->dice = turn == 0 ? first_roll(settings, trial) : dice_throw(&random);
        if (!settings->no_variance_reduction)
            take_out_luck(&playout, settings);
        Play play = choose_play(searcher, position, &effort);
        *position = position_after(position, &play);
    }
    Stakes stakes;
    stakes_of(root, searcher_knowledge(searcher)->met, &stakes);
    return (Trial){playout.outcome,
                   (float)stakes_equity(&stakes, playout.total + (stakes.is_money ? 0 : 0.5))};
}
