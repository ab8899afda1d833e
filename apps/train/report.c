#include "apps/train/report.h"

#include "apps/support/console.h"
#include "base/os/embed.h"
#include "engine/formats/notation.h"
#include "eval/search/search.h"
#include "eval/views/json_game.h"
#include "study/views/report.h"

#include <inttypes.h>

EMBED(TRAINING_CSS, "report.css");
EMBED(TRAINING_JS, "report.js");

static json_t *openings_json(const Trainer *trainer)
{
    Engine engine = {.model = trainer->model, .met = &KAZAROSS_XG2, .backend = backend_fastest()};
    Searcher *searcher = searcher_create(&engine, 1, &(Error){0});
    Board board = starting_board(trainer->recipe.rules.variant);
    Position position = position_of(&board);
    position.rules = trainer->recipe.rules;
    json_t *openings = json_array();
    for (int roll = 0; searcher && roll < DISTINCT_ROLLS; roll++) {
        position.dice = ROLLS[roll];
        if (is_double(position.dice) && position.rules.opening == OPENING_DICE)
            continue;
        const Ranking *ranking =
            rank_plays(searcher, &position, &(SearchLimits){.plies = 0}, NONE_NAMED);
        json_t *opening = json_pack("{so}", "dice", json_dice(position.dice));
        set_text(opening, "best", play_text(&ranking->plays[0].play).text);
        set_number(opening, "equity", ranking->plays[0].equity);
        set_text(opening, "next", play_text(&ranking->plays[1].play).text);
        set_number(opening, "loss", play_loss(ranking, 1));
        json_array_append_new(openings, opening);
    }
    searcher_destroy(searcher);
    return openings;
}

void write_report(const Trainer *trainer, json_t *runs, Buffer *out)
{
    const Schedule *schedule = &trainer->schedule;
    json_t *progress =
        json_sprintf("%" PRId64 " games and %" PRId64
                     " steps in %s (%s of processor time); %.0f%% of the schedule.",
                     schedule->games, schedule->steps, duration_text(schedule->seconds).text,
                     duration_text(schedule->cpu_seconds).text, 100 * schedule_share(schedule));
    FREED_BY(buffer_free) Buffer options = {0};
    fields_write(RECIPE_FIELDS, &trainer->recipe, &options);
    json_auto_t *report =
        json_pack("{so sO so so so}", "progress", progress, "runs", runs, "openings",
                  openings_json(trainer), "recipe", json_text(trainer->model->notes.recipe),
                  "options", json_text(buffer_text(&options)));
    write_drawn_page(out, report, TRAINING_CSS, (const char *[]){TRAINING_JS, NULL});
}
