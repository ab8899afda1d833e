#include "eval/play/table.h"

#include "base/os/clock.h"
#include "engine/formats/xgid.h"
#include "engine/turn.h"

static bool put_to_bot(Bot *bot, const Position *position, Action *action, Error *error)
{
    if (position->offer != OFFER_NONE) {
        bool ok = bot->answer(bot, position, &action->kind, error);
        if (action->kind == ACTION_BEAVER && !may_beaver(position))
            action->kind = ACTION_TAKE;
        return ok;
    }
    if (is_rolled(position->dice))
        return bot->play(bot, position, &action->play, error);
    bool doubles = false;
    bool ok = bot->doubles(bot, position, &doubles, error);
    action->kind = doubles ? ACTION_DOUBLE : ACTION_PLAY;
    return ok;
}

bool ask_bot(Table *table, int seat, const Position *position, Action *action, Error *error)
{
    *action = (Action){ACTION_PLAY, seat, .position = *position};
    if (is_rolled(position->dice)) {
        PlayList legal;
        generate_plays(&position->board, position->dice, &legal);
        action->play = legal.plays[0];
        if (legal.count == 1)
            return true;
    }
    double began = wall_seconds();
    if (!put_to_bot(table->bots[seat], position, action, error)) {
        error->kind = ERROR_FAILED;
        return failed_in(error, "%.150s failed at %s", table->names[seat], xgid(position).text);
    }
    table->clocks[seat].seconds += wall_seconds() - began;
    table->clocks[seat].decisions++;
    return true;
}

typedef struct {
    Players players;
    Table *table;
    Deal deal;
    Error *error;
} Seating;

static bool decide(Players *players, Game *game, Action *action)
{
    Seating *seating = (Seating *)players;
    const Position *now = &game->now;
    if (seating->table->cancelled && *seating->table->cancelled)
        return failed(seating->error, "interrupted");
    bool has_decision = now->offer != OFFER_NONE || is_rolled(now->dice) || game_may_double(game);
    return !has_decision ||
           ask_bot(seating->table, game_decider(game), now, action, seating->error);
}

static bool roll(Players *players, Game *game)
{
    Seating *seating = (Seating *)players;
    game_roll(game, seating->deal);
    return !game->actions.exhausted || out_of_memory(seating->error);
}

bool table_play(Table *table, Match *match, const Position *start, Deal deal, Error *error)
{
    for (int seat = 0; seat < 2; seat++)
        match_set_name(match, seat, table->names[seat]);
    do {
        Seating seating = {
            {decide, roll}, table, deal_of_game(deal, match_game_count(match)), error};
        Game *game = match_add_game(match, match_score(match), error);
        if (game && start && match_game_count(match) == 1)
            game_set_up(game, start, 0);
        if (!game || !game_play_out(game, &seating.players))
            return false;
    } while (match->length != MONEY && !is_match_over(match_score(match)));
    return true;
}
