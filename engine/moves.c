/* Plays come out distinct by construction, with no table of results: doubles move from the back
 * forwards, and other rolls try the low die first only where that allows something new. */
#include "engine/moves.h"

#include "base/common.h"

typedef struct {
    Side own;       /* follows the steps being tried */
    PointSet open;  /* not held by the opponent */
    PointSet blots; /* the opponent's */
    Play *first, *end;
} Generator;

/* With all checkers home, a die bears off from its own point, or from the rearmost if lower. */
static inline PointSet bear_off_source(PointSet occupied, int die)
{
    return occupied & (occupied >= only(die) ? only(die) : only(highest(occupied)));
}

/* Points from which `die` can be played. A checker on the bar must enter first. */
static inline PointSet sources(const Generator *generator, PointSet occupied, int die)
{
    PointSet from = occupied & generator->open << die;
    if (contains(occupied, BAR))
        return from & only(BAR);
    return occupied & ~HOME ? from : from | bear_off_source(occupied, die);
}

static inline Step step_from(const Generator *generator, int from, int die)
{
    int to = MAX(from - die, OFF);
    return (Step){from, to, generator->own.at[from], generator->own.at[to] + 1};
}

/* Returns the points occupied after the step. */
static inline PointSet take_step(Generator *generator, PointSet occupied, Step step)
{
    generator->own.at[step.from]--;
    generator->own.at[step.to]++;
    PointSet vacated = (PointSet)(step.from_height == 1) << step.from;
    return ((occupied & ~vacated) | only(step.to)) & ~only(OFF);
}

static inline void undo_step(Generator *generator, Step step)
{
    generator->own.at[step.from]++;
    generator->own.at[step.to]--;
}

/* Adds `start` followed by one step from each of the points. */
static inline void finish(Generator *generator, const Play *start, PointSet points, int die)
{
    Play *play = generator->end;
    FOR_EACH_POINT (from, points) {
        Step step = step_from(generator, from, die);
        memcpy(play->steps, start->steps, sizeof play->steps);
        play->steps[start->count] = step;
        play->count = start->count + 1;
        play->hits = start->hits | (generator->blots & only(step.to));
        play++;
    }
    generator->end = play;
}

/* How many of a double's four steps can be played does not depend on their order. */
static int playable_steps(Generator generator, PointSet occupied, int die)
{
    int count = 0;
    for (PointSet from; count < MAX_STEPS && (from = sources(&generator, occupied, die)); count++)
        occupied = take_step(&generator, occupied, step_from(&generator, highest(from), die));
    return count;
}

static void extend_double(Generator *generator, Play *play, PointSet occupied, int die, int left)
{
    int limit = play->count > 0 ? play->steps[play->count - 1].from : BAR;
    PointSet points = sources(generator, occupied, die) & below(limit + 1);
    if (left == 1) {
        finish(generator, play, points, die);
        return;
    }
    PointSet hits = play->hits;
    FOR_EACH_POINT (from, points) {
        Step step = step_from(generator, from, die);
        play->steps[play->count++] = step;
        play->hits = hits | (generator->blots & only(step.to));
        extend_double(generator, play, take_step(generator, occupied, step), die, left - 1);
        undo_step(generator, step);
        play->count--;
    }
}

static inline Play first_step(const Generator *generator, int from, int die)
{
    Step step = step_from(generator, from, die);
    return (Play){.steps = {step}, .count = 1, .hits = generator->blots & only(step.to)};
}

/* Points from which one checker plays both dice to the same effect in either order. */
static inline PointSet either_order(const Generator *generator, Dice dice)
{
    PointSet quiet = generator->open & ~generator->blots;
    return quiet << dice.high & quiet << dice.low & generator->open << (dice.high + dice.low);
}

static void play_both_dice(Generator *generator, PointSet occupied, Dice dice)
{
    PointSet high_sources = sources(generator, occupied, dice.high);
    PointSet twins = either_order(generator, dice); /* of these, keep high-then-low */

    FOR_EACH_POINT (from, high_sources) {
        Play play = first_step(generator, from, dice.high);
        PointSet after = take_step(generator, occupied, play.steps[0]);
        PointSet repeats = twins & only(from) << dice.low;
        finish(generator, &play, sources(generator, after, dice.low) & ~repeats, dice.low);
        undo_step(generator, play.steps[0]);
    }
    FOR_EACH_POINT (from, sources(generator, occupied, dice.low)) {
        Play play = first_step(generator, from, dice.low);
        PointSet after = take_step(generator, occupied, play.steps[0]);
        PointSet repeats = high_sources | (twins & only(from)) >> dice.low;
        finish(generator, &play, sources(generator, after, dice.high) & ~repeats, dice.high);
        undo_step(generator, play.steps[0]);
    }
}

/* Equal for two plays of two steps exactly when their results are. */
static uint64_t result_key(const Play *play)
{
    uint64_t key = (uint64_t)play->hits << 32;
    for (int i = 0; i < play->count; i++) {
        /* Bearing off involves only points 1 to 12: a base-5 digit each, from -2 to 2. */
        static const uint32_t digit[PLACES] = {
            0, 1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125};
        key += (uint64_t)digit[play->steps[i].to] - digit[play->steps[i].from];
    }
    return key;
}

/* A die too large for its checker gives more ways to reach one result. */
static void drop_repeated_bear_offs(Generator *generator)
{
    uint64_t seen[2 * HOME_POINTS * HOME_POINTS];
    int seen_count = 0;
    Play *kept = generator->first;
    for (const Play *play = generator->first; play < generator->end; play++) {
        bool is_new = true;
        if (checkers_borne_off(play) > 0) {
            uint64_t key = result_key(play);
            for (int i = 0; i < seen_count; i++)
                is_new &= seen[i] != key;
            seen[seen_count++] = key;
        }
        if (is_new)
            *kept++ = *play;
    }
    generator->end = kept;
}

/* Both dice if possible, else the higher, else the lower. */
static void play_two_dice(Generator *generator, PointSet occupied, Dice dice)
{
    const Play none = {0};
    play_both_dice(generator, occupied, dice);
    if (generator->end == generator->first)
        finish(generator, &none, sources(generator, occupied, dice.high), dice.high);
    if (generator->end == generator->first)
        finish(generator, &none, sources(generator, occupied, dice.low), dice.low);
    if (occupied < only(2 * HOME_POINTS + 1))
        drop_repeated_bear_offs(generator);
}

void generate_plays(const Board *board, Dice dice, PlayList *list)
{
    PointSet open = open_points(board);
    PointSet blots = open & mirrored(occupied(&board->opp));
    Generator generator = {board->own, open, blots, list->plays, list->plays};
    PointSet own = occupied(&board->own);

    if (is_double(dice)) {
        int steps = playable_steps(generator, own, dice.high);
        if (steps > 0)
            extend_double(&generator, &(Play){0}, own, dice.high, steps);
    } else {
        play_two_dice(&generator, own, dice);
    }
    if (generator.end == generator.first)
        *generator.end++ = (Play){0};
    list->count = (int)(generator.end - generator.first);
}

PointSet step_sources(const Board *board, int die)
{
    return sources(&(Generator){.open = open_points(board)}, occupied(&board->own), die);
}

int checkers_borne_off(const Play *play)
{
    int count = 0;
    for (int i = 0; i < play->count; i++)
        count += play->steps[i].to == OFF;
    return count;
}

const Play *find_play(const PlayList *list, const Board *board, const Board *next)
{
    for (int i = 0; i < list->count; i++) {
        Board result = board_next(board, &list->plays[i]);
        if (board_equal(&result, next))
            return &list->plays[i];
    }
    return NULL;
}

uint64_t perft(const Board *board, int depth, PlayList *lists)
{
    if (depth == 0 || is_finished(board))
        return 1;
    uint64_t total = 0;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], lists);
        if (depth == 1) {
            total += (uint64_t)lists->count;
            continue;
        }
        for (int i = 0; i < lists->count; i++) {
            Board next = board_next(board, &lists->plays[i]);
            total += perft(&next, depth - 1, lists + 1);
        }
    }
    return total;
}

bool is_same_play(const Board *board, const Play *a, const Play *b)
{
    Board after_a = board_after(board, a);
    Board after_b = board_after(board, b);
    return board_equal(&after_a, &after_b);
}
