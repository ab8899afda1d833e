#include "train/selfplay.h"

#include "base/common.h"
#include "engine/turn.h"
#include "eval/bearoff/bearoff.h"
#include "eval/cube/cube.h"
#include "train/cube_backup.h"

#include <math.h>

enum { MAX_TURNS = 400 }; /* random nets can play for ever; the targets do not need an end */
static const Filter FOR_TARGETS = {3, 0.05F}, FOR_ODD_TARGETS = {5, 0.12F};
static const Filter FOR_PLAYING = {6, 0.2F}, FOR_CHECKING_PRUNER = {40, 2};
static const float CHECKED_TURNS = 0.15F; /* of ordinary games */
static const float GAP_REACH = 0.97F;     /* as λ: blames the position nearest to the errors */
static const float RACE_SHARE = 0.4F, BEAROFF_SHARE = 0.15F; /* they are easy: learn from fewer */
static const float OPENING_SHARE = 0.25F;                    /* they come round again and again */
enum { OPENING_TURNS = 2 };
static const float WILD_TURNS = 0.1F, WILD_NOISE = 7; /* now and then, explore much further */
static const float SIBLING_GAP = 0.1F;                /* a play further behind is no contender */

typedef struct {
    Chances chances;
    MoneyEquities cubeful; /* without a double now */
} MoneyValue;

/* Where the last turn's runner-up would have led. */
typedef struct {
    bool exists;
    Board board;
    MoneyValue ahead;
} Sibling;

/* All for the side on roll. */
typedef struct {
    Board board;
    MoneyValue worth, error;
    Sibling sibling;
    bool teaches;
    Example example;
} Turn;

struct SelfPlayer {
    PlayList legal;
    Play candidates[2 * MAX_PLAYS + 1];
    Evaluation evaluations[MAX_PLAYS + 1];
    Turn turns[MAX_TURNS + 1];
};

SelfPlayer *self_player_create(Error *error)
{
    SelfPlayer *player = allocate(1, sizeof *player);
    if (!player)
        out_of_memory(error);
    return player;
}

static void value_add(MoneyValue *sum, float weight, MoneyValue worth)
{
    chances_add(&sum->chances, weight, worth.chances);
    equities_add(&sum->cubeful, weight, worth.cubeful);
}

static int best_of(const Evaluation *evaluations, int count, float noise, Random *random)
{
    int best = 0;
    float best_equity = -INFINITY;
    for (int i = 0; count > 1 && i < count; i++) {
        float equity =
            money_equity(evaluations[i].chances) + (noise > 0 ? noise * random_normal(random) : 0);
        if (equity > best_equity) {
            best = i;
            best_equity = equity;
        }
    }
    return best;
}

static MoneyValue value_of_best(const SelfPlayer *player, const SelfPlayOptions *options,
                                const Board *board, int count)
{
    MoneyValue worth = {player->evaluations[best_of(player->evaluations, count, 0, NULL)].chances};
    if (options->learns_cube)
        worth.cubeful = best_equities(board, player->candidates, player->evaluations, count);
    return worth;
}

/* Nearly all of a sampled TD error is the luck of the roll. This has none. */
static MoneyValue mean_over_rolls(SelfPlayer *player, Evaluator *evaluator,
                                  const SelfPlayOptions *options, const Board *board)
{
    MoneyValue mean = {0};
    Filter filter = options->distrusts_pruner ? FOR_ODD_TARGETS : FOR_TARGETS;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], &player->legal);
        int count = shortlist_plays(evaluator, &player->legal, filter, player->candidates);
        evaluate_plays(evaluator, player->candidates, count, player->evaluations);
        value_add(&mean, roll_chance(ROLLS[roll]), value_of_best(player, options, board, count));
    }
    return mean;
}

/* The last candidate is drawn at random, so that the pruning net hears of plays that it hides. */
static int judge_candidates(SelfPlayer *player, Evaluator *evaluator, const Board *board, Dice dice,
                            Filter filter, Random *random)
{
    generate_plays(board, dice, &player->legal);
    int count = shortlist_plays(evaluator, &player->legal, filter, player->candidates);
    player->candidates[count++] = player->legal.plays[random_below(random, player->legal.count)];
    evaluate_plays(evaluator, player->candidates, count, player->evaluations);
    return count;
}

/* Half the time it is the pruning net's own choice, if that was wrong. */
static int choose_rival(SelfPlayer *player, Evaluator *evaluator, int best, int count,
                        Random *random)
{
    Play *favourite = &player->candidates[count];
    if (random_below(random, 2) &&
        shortlist_plays(evaluator, &player->legal, (Filter){1, 0}, favourite) == 1)
        for (int i = 0; i < count - 1; i++)
            if (i != best && memcmp(&player->candidates[i], favourite, sizeof *favourite) == 0)
                return i;
    return (best + 1 + random_below(random, count - 1)) % count;
}

static void describe_rivalry(const SelfPlayer *player, const SelfPlayOptions *options,
                             const Board *board, int best, int rival, Example *example)
{
    Board after = board_after(board, &player->candidates[best]);
    encode_board(options->encoding, &after, &example->best);
    after = board_after(board, &player->candidates[rival]);
    encode_board(options->encoding, &after, &example->rival);

    static const float PARTS[EQUITY_PARTS][RESULTS] = {
        [PART_WINS] = {1, 1, 1, -1, -1, -1},
        [PART_GAMMONS_WON] = {0, 1, 2, 0, 0, 0},
        [PART_GAMMONS_LOST] = {0, 0, 0, 0, 1, 2},
    };
    for (int part = 0; part < EQUITY_PARTS; part++)
        example->rival_minus_best[part] =
            expected_payoff(player->evaluations[rival].chances, PARTS[part]) -
            expected_payoff(player->evaluations[best].chances, PARTS[part]);
}

static int explore(const SelfPlayer *player, int count, float noise, Random *random)
{
    noise *= random_uniform(random) < WILD_TURNS ? WILD_NOISE : 1;
    return best_of(player->evaluations, count, noise, random);
}

static float share_taught(const Board *board, const Board *start)
{
    return is_bearoff(board)                           ? BEAROFF_SHARE
           : has_contact(board) || !has_contact(start) ? 1
                                                       : RACE_SHARE;
}

static Sibling choose_sibling(const SelfPlayer *player, const Board *board, int chosen, int count,
                              float noise, Random *random)
{
    const Evaluation *evaluations = player->evaluations;
    float least =
        money_equity(evaluations[best_of(evaluations, count, 0, NULL)].chances) - SIBLING_GAP;
    Sibling sibling = {0};
    for (int i = 0; i < count - 1; i++) {
        float equity = money_equity(evaluations[i].chances) + noise * random_normal(random);
        if (equity > least &&
            memcmp(&player->candidates[i], &player->candidates[chosen], sizeof(Play)) != 0) {
            Board after = board_after(board, &player->candidates[i]);
            sibling = (Sibling){!is_finished(&after) && !is_bearoff(&after), board_flipped(&after)};
            least = equity;
        }
    }
    return sibling;
}

/* Works out the turn's TD error, and returns which of the candidates to play. */
static int take_turn(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                     Turn *turn, Dice dice, Random *random)
{
    const Board *board = &turn->board;
    bool is_exact = is_bearoff(board);
    bool is_familiar =
        options->average_dice && options->skims_opening && turn - player->turns < OPENING_TURNS;
    turn->teaches = random_uniform(random) <
                    (is_familiar ? OPENING_SHARE : share_taught(board, &player->turns[0].board));

    bool averages = options->average_dice && turn->teaches && !is_exact;
    Sibling *sibling = &turn->sibling;
    sibling->exists &= averages;
    if (sibling->exists) {
        evaluator_focus(evaluator, &sibling->board, MONEY_PRICES);
        sibling->ahead = mean_over_rolls(player, evaluator, options, &sibling->board);
    }

    evaluator_focus(evaluator, board, MONEY_PRICES);
    MoneyValue ahead = averages ? mean_over_rolls(player, evaluator, options, board) : turn->worth;
    bool checks = averages && (options->distrusts_pruner || random_uniform(random) < CHECKED_TURNS);
    int count = judge_candidates(player, evaluator, board, dice,
                                 checks ? FOR_CHECKING_PRUNER : FOR_PLAYING, random);
    int best = best_of(player->evaluations, count, 0, NULL);
    if (!options->average_dice && !is_exact)
        ahead = value_of_best(player, options, board, count);
    turn->error = ahead;
    value_add(&turn->error, -1, turn->worth);
    if (turn->teaches)
        describe_rivalry(player, options, board, best,
                         choose_rival(player, evaluator, best, count, random), &turn->example);

    /* An averaged error does not depend on the play made, so exploring does not bias it. */
    int chosen = options->average_dice ? explore(player, count, options->explore, random) : best;
    turn[1].sibling = options->pairs_siblings
                          ? choose_sibling(player, board, chosen, count, options->explore, random)
                          : (Sibling){0};
    return chosen;
}

/* The outcome is for the side that has just played to `after`. */
static void describe_position(const SelfPlayOptions *options, const Board *after, Chances chances,
                              Example *example)
{
    encode_board(options->encoding, after, &example->inputs);
    compute_features(after, &example->features);
    example->possible = possible_results(after, options->triple);
    example->target.chances = chances_normalised(chances, example->possible);
}

static void set_target(const SelfPlayOptions *options, const Board *board, MoneyValue target,
                       Example *example)
{
    Board after = board_flipped(board);
    describe_position(options, &after, chances_flipped(target.chances), example);

    /* Measured from the formula at the target's own outcome, most of their noise cancels. */
    Evaluation uncorrected = {chances_flipped(example->target.chances)};
    equities_add(&target.cubeful, -1, money_equities(board, uncorrected, true));
    example->target.corrections = equities_flipped(target.cubeful);
}

/* It borrows the errors that followed the play made, so their noise is not in the gap. */
static void write_sibling(const Turn *turn, MoneyValue target, const SelfPlayOptions *options,
                          Episode *episode)
{
    Example example = turn->example;
    example.is_sibling = true;
    value_add(&target, -1, turn->worth);
    value_add(&target, -1, turn->error);
    value_add(&target, 1, turn->sibling.ahead);
    set_target(options, &turn->sibling.board, target, &example);
    buffer_write(&episode->examples, &example, sizeof example);
}

/* Goes back through the game, adding up the errors that follow each position. */
static void write_examples(Turn *turns, int count, const SelfPlayOptions *options, Episode *episode)
{
    MoneyValue later = {0};
    for (Turn *turn = turns + count; turn-- != turns;) {
        MoneyValue trace = turn->error;
        value_add(&trace, options->lambda, later);
        later =
            (MoneyValue){chances_flipped(trace.chances),
                         equities_flipped(through_cube_action(turn->worth.cubeful, trace.cubeful))};
        if (!turn->teaches)
            continue;
        float error = money_equity(turn->error.chances);
        episode->squared_error += (turn->sibling.exists ? 2 : 1) * error * error;
        value_add(&trace, 1, turn->worth);
        set_target(options, &turn->board, trace, &turn->example);
        buffer_write(&episode->examples, &turn->example, sizeof turn->example);
        if (turn->sibling.exists)
            write_sibling(turn, trace, options, episode);
    }
}

static void measure_gaps(const Turn *turns, int count, Episode *episode)
{
    float gap = 0;
    float near_gap = 0;
    float largest = 0;
    for (const Turn *turn = turns + count; turn-- != turns;) {
        float error = money_equity(turn->error.chances);
        gap = error - gap;
        near_gap = error - GAP_REACH * near_gap;
        episode->start = (Misjudgement){turn->board, gap};
        if (fabsf(near_gap) > largest) {
            largest = fabsf(near_gap);
            episode->worst = episode->start;
        }
    }
}

/* A game in progress. It is played without a cube. */
typedef struct {
    Players players;
    SelfPlayer *player;
    Evaluator *evaluator;
    const SelfPlayOptions *options;
    Random *random;
    Episode *episode;
    Board start;
    int turns;
    Evaluation evaluation; /* of the position now */
} SelfPlayGame;

static bool roll(Players *players, Game *game)
{
    SelfPlayGame *self = (SelfPlayGame *)players;
    if (self->turns < MAX_TURNS)
        game->now.dice = dice_throw(self->random);
    return self->turns < MAX_TURNS;
}

static void play_from(SelfPlayGame *self, Start start)
{
    Position position = position_of(&start.board);
    position.dice = start.dice;
    Game game = game_unrecorded(&position);
    episode_clear(self->episode);
    game_play_out(&game, &self->players);
}

static bool play_and_look_ahead(Players *players, Game *game, Action *action)
{
    SelfPlayGame *self = (SelfPlayGame *)players;
    if (!is_rolled(game->now.dice))
        return true;
    Turn *turn = &self->player->turns[self->turns++];
    turn->board = game->now.board;
    turn->worth = (MoneyValue){self->evaluation.chances,
                               money_equities(&turn->board, self->evaluation, true)};
    int chosen =
        take_turn(self->player, self->evaluator, self->options, turn, game->now.dice, self->random);
    self->evaluation = evaluation_flipped(self->player->evaluations[chosen]);
    action->play = self->player->candidates[chosen];
    return true;
}

void self_play(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
               Start start, Random *random, Episode *episode)
{
    SelfPlayGame self = {{play_and_look_ahead, roll},
                         player,
                         evaluator,
                         options,
                         random,
                         episode,
                         .evaluation = evaluate_position(evaluator, &start.board)};
    play_from(&self, start);
    write_examples(player->turns, self.turns, options, episode);
    measure_gaps(player->turns, self.turns, episode);
}

static void distil_turn(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                        const Board *board, int count, Random *random, Episode *episode)
{
    int best = best_of(player->evaluations, count, 0, NULL);
    int copied = MIN(count - 1, FOR_PLAYING.count);
    int written = 0;
    for (int n = 0; n < copied; n++) {
        int i = n == copied - 1 ? MAX(n, best) : n; /* the best may come late in a long list */
        Example example = {.target = player->evaluations[i]};
        Board after = board_after(board, &player->candidates[i]);
        if (is_finished(&after))
            continue;
        example.is_sibling = options->pairs_siblings && written++ % 2 == 1;
        describe_position(options, &after, example.target.chances, &example);
        int rival = i == best ? choose_rival(player, evaluator, best, count, random) : i;
        describe_rivalry(player, options, board, best, rival, &example);
        buffer_write(&episode->examples, &example, sizeof example);
    }
}

static bool play_and_copy(Players *players, Game *game, Action *action)
{
    SelfPlayGame *self = (SelfPlayGame *)players;
    SelfPlayer *player = self->player;
    const Board *board = &game->now.board;
    if (!is_rolled(game->now.dice))
        return true;
    self->turns++;
    evaluator_focus(self->evaluator, board, MONEY_PRICES);
    int count =
        judge_candidates(player, self->evaluator, board, game->now.dice, FOR_PLAYING, self->random);
    if (random_uniform(self->random) < share_taught(board, &self->start))
        distil_turn(player, self->evaluator, self->options, board, count, self->random,
                    self->episode);
    action->play = player->candidates[explore(player, count, self->options->explore, self->random)];
    return true;
}

void distil_game(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                 Start start, Random *random, Episode *episode)
{
    play_from(
        &(SelfPlayGame){
            {play_and_copy, roll}, player, evaluator, options, random, episode, start.board},
        start);
}
