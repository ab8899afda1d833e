#include "eval/play/table.h"

#include "base/os/clock.h"
#include "engine/formats/xgid.h"

bool ask_bot(Table *table, int seat, const Position *position, Deal deal, Action *action,
             Error *error)
{
    Bot *bot = table->bots[seat];
    *action = (Action){.kind = ACTION_PLAY};
    if (table->cancelled && *table->cancelled)
        return failed(error, "interrupted");
    double began = wall_seconds();
    if (!bot->decide(bot, position, deal, action, error)) {
        error->kind = ERROR_FAILED;
        return failed_in(error, "%.150s failed at %s", table->names[seat], xgid(position).text);
    }
    clock_add(&table->clocks[seat], (Clock){.seconds = wall_seconds() - began, .decisions = 1});
    if (action->kind == ACTION_BEAVER && !may_beaver(position))
        action->kind = ACTION_TAKE; /* an outside program may not know the table's rules */
    return true;
}

bool table_play(Table *table, Match *match, const Position *start, Deal deal, Error *error)
{
    for (int seat = 0; seat < 2; seat++)
        match_set_name(match, seat, table->names[seat]);
    Driver driver = {.match = *match};
    bool ok = driver_begin(&driver, start, deal, error);
    while (ok && driver.choices > 0) {
        const Game *game = match_last_game(&driver.match);
        Action action;
        ok = ask_bot(table, game_decider(game), &game->now, deal_of_last_game(&driver.match, deal),
                     &action, error) &&
             driver_act(&driver, &action, error);
    }
    *match = driver.match;
    return ok;
}
