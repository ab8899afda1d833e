#include "study/reasons/cube.h"

#include "eval/cube/window.h"
#include "study/reasons/market.h"

#include <math.h>

enum { MARKET_PLIES = 2 };

/* Pips say little about a shorter race, where wastage decides. */
enum { SHORTEST_RACE = 40 };

static const float MANY_GAMMONS = 0.1F;
static const float FEW_MARKET_LOSERS = 0.2F, FEWEST_TO_DOUBLE_FOR = 0.08F;
static const float CLOSE_TO_A_DOUBLE = 0.2F; /* in equity */
static const float COSTLY_GAMMONS = 0.3F;    /* in equity */
static const float SCORE_MATTERS = 0.03F;    /* if it moves a needed winning chance by so much */

typedef struct {
    Searcher *searcher;
    Position position;
    const CubeDecision *cube;
    Stakes stakes;
    DoublingWindow window;
    float wins, gammons; /* the doubler's */
    Reasons reasons;
} Study;

/* Every cube reason has the same weight, so their kinds alone order them. */
#define ADD(study, kind, ...) add_reason(&(study)->reasons, REASON(kind, __VA_ARGS__))

static double percent(float chance)
{
    return tenths(100 * CLAMP(chance, 0, 1));
}

/* The same board in money play, judged without looking ahead. */
static DoublingWindow money_window(const Study *study)
{
    Position money = position_of(&study->position.board);
    money.rules.triple = study->position.rules.triple;
    if (study->cube->is_redouble)
        money.cube = (Cube){2, OWNER_OWN};
    CubeDecision decision = judge_cube(study->searcher, &money, &(SearchLimits){.plies = 0});
    return window_around(searcher_stakes(study->searcher), &money.board, &decision);
}

/* The score is the cause only if the same wins would call for the other action in money play. */
static void add_if_score_decides(Study *study, ReasonKind kind, float wins, float needed,
                                 float for_money)
{
    if ((wins > needed) != (wins > for_money) && fabsf(needed - for_money) >= SCORE_MATTERS)
        ADD(study, kind, percent(wins), percent(needed), percent(for_money));
}

static void look_at_window(Study *study, ReasonKind kind)
{
    if (!study->window.is_open)
        return;
    ADD(study, kind, percent(study->wins), percent(study->window.opens));
    if (study->stakes.is_money)
        return;
    DoublingWindow money = money_window(study);
    if (money.is_open)
        add_if_score_decides(study, WHY_WINDOW_AT_SCORE, study->wins, study->window.opens,
                             money.opens);
}

static void look_at_market(Study *study)
{
    MarketLosers losers = find_market_losers(study->searcher, &study->position);
    float chance = chance_of_losing_market(&losers, ALL_ROLLS);
    float whole_percent = roundf(100 * chance);
    if (!should_double(study->cube)) {
        if (chance < FEW_MARKET_LOSERS)
            ADD(study, WHY_FEW_MARKET_LOSERS, whole_percent);
        return;
    }
    if (chance < FEWEST_TO_DOUBLE_FOR)
        return;
    ADD(study, WHY_MARKET_LOSERS, whole_percent);

    /* Hits are the threat if they make most market losers, at twice the other rolls' rate. */
    RollSet hitting = rolls_that(hits, &study->position.board);
    float shots = (float)throws_in(hitting);
    float by_hits = chance_of_losing_market(&losers, hitting);
    float by_others = chance - by_hits;
    if (shots > 1 && by_hits > by_others && by_hits * (THROWS - shots) > 2 * by_others * shots)
        ADD(study, WHY_THREAT, shots);
}

/* What the doubler's gammon adds to a single win, with the cube doubled `level` times. */
static float gammon_bonus(const Study *study, int level)
{
    const float *payoffs = study->stakes.payoffs[OWNER_OWN][level];
    return payoffs[WIN_GAMMON] - payoffs[WIN_SINGLE];
}

static bool does_double_kill_gammons(const Study *study)
{
    return study->gammons >= MANY_GAMMONS && gammon_bonus(study, 0) > 0 &&
           gammon_bonus(study, 1) <= 0;
}

/* What they add to the equity of a double that is taken. */
static float gammon_equity(const Study *study)
{
    return study->gammons * gammon_bonus(study, 1);
}

static bool do_gammons_make_it_a_pass(const Study *study)
{
    const CubeDecision *cube = study->cube;
    return !should_take(cube) && study->gammons >= MANY_GAMMONS &&
           cube->double_take - gammon_equity(study) < cube->double_pass;
}

static void explain_double(Study *study)
{
    if (study->cube->is_free)
        ADD(study, WHY_FREE_DOUBLE, 0);
    if (!should_take(study->cube))
        ADD(study, WHY_CASH, percent(1 - study->wins), percent(study->window.take_point));
    else if (!study->cube->is_free)
        look_at_window(study, WHY_IN_WINDOW);
    if (is_jacoby_in_force(&study->position) && study->gammons >= MANY_GAMMONS)
        ADD(study, WHY_JACOBY, percent(study->gammons));
    else if (do_gammons_make_it_a_pass(study))
        ADD(study, WHY_GAMMON_THREAT, percent(study->gammons));
}

static void explain_no_double(Study *study)
{
    if (is_too_good(study->cube)) {
        ADD(study, WHY_TOO_GOOD, percent(study->gammons), percent(1 - study->wins));
        return;
    }
    look_at_window(study, WHY_BELOW_WINDOW);
    if (should_beaver(study->cube))
        ADD(study, WHY_BEAVER, 0);
    if (does_double_kill_gammons(study))
        ADD(study, WHY_KILLS_GAMMONS, percent(study->gammons));
    if (is_double_free(&study->stakes, OWNER_OPP, 1))
        ADD(study, WHY_ALLOWS_FREE_REDOUBLE, 0);
}

static void explain_answer(Study *study)
{
    const CubeDecision *cube = study->cube;
    float wins = 1 - study->wins;
    float needed = study->window.take_point;
    ADD(study, should_take(cube) ? WHY_ENOUGH_WINS : WHY_TOO_FEW_WINS, percent(wins),
        percent(needed));
    if (!study->stakes.is_money)
        add_if_score_decides(study, WHY_TAKE_POINT_AT_SCORE, wins, needed,
                             money_window(study).take_point);

    if (!should_take(cube)) {
        if (do_gammons_make_it_a_pass(study))
            ADD(study, WHY_GAMMON_RISK, percent(study->gammons));
        else if (gammon_equity(study) >= COSTLY_GAMMONS)
            ADD(study, WHY_GAMMONS_RAISE_TAKE_POINT, percent(study->gammons));
        return;
    }
    if (should_beaver(cube))
        ADD(study, WHY_BEAVER, 0);
    if (does_double_kill_gammons(study))
        ADD(study, WHY_DEAD_GAMMONS, percent(study->gammons));
    if (is_double_free(&study->stakes, OWNER_OPP, 1))
        ADD(study, WHY_FREE_REDOUBLE, 0);
}

/* The market matters while the opponent still takes, and a double is close and risks something. */
static bool is_market_at_stake(const CubeDecision *cube)
{
    return should_take(cube) && !cube->is_free && doubling_loss(cube, true) < CLOSE_TO_A_DOUBLE;
}

Reasons cube_reasons(Searcher *searcher, CubeQuestion question)
{
    const CubeDecision *cube = question.decision;
    Study study = {.searcher = searcher,
                   .position = position_without_offer(question.position),
                   .cube = cube,
                   .wins = win_chance(cube->chances),
                   .gammons = (float)chance_of(cube->chances, PROB_RESULTS[PROB_WIN_GAMMON])};
    const Board *board = &study.position.board;
    study.position.dice = (Dice){0};
    stakes_of(&study.position, searcher_engine(searcher)->met, &study.stakes);
    study.window = window_around(&study.stakes, board, cube);

    if (question.is_for_taker) {
        explain_answer(&study);
        if (question.was_beavered && !should_beaver(cube))
            ADD(&study, WHY_WRONG_BEAVER, 0);
    } else {
        (should_double(cube) ? explain_double : explain_no_double)(&study);
        if (should_double(cube) && should_take(cube) && !question.was_wrong)
            ADD(&study, WHY_OPPONENT_TAKES, percent(1 - study.wins),
                percent(study.window.take_point));
        bool has_time = question.was_wrong || cube->plies >= MARKET_PLIES;
        if (has_time && is_market_at_stake(cube))
            look_at_market(&study);
    }
    Board view = question.is_for_taker ? board_flipped(board) : *board;
    if (!has_contact(board) && pips(&board->own) >= SHORTEST_RACE)
        ADD(&study, WHY_RACE, pips(&view.own), pips(&view.opp));
    if (study.reasons.count == 0)
        ADD(&study, WHY_UNCLEAR, 0);
    return study.reasons;
}
