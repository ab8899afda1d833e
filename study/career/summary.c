#include "study/career/summary.h"

#include "base/common.h"
#include "base/hash.h"

#include <assert.h>

const char *const CUBE_ERROR_NAMES[CUBE_ERRORS] = {[MISSED_DOUBLE] = "missed double",
                                                   [WRONG_DOUBLE] = "wrong double",
                                                   [WRONG_TAKE] = "wrong take",
                                                   [WRONG_PASS] = "wrong pass"};

/* Two different matches may well share fewer plays than this. */
enum { PLAYS_THAT_IDENTIFY = 10 };

static CubeError cube_error_of(const Grade *grade)
{
    assert(grade->kind != GRADE_PLAY);
    if (grade->kind == GRADE_DOUBLE)
        return grade->made_cube == ACTION_DOUBLE ? WRONG_DOUBLE : MISSED_DOUBLE;
    return grade->made_cube == ACTION_PASS ? WRONG_PASS : WRONG_TAKE;
}

/* Hashes the board after each play, and whether this seat made it, so that every file of a match
 * gives the same. A very short match also hashes its names and date. Users store these hashes. */
static uint64_t hash_of_side(const Match *match, int seat)
{
    uint64_t hash = 0;
    int plays = 0;
    for (int number = 0; number < match_game_count(match); number++) {
        const Game *game = match_game(match, number);
        for (int i = 0; i < game_length(game); i++) {
            const Action *action = game_action(game, i);
            if (action->kind != ACTION_PLAY || action->play.count == 0)
                continue;
            Board after = board_after(&action->position.board, &action->play);
            hash = hash_bytes(hash, (uint64_t[]){board_hash(&after), action->seat == seat},
                              2 * sizeof(uint64_t));
            plays++;
        }
    }
    DateText date = match_date(match);
    const char *details[] = {match->names[seat], match->names[!seat], date.text};
    for (int i = 0; plays < PLAYS_THAT_IDENTIFY && i < COUNT_OF(details); i++)
        hash = hash_bytes(hash, details[i], strlen(details[i]) + 1);
    return hash;
}

Mistake mistake_of(const Grade *grade)
{
    return (Mistake){.kind = grade->kind,
                     .xgid = xgid(&grade->position),
                     .made = made_text(grade),
                     .best = best_text(grade),
                     .loss = grade->loss,
                     .game = grade->game + 1};
}

bool reserve_lists(PlayerSummary *player, size_t games, size_t mistakes, Error *error)
{
    player->games = allocate(games, sizeof *player->games);
    player->mistakes = allocate(mistakes, sizeof *player->mistakes);
    return (player->games && player->mistakes) || out_of_memory(error);
}

static bool summarise_player(const Review *review, int seat, PlayerSummary *player, Error *error)
{
    const Analysis *analysis = &review->analysis;
    *player = (PlayerSummary){.name = review->match.names[seat],
                              .id = hash_of_side(&review->match, seat),
                              .checker = analysis->players[seat].checker,
                              .cube = analysis->players[seat].cube};
    if (!reserve_lists(player, match_game_count(&review->match), grade_count(analysis), error))
        return false;

    for (int i = 0; i < grade_count(analysis); i++) {
        const Grade *grade = grade_at(analysis, i);
        if (i == 0 || grade->game != grade_at(analysis, i - 1)->game)
            player->game_count++;
        assert(player->game_count <= match_game_count(&review->match));
        if (grade->seat != seat)
            continue;
        count_loss(&player->games[player->game_count - 1], grade->loss);
        count_loss(&player->kinds[position_kind(&grade->position.board)], grade->loss);
        if (grade->kind != GRADE_PLAY && grade->loss > 0)
            count_loss(&player->cube_errors[cube_error_of(grade)], grade->loss);
        if (is_mistake(grade)) {
            Mistake *mistake = &player->mistakes[player->mistake_count++];
            *mistake = mistake_of(grade);
            mistake->decision = i;
        }
    }
    return true;
}

bool summarise(const Review *review, Summary *summary, Error *error)
{
    const Match *match = &review->match;
    *summary = (Summary){.file = review->file,
                         .date = match_date(match),
                         .match_length = match->length,
                         .rules = match->rules};
    bool ok = summarise_player(review, 0, &summary->players[0], error) &&
              summarise_player(review, 1, &summary->players[1], error);
    summary->id = summary->players[0].id + summary->players[1].id;
    return ok;
}

void summary_free(Summary *summary)
{
    for (int seat = 0; seat < 2; seat++) {
        free(summary->players[seat].games);
        free(summary->players[seat].mistakes);
    }
}
