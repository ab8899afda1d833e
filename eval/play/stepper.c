#include "eval/play/stepper.h"

#include "engine/turn.h"

enum { NO_CHOICE = -1 };

typedef struct {
    Players players;
    Stepper *stepper;
    int choice; /* for the decision at hand */
} Steps;

Action action_of_choice(const Stepper *stepper, int choice)
{
    if (stepper->decision == DECIDE_PLAY)
        return (Action){ACTION_PLAY, .play = stepper->legal.plays[choice]};
    return (Action){
        (ActionKind)((stepper->decision == DECIDE_ANSWER ? ACTION_TAKE : ACTION_PLAY) + choice)};
}

static void find_choices(Stepper *stepper, const Game *game)
{
    const Position *now = &game->now;
    if (now->offer != OFFER_NONE) {
        stepper->decision = DECIDE_ANSWER;
        stepper->choices = 2 + may_beaver(now);
    } else if (is_rolled(now->dice)) {
        generate_plays(&now->board, now->dice, &stepper->legal);
        stepper->decision = DECIDE_PLAY;
        stepper->choices = stepper->legal.count;
    } else {
        stepper->decision = DECIDE_DOUBLE;
        stepper->choices = 1 + game_may_double(game);
    }
}

static bool decide(Players *players, Game *game, Action *action)
{
    Steps *steps = (Steps *)players;
    if (steps->choice == NO_CHOICE) {
        find_choices(steps->stepper, game);
        if (steps->stepper->choices > 1)
            return false;
        steps->choice = 0;
    }
    *action = action_of_choice(steps->stepper, steps->choice);
    steps->choice = NO_CHOICE;
    return true;
}

Deal stepper_deal(const Stepper *stepper)
{
    return deal_of_game(stepper->deal, match_game_count(&stepper->match) - 1);
}

static bool roll(Players *players, Game *game)
{
    game_roll(game, stepper_deal(((Steps *)players)->stepper));
    return true;
}

static bool go_on(Stepper *stepper, int choice, Error *error)
{
    Steps steps = {{decide, roll}, stepper, choice};
    Match *match = &stepper->match;
    for (Game *game = match_last_game(match); game;
         game = match_add_game(match, match_score(match), error)) {
        bool has_ended = game_play_out(game, &steps.players);
        if (game->actions.exhausted)
            return out_of_memory(error);
        if (!has_ended)
            return true;
        stepper->decision = DECIDE_NOTHING;
        stepper->choices = 0;
        if (match->length == MONEY || is_match_over(match_score(match)))
            return true;
    }
    return false;
}

bool stepper_begin(Stepper *stepper, Deal deal, Error *error)
{
    Match *match = &stepper->match;
    match_free(match);
    stepper->deal = deal;
    stepper->choices = 0;
    return match_add_game(match, match_score(match), error) && go_on(stepper, NO_CHOICE, error);
}

bool stepper_choose(Stepper *stepper, int choice, Error *error)
{
    return go_on(stepper, choice, error);
}

int choice_of_play(const Stepper *stepper, const Play *play)
{
    const Board *board = &match_last_game(&stepper->match)->now.board;
    int choice = 0;
    while (choice < stepper->legal.count - 1 &&
           !is_same_play(board, &stepper->legal.plays[choice], play))
        choice++;
    return choice;
}

int choice_of_bot(const Stepper *stepper, Searcher *searcher, const Strength *strength)
{
    const Position *now = &match_last_game(&stepper->match)->now;
    if (stepper->decision == DECIDE_PLAY) {
        Play play = choose_noisy_play(searcher, now, strength);
        return choice_of_play(stepper, &play);
    }
    CubeDecision cube = choose_noisy_cube(searcher, now, strength);
    return stepper->decision == DECIDE_DOUBLE ? should_double(&cube)
                                              : (int)best_answer(&cube) - ACTION_TAKE;
}
