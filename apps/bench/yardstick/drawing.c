/* Choosing the decisions, and the choices in each that are worth labelling. */
#include "apps/bench/yardstick/making.h"

#include "eval/play/table.h"
#include "study/grade.h"

#include <math.h>

/* Turns of one game are alike, so few of each are kept. */
enum { ONE_TURN_IN = 10, PLIES_OF_COUNTING = 1 };
static const int MATCH_LENGTHS[] = {3, 5, 7, 7, 9, 11};

/* Plays this close to the best at two plies are listed. */
static const Filter LISTED = {.count = 8, .margin = 0.06F};

/* Each shallower search that makes a choice adds to its odds, by ply. */
static const double ODDS_BY_VOTE[] = {0.03, 0.1, 0.3};

typedef struct {
    Yardstick *yardstick;
    Searcher *searcher;
    Random random;
    int wanted[2]; /* for money, and at a score */
} Drawing;

/* Only the decisions that an analysis would count are kept, so that PR means the same. */
static void offer(Drawing *drawing, const Action *action, bool is_for_tuning)
{
    const Position *position = &action->position;
    const SearchLimits limits = {.plies = PLIES_OF_COUNTING};
    int *wanted = &drawing->wanted[is_match(position->score)];
    Grade grade;
    if (random_below(&drawing->random, ONE_TURN_IN) != 0 || *wanted == 0 ||
        !(is_rolled(position->dice)
              ? grade_play(drawing->searcher, &limits, position, &action->play, &grade)
              : grade_cube(drawing->searcher, &limits, position, action->kind, &grade)))
        return;
    Decision decision = {.position = *position, .is_for_tuning = is_for_tuning};
    buffer_write(&drawing->yardstick->decisions, &decision, sizeof decision);
    --*wanted;
}

/* A whole game goes to one half, so that the halves share nothing but common openings. */
static void draw_from_game(Drawing *drawing, const Game *game)
{
    bool is_for_tuning = random_below(&drawing->random, 2);
    for (int i = 0; i < game_length(game); i++) {
        const Action *action = game_action(game, i);
        Action not_doubling = {.kind = ACTION_PLAY, .position = action->position};
        not_doubling.position.dice = (Dice){0};
        if (is_roll(action) && !is_opening(game, i)) /* a record does not list "no double" */
            offer(drawing, &not_doubling, is_for_tuning);
        offer(drawing, action, is_for_tuning);
    }
}

bool draw_decisions(Yardstick *yardstick, int count, Searcher *searcher, Error *error)
{
    uint64_t seed = (uint64_t)yardstick->seed;
    Drawing drawing = {.yardstick = yardstick,
                       .searcher = searcher,
                       .random = random_stream(~seed, 0),
                       .wanted = {count / 2, count - count / 2}};
    Bot *bot = net_bot_create(searcher_engine(searcher), &(Strength){0}, 1, error);
    Table table = {.bots = {bot, bot}, .names = {"shesh", "shesh"}};
    bool ok = bot;
    for (uint64_t number = 0; ok && drawing.wanted[0] + drawing.wanted[1] > 0; number++) {
        int length = MATCH_LENGTHS[random_below(&drawing.random, COUNT_OF(MATCH_LENGTHS))];
        Match match = {.length = drawing.wanted[0] > drawing.wanted[1] ? MONEY : length,
                       .rules = rules_default()};
        ok = table_play(&table, &match, NULL, (Deal){seed, number}, error);
        for (int i = 0; ok && i < match_game_count(&match); i++)
            draw_from_game(&drawing, match_game(&match, i));
        match_free(&match);
    }
    bot_destroy(bot);
    return ok && (!yardstick->decisions.exhausted || out_of_memory(error));
}

static bool is_among_plays(const Board *board, const Play *plays, int count, const Play *play)
{
    for (int i = 0; i < count; i++)
        if (is_same_play(board, &plays[i], play))
            return true;
    return false;
}

static void search_plays(Decision *decision, int plies, const Action *votes, Searcher *searcher)
{
    _Static_assert(8 + COUNT_OF(ODDS_BY_VOTE) + 1 <= MAX_CHOICES, "with the votes and the best");
    const Position *position = &decision->position;
    SearchLimits limits = {.plies = MIN(plies, 2), .breadth = BREADTH_WIDE};
    const Ranking *ranking = rank_plays(searcher, position, &limits, NONE_NAMED);
    Play listed[MAX_CHOICES];
    int count = plays_passing(ranking->plays, ranking->count, LISTED);
    for (int i = 0; i < count; i++)
        listed[i] = ranking->plays[i].play;
    for (int i = 0; i < COUNT_OF(ODDS_BY_VOTE); i++)
        if (!is_among_plays(&position->board, listed, count, &votes[i].play))
            listed[count++] = votes[i].play;
    if (count > 1)
        ranking = rank_plays(searcher, position, &(SearchLimits){.plies = plies},
                             (NamedPlays){.plays = listed, .count = count});
    for (int i = 0; i < ranking->count; i++)
        if (i == 0 || is_among_plays(&position->board, listed, count, &ranking->plays[i].play))
            decision->choices[decision->choice_count++] =
                (Choice){.kind = ACTION_PLAY,
                         .play = ranking->plays[i].play,
                         .searched = play_loss(ranking, i)};
}

static void search_cube(Decision *decision, int plies, Searcher *searcher)
{
    bool is_answer = decision->position.offer != OFFER_NONE;
    CubeDecision cube = judge_cube(searcher, &decision->position, &(SearchLimits){.plies = plies});
    ActionKind best = best_cube_action(&cube, is_answer);
    ActionKind other = is_answer ? (best == ACTION_PASS ? ACTION_TAKE : ACTION_PASS)
                                 : (best == ACTION_PLAY ? ACTION_DOUBLE : ACTION_PLAY);
    decision->is_pass = !should_take(&cube);
    decision->choices[0] = (Choice){.kind = best};
    decision->choices[1] = (Choice){.kind = other, .searched = cube_action_loss(&cube, other)};
    decision->choice_count = 2;
}

void search_choices(Decision *decision, int plies, Searcher *searcher)
{
    const Position *position = &decision->position;
    Action votes[COUNT_OF(ODDS_BY_VOTE)];
    for (int i = 0; i < COUNT_OF(votes); i++)
        votes[i] = choose_action(searcher, position, &(Strength){.limits.plies = MIN(i, plies)});
    if (is_rolled(position->dice))
        search_plays(decision, plies, votes, searcher);
    else
        search_cube(decision, plies, searcher);

    /* Another strong bot mostly differs by about the search's error, and now and then by far more.
     */
    for (int place = 1; place < decision->choice_count; place++) {
        Choice *choice = &decision->choices[place];
        double errors = choice->searched / search_error(decision, 0);
        choice->odds = 0.5 * exp(-errors) + 0.01 * exp(-errors / 6);
        for (int i = 0; i < COUNT_OF(votes); i++)
            if (votes[i].kind == choice->kind &&
                (!is_rolled(position->dice) ||
                 is_same_play(&position->board, &votes[i].play, &choice->play)))
                choice->odds += ODDS_BY_VOTE[i];
    }
}
