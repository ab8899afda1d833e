#include "apps/bench/level_games.h"

#include "base/common.h"

enum { PLAYS_KEPT = 16 }; /* any other is charged as the last of these */
static const float GROSS_LOSS = 0.3F;

typedef struct {
    Position position;
    bool counts; /* towards a PR; a double does in any case */
    CubeDecision cube;
    int play_count;
    Play plays[PLAYS_KEPT];
    float losses[PLAYS_KEPT];
} JudgedDecision;

static JudgedDecision judge_decision(Searcher *searcher, const SearchLimits *limits,
                                     const Position *position)
{
    JudgedDecision judged = {.position = *position};
    Grade grade = {0};
    Stage stage = position_stage(position);
    if (stage != STAGE_PLAY) {
        ActionKind action = stage == STAGE_ANSWER ? ACTION_TAKE : ACTION_PLAY;
        judged.counts = grade_cube(searcher, limits, position, action, &grade);
        judged.cube = grade.cube;
        return judged;
    }
    const Ranking *ranking = rank_plays(searcher, position, limits, NONE_NAMED);
    judged.play_count = MIN(ranking->count, PLAYS_KEPT);
    for (int i = 0; i < judged.play_count; i++) {
        judged.plays[i] = ranking->plays[i].play;
        judged.losses[i] = play_loss(ranking, i);
    }
    judged.counts =
        grade_play(searcher, &(SearchLimits){.plies = 0}, position, judged.plays, &grade);
    return judged;
}

bool record_match(Searcher *searcher, const SearchLimits *judge, const Strength *player, int length,
                  Deal deal, Buffer *record, Error *error)
{
    Driver driver = {.match = {.length = length, .rules = rules_default()}};
    bool ok = driver_begin(&driver, NULL, deal, error);
    while (ok && driver.choices > 0) {
        const Position *now = &match_last_game(&driver.match)->now;
        JudgedDecision judged = judge_decision(searcher, judge, now);
        buffer_write(record, &judged, sizeof judged);
        Strength strength = *player;
        strength.seed = noise_seed(player->seed, deal_of_last_game(&driver.match, deal));
        Action action = choose_action(searcher, now, &strength);
        ok = driver_act(&driver, &action, error);
    }
    match_free(&driver.match);
    return ok && (!record->exhausted || out_of_memory(error));
}

static float loss_of_play(const JudgedDecision *judged, const Play *play)
{
    int place = 0;
    while (place < judged->play_count - 1 &&
           !is_same_play(&judged->position.board, &judged->plays[place], play))
        place++;
    return judged->losses[place];
}

static void charge(const JudgedDecision *judged, const Action *action, Losses *losses)
{
    if (!judged->counts && action->kind != ACTION_DOUBLE)
        return;
    bool is_play = judged->play_count > 0;
    float loss = is_play ? loss_of_play(judged, &action->play)
                         : cube_action_loss(&judged->cube, action->kind);
    count_loss(&losses->whole, loss);
    losses->by_area[is_play ? area_of_play(&judged->position.board) : AREA_CUBE] += loss;
    losses->slight += loss < ERROR_LOSS ? loss : 0;
    losses->blunders += loss >= BLUNDER_LOSS ? loss : 0;
    losses->gross += loss >= GROSS_LOSS ? loss : 0;
}

void add_losses(Searcher *searcher, Strength player, const Buffer *record, int times,
                Losses *losses)
{
    const JudgedDecision *decisions = (const JudgedDecision *)record->data;
    for (size_t i = 0; i < record->size / sizeof *decisions; i++) {
        for (int time = 0; time < times; time++) {
            player.seed = (int64_t)i * times + time;
            Action action = choose_action(searcher, &decisions[i].position, &player);
            charge(&decisions[i], &action, losses);
        }
    }
}
