#include "eval/play/misjudgement.h"

#include "base/common.h"

#include <assert.h>
#include <math.h>

/* These give the errors their shape at every level. Only their size is fitted, in level.c. */

/* Attention wanders: each decision's misjudgement is the usual size × exp(UNEVENNESS × normal). */
static const float UNEVENNESS = 0.7F;

/* Nobody errs once one result is this likely. The errors reach their full size at OPEN_GAME. */
static const float SETTLED_GAME = 0.98F, OPEN_GAME = 0.78F;

/* The plays that catch the eye are the pruning net's first few. The larger the misjudgement, the
 * further they may be from its best, and the more of them a careless player may choose from. */
enum { CANDIDATES = 4, MOST_CANDIDATES = 14 };
enum { CANDIDATES_IN_RACE = 2 }; /* which the search triples */
static const float CANDIDATES_SLOPE = 12, NARROWEST_MARGIN = 0.07F, MARGIN_SLOPE = 3;

/* Even in a lapse, a player sees through a play that is behind by this plus their usual size. */
static const float GLARING = 0.22F;

/* A misjudgement this large hides the pruning net's own errors, so the main net is not asked. */
static const float CARELESS = 0.08F;

/* Everyone knows the openings: a side's first play is never further than this from the best. */
static const float BOOK_MARGIN = 0.05F;

/* What makes a play tempting. A player overrates each virtue by TEMPTATION × the misjudgement on
 * average, of which half is steady and half an exponential draw. WHIM is the spread of the errors
 * that have no such reason. */
enum { HITTING, SAFETY, POINT_MAKING, RUNNING, BEARING_OFF, VIRTUES };
static const float TEMPTATION[VIRTUES] = {[HITTING] = 0.7F,
                                          [SAFETY] = 0.7F,
                                          [POINT_MAKING] = 0.7F,
                                          [RUNNING] = 0.5F,
                                          [BEARING_OFF] = 0.7F};
static const float WHIM = 0.4F;

/* The cube, in multiples of the misjudgement: how much a threat is overrated on average, and how
 * much keeping the cube is. */
static const float FEAR = 0.1F, RELUCTANCE = 1.3F;
static const float RACE_CUBE_SHARE = 0.4F; /* of the misjudgement, as pips can be counted */
static const float LARGEST_CUBE_MISTAKE = 0.6F;
static const float GAMMONS_TO_PLAY_ON = 0.15F; /* with fewer, nobody fancies they are too good */

Area area_of_play(const Board *board)
{
    enum { EARLY_PIPS = 145, EARLY_HOME_POINTS = 3 };
    if (!has_contact(board))
        return AREA_RACE;
    int home_points = __builtin_popcount(made_points(&board->own) & HOME) +
                      __builtin_popcount(made_points(&board->opp) & HOME);
    bool is_early =
        MIN(pips(&board->own), pips(&board->opp)) > EARLY_PIPS && home_points <= EARLY_HOME_POINTS;
    return is_early ? AREA_OPENING : AREA_CONTACT;
}

bool is_equally_fallible(const Fallibility *a, const Fallibility *b)
{
    for (int area = 0; area < AREAS; area++)
        if (a->size[area] != b->size[area])
            return false;
    return true;
}

static float draw_misjudgement(const Fallibility *fallibility, Area area, Random *random)
{
    return fallibility->size[area] * expf(UNEVENNESS * random_normal(random));
}

/* From 1 in an open game to 0 in a settled one, where a mistake would only look silly. */
static float room_for_doubt(Chances chances)
{
    float likeliest = 0;
    for (int result = 0; result < RESULTS; result++)
        likeliest = MAX(likeliest, chances.chance[result]);
    return CLAMP((SETTLED_GAME - likeliest) / (SETTLED_GAME - OPEN_GAME), 0, 1);
}

/* How much of each virtue the board after a play has, weighted. */
static float appeal_of(const Board *after, const float weights[VIRTUES])
{
    enum { PIPS_LIKE_A_HIT = 12 }; /* a hit tempts more the further it sends a checker back */
    const PointSet worth_making = (below(9) & ~below(2)) | (below(22) & ~below(18));
    const Side *own = &after->own;
    PointSet made = made_points(own);
    PointSet in_reach = ALL_POINTS & ~below(opposite(rearmost(&after->opp)));
    int back_checkers = 0;
    FOR_EACH_POINT (point, occupied(own) & FAR_HOME)
        back_checkers += own->at[point];
    const float virtues[VIRTUES] = {
        [HITTING] = (float)after->opp.at[BAR] + (float)pips(&after->opp) / PIPS_LIKE_A_HIT,
        [SAFETY] = (float)-__builtin_popcount(occupied(own) & ~made & in_reach),
        [POINT_MAKING] = (float)__builtin_popcount(made & worth_making),
        [RUNNING] = (float)-back_checkers,
        [BEARING_OFF] = own->at[OFF],
    };
    float appeal = 0;
    for (int virtue = 0; virtue < VIRTUES; virtue++)
        appeal += weights[virtue] * virtues[virtue];
    return appeal;
}

static bool is_first_play(const Board *board)
{
    Board start = board_start();
    return memcmp(&board->own, &start.own, sizeof start.own) == 0;
}

/* The play with the highest equity + misjudgement × (its appeal + whim). A tie goes to the first.
 */
static Play most_tempting(const Board *board, const JudgedPlay *plays, int count,
                          float misjudgement, Random *random)
{
    float weights[VIRTUES] = {0};
    for (int virtue = has_contact(board) ? 0 : BEARING_OFF; virtue < VIRTUES; virtue++)
        weights[virtue] = TEMPTATION[virtue] * (1 - logf(1 - random_uniform(random))) / 2;
    int chosen = 0;
    float highest = -INFINITY;
    for (int i = 0; i < count; i++) {
        Board after = board_after(board, &plays[i].play);
        float belief = plays[i].equity +
                       misjudgement * (appeal_of(&after, weights) + WHIM * random_normal(random));
        if (belief > highest) {
            highest = belief;
            chosen = i;
        }
    }
    return plays[chosen].play;
}

/* Not the first play, nor the bear-off, where the pruning net would miss what anyone sees. */
static bool allows_carelessness(const Board *board)
{
    return has_contact(board) && !is_first_play(board) && rearmost(&board->own) > HOME_POINTS + 2 &&
           board->own.at[OFF] == 0 && board->opp.at[OFF] == 0;
}

/* The candidates, with the pruning net's guesses as equities. Returns 0 if there is no such net. */
static int glance_at_plays(Searcher *searcher, const Position *position, const SearchLimits *limits,
                           Filter filter, JudgedPlay plays[MOST_CANDIDATES])
{
    Evaluator *evaluator = searcher_evaluator(searcher, position, limits);
    GammonPrices prices = gammon_prices(searcher_stakes(searcher), OWNER_OWN, 0);
    PlayList legal;
    int32_t scores[MAX_PLAYS];
    int chosen[MAX_PLAYS];
    generate_plays(&position->board, position->dice, &legal);
    evaluator_focus(evaluator, &position->board);
    if (!evaluator->score || !evaluator->score(evaluator, &legal, prices, scores))
        return 0;
    int count = filter_scores(&position->board, scores, legal.count, filter, chosen);
    assert(count <= MOST_CANDIDATES);
    for (int i = 0; i < count; i++)
        plays[i] = (JudgedPlay){.play = legal.plays[chosen[i]],
                                .equity = (float)scores[chosen[i]] / SCORE_SCALE};
    return count;
}

static bool could_bear_off_more(const Position *position, const Play *play)
{
    PlayList legal;
    generate_plays(&position->board, position->dice, &legal);
    for (int i = 0; i < legal.count; i++)
        if (checkers_borne_off(&legal.plays[i]) > checkers_borne_off(play))
            return true;
    return false;
}

Play misjudged_play(Searcher *searcher, const Position *position, const SearchLimits *limits,
                    const Fallibility *fallibility, Random *random)
{
    /* 1. Draw this turn's misjudgement. */
    const Board *board = &position->board;
    Area area = area_of_play(board);
    float misjudgement = draw_misjudgement(fallibility, area, random);
    bool is_careless = misjudgement >= CARELESS && allows_carelessness(board);
    Filter filter = {.count = area == AREA_RACE ? CANDIDATES_IN_RACE : CANDIDATES,
                     .margin = MIN(NARROWEST_MARGIN + MARGIN_SLOPE * misjudgement,
                                   GLARING + fallibility->size[area])};
    if (is_careless)
        filter.count = (int)MIN(CANDIDATES + CANDIDATES_SLOPE * misjudgement, MOST_CANDIDATES);

    /* 2. A careless play is made at a glance. */
    if (is_careless && limits->plies == 0) {
        JudgedPlay plays[MOST_CANDIDATES];
        int count = glance_at_plays(searcher, position, limits, filter, plays);
        if (count > 0)
            return most_tempting(board, plays, count, misjudgement, random);
    }

    /* 3. Otherwise the candidates are judged, and those that prove to be far behind are dropped. */
    const Ranking *ranking = limits->plies == 0
                                 ? rank_shortlist(searcher, position, limits, filter)
                                 : rank_plays(searcher, position, limits, NONE_NAMED);
    const JudgedPlay *plays = ranking->plays;
    Filter closer = {.count = MAX(filter.count, CANDIDATES),
                     .margin = is_first_play(board) ? BOOK_MARGIN : filter.margin};
    Play play = most_tempting(board, plays, plays_passing(plays, ranking->count, closer),
                              misjudgement * room_for_doubt(plays[0].chances), random);

    /* 4. Nobody overlooks a checker that could come off in a race. */
    bool looks_again = area == AREA_RACE && could_bear_off_more(position, &play);
    return looks_again ? choose_play(searcher, position, limits) : play;
}

CubeDecision misjudged_cube(CubeDecision decision, const Board *board,
                            const Fallibility *fallibility, Random *random)
{
    /* Nobody forgets a free double, doubles on a whim when behind, or passes when ahead. */
    if (decision.is_free || win_chance(decision.chances) < 0.5F)
        return decision;
    float misjudgement = draw_misjudgement(fallibility, AREA_CUBE, random) *
                         room_for_doubt(decision.chances) *
                         (has_contact(board) ? 1 : RACE_CUBE_SHARE);
    float threat = misjudgement * (random_normal(random) + FEAR); /* how much it is overrated */

    /* After a take that error counts twice. It never goes as far as a beaver. */
    CubeDecision believed = decision;
    believed.double_take += CLAMP(2 * threat, -LARGEST_CUBE_MISTAKE, LARGEST_CUBE_MISTAKE);
    believed.double_take = MAX(believed.double_take, MIN(decision.double_take, 0));

    /* Overrating a position leads to an early double, or to playing on when it is too good. */
    float gain = equity_if_doubled(&decision) - decision.no_double;
    float keenness = is_too_good(&decision) ? -threat : threat - RELUCTANCE * misjudgement;
    gain += CLAMP(keenness, -LARGEST_CUBE_MISTAKE, LARGEST_CUBE_MISTAKE);
    believed.no_double = equity_if_doubled(&believed) - gain;
    if (!should_take(&decision) &&
        chance_of(decision.chances, PROB_RESULTS[PROB_WIN_GAMMON]) < GAMMONS_TO_PLAY_ON)
        believed.no_double = MIN(believed.no_double, MAX(decision.no_double, decision.double_pass));
    return believed;
}
