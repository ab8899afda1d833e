/* People leave out steps and stars, and write in any order. So a play is read as the change that
 * it makes, and matched against the legal plays. */
#include "engine/formats/notation.h"

#include "base/common.h"
#include "base/text.h"

#include <ctype.h>

typedef struct {
    int change[PLACES]; /* in the mover's checkers */
    PointSet landings;  /* every point named as a stop */
    PointSet starred;
    int pips;
    bool goes_back;
} Reading;

static bool skip_word(const char **text, const char *word)
{
    if (!text_starts_with(*text, word))
        return false;
    *text += strlen(word);
    return true;
}

/* Returns -1 if there is none. */
static int read_place(const char **text)
{
    if (skip_word(text, "bar") || skip_word(text, "b"))
        return BAR;
    if (skip_word(text, "off") || skip_word(text, "o"))
        return OFF;
    int place = 0;
    int digits = 0;
    for (; isdigit((unsigned char)**text) && digits < 3; digits++)
        place = 10 * place + *(*text)++ - '0';
    return digits > 0 && place <= BAR ? place : -1;
}

/* Such as 24/18/13(2), with or without stars. */
static bool read_route(const char **text, Reading *reading)
{
    int start = read_place(text);
    int end = start;
    while (end > OFF && (skip_word(text, "/") || skip_word(text, "-"))) {
        int next = read_place(text);
        if (next < 0 || next == end || next == BAR)
            return false;
        reading->goes_back |= next > end;
        end = next;
        reading->landings |= only(end);
        reading->starred |= skip_word(text, "*") ? only(end) : NO_POINTS;
    }
    if (end == start)
        return false;
    int times = 1;
    const char *repeat = *text + strspn(*text, " ");
    if (repeat[0] == '(' && repeat[1] >= '1' && repeat[1] <= '4' && repeat[2] == ')') {
        times = repeat[1] - '0';
        *text = repeat + 3;
        reading->starred |= skip_word(text, "*") ? only(end) : NO_POINTS;
    }
    reading->change[start] -= times;
    reading->change[end] += times;
    reading->pips += times * (start - end);
    return true;
}

static bool read_routes(const char *text, Reading *reading, Error *error)
{
    static const char SEPARATORS[] = " \t\r\n,;";
    for (int routes = 0; *(text += strspn(text, SEPARATORS)); routes++) {
        const char *word = text;
        if (!skip_word(&text, "0/0") && /* a die left over when the last checker is off */
            !read_route(&text, reading))
            return bad_input(error, "'%.*s' is not a move such as 8/5, bar/22 or 6/off",
                             (int)MIN(strcspn(word, SEPARATORS), 40), word);
        if (routes == MAX_STEPS)
            return bad_input(error, "a play has at most four moves");
    }
    return true;
}

static bool makes_change(const Play *play, const Reading *reading)
{
    int change[PLACES] = {0};
    for (int i = 0; i < play->count; i++) {
        change[play->steps[i].from]--;
        change[play->steps[i].to]++;
    }
    return memcmp(change, reading->change, sizeof change) == 0;
}

static bool explain(const Reading *reading, const Board *board, Dice dice, const PlayList *legal,
                    Error *error)
{
    PointSet left = NO_POINTS;
    for (int place = BAR; place > OFF; place--) {
        int remaining = board->own.at[place] + reading->change[place];
        if (remaining < 0 && place == BAR)
            return bad_input(error, "there are not that many checkers on the bar");
        if (remaining < 0)
            return bad_input(error, "there are not enough checkers on the %d point", place);
        left |= remaining > 0 ? only(place) : NO_POINTS;
    }
    PointSet blocked = reading->landings & mirrored(made_points(&board->opp));
    if (blocked)
        return bad_input(error, "the %d point is blocked", highest(blocked));
    if (legal->plays[0].count == 0)
        return bad_input(error, "nothing can move with %d%d", dice.high, dice.low);
    for (int place = 1; place < BAR && contains(left, BAR); place++)
        if (reading->change[place] < 0)
            return bad_input(error, "a checker on the bar must enter first");
    if (reading->change[OFF] > 0 && (left & ~HOME))
        return bad_input(error, "bearing off needs every checker in the home board");

    int steps = legal->plays[0].count;
    bool is_one_die = reading->pips == dice.high || reading->pips == dice.low;
    if (reading->pips == 0)
        return bad_input(error, "%d%d can be played, so it must be", dice.high, dice.low);
    if (!is_double(dice) && steps == 2 && is_one_die)
        return bad_input(error, "both dice must be played when that is possible");
    if (!is_double(dice) && reading->pips == dice.low && reading->change[OFF] == 0)
        return bad_input(error, "when only one die can be played, it must be the higher");
    if (is_double(dice) && reading->pips % dice.high == 0 && reading->pips < steps * dice.high)
        return bad_input(error, "%d%d must be played %d times here", dice.high, dice.low, steps);
    return bad_input(error, "that does not fit the dice, %d%d, or its way is blocked", dice.high,
                     dice.low);
}

static bool match(const Reading *reading, const Board *board, Dice dice, const PlayList *legal,
                  Play *play, Error *error)
{
    PointSet blots = mirrored(occupied(&board->opp) & ~made_points(&board->opp)) & ALL_POINTS;
    PointSet certain_hits = reading->landings & blots;
    /* A star where no blot stands means a hit on the way there. */
    int extra_hits = __builtin_popcount(reading->starred & ~blots);

    const Play *found = NULL;
    const Play *rival = NULL;
    int best_misfit = INT32_MAX;
    for (const Play *next = legal->plays; next < legal->plays + legal->count; next++) {
        if (!makes_change(next, reading) || (certain_hits & ~next->hits))
            continue;
        int misfit = abs(__builtin_popcount(next->hits & ~certain_hits) - extra_hits);
        if (misfit <= best_misfit) {
            rival = misfit == best_misfit ? found : NULL;
            found = next;
            best_misfit = misfit;
        }
    }
    if (!found || (reading->landings & mirrored(made_points(&board->opp))))
        return explain(reading, board, dice, legal, error);
    if (rival)
        return bad_input(error, "that could be %s or %s", play_text(found).text,
                         play_text(rival).text);
    *play = *found;
    return true;
}

bool play_parse(const char *text, const Board *board, Dice dice, Play *play, Error *error)
{
    Reading reading = {0};
    if (!read_routes(text, &reading, error))
        return false;
    if (reading.goes_back)
        return bad_input(error, "checkers move from higher points to lower ones");
    PlayList legal;
    generate_plays(board, dice, &legal);
    return match(&reading, board, dice, &legal, play, error);
}

bool play_parse_or_forced(const char *text, const Board *board, Dice dice, Play *play, Error *error)
{
    if (*text != '\0')
        return play_parse(text, board, dice, play, error);
    PlayList legal;
    generate_plays(board, dice, &legal);
    *play = legal.plays[0];
    return legal.count == 1 ||
           bad_input(error, "there is a choice of plays, such as %s", play_text(play).text);
}

bool play_check_spelling(const char *text, Error *error)
{
    return read_routes(text, &(Reading){0}, error);
}

bool play_force(const char *text, Board *board)
{
    Reading reading = {0};
    Error error;
    if (!read_routes(text, &reading, &error))
        return false;
    for (int place = 1; place <= BAR; place++) {
        int count = board->own.at[place] + reading.change[place];
        uint8_t *theirs = &board->opp.at[opposite(place)];
        if (count < 0)
            return false;
        board->own.at[place] = (uint8_t)count;
        if (contains(reading.landings, place) && *theirs == 1) {
            *theirs = 0;
            board->opp.at[BAR]++;
        }
    }
    return board_complete(board, &error);
}
