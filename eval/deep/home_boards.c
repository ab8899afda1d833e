#include "eval/deep/home_boards.h"

#include "eval/bearoff/bearoff.h"

typedef struct {
    const Side *start;
    HomeBoards *boards; /* NULL when only counting */
    PlayList *legal;
    int count;
} Listing;

static void add_board(Listing *listing, const Side *side)
{
    HomeBoards *boards = listing->boards;
    Board board = {.own = *side, .opp.at[1] = CHECKERS};
    boards->number[bearoff_index(side)] = (uint16_t)listing->count;
    for (int roll = 0; roll < DISTINCT_ROLLS; roll++) {
        listing->legal->count = 0;
        if (listing->count > 0)
            generate_plays(&board, ROLLS[roll], listing->legal);
        for (int i = 0; i < listing->legal->count; i++) {
            Side after = board_after(&board, &listing->legal->plays[i]).own;
            buffer_write(&boards->results, &boards->number[bearoff_index(&after)],
                         sizeof(uint16_t));
        }
        boards->first[listing->count * DISTINCT_ROLLS + roll + 1] =
            (int)(boards->results.size / sizeof(uint16_t));
    }
}

/* Tries each number of checkers on `point`, and then on the points below. Checkers only move down,
 * so it can have its own and the `spare` ones that have left the points above. */
static void fill_point(Listing *listing, Side side, int point, int spare)
{
    if (point == OFF) {
        side.at[OFF] = (uint8_t)(listing->start->at[OFF] + spare);
        if (listing->boards)
            add_board(listing, &side);
        listing->count++;
        return;
    }
    spare += listing->start->at[point];
    for (int checkers = 0; checkers <= spare; checkers++) {
        side.at[point] = (uint8_t)checkers;
        fill_point(listing, side, point - 1, spare - checkers);
    }
}

int count_home_boards(const Side *side)
{
    Listing listing = {.start = side};
    fill_point(&listing, (Side){0}, HOME_POINTS, 0);
    return listing.count;
}

bool list_home_boards(const Side *side, HomeBoards *boards)
{
    int count = count_home_boards(side);
    *boards =
        (HomeBoards){.count = count,
                     .number = calloc(ONE_SIDED_POSITIONS, sizeof *boards->number),
                     .first = calloc((size_t)count * DISTINCT_ROLLS + 1, sizeof *boards->first)};
    PlayList legal;
    Listing listing = {.start = side, .boards = boards, .legal = &legal};
    if (!boards->number || !boards->first)
        return false;
    fill_point(&listing, (Side){0}, HOME_POINTS, 0);
    return !boards->results.exhausted;
}

void home_boards_free(HomeBoards *boards)
{
    free(boards->number);
    free(boards->first);
    buffer_free(&boards->results);
}
