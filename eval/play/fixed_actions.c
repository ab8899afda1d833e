#include "eval/play/fixed_actions.h"

#include "engine/partial_play.h"

static void observe(const Driver *driver, const PartialPlay *partial, const Position *view,
                    float observation[OBSERVATION_SIZE])
{
    memset(observation, 0, OBSERVATION_SIZE * sizeof *observation);
    for (int place = 0; place < PLACES; place++) {
        observation[OBSERVED_BOARD + place] = partial->board.own.at[place];
        observation[OBSERVED_BOARD + PLACES + place] = partial->board.opp.at[place];
    }
    for (int i = 0; i < partial->dice_left; i++)
        observation[OBSERVED_DICE + partial->dice[i] - 1]++;
    observation[OBSERVED_MAY_DOUBLE] = driver->stage == STAGE_CUBE;
    observation[OBSERVED_IS_DOUBLED] = driver->stage == STAGE_ANSWER;
    observation[OBSERVED_CUBE] = (float)__builtin_ctz(view->cube.value);
    if (view->cube.owner != OWNER_CENTRE)
        observation[OBSERVED_OWNER + view->cube.owner] = 1;
    if (is_match(view->score)) {
        observation[OBSERVED_AWAY] = (float)(view->score.length - view->score.own);
        observation[OBSERVED_AWAY + 1] = (float)(view->score.length - view->score.opp);
        observation[OBSERVED_CRAWFORD] = view->score.crawford;
    }
}

/* Returns whether any die can be played. */
static bool mark_steps(const PartialPlay *partial, int8_t mask[FIXED_ACTIONS])
{
    bool has_step = false;
    for (int i = 0; i < partial->dice_left; i++) {
        int die = partial->dice[i];
        if (i > 0 && die == partial->dice[i - 1])
            continue;
        FOR_EACH_POINT (from, step_sources(&partial->board, die)) {
            PartialPlay next = *partial;
            if (partial_play_die(&next, from, die))
                mask[DIE_FACES * (from - 1) + die - 1] = (int8_t)(has_step = true);
        }
    }
    return has_step;
}

static int cube_action_of(const Driver *driver, int choice)
{
    return FIRST_CUBE_ACTION + (int)action_of_choice(driver, choice).kind;
}

bool try_actions(const Driver *driver, const uint8_t *actions, int count, int *choice,
                 float observation[OBSERVATION_SIZE], int8_t mask[FIXED_ACTIONS], Error *error)
{
    if (driver->stage == STAGE_ROLL)
        return bad_input(error, "the dice are to be given, and no action does that");
    Position view = driver_view(driver);
    PartialPlay partial = {.board = view.board};
    memset(mask, 0, FIXED_ACTIONS);
    *choice = CHOICE_UNFINISHED;
    if (driver->stage == STAGE_PLAY) {
        partial = partial_begin(&view.board, view.dice, &driver->legal);
        for (int i = 0; i < count; i++)
            if (!partial_play_die(&partial, actions[i] / DIE_FACES + 1, actions[i] % DIE_FACES + 1))
                return bad_input(error, "action %d is not legal here", actions[i]);
        if (!mark_steps(&partial, mask))
            *choice = (int)(partial_result(&partial) - driver->legal.plays);
    } else {
        for (int i = 0; i < driver->choices; i++) {
            mask[cube_action_of(driver, i)] = 1;
            *choice = count == 1 && actions[0] == cube_action_of(driver, i) ? i : *choice;
        }
        if (count > 0 && *choice == CHOICE_UNFINISHED)
            return bad_input(error, "action %d is not legal here", actions[count - 1]);
    }
    if (*choice == CHOICE_UNFINISHED)
        observe(driver, &partial, &view, observation);
    return true;
}
