#include "train/game_setup.h"

#include "base/common.h"
#include "train/games/distil.h"
#include "train/games/made_up_starts.h"

static const float WARM_UP_LAMBDA = 0.8F;
static const double FIRST_LAMBDA = 0.95;
enum { GAMES_TO_EASE_LAMBDA_HALFWAY = 2000, GAMES_WHILE_YOUNG = 300000 };
enum { GAMES_BEFORE_SIBLINGS = 15000, GAMES_TO_FULL_SIBLINGS = 80000 };

/* A young net must first learn who is winning, which the gaps between siblings do not teach. */
float sibling_weight(const Trainer *trainer)
{
    int64_t games = trainer->model->notes.games;
    double share = MIN((double)games / GAMES_TO_FULL_SIBLINGS, 1);
    return games < GAMES_BEFORE_SIBLINGS ? 0 : (float)(share * trainer->recipe.siblings);
}

static Start ordinary_start(const Trainer *trainer, Random *random)
{
    int given = (int)(trainer->starts.size / sizeof(Start));
    if (given > 0)
        return ((const Start *)trainer->starts.data)[random_below(random, given)];
    Start start = {.board = starting_board(trainer->recipe.rules.variant)};
    if (trainer->recipe.rules.opening == OPENING_DICE)
        start.dice = dice_throw_opening(random, &(int){0});
    return start;
}

typedef enum { FROM_ORDINARY_START, FROM_MADE_UP_BOARD, FROM_BLIND_SPOT } Origin;

static Origin draw_origin(const Trainer *trainer, Random *random)
{
    const Recipe *recipe = &trainer->recipe;
    double draw = is_warming_up(trainer) ? 1 : random_uniform(random);
    if (draw < recipe->varied_starts)
        return FROM_MADE_UP_BOARD;
    return draw < recipe->varied_starts + recipe->surprise_starts ? FROM_BLIND_SPOT
                                                                  : FROM_ORDINARY_START;
}

/* A new net knows nothing, so results must travel far back. With the dice averaged out, a high λ
 * adds little noise. */
static float lambda_for_game(const Trainer *trainer, bool is_odd)
{
    const Recipe *recipe = &trainer->recipe;
    double lambda = is_odd ? recipe->odd_lambda : recipe->lambda;
    double age = (double)trainer->model->notes.games / GAMES_TO_EASE_LAMBDA_HALFWAY;
    return (float)(lambda + (recipe->average_dice ? MAX(FIRST_LAMBDA - lambda, 0) / (1 + age) : 0));
}

/* The pruning net may hide the best play of an odd position. A young net's own errors are larger
 * than what a narrow filter misses. */
static Filter filter_for_targets(const Trainer *trainer, bool is_odd)
{
    if (is_odd)
        return (Filter){.count = 5, .margin = 0.12F};
    return trainer->model->notes.games < GAMES_WHILE_YOUNG ? (Filter){.count = 2, .margin = 0.02F}
                                                           : (Filter){.count = 3, .margin = 0.05F};
}

static GameOptions options_for_game(const Trainer *trainer, Origin origin)
{
    const Recipe *recipe = &trainer->recipe;
    bool is_odd = origin != FROM_ORDINARY_START;
    GameOptions options = {
        .player = playing_model(trainer),
        .student = trainer->model,
        .average_dice = recipe->average_dice,
        .lambda = lambda_for_game(trainer, is_odd),
        .score_lambda = (float)recipe->score_lambda,
        /* A game from a blind spot also measures it, as a rollout, so it must be played well. */
        .explore = origin == FROM_BLIND_SPOT ? 0 : (float)recipe->explore,
        .plays_for_money = origin == FROM_BLIND_SPOT,
        .pairs_siblings = sibling_weight(trainer) > 0,
        .filter = filter_for_targets(trainer, is_odd),
        .always_checks_pruner = is_odd,
        .thins_opening_turns = !is_odd && trainer->starts.size == 0,
    };
    if (is_warming_up(trainer)) { /* results must first travel back from the ends of games */
        options.average_dice = false;
        options.lambda = options.score_lambda = WARM_UP_LAMBDA;
    }
    return options;
}

void play_game(Trainer *trainer, int game, Worker *worker)
{
    const Recipe *recipe = &trainer->recipe;
    Random random = recipe_stream(recipe, STREAM_GAME,
                                  trainer->schedule.games + cluster_item(trainer->cluster, game));
    Origin origin = draw_origin(trainer, &random);
    Start start = {0};
    trainer->spots_played[game] = NO_SPOT;
    if (origin == FROM_ORDINARY_START)
        start = ordinary_start(trainer, &random);
    else if (origin == FROM_MADE_UP_BOARD)
        start.board = made_up_board(&random);
    else
        start.board =
            blind_spots_draw(&trainer->blind_spots, &random, &trainer->spots_played[game]);

    GameOptions options = options_for_game(trainer, origin);
    actor_begin_game(&worker->actor, &options, random);
    if (trainer->teacher)
        distil_game(&worker->actor, start, &trainer->episodes[game]);
    else
        self_play(&worker->actor, &worker->trajectory, start, &trainer->episodes[game]);
}
