#include "arena/table.h"

#include "base/clock.h"
#include "engine/xgid.h"

static bool decide(Bot *bot, const Position *position, Action *action, Error *error)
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
    if (!decide(table->bots[seat], position, action, error)) {
        error->kind = ERROR_FAILED;
        return failed_in(error, "%.150s failed at %s", table->names[seat], xgid(position).text);
    }
    table->clocks[seat].seconds += wall_seconds() - began;
    table->clocks[seat].decisions++;
    return true;
}

bool table_step(Table *table, Game *game, Deal deal, Error *error)
{
    const Position *now = &game->now;
    Action action = {.kind = ACTION_PLAY};
    bool has_decision = now->offer != OFFER_NONE || is_rolled(now->dice) || game_may_double(game);
    if (has_decision && !ask_bot(table, game_decider(game), now, &action, error))
        return false;
    if (action.kind != ACTION_PLAY)
        game_act(game, action.kind);
    else if (is_rolled(now->dice))
        game_play(game, &action.play);
    else
        game_roll(game, deal);
    return !game->actions.exhausted || out_of_memory(error);
}

bool table_play(Table *table, Match *match, Deal deal, Error *error)
{
    for (int seat = 0; seat < 2; seat++)
        match_set_name(match, seat, table->names[seat]);
    do {
        Game *game = match_add_game(match, match_score(match), error);
        if (!game)
            return false;
        while (!game_is_over(game)) {
            if (table->cancelled && *table->cancelled)
                return failed(error, "interrupted");
            if (!table_step(table, game, deal_of_game(deal, match_game_count(match) - 1), error))
                return false;
        }
    } while (match->length != MONEY && !is_match_over(match_score(match)));
    return true;
}
