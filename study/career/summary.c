#include "study/career/summary.h"

#include "base/common.h"
#include "base/hash.h"

#include <assert.h>

const char *const VERDICT_NAMES[VERDICTS + 1] = {
    [MISSED_DOUBLE] = "missed double",  [WRONG_DOUBLE] = "wrong double",
    [WRONG_TAKE] = "wrong take",        [WRONG_PASS] = "wrong pass",
    [RIGHT_CUBE_ACTION] = "right cube", [ANY_PLAY] = "play"};

/* Two different matches may well share fewer plays than this. */
enum { PLAYS_THAT_IDENTIFY = 10 };

Circumstances circumstances_of(const Position *position, GradeKind kind)
{
    Score score = kind == GRADE_TAKE ? position_flipped(position).score : position->score;
    Away away = {score.length - score.own, score.length - score.opp};
    return (Circumstances){.type = game_type(&position->board),
                           .away = is_match(score) ? away : (Away){MONEY, MONEY},
                           .is_cube = kind != GRADE_PLAY};
}

static Verdict verdict_on(const Mistake *decision)
{
    const char *made = decision->made.text;
    if (decision->kind == GRADE_PLAY)
        return ANY_PLAY;
    if (decision->loss <= 0)
        return RIGHT_CUBE_ACTION;
    if (decision->kind == GRADE_DOUBLE)
        return strcmp(made, cube_action_name(ACTION_DOUBLE)) == 0 ? WRONG_DOUBLE : MISSED_DOUBLE;
    return strcmp(made, cube_action_name(ACTION_PASS)) == 0 ? WRONG_PASS : WRONG_TAKE;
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
                     .game = grade->game + 1,
                     .circumstances = circumstances_of(&grade->position, grade->kind),
                     .reasons = grade->reasons};
}

bool reserve_groups(PlayerSummary *player, size_t count, Error *error)
{
    free(player->groups);
    free(player->games);
    player->group_count = player->game_count = 0;
    player->groups = allocate(count, sizeof *player->groups);
    player->games = allocate(count, sizeof *player->games);
    return (player->groups && player->games) || out_of_memory(error);
}

void count_decision(PlayerSummary *player, const Mistake *decision)
{
    Verdict verdict = verdict_on(decision);
    DecisionGroup *group = NULL;
    for (int i = player->group_count - 1; i >= 0 && player->groups[i].game == decision->game; i--)
        if (player->groups[i].verdict == verdict &&
            player->groups[i].circumstances.type == decision->circumstances.type)
            group = &player->groups[i];
    if (!group) {
        group = &player->groups[player->group_count++];
        *group = (DecisionGroup){
            .game = decision->game, .circumstances = decision->circumstances, .verdict = verdict};
    }
    count_loss(&group->tally, (float)decision->loss);
}

static void add_to(LossTally *sum, LossTally tally)
{
    *sum = tally_sum(*sum, tally);
}

void add_up_groups(PlayerSummary *player)
{
    assert(player->groups);
    player->checker = player->cube = (LossTally){0};
    memset(player->kinds, 0, sizeof player->kinds);
    memset(player->cube_errors, 0, sizeof player->cube_errors);
    player->game_count = 0;
    for (int i = 0; i < player->group_count; i++) {
        const DecisionGroup *group = &player->groups[i];
        if (i == 0 || group->game != player->groups[i - 1].game)
            player->games[player->game_count++] = (LossTally){0};
        add_to(&player->games[player->game_count - 1], group->tally);
        add_to(group->circumstances.is_cube ? &player->cube : &player->checker, group->tally);
        add_to(&player->kinds[group->circumstances.type], group->tally);
        if ((int)group->verdict < CUBE_ERRORS)
            add_to(&player->cube_errors[group->verdict], group->tally);
    }
}

static bool summarise_player(const Review *review, int seat, PlayerSummary *player, Error *error)
{
    const Analysis *analysis = &review->analysis;
    *player = (PlayerSummary){.name = review->match.names[seat],
                              .id = hash_of_side(&review->match, seat),
                              .mistakes = allocate(grade_count(analysis), sizeof(Mistake))};
    if (!player->mistakes)
        return out_of_memory(error);
    if (!reserve_groups(player, grade_count(analysis), error))
        return false;

    for (int i = 0; i < grade_count(analysis); i++) {
        const Grade *grade = grade_at(analysis, i);
        if (grade->seat != seat)
            continue;
        Mistake decision = mistake_of(grade);
        decision.decision = i;
        count_decision(player, &decision);
        if (is_mistake(grade))
            player->mistakes[player->mistake_count++] = decision;
    }
    add_up_groups(player);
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
        free(summary->players[seat].groups);
        free(summary->players[seat].games);
        free(summary->players[seat].mistakes);
    }
}
