#include "train/selfplay.h"

#include "base/common.h"
#include "engine/turn.h"
#include "train/targets.h"

struct SelfPlayer {
    PlayList legal;
    Play plays[MAX_PLAYS + 1], favourites[MAX_PLAYS];
    Evaluation evaluations[MAX_PLAYS + 1];
    Turn turns[MAX_TURNS];
};

SelfPlayer *self_player_create(Error *error)
{
    SelfPlayer *player = allocate(1, sizeof *player);
    if (!player)
        out_of_memory(error);
    return player;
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

static Candidates shortlist(const SelfPlayGame *self, Dice dice, Filter filter)
{
    SelfPlayer *player = self->player;
    generate_plays(&self->evaluator->board, dice, &player->legal);
    return (Candidates){player->plays, player->evaluations,
                        shortlist_plays(self->evaluator, &player->legal, filter, player->plays)};
}

/* Nearly all of a sampled TD error is the luck of the roll. This has none. */
static MoneyValue mean_over_rolls(const SelfPlayGame *self, const Turn *turn)
{
    MoneyValue mean = {0};
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        Candidates likely = shortlist(self, ROLLS[roll], turn->for_targets);
        evaluate_plays(self->evaluator, likely.plays, likely.count, self->player->evaluations);
        value_add(&mean, roll_chance(ROLLS[roll]),
                  value_of_best(&turn->board, &likely, self->options->learns_cube, true));
    }
    return mean;
}

static Candidates judge_candidates(const SelfPlayGame *self, Dice dice, Filter filter)
{
    SelfPlayer *player = self->player;
    const PlayList *legal = &player->legal;
    Candidates candidates = shortlist(self, dice, filter);
    if (candidates.count > 1)
        shortlist_plays(self->evaluator, legal, (Filter){1, 0}, player->favourites);
    for (int i = 1; i < candidates.count; i++)
        if (memcmp(&player->plays[i], player->favourites, sizeof(Play)) == 0)
            candidates.favourite = i;
    player->plays[candidates.count++] = legal->plays[random_below(self->random, legal->count)];
    evaluate_plays(self->evaluator, player->plays, candidates.count, player->evaluations);
    return candidates;
}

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
    turn_begin(turn, self->options, &game->now.board, &self->start, self->random);
    evaluator_focus(self->evaluator, &turn->board, MONEY_PRICES);
    MoneyValue mean = turn->averages ? mean_over_rolls(self, turn) : (MoneyValue){0};
    Candidates candidates = judge_candidates(self, game->now.dice, turn->for_playing);
    int chosen =
        turn_finish(turn, self->options, self->evaluation, mean, &candidates, self->random);
    self->evaluation = evaluation_flipped(candidates.evaluations[chosen]);
    action->play = candidates.plays[chosen];
    return true;
}

void self_play_on(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
                  const Turn *past, int turns, Start now, Random *random, Episode *episode)
{
    for (int i = 0; i < turns; i++)
        player->turns[i] = past[i];
    SelfPlayGame self = {{play_and_look_ahead, roll},
                         player,
                         evaluator,
                         options,
                         random,
                         episode,
                         turns > 0 ? past[0].board : now.board,
                         turns,
                         evaluate_position(evaluator, &now.board)};
    play_from(&self, now);
    write_episode(player->turns, self.turns, options, episode);
}

void self_play(SelfPlayer *player, Evaluator *evaluator, const SelfPlayOptions *options,
               Start start, Random *random, Episode *episode)
{
    self_play_on(player, evaluator, options, NULL, 0, start, random, episode);
}

static bool play_and_copy(Players *players, Game *game, Action *action)
{
    SelfPlayGame *self = (SelfPlayGame *)players;
    const Board *board = &game->now.board;
    if (!is_rolled(game->now.dice))
        return true;
    self->turns++;
    evaluator_focus(self->evaluator, board, MONEY_PRICES);
    Candidates candidates = judge_candidates(self, game->now.dice, FOR_PLAYING);
    action->play = candidates.plays[distil_turn(self->options, board, &self->start, &candidates,
                                                self->random, self->episode)];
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
