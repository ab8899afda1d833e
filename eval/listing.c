#include "eval/listing.h"

#include "base/common.h"

int listed_places(const Answer *answer, Listing listing, int places[MAX_PLAYS])
{
    const Ranking *ranking = answer->ranking;
    bool is_named[MAX_PLAYS] = {0};
    int count = 0;
    int leader = -1;
    for (int i = 0; i < answer->named.count; i++) {
        int place = place_in_ranking(&answer->position.board, ranking, &answer->named.plays[i]);
        is_named[place] = true;
        if (i == 0 && listing.leads_with_named)
            places[count++] = leader = place;
    }
    for (int place = 0; place < ranking->count; place++)
        if ((count < listing.top || is_named[place]) && place != leader)
            places[count++] = place;
    return ranking->plays[0].play.count > 0 ? count : 0;
}

RolledOutPlay rolled_out_play(const Rollout *rollout, int candidate, int best)
{
    Standing standing = estimate_against(rollout, candidate, best);
    Estimate equity = standing.equity;
    Estimate loss = {MAX(standing.loss.mean, 0), standing.loss.standard_error};
    JudgedPlay judged = {.play = rollout->candidates[candidate].play,
                         .chances = estimate_chances(rollout, candidate),
                         .equity = (float)equity.mean,
                         .plies = rollout->settings.plies,
                         .method = BY_ROLLOUT,
                         .standard_error = (float)equity.standard_error};
    return (RolledOutPlay){judged, equity, loss, trials_done(&rollout->candidates[candidate])};
}
