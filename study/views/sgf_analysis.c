#include "study/views/sgf_analysis.h"

#include "engine/formats/matches/sgf.h"
#include "eval/luck.h"
#include "study/choices.h"
#include "study/reasons/views.h"

#include <math.h>

/* GNU Backgammon's own marks for a roll. */
static const double LUCKY = 0.3, VERY_LUCKY = 0.6;
static const float VERY_BAD_LOSS = 2 * BLUNDER_LOSS;

typedef struct {
    const Review *review;
    Searcher *searcher;
} Annotator;

static void write_chances(Chances chances, Buffer *out)
{
    for (int i = 0; i < PROBS; i++)
        buffer_print(out, " %.6f", chance_of(chances, PROB_RESULTS[i]));
}

/* It takes a play's loss to be its equity less the first play's, whatever their depths. */
static void write_candidates(const Grade *grade, Buffer *out)
{
    for (int i = 0; i < grade->play_count; i++)
        if (grade->plays[i].was_made)
            buffer_print(out, "A[%d]", i);
    for (const GradedPlay *play = grade->plays; play < grade->plays + grade->play_count; play++) {
        buffer_print(out, "[");
        sgf_write_steps(grade->seat, &play->judged.play, out);
        buffer_print(out, " E ver 3");
        write_chances(play->judged.chances, out);
        buffer_print(out, " %.6f %dC 0 1 0.000000 1]", grade->plays[0].judged.equity - play->loss,
                     play->judged.plies);
    }
}

/* Both rows are the doubler's: no double, and then double and take. A row ends with the cubeless
 * equity and the cubeful one, which in a match is a winning chance. */
static void write_cube(const Annotator *annotator, const Position *position,
                       const CubeDecision *cube, Buffer *out)
{
    Stakes stakes;
    Position before = position_without_offer(position);
    stakes_of(&before, searcher_engine(annotator->searcher)->met, &stakes);
    const float equities[] = {cube->no_double, cube->double_take};
    buffer_print(out, "DA[E ver 3 %dC 1 0.000000 1", cube->plies);
    for (int row = 0; row < COUNT_OF(equities); row++) {
        write_chances(cube->chances, out);
        buffer_print(out, " %.6f %.7f",
                     expected_payoff(cube->chances, stakes.payoffs[OWNER_OWN][0]),
                     stakes.is_money ? equities[row] : stakes_absolute(&stakes, equities[row]));
    }
    buffer_print(out, "]");
}

/* A double that was missed before a roll has marks of its own. */
static void write_verdict(const Grade *grade, SgfNotes *notes)
{
    static const char *const MARKS[2][3] = {{"DO[]", "BM[1]", "BM[2]"}, {"DC[]", "BC[1]", "BC[2]"}};
    if (!is_mistake(grade))
        return;
    bool is_missed_double = grade->kind == GRADE_DOUBLE && grade->made_cube == ACTION_PLAY;
    int badness = (grade->loss >= BLUNDER_LOSS) + (grade->loss >= VERY_BAD_LOSS);
    buffer_print(&notes->properties, "%s", MARKS[is_missed_double][badness]);
    buffer_print(&notes->remarks, "%s loses %.3f; better is %s\n", made_text(grade).text,
                 grade->loss, better_choice(best_text(grade).text));
    for (int i = 0; i < grade->reasons.count; i++)
        buffer_print(&notes->remarks, "- %s\n", reason_text(&grade->reasons.items[i]).text);
}

static void write_luck(double luck, int seat, Buffer *out)
{
    buffer_print(out, "LU[%.5f]", luck);
    if (fabs(luck) >= LUCKY)
        buffer_print(out, "G%c[%d]", (luck > 0) == (seat == 0) ? 'W' : 'B',
                     fabs(luck) >= VERY_LUCKY ? 2 : 1);
}

/* Not doubling did not count, so it must not show as an error. */
static void write_obvious_cube(const Annotator *annotator, const Position *position, Buffer *out)
{
    if (why_no_double(position))
        return;
    SearchLimits limits = {.plies = MIN(annotator->review->plies, 1)};
    CubeDecision cube = choose_cube(annotator->searcher, position, &limits, false);
    if (cube_action_loss(&cube, ACTION_PLAY) == 0)
        write_cube(annotator, position, &cube, out);
}

/* A play that did not count is the only candidate, and so is not counted there either. */
static void write_forced_play(Searcher *searcher, const Action *action, Buffer *out)
{
    const Ranking *ranking = rank_plays(searcher, &action->position, &(SearchLimits){0},
                                        (NamedPlays){.plays = &action->play, .count = 1});
    int place = place_in_ranking(&action->position.board, ranking, &action->play);
    Grade grade = {.seat = action->seat,
                   .play_count = 1,
                   .plays = {{.judged = ranking->plays[place], .was_made = true}}};
    write_candidates(&grade, out);
}

/* GNU Backgammon rates the take that ends a beaver as if it were of the double itself. Where that
 * was a pass, it would blame the doubler, so it gets no equities. */
static bool would_blame_doubler(const Game *game, int index, const CubeDecision *cube)
{
    int answer = index + (game_action(game, index)->kind == ACTION_DOUBLE);
    return answer < game_length(game) && game_action(game, answer)->kind == ACTION_BEAVER &&
           best_answer(cube) == ACTION_PASS;
}

static void annotate(void *context, int number, int index, SgfNotes *notes)
{
    const Annotator *annotator = context;
    const Game *game = match_game(&annotator->review->match, number);
    const Action *action = game_action(game, index);
    if (action->is_board_lost || is_finished(&action->position.board))
        return;
    Buffer *out = &notes->properties;
    GradesOfTurn grades = grades_of_turn(&annotator->review->analysis, number, index);
    if (grades.cube) {
        if (is_roll(action) || !would_blame_doubler(game, index, &grades.cube->cube))
            write_cube(annotator, &grades.cube->position, &grades.cube->cube, out);
        write_verdict(grades.cube, notes);
    }
    if (action->kind != ACTION_PLAY)
        return;

    if (!grades.cube && index > 0)
        write_obvious_cube(annotator, &action->position, out);
    if (grades.play) {
        write_candidates(grades.play, out);
        write_verdict(grades.play, notes);
    } else if (action->play.count > 0) {
        write_forced_play(annotator->searcher, action, out);
    }
    write_luck(luck_of_roll(annotator->searcher, game, index, 0).equity, action->seat, out);
}

bool has_beaver_errors(const Analysis *analysis)
{
    for (int i = 0; i < grade_count(analysis); i++) {
        const Grade *grade = grade_at(analysis, i);
        if (grade->kind != GRADE_PLAY && grade->loss > 0 &&
            (grade->made_cube == ACTION_BEAVER || best_answer(&grade->cube) == ACTION_BEAVER))
            return true;
    }
    return false;
}

bool write_analysed_sgf(const Review *review, Searcher *searcher, Buffer *out, Error *error)
{
    Annotator annotator = {.review = review, .searcher = searcher};
    sgf_write_annotated(&review->match, annotate, &annotator, out);
    return !out->exhausted || out_of_memory(error);
}
