#include "train/gpu/table.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

static const Filter ONE = {1, 0};

bool table_create(Table *table, int seats, Error *error)
{
    *table = (Table){allocate(seats, sizeof(Seat)), seats, allocate(seats, sizeof(Ending))};
    return (table->seats && table->endings) || out_of_memory(error);
}

void table_free(Table *table)
{
    for (int i = 0; table->seats && i < table->seat_count; i++)
        buffer_free(&table->seats[i].turns);
    free(table->seats);
    free(table->endings);
    buffer_free(&table->examples);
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
static bool ask(Seat *seat, Croupier *croupier, Error *error)
{
    Deal *deal = &seat->deal;
    const Board *board = &deal->start.board;
    Judge *judge = croupier->judge;
    PlayList *legal = &croupier->legal;
    Turn *turn = (Turn *)buffer_extend(&seat->turns, sizeof(Turn));
    if (!turn)
        return out_of_memory(error);
    bool is_first = turn == turns_of(seat);
    turn_begin(turn, &deal->options, board, is_first ? board : &turns_of(seat)->board,
               &deal->random);

    Dice dice = is_rolled(deal->start.dice) ? deal->start.dice : dice_throw(&deal->random);
    generate_plays(board, dice, legal);
    seat->first_question = judge_ask(judge, board, legal->plays, legal->count, turn->for_playing);
    judge_ask(judge, board, &legal->plays[random_below(&deal->random, legal->count)], 1, ONE);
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
    Deal *deal = &seat->deal;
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

    int chosen = turn_finish(turn, &deal->options, seat->evaluation, mean, &all, &deal->random);
    seat->evaluation = evaluation_flipped(evaluations[chosen]);
    deal->start = (Start){board_next(&turn->board, &plays[chosen])};
}

static bool needs_the_net(const Seat *seat)
{
    const Board *board = &seat->deal.start.board;
    return !is_finished(board) && !is_bearoff(board) && turn_count(seat) < MAX_TURNS;
}

static void end_game(Table *table, Seat *seat, Croupier *croupier)
{
    Deal *deal = &seat->deal;
    Episode *episode = &croupier->episode;
    self_play_on(croupier->actor.player, croupier->actor.evaluator, &deal->options, turns_of(seat),
                 turn_count(seat), deal->start, &deal->random, episode);
    buffer_write(&table->examples, buffer_text(&episode->examples), episode->examples.size);
    buffer_free(&seat->turns); /* or every seat would come to hold room for the longest game */

    Ending *ending = &table->endings[table->ending_count++];
    *ending = (Ending){(int)(seat - table->seats), deal->spot, *episode};
    ending->episode.examples = (Buffer){.size = episode->examples.size};
}

bool table_play_round(Table *table, Croupier *croupier, Error *error)
{
    Seat *last = table->seats + table->seat_count;
    table->ending_count = 0;
    buffer_truncate(&table->examples, 0);
    for (Seat *seat = table->seats, *end = seat; seat < last;) {
        judge_clear(croupier->judge);
        for (; end < last && judge_has_room_for_a_turn(croupier->judge); end++)
            if (needs_the_net(end) && !ask(end, croupier, error))
                return false;
        if (!judge_run(croupier->judge, error))
            return false;
        for (; seat < end; seat++) {
            if (turn_count(seat) > 0)
                move(seat, croupier->judge);
            if (!needs_the_net(seat))
                end_game(table, seat, croupier);
        }
    }
    return !(table->examples.exhausted || croupier->episode.examples.exhausted) ||
           out_of_memory(error);
}
