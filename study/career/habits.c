#include "study/career/habits.h"

#include "study/ordering.h"
#include "study/reasons/measures.h"

#include <math.h>

/* How often a player with no habit may be told of one. */
static const double FALSE_ALARMS = 0.05;

enum { MORE = 1, FEWER = -1, MOST_SIGNS = 4, END = REASON_KINDS };

/* A play shows the habit if it has one of these reasons, and leans that way by the measure. Any
 * error that leans the other way counts against the habit, whatever its reasons. So the test is not
 * swayed by which reasons are more readily given. */
static const struct {
    const char *name, *sentence;
    Measure *measure;
    int direction;
    int signs[MOST_SIGNS];
} PLAY_HABITS[] = {
    {"too_bold",
     "you leave too many shots",
     front_shots,
     MORE,
     {WHY_SHOTS, WHY_FRONT_SHOTS, WHY_WRONG_SLOT, END}},
    {"too_timid",
     "you play too safe",
     front_shots,
     FEWER,
     {WHY_TOO_SAFE, WHY_TOO_SAFE_IN_FRONT, WHY_MISSED_SLOT, END}},
    {"misses_hits",
     "you miss hits",
     opponents_on_bar,
     FEWER,
     {WHY_MISSED_HIT, WHY_MISSED_SECOND_HIT, END}},
    {"hits_too_much",
     "you hit when it is better not to",
     opponents_on_bar,
     MORE,
     {WHY_LOOSE_HIT, WHY_NEEDLESS_HIT, END}},
    {"runs_early",
     "you run too soon",
     back_checkers,
     FEWER,
     {WHY_EARLY_RUN, WHY_RUN_FROM_BAR, WHY_BREAKS_CONTACT, END}},
    {"runs_late",
     "you stay back too long",
     back_checkers,
     MORE,
     {WHY_LATE_RUN, WHY_KEEPS_CONTACT, END}},
    {"splits_early", "you split too readily", is_split, MORE, {WHY_EARLY_SPLIT, END}},
    {"splits_late", "you split too seldom", is_split, FEWER, {WHY_MISSED_SPLIT, END}},
    {"neglects_anchors",
     "you undervalue anchors",
     anchors,
     FEWER,
     {WHY_MISSED_ANCHOR, WHY_BROKEN_ANCHOR, END}},
    {"neglects_points",
     "you undervalue making and keeping points",
     blocking_points,
     FEWER,
     {WHY_MISSED_POINT, WHY_MISSED_COVER, WHY_BROKEN_POINT, END}},
    {"buries_checkers",
     "you put checkers out of play",
     deep_checkers,
     MORE,
     {WHY_BURIED_CHECKER, END}},
    {"bears_off_slowly", "you bear off too few checkers", borne_off, FEWER, {WHY_FEWER_OFF, END}},
};

/* A wrong cube action leans one way by itself. Each is next to its opposite. */
static const struct {
    const char *name, *sentence;
} CUBE_HABITS[CUBE_ERRORS] = {
    [MISSED_DOUBLE] = {"doubles_late", "you double too late"},
    [WRONG_DOUBLE] = {"doubles_early", "you double too readily"},
    [WRONG_TAKE] = {"takes_too_much", "you take too many doubles"},
    [WRONG_PASS] = {"passes_too_much", "you pass too many doubles"},
};

enum { FIRST_CUBE_HABIT = COUNT_OF(PLAY_HABITS), HABITS = FIRST_CUBE_HABIT + CUBE_ERRORS };

/* Bit h stands for habit h. */
typedef struct {
    uint32_t shown, opposed;
} Evidence;

static bool has_sign(const Mistake *mistake, const int *signs)
{
    for (; *signs != END; signs++)
        if (has_reason(&mistake->reasons, *signs))
            return true;
    return false;
}

static bool read_board(const Position *position, const char *text, Board *board)
{
    Error ignored;
    Play play;
    if (!play_parse(text, &position->board, position->dice, &play, &ignored))
        return false;
    *board = board_after(&position->board, &play);
    return true;
}

/* A summary of version 1 has no reasons, and its plays say nothing either way. */
static Evidence evidence_of_play(const PlayedMistake *played)
{
    const Mistake *mistake = played->mistake;
    Evidence evidence = {0};
    Error ignored;
    Position position;
    Board made;
    Board best;
    if (mistake->reasons.count == 0 || !mistake_position(played, &position, &ignored) ||
        !is_rolled(position.dice) || !read_board(&position, mistake->made.text, &made) ||
        !read_board(&position, mistake->best.text, &best))
        return evidence;
    int change = 0;
    for (int habit = 0; habit < FIRST_CUBE_HABIT; habit++) {
        Measure *measure = PLAY_HABITS[habit].measure;
        if (habit == 0 || measure != PLAY_HABITS[habit - 1].measure)
            change = measure(&made, 0) - measure(&best, 0);
        int lean = change * PLAY_HABITS[habit].direction;
        evidence.shown |= lean > 0 && has_sign(mistake, PLAY_HABITS[habit].signs) ? only(habit) : 0;
        evidence.opposed |= lean < 0 ? only(habit) : 0;
    }
    return evidence;
}

/* To take when a beaver is right, or the other way round, is neither a wrong take nor a wrong pass.
 */
static Evidence evidence_of_cube(const Mistake *mistake)
{
    const char *made = mistake->made.text;
    Verdict verdict = strcmp(made, "double") == 0 ? WRONG_DOUBLE : MISSED_DOUBLE;
    if (mistake->kind == GRADE_TAKE) {
        verdict = strcmp(made, "pass") == 0 ? WRONG_PASS : WRONG_TAKE;
        if (verdict == WRONG_TAKE && strcmp(mistake->best.text, "pass") != 0)
            return (Evidence){0};
    }
    return (Evidence){.shown = only(FIRST_CUBE_HABIT + (int)verdict),
                      .opposed = only(FIRST_CUBE_HABIT + ((int)verdict ^ 1))};
}

static int by_game(const void *a, const void *b)
{
    const PlayedMistake *first = a;
    const PlayedMistake *second = b;
    if (first->match != second->match)
        return first->match < second->match ? -1 : 1;
    return larger_first(second->mistake->game, first->mistake->game,
                        first->mistake - second->mistake);
}

/* A missed double is often missed again on the next turn, so each game counts once. */
static void count_games(const PlayedMistake *in_order, int count, Habit habits[HABITS])
{
    Evidence counted = {0};
    for (const PlayedMistake *played = in_order; played < in_order + count; played++) {
        const Mistake *mistake = played->mistake;
        if (played > in_order &&
            (played->match != played[-1].match || mistake->game != played[-1].mistake->game))
            counted = (Evidence){0};
        Evidence evidence =
            mistake->kind == GRADE_PLAY ? evidence_of_play(played) : evidence_of_cube(mistake);
        for (int habit = 0; habit < HABITS; habit++) {
            habits[habit].games += contains(evidence.shown & ~counted.shown, habit);
            habits[habit].opposite_games += contains(evidence.opposed & ~counted.opposed, habit);
            habits[habit].loss += contains(evidence.shown, habit) ? mistake->loss : 0;
        }
        counted.shown |= evidence.shown;
        counted.opposed |= evidence.opposed;
    }
}

/* The chance that a fair coin shows at least so many heads. */
static double chance_of_heads(int heads, int tails)
{
    int tosses = heads + tails;
    double log_term = -tosses * log(2); /* of the chance of no tail, then of one, and so on */
    double chance = 0;
    for (int count = 0; count <= tails; count++) {
        chance += exp(log_term);
        log_term += log((double)(tosses - count) / (count + 1));
    }
    return chance;
}

static int costlier_first(const void *a, const void *b)
{
    const Habit *first = a;
    const Habit *second = b;
    return larger_first(first->loss, second->loss, strcmp(first->name, second->name));
}

bool find_habits(const PlayedMistake *mistakes, int count, Habits *habits, Error *error)
{
    Habit all[HABITS] = {0};
    for (int i = 0; i < FIRST_CUBE_HABIT; i++)
        all[i] = (Habit){.name = PLAY_HABITS[i].name, .sentence = PLAY_HABITS[i].sentence};
    for (int i = 0; i < CUBE_ERRORS; i++)
        all[FIRST_CUBE_HABIT + i] =
            (Habit){.name = CUBE_HABITS[i].name, .sentence = CUBE_HABITS[i].sentence};

    PlayedMistake *in_order = allocate(count, sizeof *in_order);
    if (!in_order)
        return out_of_memory(error);
    for (int i = 0; i < count; i++)
        in_order[i] = mistakes[i];
    qsort(in_order, count, sizeof *in_order, by_game);
    count_games(in_order, count, all);
    free(in_order);

    /* Each habit is a chance of a false alarm, so each test is that much stricter (Bonferroni). */
    qsort(all, HABITS, sizeof *all, costlier_first);
    *habits = (Habits){0};
    for (const Habit *habit = all; habit < all + HABITS && habits->count < MOST_HABITS; habit++)
        if (chance_of_heads(habit->games, habit->opposite_games) <= FALSE_ALARMS / HABITS)
            habits->items[habits->count++] = *habit;
    return true;
}

static json_t *habit_json(const Habit *habit)
{
    return json_pack("{ss so si si so}", "kind", habit->name, "text",
                     json_sprintf("%s: in %d games, and the opposite in %d", habit->sentence,
                                  habit->games, habit->opposite_games),
                     "games", habit->games, "opposite_games", habit->opposite_games, "loss",
                     json_rounded(habit->loss));
}

json_t *habits_json(const Habits *habits)
{
    return JSON_LIST(i, habits->count, habit_json(&habits->items[i]));
}
