/* One trial. With V for the value of a turn's position before the roll, its result is
 *
 *     V(first turn) + Σ weight × (V(next turn) − V(this turn) − luck of this turn's roll)
 *
 * With every weight 1, that is the game's result less its luck, and luck averages to zero whatever
 * the net's faults. But judging luck takes all 21 rolls, and most of the time. So a turn at which
 * little is at stake is judged only with some chance p, and then has weight 1 / p, and otherwise 0.
 * Each weight averages 1, so the mean stays the same. */
#include "eval/rollout/rollout.h"

#include "base/common.h"
#include "engine/turn.h"
#include "eval/bearoff/bearoff.h"

#include <assert.h>

enum { LONGEST_TRIAL = 2000 };
enum { TURNS_ALWAYS_JUDGED = 2 }; /* the memo has them all */

/* A turn's term spreads about as widely as
 *
 *     cube × (4 × wins × (1 − wins) + floor)
 *
 * and it is always judged if that is at least a share of the first turn's. These figures gave the
 * least variance × time on 30 plays and cube actions, for money and at scores. */
static const double FLOOR_IN_CONTACT = 0.25, FLOOR_IN_RACE = 0.06, SHARE_ALWAYS_JUDGED = 0.8;

/* A trial in progress. Its total is in points, or in match winning chance less one half. Unlike
 * equity, those units stay the same when the cube turns, and only change sign with the side. */
typedef struct {
    Players players;
    Searcher *searcher;
    const Rollout *rollout;
    Game game;
    int trial, turn;
    Random dice, sampling;
    bool has_decided;  /* the first cube action is the question's own */
    ActionKind answer; /* to a double in this turn; ACTION_PLAY until the cube has been judged */
    Stakes stakes;     /* of the present position, as are the notes */
    Notes notes;
    double first_unit, first_spread;
    double weight; /* of the latest turn */
    Chances chances;
    double total;
} Playout;

/* Adds a value of the present position. */
static void add(Playout *playout, double weight, Chances chances, float equity)
{
    const Stakes *stakes = &playout->stakes;
    bool is_asker = playout->game.now.seat == playout->rollout->position.seat;
    double absolute = stakes_absolute(stakes, equity) - (stakes->is_money ? 0 : 0.5);
    playout->total += (is_asker ? weight : -weight) * absolute;
    chances_add(&playout->chances, (float)weight, is_asker ? chances : chances_flipped(chances));
}

static bool is_early(const Playout *playout)
{
    return playout->turn < playout->rollout->settings.early_turns;
}

static int plies_of_play(const Playout *playout)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    return is_early(playout) ? settings->early_plies : settings->plies;
}

static int plies_of_cube(const Playout *playout)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    return MAX(settings->cube_plies, is_early(playout) ? settings->early_plies : 0);
}

/* Short bear-offs are played out only where the tables are off or do not apply. They get two plies,
 * because the cube formula is at its worst there, so that wrong cube actions would bias the result
 * by more than its noise, and because searching them is cheap. */
static SearchLimits limits_for(const Playout *playout, int plies)
{
    const Rollout *rollout = playout->rollout;
    plies = MAX(plies, is_two_sided(&playout->game.now.board) ? 2 : 0);
    return (SearchLimits){.plies = plies,
                          .breadth = rollout->settings.breadth,
                          .no_tables = rollout->settings.no_tables,
                          .cancelled = plies > 0 ? rollout->cancelled : NULL};
}

/* Looks up the stakes and the notes, after the board or the cube has changed. */
static void arrive(Playout *playout)
{
    const Position *now = &playout->game.now;
    uint64_t rest =
        (uint64_t)now->cube.value << 4 | now->cube.owner << 2 | now->seat << 1 | is_early(playout);
    stakes_of(now, searcher_engine(playout->searcher)->met, &playout->stakes);
    memo_recall(playout->rollout->memo, board_hash(&now->board) ^ rest * GOLDEN_RATIO,
                playout->turn, &playout->notes);
}

static void keep_notes(const Playout *playout)
{
    if (!is_cancelled(playout->rollout)) /* or a search may have been cut short */
        memo_keep(playout->rollout->memo, playout->turn, &playout->notes);
}

/* One search serves both sides of the decision. */
static CubeDecision cube_now(Playout *playout)
{
    Notes *notes = &playout->notes;
    if (!notes->has_cube) {
        SearchLimits limits = limits_for(playout, plies_of_cube(playout));
        notes->cube = choose_cube(playout->searcher, &playout->game.now, &limits, false);
        if (should_double(&notes->cube) && limits.plies > 0)
            notes->cube = choose_cube(playout->searcher, &playout->game.now, &limits, true);
        notes->has_cube = true;
        keep_notes(playout);
    }
    return notes->cube;
}

static Play play_now(Playout *playout)
{
    Notes *notes = &playout->notes;
    int roll = roll_index(playout->game.now.dice);
    if (!(notes->known_plays >> roll & 1)) {
        SearchLimits limits = limits_for(playout, plies_of_play(playout));
        notes->plays[roll] = choose_play(playout->searcher, &playout->game.now, &limits);
        notes->known_plays |= 1U << roll;
        keep_notes(playout);
    }
    return notes->plays[roll];
}

/* luck = (equity after this roll) − (mean equity over all rolls) */
static void take_out_luck(Playout *playout)
{
    Notes *notes = &playout->notes;
    if (!notes->has_rolls) {
        SearchLimits limits = {.plies = 0, .no_tables = playout->rollout->settings.no_tables};
        value_rolls(playout->searcher, &playout->game.now, &limits, &notes->rolls);
        notes->has_rolls = true;
        keep_notes(playout);
    }
    const RollValues *rolls = &notes->rolls;
    int roll = roll_index(playout->game.now.dice);
    add(playout, -playout->weight, rolls->chances[roll], rolls->equities[roll]);
    add(playout, playout->weight, rolls->chances[MEAN_ROLL], rolls->equities[MEAN_ROLL]);
}

static double draw_weight(Playout *playout, Chances chances)
{
    double wins = win_chance(chances);
    double spread = 4 * wins * (1 - wins) +
                    (has_contact(&playout->game.now.board) ? FLOOR_IN_CONTACT : FLOOR_IN_RACE);
    if (playout->turn == 0)
        playout->first_spread = playout->first_unit * spread;
    double chance = playout->stakes.unit * spread / (SHARE_ALWAYS_JUDGED * playout->first_spread);
    double drawn = random_uniform(&playout->sampling);

    /* Beside a search, luck costs too little to be worth skipping. */
    bool searches = plies_of_play(playout) > 0 || plies_of_cube(playout) > 0;
    if (chance >= 1 || playout->turn < TURNS_ALWAYS_JUDGED || searches ||
        playout->rollout->settings.no_variance_reduction)
        return 1;
    return drawn < chance ? 1 / chance : 0;
}

/* Whether the evaluator's answer is as good as playing on. */
static bool is_known(const Playout *playout)
{
    const Board *board = &playout->game.now.board;
    const Stakes *stakes = &playout->stakes;
    if (is_finished(board))
        return true;
    if (playout->rollout->settings.no_tables || !is_bearoff(board))
        return false;
    return !is_cube_live(stakes, cube_state(0, stakes->owner)) ||
           table_knows_equities(stakes, board);
}

/* Returns false if the trial ends here. */
static bool begin_turn(Playout *playout, ActionKind *action)
{
    const RolloutSettings *settings = &playout->rollout->settings;
    arrive(playout);
    CubeDecision decision = cube_now(playout);
    decision.can_double &= !playout->has_decided;

    bool is_cut = playout->turn >= (settings->truncate > 0 ? settings->truncate : LONGEST_TRIAL);
    bool doubles = should_double(&decision);
    bool ends = is_cut || is_known(playout) || (doubles && !should_take(&decision));

    /* This V ends the last turn's term, and begins this one's. */
    double weight = ends ? 0 : draw_weight(playout, decision.chances);
    add(playout, playout->weight - weight, decision.chances, best_equity(&decision));
    playout->weight = weight;

    *action = doubles ? ACTION_DOUBLE : ACTION_PLAY;
    playout->answer = doubles ? best_answer(&decision) : ACTION_PLAY;
    return !ends;
}

static bool decide(Players *players, Game *game, Action *action)
{
    Playout *playout = (Playout *)players;
    if (game->now.offer != OFFER_NONE) {
        action->kind = playout->answer;
    } else if (is_rolled(game->now.dice)) {
        action->play = play_now(playout);
        playout->turn++;
        playout->has_decided = false;
    } else if (playout->answer == ACTION_PLAY) {
        return begin_turn(playout, &action->kind);
    } else {
        arrive(playout); /* the cube has been taken */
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
    const RolloutSettings *settings = &playout->rollout->settings;
    playout->answer = ACTION_PLAY;
    game->now.dice =
        playout->turn == 0 ? first_roll(settings, playout->trial) : dice_throw(&playout->dice);
    if (!settings->no_variance_reduction && playout->weight > 0)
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
    Stakes stakes;
    stakes_of(root, searcher_engine(searcher)->met, &stakes);

    uint64_t seed = (uint64_t)rollout->settings.seed;
    Playout playout = {.players = {.decide = decide, .roll = roll},
                       .searcher = searcher,
                       .rollout = rollout,
                       .game = game_unrecorded(&start),
                       .trial = trial,
                       .dice = random_stream(seed, (uint64_t)trial),
                       .sampling = random_stream(seed, ~(uint64_t)trial),
                       .has_decided = !is_rolled(root->dice),
                       .first_unit = stakes.unit,
                       .weight = 1};
    if (game_play_out(&playout.game, &playout.players)) {
        playout.game.now.ended = false; /* the last checker is off, and the rules give the result */
        begin_turn(&playout, &(ActionKind){0});
    }
    return (Trial){.chances = playout.chances,
                   .equity =
                       (float)stakes_equity(&stakes, playout.total + (stakes.is_money ? 0 : 0.5))};
}
