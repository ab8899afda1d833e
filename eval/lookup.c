#include "eval/lookup.h"

#include "base/common.h"
#include "eval/bearoff/bearoff.h"

enum { CACHE_ENTRIES = 1 << 11, INDEX_SLOTS = 4 * CACHE_ENTRIES, PLAYS_AT_ONCE = 128 };

/* The cache is a ring, so `inner` writes a batch's evaluations straight into it. */
typedef struct {
    Evaluator evaluator;
    Evaluator *inner;
    Conditions conditions;
    uint64_t salt;               /* changing it empties the cache */
    int oldest;                  /* the next entry to be overwritten */
    uint16_t index[INDEX_SLOTS]; /* by key, the entry that may have it */
    uint64_t keys[CACHE_ENTRIES];
    Evaluation entries[CACHE_ENTRIES];
} Lookup;

static void focus(Evaluator *self, const Board *board)
{
    evaluator_focus(((Lookup *)self)->inner, board);
}

/* On such a turn, one pip or one hit can decide a gammon, and the pruning net is too coarse to see
 * it. */
static bool may_be_last_turn_to_save_gammon(const Board *board)
{
    return board->own.at[OFF] == 0 && checkers_left(&board->opp) <= MAX_STEPS &&
           all_home(&board->opp);
}

static bool score(Evaluator *self, const PlayList *list, GammonPrices prices, int32_t *scores)
{
    Lookup *lookup = (Lookup *)self;
    return !(lookup->conditions.use_tables && is_bearoff(&self->board)) &&
           !may_be_last_turn_to_save_gammon(&self->board) &&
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

static inline void copy_entry(const Lookup *lookup, Evaluation *to, const Evaluation *from)
{
    memcpy(to, from, MONEY_PART);
    if (!lookup->conditions.score_matters)
        return;
    memcpy(to->chances, from->chances, sizeof to->chances);
    copy_traits(from, to);
}

/* Empties the next `count` entries, and returns the first. */
static int make_room(Lookup *lookup, int count)
{
    if (lookup->oldest + count > CACHE_ENTRIES)
        lookup->oldest = 0;
    memset(lookup->keys + lookup->oldest, 0, count * sizeof *lookup->keys);
    return lookup->oldest;
}

/* A board that two of the plays lead to is evaluated once. */
static void evaluate_some(Lookup *lookup, const Play *plays, int count, Evaluation *evaluations)
{
    bool is_exact[PLAYS_AT_ONCE];
    uint64_t keys[PLAYS_AT_ONCE];
    for (int i = 0; i < count; i++) {
        Board after = board_after(&lookup->evaluator.board, &plays[i]);
        keys[i] = board_hash(&after) ^ lookup->salt;
        __builtin_prefetch(&lookup->keys[lookup->index[keys[i] % INDEX_SLOTS]]);
        is_exact[i] = is_known_exactly(lookup->conditions, &after, &evaluations[i]);
    }

    int entries[PLAYS_AT_ONCE];
    Play missed[PLAYS_AT_ONCE];
    int first = make_room(lookup, count);
    int misses = 0;
    for (int i = 0; i < count; i++) {
        uint16_t *slot = &lookup->index[keys[i] % INDEX_SLOTS];
        if (!is_exact[i] && lookup->keys[*slot] != keys[i]) {
            *slot = (uint16_t)(first + misses);
            lookup->keys[*slot] = keys[i];
            missed[misses++] = plays[i];
        }
        entries[i] = *slot;
    }
    if (misses > 0)
        evaluate_plays(lookup->inner, missed, misses, lookup->entries + first);
    lookup->oldest += misses;
    for (int i = 0; i < count; i++)
        if (!is_exact[i])
            copy_entry(lookup, &evaluations[i], &lookup->entries[entries[i]]);
}

static void evaluate(Evaluator *self, const Play *plays, int count, Evaluation *evaluations)
{
    for (int first = 0; first < count; first += PLAYS_AT_ONCE)
        evaluate_some((Lookup *)self, plays + first, MIN(count - first, PLAYS_AT_ONCE),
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
