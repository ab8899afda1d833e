/* move, cube, eval, legal and show: for one position, or for each line of standard input. */
#include "base/text.h"
#include "cli/shesh/board_svg.h"
#include "cli/shesh/commands.h"
#include "cli/shesh/query/score_table.h"
#include "cli/support/console.h"
#include "cli/support/engine_options.h"
#include "cli/support/table_options.h"
#include "engine/position_text.h"

typedef struct {
    Invocation *invocation;
    Question question;
    Engine engine;
    Situation situation;
    Searcher *searcher;
    char top_text[MAX_FIELD_TEXT];
    int top;
    bool scores, svg;
} Query;

static const Field MOVE_FIELDS[] = {
    {"top", FIELD_TEXT, offsetof(Query, top_text), .help = "N|all: how many plays to list"}, {0}};
static const Field CUBE_FIELDS[] = {
    {"scores", FIELD_BOOL, offsetof(Query, scores), .help = "the action at every score of a match"},
    {0}};
static const Field SHOW_FIELDS[] = {
    {"svg", FIELD_BOOL, offsetof(Query, svg), .help = "draw it as an SVG image"}, {0}};
static const Field NO_FIELDS[] = {{0}};

static void print_svg(const Answer *answer, bool json)
{
    Buffer svg = {0};
    draw_board(&svg, &answer->position, NULL, NULL);
    if (json) {
        json_t *object = answer_json(answer, 0);
        set_text(object, "svg", buffer_text(&svg));
        print_json(object);
    } else {
        puts(buffer_text(&svg));
    }
    buffer_free(&svg);
}

static bool answer_position(Query *query, Position *position, Error *error)
{
    const Effort *effort = &query->engine.effort;
    bool json = query->invocation->json;
    if (!apply_to_position(query->invocation, position, error))
        return false;
    if (query->searcher)
        engine_check_rules(&query->engine, position->rules);
    if (query->scores)
        return print_score_table(query->searcher, position, effort, json, error);

    Answer answer;
    if (!find_answer(query->question, position, query->searcher, effort, &answer, error))
        return false;
    if (query->svg)
        print_svg(&answer, json);
    else if (json)
        print_json(answer_json(&answer, query->top));
    else
        print_answer(&answer, query->top);
    return true;
}

static bool answer_line(Query *query, LineStatus status, char *line, Error *error)
{
    if (status == LINE_TOO_LONG)
        return bad_input(error, "the line is longer than %d bytes", MAX_POSITION_TEXT - 1);
    char *text =
        text_trim(line + (text_starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
    Position position;
    return *text == '\0' || *text == '#' ||
           (position_parse_with_dice(text, &position, error) &&
            answer_position(query, &position, error));
}

static bool answer_lines(Query *query, Error *error)
{
    char line[MAX_POSITION_TEXT];
    long bad_lines = 0;
    query->invocation->json = true;
    if (query->invocation->operand_count > 1)
        return bad_input(error, "with '-', the dice go on each line of the input");
    LineStatus status = LINE_READ;
    for (long number = 1; (status = read_line(line, sizeof line)) != LINE_END; number++) {
        if (!answer_line(query, status, line, error)) {
            print_json(json_pack("{sI so}", "line", (json_int_t)number, "error",
                                 json_text(error->message)));
            bad_lines++;
        }
        if (!flush_output(error))
            return false;
    }
    return bad_lines == 0 || bad_input(error, "%ld of the lines could not be answered", bad_lines);
}

static bool prepare(Query *query, Error *error)
{
    if (!parse_top(query->top_text, &query->top, error))
        return false;
    return !needs_searcher(query->question) ||
           (engine_open(&query->engine, query->invocation, error) &&
            (query->searcher =
                 searcher_create(&query->engine.knowledge, query->invocation->threads, error)));
}

static bool run_query(Invocation *invocation, Question question, const Field *own_fields,
                      Error *error)
{
    Query query = {invocation, question, .top_text = "5"};
    Rules rules;
    OptionGroup judgement = engine_options(&query.engine, 2);
    OptionGroup groups[] = {{own_fields->name ? "Output" : NULL, own_fields, &query},
                            situation_options(&query.situation),
                            rules_options(&rules),
                            needs_searcher(question) ? judgement : (OptionGroup){0},
                            {0}};
    Position position;
    bool ok = read_arguments(invocation, groups, error) && prepare(&query, error);
    if (ok && strcmp(invocation->operands[0], "-") == 0)
        ok = answer_lines(&query, error);
    else if (ok)
        ok = position_from_operands(invocation, invocation->operand_count, &position, error) &&
             answer_position(&query, &position, error);
    searcher_destroy(query.searcher);
    engine_close(&query.engine);
    return ok;
}

static bool run_move(Invocation *invocation, Error *error)
{
    return run_query(invocation, ASK_MOVE, MOVE_FIELDS, error);
}

static bool run_cube(Invocation *invocation, Error *error)
{
    return run_query(invocation, ASK_CUBE, CUBE_FIELDS, error);
}

static bool run_eval(Invocation *invocation, Error *error)
{
    return run_query(invocation, ASK_EVAL, NO_FIELDS, error);
}

static bool run_legal(Invocation *invocation, Error *error)
{
    return run_query(invocation, ASK_LEGAL, NO_FIELDS, error);
}

static bool run_show(Invocation *invocation, Error *error)
{
    return run_query(invocation, ASK_SHOW, SHOW_FIELDS, error);
}

#define ABOUT_POSITIONS                                                                            \
    "\nPOSITION is 'start', an XGID, a GNU Backgammon ID, a FIBS board, or each side's "           \
    "checkers,\n"                                                                                  \
    "the side on roll first. With '-', each line of standard input gets a line of JSON."

const Command MOVE_COMMAND = {
    "move",
    "POSITION [DICE]",
    "Rank the plays of a roll." ABOUT_POSITIONS,
    "  shesh move start 31\n"
    "  shesh move 4HPwATDgc/ABMA 6-5 --plies 3 --top all\n"
    "  shesh move \"24:2 13:5 8:3 6:5 / bar:1 24:1 13:5 8:3 6:5\" 55 --match 7 --score 5-6\n",
    1,
    3,
    run_move};

const Command CUBE_COMMAND = {"cube",
                              "POSITION",
                              "Say whether to double, and whether to take." ABOUT_POSITIONS,
                              "  shesh cube \"6:3 5:3 4:2 / 6:4 5:3 4:2\"\n"
                              "  shesh cube \"6:3 5:3 4:2 / 6:4 5:3 4:2\" --scores --match 5\n",
                              1,
                              1,
                              run_cube};

const Command EVAL_COMMAND = {"eval",
                              "POSITION",
                              "Give the chances and the equity before the roll." ABOUT_POSITIONS,
                              "  shesh eval start --json\n",
                              1,
                              1,
                              run_eval};

const Command LEGAL_COMMAND = {"legal",
                               "POSITION [DICE]",
                               "List the legal plays of a roll." ABOUT_POSITIONS,
                               "  shesh legal start 66\n",
                               1,
                               3,
                               run_legal};

const Command SHOW_COMMAND = {"show",
                              "POSITION [DICE]",
                              "Draw the board, and give its IDs." ABOUT_POSITIONS,
                              "  shesh show XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10\n",
                              1,
                              3,
                              run_show};
