#include "train/sampler.h"

#include "engine/turn.h"
#include "train/games/made_up_starts.h"

enum { LONGEST_GAME = 1000 };

typedef struct {
    Players players;
    Searcher *searcher;
    Random random;
    bool turns_cube, wants_cube_decision;
    int turns, choices;
    Position chosen;
    PlayList legal;
} Sampling;

/* Reservoir sampling: each position that is offered has the same chance to be the last one kept. */
static void offer_position(Sampling *sampling, const Position *position)
{
    if (random_below(&sampling->random, ++sampling->choices) == 0)
        sampling->chosen = *position;
}

static void decide_cube(Sampling *sampling, const Position *now, Action *action)
{
    bool is_answer = now->offer != OFFER_NONE;
    if (!is_answer && sampling->wants_cube_decision)
        offer_position(sampling, now);
    if (!sampling->turns_cube)
        return;
    CubeDecision decision = judge_cube(sampling->searcher, now, &(SearchLimits){.plies = 0});
    if (is_answer)
        action->kind = best_answer(&decision);
    else if (should_double(&decision))
        action->kind = ACTION_DOUBLE;
}

static bool decide(Players *players, Game *game, Action *action)
{
    Sampling *sampling = (Sampling *)players;
    const Position *now = &game->now;
    if (!is_rolled(now->dice)) {
        bool is_opening_roll = sampling->turns == 0;
        if (!is_opening_roll && !why_no_double(now))
            decide_cube(sampling, now, action);
        return sampling->turns++ < LONGEST_GAME;
    }
    generate_plays(&now->board, now->dice, &sampling->legal);
    if (sampling->legal.count > 1 && !sampling->wants_cube_decision)
        offer_position(sampling, now);
    action->play = choose_play(sampling->searcher, now, &(SearchLimits){.plies = 0});
    return true;
}

static bool roll(Players *players, Game *game)
{
    game->now.dice = dice_throw(&((Sampling *)players)->random);
    return true;
}

/* Where one side alone is a point from the match, half of the games are the Crawford game. */
static Score random_score(int length, Random *random)
{
    Score score = {.length = length};
    score.own = random_below(random, length);
    score.opp = random_below(random, length);
    score.crawford = is_match_point(score) && score.own != score.opp && random_below(random, 2);
    return score;
}

Position sample_position(const Sampler *sampler, Searcher *searcher, int64_t number)
{
    Sampling sampling = {{decide, roll}, searcher, random_stream(sampler->seed, (uint64_t)number)};
    sampling.turns_cube = sampler->turns_cube;
    sampling.wants_cube_decision =
        sampler->cubes > 0 && random_uniform(&sampling.random) < sampler->cubes;
    while (sampling.choices == 0) {
        bool is_varied = random_uniform(&sampling.random) < sampler->varied;
        Board board = is_varied ? made_up_board(&sampling.random) : board_start();
        Position position = position_of(&board);
        position.rules = sampler->rules;
        if (sampler->match_length != MONEY)
            position.score = random_score(sampler->match_length, &sampling.random);
        Game game = game_unrecorded(&position);
        sampling.turns = 0;
        game_play_out(&game, &sampling.players);
    }
    return sampling.chosen;
}
