#include "train/gpu/lockstep.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

static const Filter ONE = {1, 0};

bool lockstep_create(Lockstep *group, int seats, Error *error)
{
    *group = (Lockstep){allocate(seats, sizeof(Seat)), seats, allocate(seats, sizeof(Ending))};
    return (group->seats && group->endings) || out_of_memory(error);
}

void lockstep_free(Lockstep *group)
{
    for (int i = 0; group->seats && i < group->seat_count; i++)
        buffer_free(&group->seats[i].turns);
    free(group->seats);
    free(group->endings);
    buffer_free(&group->examples);
}

static int turn_count(const Seat *seat)
{
    return (int)(seat->turns.size / sizeof(Turn));
}

static Turn *turns_of(const Seat *seat)
{
    return (Turn *)seat->turns.data;
}

/* Its own roll, a random play of that roll, then all rolls, and last its board. */
static bool ask(Seat *seat, LockstepPlayer *player, Error *error)
{
    GamePlan *plan = &seat->plan;
    const Board *board = &plan->start.board;
    Judge *judge = player->judge;
    PlayList *legal = &player->legal;
    Turn *turn = (Turn *)buffer_extend(&seat->turns, sizeof(Turn));
    if (!turn)
        return out_of_memory(error);
    bool is_first = turn == turns_of(seat);
    Dice dice = is_rolled(plan->start.dice) ? plan->start.dice : dice_throw(&plan->random);
    turn_begin(turn, &plan->options, board, is_first ? board : &turns_of(seat)->board,
               &plan->random);

    generate_plays(board, dice, legal);
    seat->first_question = judge_ask(judge, board, legal->plays, legal->count, turn->for_playing);
    judge_ask(judge, board, &legal->plays[random_below(&plan->random, legal->count)], 1, ONE);
    for (int roll = 0; turn->averages && roll < DISTINCT_ROLLS; roll++) {
        generate_plays(board, ROLLS[roll], legal);
        judge_ask(judge, board, legal->plays, legal->count, turn->for_targets);
    }
    Board after = board_flipped(board);
    if (is_first)
        judge_ask(judge, &after, &(Play){0}, 1, ONE);
    return true;
}

static void move(Seat *seat, const Judge *judge)
{
    GamePlan *plan = &seat->plan;
    Turn *turn = &turns_of(seat)[turn_count(seat) - 1];
    int question = seat->first_question;

    Play plays[MOST_CHECKED_PLAYS * RACE_WIDENING + 1];
    Evaluation evaluations[COUNT_OF(plays)];
    Candidates all = {plays, evaluations};
    for (int i = 0; i < 2; i++) {
        Candidates some = judge_candidates(judge, question++);
        memcpy(plays + all.count, some.plays, some.count * sizeof *plays);
        memcpy(evaluations + all.count, some.evaluations, some.count * sizeof *evaluations);
        all.count += some.count;
    }
    MoneyValue mean = {0};
    for (int roll = 0; turn->averages && roll < DISTINCT_ROLLS; roll++)
        value_add(&mean, roll_chance(ROLLS[roll]), judge_value_of_best(judge, question++));
    if (turn == turns_of(seat))
        seat->evaluation = evaluation_flipped(judge_candidates(judge, question).evaluations[0]);

    int chosen = turn_finish(turn, &plan->options, seat->evaluation, mean, &all, &plan->random);
    seat->evaluation = evaluation_flipped(evaluations[chosen]);
    plan->start = (Start){board_next(&turn->board, &plays[chosen])};
}

static bool needs_the_net(const Seat *seat)
{
    const Board *board = &seat->plan.start.board;
    return !is_finished(board) && !is_bearoff(board) && turn_count(seat) < MAX_TURNS;
}

static void end_game(Lockstep *group, Seat *seat, LockstepPlayer *player)
{
    GamePlan *plan = &seat->plan;
    Episode *episode = &player->episode;
    self_play_on(player->actor.player, player->actor.evaluator, &plan->options, turns_of(seat),
                 turn_count(seat), plan->start, &plan->random, episode);
    buffer_write(&group->examples, buffer_text(&episode->examples), episode->examples.size);
    buffer_free(&seat->turns); /* or every seat would come to hold room for the longest game */

    Ending *ending = &group->endings[group->ending_count++];
    *ending = (Ending){(int)(seat - group->seats), plan->spot, *episode};
    ending->episode.examples = (Buffer){.size = episode->examples.size};
}

bool lockstep_play_round(Lockstep *group, LockstepPlayer *player, Error *error)
{
    Seat *last = group->seats + group->seat_count;
    group->ending_count = 0;
    buffer_truncate(&group->examples, 0);
    for (Seat *seat = group->seats, *end = seat; seat < last;) {
        judge_clear(player->judge);
        for (; end < last && judge_has_room_for_a_turn(player->judge); end++)
            if (needs_the_net(end) && !ask(end, player, error))
                return false;
        if (!judge_run(player->judge, error))
            return false;
        for (; seat < end; seat++) {
            if (turn_count(seat) > 0)
                move(seat, player->judge);
            if (!needs_the_net(seat))
                end_game(group, seat, player);
        }
    }
    return !(group->examples.exhausted || player->episode.examples.exhausted) ||
           out_of_memory(error);
}
