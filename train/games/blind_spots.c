#include "train/games/blind_spots.h"

#include "base/common.h"
#include "train/games/made_up_starts.h"

#include <math.h>

static const float NEGLIGIBLE_GAP = 0.02F;                /* a smaller gap is not worth a game */
enum { REMEMBERED_TRIALS = 24, AVERAGED_RETRIALS = 500 }; /* the lengths of the moving averages */
/* The worst or mildest spot is chosen from this many, drawn at random. */
enum { TOURNAMENT_SIZE = 12 };

/* One trial's noise is about 0.15, which is several times most gaps. So a spot's gap is shrunk as
 * though PRIOR_TRIALS more had found none. A new spot is the largest gap of its game, and so mostly
 * noise: it counts as one of NEW_SPOT_TRIALS, of which the others found none. */
enum { PRIOR_TRIALS = 6, NEW_SPOT_TRIALS = 4 };
static const float LARGEST_NEW_GAP = 0.06F;

static float severity(const BlindSpot *spot)
{
    return fabsf(spot->gap) * (float)spot->trials / (float)(spot->trials + PRIOR_TRIALS);
}

Board blind_spots_draw(const BlindSpots *blind_spots, Random *random, int *spot)
{
    const BlindSpot *spots = blind_spots->spots;
    int worst = random_below(random, COUNT_OF(blind_spots->spots));
    for (int i = 1; i < TOURNAMENT_SIZE; i++) {
        int rival = random_below(random, COUNT_OF(blind_spots->spots));
        worst = severity(&spots[rival]) > severity(&spots[worst]) ? rival : worst;
    }

    *spot = NO_SPOT;
    if (severity(&spots[worst]) < NEGLIGIBLE_GAP)
        return made_up_board(random);
    if (random_below(random, 2))
        return varied_board(&spots[worst].board, random);
    *spot = worst;
    return spots[worst].board;
}

static void count_trial(BlindSpots *blind_spots, int number, float gap)
{
    BlindSpot *spot = &blind_spots->spots[number];
    int kind = number / SPOTS_OF_A_KIND;
    double *confirmed = &blind_spots->confirmed_gaps[kind];
    int64_t retrials = ++blind_spots->retrials[kind];
    *confirmed +=
        ((spot->gap < 0 ? -gap : gap) - *confirmed) / (double)MIN(retrials, AVERAGED_RETRIALS);
    spot->trials = MIN(spot->trials + 1, REMEMBERED_TRIALS);
    spot->gap += (gap - spot->gap) / (float)spot->trials;
}

/* A new spot replaces the least severe among a few of its kind, if it is more severe. */
static void propose(BlindSpots *blind_spots, Misjudgement found, Random *random)
{
    BlindSpot newcomer = {.board = found.board,
                          .gap =
                              CLAMP(found.gap / NEW_SPOT_TRIALS, -LARGEST_NEW_GAP, LARGEST_NEW_GAP),
                          .trials = NEW_SPOT_TRIALS};
    BlindSpot *spots = blind_spots->spots + position_kind(&found.board) * SPOTS_OF_A_KIND;
    BlindSpot *mildest = &spots[random_below(random, SPOTS_OF_A_KIND)];
    for (int i = 1; i < TOURNAMENT_SIZE; i++) {
        BlindSpot *rival = &spots[random_below(random, SPOTS_OF_A_KIND)];
        mildest = severity(rival) < severity(mildest) ? rival : mildest;
    }
    if (severity(&newcomer) > severity(mildest))
        *mildest = newcomer;
}

void blind_spots_update(BlindSpots *blind_spots, int spot, const Episode *episode, Random *random)
{
    if (spot != NO_SPOT && board_equal(&blind_spots->spots[spot].board, &episode->start.board))
        count_trial(blind_spots, spot, episode->start.gap);
    else if (episode->worst.gap != 0)
        propose(blind_spots, episode->worst, random);
}
