#include "train/gpu/judge.h"

#include "base/common.h"
#include "eval/net/outputs.h"
#include "nn/learn/kernel.h"

/* A turn asks about all rolls, its own roll, one random play and perhaps its board. */
enum {
    QUESTIONS_OF_A_TURN = DISTINCT_ROLLS + 3,
    USUAL_PLAYS = 640,
    MOST_PLAYS = QUESTIONS_OF_A_TURN * MAX_PLAYS,
    USUAL_PLACES = 160,
    MOST_PLACES = QUESTIONS_OF_A_TURN * MOST_CHECKED_PLAYS * RACE_WIDENING,
    SCORED_AT_ONCE = 256, /* for each turn */
    EVALUATED_AT_ONCE = 80,
};

typedef struct {
    Board board;
    Filter filter;
    int first_play, plays;
    int first_place; /* its shortlist has filter.count places */
} Question;

typedef struct {
    int candidates;
    MoneyValue best;
} Answer;

typedef struct {
    int question, place;
} Shortlisted;

/* The processor has a copy of those arrays that travel. */
typedef struct {
    Question *questions;
    Play *plays;
    int *askers; /* each play's question */
    Answer *answers;
    Play *candidates; /* by place, as the next is */
    Evaluation *evaluations;

    float *scores;
    Shortlisted *shortlisted;
    int *shortlisted_count;
} Arrays;

typedef struct {
    int questions, plays, places;
} Counts;

struct Judge {
    JudgeNets nets;
    const Device *device;
    Counts used, room;
    Arrays here, there;
    DenseBatch main, pruner;
};

static bool arrays_create(Arrays *arrays, Counts room, void *(*allocate_bytes)(size_t))
{
    return (arrays->questions = allocate_bytes(room.questions * sizeof(Question))) &&
           (arrays->plays = allocate_bytes(room.plays * sizeof(Play))) &&
           (arrays->askers = allocate_bytes(room.plays * sizeof(int))) &&
           (arrays->answers = allocate_bytes(room.questions * sizeof(Answer))) &&
           (arrays->candidates = allocate_bytes(room.places * sizeof(Play))) &&
           (arrays->evaluations = allocate_bytes(room.places * sizeof(Evaluation)));
}

static void arrays_free(Arrays *arrays, void (*release)(void *))
{
    void *all[] = {arrays->questions, arrays->plays,       arrays->askers,
                   arrays->answers,   arrays->candidates,  arrays->evaluations,
                   arrays->scores,    arrays->shortlisted, arrays->shortlisted_count};
    for (int i = 0; i < COUNT_OF(all); i++)
        release(all[i]);
}

Judge *judge_create(const JudgeNets *nets, int turns, Error *error)
{
    const Device *device = nets->main->device;
    Counts room = {turns * QUESTIONS_OF_A_TURN, turns * USUAL_PLAYS + MOST_PLAYS,
                   turns * USUAL_PLACES + MOST_PLACES};
    Judge *judge = allocate(1, sizeof *judge);
    if (judge)
        *judge = (Judge){*nets, device, .room = room};
    if (!judge || !arrays_create(&judge->here, room, device->allocate_staging) ||
        !arrays_create(&judge->there, room, device->allocate) ||
        !(judge->there.scores = device->allocate(room.plays * sizeof(float))) ||
        !(judge->there.shortlisted = device->allocate(room.places * sizeof(Shortlisted))) ||
        !(judge->there.shortlisted_count = device->allocate(sizeof(int))))
        out_of_memory(error);
    else if (dense_batch_create(&judge->pruner, nets->pruner, turns * SCORED_AT_ONCE, error) &&
             dense_batch_create(&judge->main, nets->main, turns * EVALUATED_AT_ONCE, error))
        return judge;
    judge_destroy(judge);
    return NULL;
}

void judge_destroy(Judge *judge)
{
    if (!judge)
        return;
    arrays_free(&judge->here, judge->device->release_staging);
    arrays_free(&judge->there, judge->device->release);
    dense_batch_free(&judge->main);
    dense_batch_free(&judge->pruner);
    free(judge);
}

void judge_clear(Judge *judge)
{
    judge->used = (Counts){0};
}

bool judge_has_room_for_a_turn(const Judge *judge)
{
    return judge->used.questions + QUESTIONS_OF_A_TURN <= judge->room.questions &&
           judge->used.plays + MOST_PLAYS <= judge->room.plays &&
           judge->used.places + MOST_PLACES <= judge->room.places;
}

int judge_ask(Judge *judge, const Board *board, const Play *plays, int count, Filter filter)
{
    Counts *used = &judge->used;
    filter.count = MIN(filter_at(board, filter).count, count);
    judge->here.questions[used->questions] =
        (Question){*board, filter, used->plays, count, used->places};
    memcpy(judge->here.plays + used->plays, plays, count * sizeof *plays);
    for (int i = 0; i < count; i++)
        judge->here.askers[used->plays + i] = used->questions;
    used->plays += count;
    used->places += filter.count;
    return used->questions++;
}

typedef struct {
    Arrays arrays;
    const Encoding *encoding;
    Triple triple;
    Examples examples;
    int first; /* the play, or the shortlisted one, that is the batch's first example */
} Pass;

KERNEL(encode_plays, Pass)
{
    const Arrays *arrays = &the->arrays;
    int play = the->first + item;
    Board after = board_after(&arrays->questions[arrays->askers[play]].board, &arrays->plays[play]);
    encode_board(the->encoding, &after, &the->examples.active[item]);
}

KERNEL(take_scores, Pass)
{
    the->arrays.scores[the->first + item] =
        at_prices(outputs_of_example(&the->examples, item), MONEY_PRICES);
}

/* A play's rank among its siblings is its place, so the pruning net's favourite comes first. */
KERNEL(shortlist, Pass)
{
    const Arrays *arrays = &the->arrays;
    int asker = arrays->askers[item];
    const Question *question = &arrays->questions[asker];
    Filter filter = question->filter;
    float score = arrays->scores[item];
    int rank = 0;
    for (int i = question->first_play, end = i + question->plays; i < end; i++) {
        float other = arrays->scores[i];
        rank += other > score || (!(other < score) && i < item);
        if (rank == filter.count || other > score + filter.margin)
            return;
    }
    int place = question->first_place + rank;
    arrays->candidates[place] = arrays->plays[item];
    arrays->shortlisted[TAKE_NUMBER(arrays->shortlisted_count)] = (Shortlisted){asker, place};
    TAKE_NUMBER(&arrays->answers[asker].candidates);
}

static Board board_of(const Arrays *arrays, Shortlisted one)
{
    return board_after(&arrays->questions[one.question].board, &arrays->candidates[one.place]);
}

KERNEL(describe_candidates, Pass)
{
    Board after = board_of(&the->arrays, the->arrays.shortlisted[the->first + item]);
    encode_board(the->encoding, &after, &the->examples.active[item]);
    compute_features(&after, &the->examples.features[item]);
}

/* A net that has not learned the cube has zeros in the place of those outputs. */
KERNEL(take_evaluations, Pass)
{
    Shortlisted one = the->arrays.shortlisted[the->first + item];
    Board after = board_of(&the->arrays, one);
    const float *outputs = outputs_of_example(&the->examples, item);
    the->arrays.evaluations[one.place] =
        with_corrections(chances_softmax(outputs, possible_results(&after, the->triple)), outputs);
}

static Candidates candidates_in(const Arrays *arrays, int question)
{
    int first = arrays->questions[question].first_place;
    return (Candidates){arrays->candidates + first, arrays->evaluations + first,
                        arrays->answers[question].candidates};
}

KERNEL(back_up, Pass)
{
    const Arrays *arrays = &the->arrays;
    Candidates candidates = candidates_in(arrays, item);
    arrays->answers[item].best =
        value_of_best(&arrays->questions[item].board, &candidates, true, false);
}

typedef void Stage(const Device *device, size_t items, Pass pass);

static bool run_net(DenseBatch *batch, int count, Pass pass, Stage *before, Stage *after,
                    Error *error)
{
    pass.examples = batch->examples;
    for (; pass.first < count; pass.first += batch->capacity) {
        int size = MIN(count - pass.first, batch->capacity);
        before(batch->net->device, size, pass);
        if (!dense_forward(batch, size, error))
            return false;
        after(batch->net->device, size, pass);
    }
    return true;
}

bool judge_run(Judge *judge, Error *error)
{
    const Device *device = judge->device;
    const Arrays *here = &judge->here;
    const Arrays *there = &judge->there;
    Counts used = judge->used;
    Pass pass = {*there, judge->nets.encoding, judge->nets.triple};
    int shortlisted = 0;

    device->copy(there->questions, here->questions, used.questions * sizeof(Question));
    device->copy(there->plays, here->plays, used.plays * sizeof(Play));
    device->copy(there->askers, here->askers, used.plays * sizeof(int));
    device->clear(there->answers, used.questions * sizeof(Answer));
    device->clear(there->shortlisted_count, sizeof shortlisted);
    if (!run_net(&judge->pruner, used.plays, pass, encode_plays, take_scores, error))
        return false;
    shortlist(device, used.plays, pass);
    if (!device_fetch(device, &shortlisted, there->shortlisted_count, sizeof shortlisted, error) ||
        !run_net(&judge->main, shortlisted, pass, describe_candidates, take_evaluations, error))
        return false;
    back_up(device, used.questions, pass);
    device->copy(here->answers, there->answers, used.questions * sizeof(Answer));
    device->copy(here->candidates, there->candidates, used.places * sizeof(Play));
    device->copy(here->evaluations, there->evaluations, used.places * sizeof(Evaluation));
    return device->wait(error);
}

Candidates judge_candidates(const Judge *judge, int question)
{
    return candidates_in(&judge->here, question);
}

MoneyValue judge_value_of_best(const Judge *judge, int question)
{
    return judge->here.answers[question].best;
}
