#include "eval/net/outside.h"

#include "base/common.h"
#include "engine/formats/xgid.h"
#include "eval/lookup.h"

enum { SAMPLES = 2048, LARGEST_BATCH = 4096, SLOTS = 1 << 15 };
_Static_assert((int)MAX_PLAYS <= LARGEST_BATCH && LARGEST_BATCH <= SLOTS / 2, "a roll fits");

static const double ROUNDING_ALLOWANCE = 1e-3; /* outside [0, 1] */

struct OutsideNet {
    OutsideFunction *function;
    void *context;
    atomic_bool *cancelled, has_failed;
    Error failure;
    uint64_t calls; /* of outside_begin() */
    Model model;
    float sample_answers[SAMPLES][PROBS];
};

typedef struct {
    uint64_t key;
    uint64_t generation; /* the slot is empty unless this is its evaluator's */
    Chances chances;
} Slot;

/* A call costs far more than a board does. So boards wait in a batch, and the answers are kept in a
 * hash table that loses none of them until it is emptied as a whole. */
typedef struct {
    Evaluator evaluator;
    OutsideNet *net;
    Conditions conditions;
    uint64_t calls, generation;
    int slots_used;
    Slot slots[SLOTS];

    int waiting;
    Board after[LARGEST_BATCH]; /* seen by the side that has played */
    Slot *slot_of[LARGEST_BATCH];
    BoardArray boards[LARGEST_BATCH];
    double probs[LARGEST_BATCH][PROBS];
} OutsideEvaluator;

static bool check_probs(const BoardArray *boards, int count, double (*probs)[PROBS], Error *error)
{
    for (int i = 0; i < count * PROBS; i++) {
        double prob = probs[i / PROBS][i % PROBS];
        Board board;
        if (prob >= -ROUNDING_ALLOWANCE && prob <= 1 + ROUNDING_ALLOWANCE)
            continue;
        board_from_array(boards[i / PROBS].checkers, &board, error);
        Position position = position_of(&board);
        return bad_input(error, "the evaluator gave %g, which is not a chance from 0 to 1, for %s",
                         prob, xgid(&position).text);
    }
    return true;
}

/* After a failure the chances are zeros, which the cancelled search throws away. */
static void ask(OutsideNet *net, const BoardArray *boards, int count, double (*probs)[PROBS])
{
    Error error;
    if (!net->has_failed) {
        if ((net->function(net->context, boards, count, probs) ||
             failed(&error, "the evaluator failed")) &&
            check_probs(boards, count, probs, &error))
            return;
        if (!atomic_exchange(&net->has_failed, true))
            net->failure = error;
    }
    *net->cancelled = true;
    memset(probs, 0, count * sizeof *probs);
}

/* A net with five separate outputs may give more gammons than wins, or a gammon that the board
 * rules out. Its chance of winning is kept, and shared among the sizes that are possible. */
static Chances chances_after(const Board *after, const double probs[PROBS], Triple triple)
{
    float win = CLAMP((float)probs[PROB_WIN], 0, 1);
    float won = MIN((float)probs[PROB_WIN_GAMMON], win);
    float lost = MIN((float)probs[PROB_LOSE_GAMMON], 1 - win);
    float triple_won = triple == TRIPLE_OFF ? 0 : MIN((float)probs[PROB_WIN_BACKGAMMON], won);
    float triple_lost = triple == TRIPLE_OFF ? 0 : MIN((float)probs[PROB_LOSE_BACKGAMMON], lost);
    Chances given = chances_flipped((Chances){{win - won, won - triple_won, triple_won,
                                               1 - win - lost, lost - triple_lost, triple_lost}});

    ResultSet possible = possible_results(after, triple);
    ResultSet wins = possible & PROB_RESULTS[PROB_WIN];
    Chances chances = {0};
    if (wins)
        chances_add(&chances, 1 - win, chances_normalised(given, wins));
    if (possible != wins)
        chances_add(&chances, win, chances_normalised(given, possible & ~wins));
    return chances_normalised(chances, possible);
}

static void send_batch(OutsideEvaluator *self)
{
    if (self->waiting > 0)
        ask(self->net, self->boards, self->waiting, self->probs);
    for (int i = 0; i < self->waiting; i++)
        self->slot_of[i]->chances =
            chances_after(&self->after[i], self->probs[i], self->conditions.triple);
    self->waiting = 0;
}

static void forget(OutsideEvaluator *self)
{
    self->calls = self->net->calls;
    self->generation++;
    self->slots_used = 0;
}

/* The board's slot, or the empty one where it belongs. */
static Slot *find_slot(OutsideEvaluator *self, uint64_t key)
{
    uint64_t place = key % SLOTS;
    while (self->slots[place].generation == self->generation && self->slots[place].key != key)
        place = (place + 1) % SLOTS;
    return &self->slots[place];
}

/* Adds to the batch the boards after these plays, unless they are known. */
static void add_to_batch(OutsideEvaluator *self, const Play *plays, int count)
{
    if (self->waiting + count > LARGEST_BATCH)
        send_batch(self);
    if (self->waiting == 0 && (self->slots_used > SLOTS / 2 || self->calls != self->net->calls))
        forget(self);
    for (int i = 0; i < count; i++) {
        Board after = board_after(&self->evaluator.board, &plays[i]);
        uint64_t key = board_hash(&after);
        Slot *slot = find_slot(self, key);
        Evaluation exact;
        if (slot->generation == self->generation ||
            is_known_exactly(self->conditions, &after, &exact))
            continue;
        Board next = board_flipped(&after);
        *slot = (Slot){.key = key, .generation = self->generation};
        self->slots_used++;
        self->after[self->waiting] = after;
        self->slot_of[self->waiting] = slot;
        self->boards[self->waiting++] = board_array(&next);
    }
}

static void evaluate(Evaluator *evaluator, const Play *plays, int count, Evaluation *evaluations)
{
    OutsideEvaluator *self = (OutsideEvaluator *)evaluator;
    add_to_batch(self, plays, count);
    send_batch(self);
    for (int i = 0; i < count; i++) {
        Board after = board_after(&evaluator->board, &plays[i]);
        if (!is_known_exactly(self->conditions, &after, &evaluations[i]))
            evaluations[i] = evaluation_of_chances(find_slot(self, board_hash(&after))->chances);
    }
}

static void reset(Evaluator *evaluator, Conditions conditions)
{
    OutsideEvaluator *self = (OutsideEvaluator *)evaluator;
    self->conditions = conditions;
    forget(self);
}

static void destroy(Evaluator *evaluator)
{
    free(evaluator);
}

static Evaluator *create_evaluator(const Model *model, const Backend *backend, Error *error)
{
    OutsideEvaluator *self = calloc(1, sizeof *self);
    if (!self) {
        out_of_memory(error);
        return NULL;
    }
    self->evaluator = (Evaluator){.evaluate = evaluate, .reset = reset, .destroy = destroy};
    self->net = backend->outside;
    reset(&self->evaluator, usual_conditions(model));
    return &self->evaluator;
}

OutsideNet *outside_create(OutsideFunction *function, void *context, atomic_bool *cancelled,
                           Error *error)
{
    OutsideNet *net = calloc(1, sizeof *net);
    if (!net) {
        out_of_memory(error);
        return NULL;
    }
    net->function = function;
    net->context = context;
    net->cancelled = cancelled;
    net->model.notes.rules = rules_default();
    net->model.main.weights = net->model.pruner.weights = (float *)net->sample_answers;
    net->model.main.weight_count = (size_t)SAMPLES * PROBS;
    return net;
}

const Model *outside_model(const OutsideNet *net)
{
    return &net->model;
}

Backend outside_backend(OutsideNet *net)
{
    return (Backend){.name = "outside", .create = create_evaluator, .outside = net};
}

void outside_begin(OutsideNet *net)
{
    net->calls++;
    net->has_failed = false;
}

bool outside_identify(OutsideNet *net, Error *error)
{
    struct {
        PlayList legal;
        BoardArray boards[SAMPLES];
        double probs[SAMPLES][PROBS];
    } *sample = malloc(sizeof *sample);
    if (!sample)
        return out_of_memory(error);

    /* Games of random plays, so that the sample has openings, races and bear-offs. */
    Random random = random_stream(0, 0);
    Board board = starting_board(VARIANT_STANDARD);
    for (int i = 0; i < SAMPLES; i++) {
        generate_plays(&board, dice_throw(&random), &sample->legal);
        board =
            board_next(&board, &sample->legal.plays[random_below(&random, sample->legal.count)]);
        board = is_finished(&board) ? starting_board(VARIANT_STANDARD) : board;
        sample->boards[i] = board_array(&board);
    }
    ask(net, sample->boards, SAMPLES, sample->probs);
    for (int i = 0; i < SAMPLES; i++)
        for (int prob = 0; prob < PROBS; prob++)
            net->sample_answers[i][prob] = (float)sample->probs[i][prob];
    free(sample);
    return outside_check(net, error);
}

bool outside_check(const OutsideNet *net, Error *error)
{
    if (net->has_failed)
        *error = net->failure;
    return !net->has_failed;
}
