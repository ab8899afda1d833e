#include "eval/lookup.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

enum { CACHE_ENTRIES = 1 << 12, MISSES_AT_ONCE = 64 };

typedef struct {
    Evaluator evaluator;
    Evaluator *inner;
    Conditions conditions;
    uint64_t salt;                /* changing it empties the cache */
    uint64_t keys[CACHE_ENTRIES]; /* kept apart, so that a miss reads little memory */
    char cached[CACHE_ENTRIES * sizeof(Evaluation)]; /* for money, each is MONEY_PART bytes */
} Lookup;

static void focus(Evaluator *self, const Board *board)
{
    evaluator_focus(((Lookup *)self)->inner, board);
}

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    Lookup *lookup = (Lookup *)self;
    return !(lookup->conditions.use_tables && is_bearoff(&self->board)) &&
           lookup->inner->score(lookup->inner, list, prices, scores);
}

static Chances certain_result(const Board *finished, Triple triple)
{
    return chances_normalised((Chances){0}, possible_results(finished, triple));
}

bool is_known_exactly(Conditions conditions, const Board *after, Evaluation *evaluation)
{
    if (is_finished(after)) {
        *evaluation = evaluation_of_chances(certain_result(after, conditions.triple));
        evaluation->chances[HEAD_ANYWHERE] = certain_result(after, TRIPLE_ANYWHERE);
        return true;
    }
    if (!conditions.use_tables || !is_bearoff(after))
        return false;
    Board next = board_flipped(after);
    *evaluation = evaluation_of_chances(chances_flipped(bearoff_chances(&next)));
    return true;
}

static size_t entry_size(const Lookup *lookup)
{
    return lookup->conditions.score_matters ? sizeof(Evaluation) : MONEY_PART;
}

static void *entry_for(Lookup *lookup, uint64_t key)
{
    return lookup->cached + key % CACHE_ENTRIES * entry_size(lookup);
}

/* Each branch has a constant size, and so needs no call. */
static inline void copy_entry(const Lookup *lookup, void *to, const void *from)
{
    if (lookup->conditions.score_matters)
        memcpy(to, from, sizeof(Evaluation));
    else
        memcpy(to, from, MONEY_PART);
}

static void evaluate_some(Lookup *lookup, const Play *plays, int count, Evaluation *evaluations)
{
    Play missed[MISSES_AT_ONCE];
    uint64_t keys[MISSES_AT_ONCE];
    Evaluation *wanted[MISSES_AT_ONCE];
    Evaluation found[MISSES_AT_ONCE];
    int misses = 0;
    for (int i = 0; i < count; i++) {
        Board after = board_after(&lookup->evaluator.board, &plays[i]);
        if (is_known_exactly(lookup->conditions, &after, &evaluations[i]))
            continue;
        uint64_t key = board_hash(&after) ^ lookup->salt;
        if (lookup->keys[key % CACHE_ENTRIES] == key) {
            copy_entry(lookup, &evaluations[i], entry_for(lookup, key));
            continue;
        }
        missed[misses] = plays[i];
        keys[misses] = key;
        wanted[misses++] = &evaluations[i];
    }
    if (misses > 0)
        evaluate_plays(lookup->inner, missed, misses, found);
    for (int i = 0; i < misses; i++) {
        lookup->keys[keys[i] % CACHE_ENTRIES] = keys[i];
        copy_entry(lookup, entry_for(lookup, keys[i]), &found[i]);
        copy_entry(lookup, wanted[i], &found[i]);
    }
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    for (int first = 0; first < count; first += MISSES_AT_ONCE)
        evaluate_some((Lookup *)self, plays + first, MIN(count - first, MISSES_AT_ONCE),
                      evaluations + first);
}

static void reset(Evaluator *self, Conditions conditions)
{
    Lookup *lookup = (Lookup *)self;
    lookup->conditions = conditions;
    lookup->salt += GOLDEN_RATIO;
    lookup->inner->reset(lookup->inner, conditions);
}

static void destroy(Evaluator *self)
{
    evaluator_destroy(((Lookup *)self)->inner);
    free(self);
}

Evaluator *lookup_evaluator_create(Evaluator *inner, Error *error)
{
    Lookup *lookup = calloc(1, sizeof *lookup); /* pages that are never used cost nothing */
    if (!lookup) {
        evaluator_destroy(inner);
        out_of_memory(error);
        return NULL;
    }
    lookup->evaluator = (Evaluator){
        .focus = focus, .score = score, .evaluate = evaluate, .reset = reset, .destroy = destroy};
    lookup->inner = inner;
    return &lookup->evaluator;
}
