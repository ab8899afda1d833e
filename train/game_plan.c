#include "train/game_plan.h"

#include "engine/odd_boards.h"

static const float WARM_UP_LAMBDA = 0.8F;

static Start ordinary_start(const Trainer *trainer, Random *random)
{
    int given = (int)(trainer->starts.size / sizeof(Start));
    if (given > 0)
        return ((const Start *)trainer->starts.data)[random_below(random, given)];
    Start start = {starting_board(trainer->recipe.rules.variant)};
    if (trainer->recipe.rules.opening == OPENING_DICE)
        start.dice = dice_throw_opening(random, &(int){0});
    return start;
}

static SelfPlayOptions options_for_game(const Trainer *trainer, bool is_odd)
{
    const Recipe *recipe = &trainer->recipe;
    SelfPlayOptions options = {
        .encoding = &trainer->model->encoding,
        .triple = recipe->rules.triple,
        .average_dice = recipe->average_dice,
        .lambda = (float)(is_odd ? recipe->odd_lambda : recipe->lambda),
        .explore = (float)recipe->explore,
        .learns_cube = recipe->architecture.learns_cube,
        .distrusts_pruner = is_odd,
    };
    if (is_warming_up(
            &trainer->schedule)) { /* results must first travel back from the ends of games */
        options.average_dice = false;
        options.lambda = WARM_UP_LAMBDA;
    }
    return options;
}

GamePlan plan_game(const Trainer *trainer, int64_t number)
{
    const Recipe *recipe = &trainer->recipe;
    GamePlan plan = {.random = recipe_stream(recipe, STREAM_GAME, number), .spot = NO_SPOT};
    double draw = is_warming_up(&trainer->schedule) ? 1 : random_uniform(&plan.random);
    bool is_odd = draw < recipe->varied_starts + recipe->surprise_starts;
    if (!is_odd)
        plan.start = ordinary_start(trainer, &plan.random);
    else if (draw < recipe->varied_starts)
        plan.start.board = odd_board(&plan.random);
    else
        plan.start.board = blind_spots_draw(&trainer->blind_spots, &plan.random, &plan.spot);
    plan.options = options_for_game(trainer, is_odd);
    return plan;
}
