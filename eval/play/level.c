#include "eval/play/level.h"

#include "base/common.h"
#include "eval/deep/deep.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

const char *const LEVEL_NAMES[] = {"beginner", "casual", "intermediate", "advanced", "expert",
                                   "master",   "full",   "deep",         NULL};

/* A named level plays as its PR does, unless that is better than BEST_PR. */
static const struct {
    double pr;
    SearchLimits limits;
} NAMED_LEVELS[LEVEL_COUNT] = {
    {.pr = 25},  /* beginner */
    {.pr = 16},  /* casual */
    {.pr = 8},   /* intermediate */
    {.pr = 4},   /* advanced */
    {.pr = 0.5}, /* expert: the net alone, at 0 plies like those above */
    [LEVEL_MASTER] = {.limits.plies = 2},
    [LEVEL_FULL] = {.limits.plies = 3},
    [LEVEL_DEEP] = {.limits = {.plies = DEEP_PLIES, .seconds = DEEP_SECONDS, .deep = true}},
};

#include "eval/play/fitted_levels.inc"

bool level_parse(const char *text, Level *level, Error *error)
{
    return field_parse(&(Field)LEVEL_FIELD(0, NULL), text, level, error);
}

RealText level_text(Level level)
{
    RealText out = real_text(level.real);
    if (level.word != NO_WORD)
        snprintf(out.text, sizeof out.text, "%s", LEVEL_NAMES[level.word]);
    return out;
}

double level_pr(Level level)
{
    assert(level.word >= NO_WORD && level.word < LEVEL_COUNT);
    return level.word == NO_WORD ? level.real : NAMED_LEVELS[level.word].pr;
}

/* Between two fitted levels, each size is a power of the PR. */
static Fallibility fallibility_at(double pr)
{
    const FittedLevel *low = FITTED_LEVELS;
    while (low + 2 < FITTED_LEVELS + FITTED_LEVEL_COUNT && low[1].pr < pr)
        low++;
    float part = (float)(log(pr / low->pr) / log(low[1].pr / low->pr));
    Fallibility between = low->fallibility;
    for (int area = 0; area < AREAS; area++)
        between.size[area] *= powf(low[1].fallibility.size[area] / between.size[area], part);
    return between;
}

Strength strength_of_level(Level level, int64_t seed)
{
    double pr = level_pr(level);
    if (pr >= BEST_PR)
        return (Strength){.fallibility = fallibility_at(pr), .seed = seed};
    return (Strength){.limits = NAMED_LEVELS[level.word].limits, .seed = seed};
}

int64_t noise_seed(int64_t own_seed, Deal deal)
{
    /* 2^64 over the golden ratio. Without it, game 1 of seed 0 would be game 0 of seed 1. */
    const uint64_t GAME_STRIDE = 0x9e3779b97f4a7c15;
    return (int64_t)((uint64_t)own_seed + deal.seed + deal.game * GAME_STRIDE);
}

Random noise_stream(int64_t seed, const Position *position)
{
    /* The dice and the offer are packed into bits, so each decision on a board has its own stream.
     */
    uint64_t dice = (uint64_t)position->dice.high << 3 | (uint64_t)position->dice.low;
    return random_stream((uint64_t)seed,
                         board_hash(&position->board) + (dice << 2) + position->offer);
}

Play choose_noisy_play(Searcher *searcher, const Position *position, const Strength *strength)
{
    const SearchLimits *limits = &strength->limits;
    Random random = noise_stream(strength->seed, position);
    if (is_fallible(&strength->fallibility))
        return misjudged_play(searcher, position, limits, &strength->fallibility, &random);
    if (strength->noise == 0 && !limits->deep)
        return choose_play(searcher, position, limits);
    const Ranking *ranking =
        (limits->deep ? rank_plays_deeply : rank_plays)(searcher, position, limits, NONE_NAMED);
    if (strength->noise == 0)
        return ranking->plays[0].play;
    int chosen = 0;
    float best = -INFINITY;
    for (int i = 0; i < ranking->count; i++) {
        float equity = ranking->plays[i].equity + (float)strength->noise * random_normal(&random);
        if (equity > best) {
            best = equity;
            chosen = i;
        }
    }
    return ranking->plays[chosen].play;
}

CubeDecision choose_noisy_cube(Searcher *searcher, const Position *position,
                               const Strength *strength)
{
    enum { PLIES_BEFORE_DEEP = 2 }; /* a search that stops sooner has found the decision clear */
    bool is_answer = position_stage(position) == STAGE_ANSWER;
    CubeDecision decision = choose_cube(searcher, position, &strength->limits, is_answer);
    if (strength->limits.deep && decision.plies >= MIN(strength->limits.plies, PLIES_BEFORE_DEEP))
        decision = judge_cube_deeply(searcher, position, &strength->limits,
                                     is_answer ? ABOUT_TAKE : ABOUT_DOUBLE);
    Random random = noise_stream(strength->seed, position);
    if (is_fallible(&strength->fallibility))
        return misjudged_cube(decision, &position->board, &strength->fallibility, &random);
    if (strength->noise > 0) {
        float misjudgement = (float)strength->noise * random_normal(&random);
        decision.no_double += misjudgement;
        decision.double_take += 2 * misjudgement; /* the same error, at twice the stake */
    }
    return decision;
}

CubeDecision choose_for_both_sides(Searcher *searcher, const Position *position, Strength strength)
{
    strength.limits.breadth = BREADTH_WIDE; /* which never stops early */
    return choose_noisy_cube(searcher, position, &strength);
}

Action choose_action(Searcher *searcher, const Position *position, const Strength *strength)
{
    Stage stage = position_stage(position);
    Action action = {.kind = ACTION_PLAY};
    if (stage == STAGE_PLAY) {
        action.play = choose_noisy_play(searcher, position, strength);
        return action;
    }
    CubeDecision decision = choose_noisy_cube(searcher, position, strength);
    if (stage == STAGE_ANSWER)
        action.kind = best_answer(&decision);
    else if (should_double(&decision))
        action.kind = ACTION_DOUBLE;
    return action;
}
