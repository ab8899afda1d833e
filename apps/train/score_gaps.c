#include "apps/train/score_gaps.h"

#include "base/common.h"
#include "engine/formats/situation.h"
#include "eval/search/search_work.h"
#include "train/sampler.h"

const char *const WATCHED_SCORE_NAMES[WATCHED_SCORES] = {"money", "7-7", "3-3",
                                                         "2-4",   "dmp", "gammon-go"};

enum { TRIALS = 12 };
enum { MOST_TURNS = 200 }; /* a young net's games may last for thousands */

static void measure_position(void *context, int64_t number, Searcher *searcher, void *result)
{
    (void)context;
    Position money = sample_position(&(Sampler){.rules = rules_default()}, searcher, number);
    Tally *trials = result;
    for (int score = 0; score < WATCHED_SCORES; score++) {
        Position position = money;
        if (score > 0)
            position_set(&position, "away", WATCHED_SCORE_NAMES[score], &(Error){0});
        RolloutSettings settings = {.seed = number, .truncate = MOST_TURNS};
        PositionGaps gaps = measure_position_gaps(searcher, &position, &(SearchLimits){.plies = 0},
                                                  settings, TRIALS);
        bool is_turned = should_double(&gaps.said) && should_take(&gaps.said);
        trials[score] = gaps.trials[is_turned ? GAP_IN_DOUBLE_TAKE : GAP_IN_NO_DOUBLE];
    }
}

static bool keep_position(void *context, int64_t number, void *result)
{
    ScoreGaps *gaps = context;
    memcpy(gaps->trials[number % WATCHED_POSITIONS], result, sizeof gaps->trials[0]);
    gaps->measured++;
    return true;
}

bool measure_score_gaps(ScoreGaps *gaps, const Engine *engine, int threads, int positions,
                        Error *error)
{
    SearchWork work = {.first = gaps->measured,
                       .end = gaps->measured + MIN(positions, WATCHED_POSITIONS),
                       .result_size = sizeof gaps->trials[0],
                       .context = gaps,
                       .produce = measure_position,
                       .consume = keep_position};
    return search_in_order(engine, threads, &work, error);
}

json_t *score_gaps_json(const ScoreGaps *gaps)
{
    json_t *object = json_object();
    for (int score = 0; score < WATCHED_SCORES; score++) {
        GapSummary summary = {0};
        for (int i = 0; i < MIN(gaps->measured, WATCHED_POSITIONS); i++)
            gap_summary_add(&summary, &gaps->trials[i][score]);
        set_number(object, WATCHED_SCORE_NAMES[score], gap_size(&summary).size);
    }
    return object;
}
