#include "apps/bench/labels.h"

#include "api/structs/convert.h"
#include "api/views/answer.h"
#include "apps/bench/npy.h"
#include "base/common.h"
#include "engine/formats/xgid.h"
#include "eval/deep/deep.h"
#include "eval/position_kind.h"
#include "eval/views/json_game.h"

#include <math.h>
#include <stdio.h>

/* A search gives the full depth only to its contenders and to the plays that are named. So the best
 * at 0 plies are named: `top` to list, and one more to stand for the rest. */
static void judge_top_plays(Label *label, Searcher *searcher, const SearchLimits *limits, int top)
{
    const Position *position = &label->position;
    const Ranking *ranking =
        rank_plays(searcher, position, &(SearchLimits){.no_tables = limits->no_tables}, NONE_NAMED);
    PlayList named = {.count = MIN(top + 1, ranking->count)};
    for (int i = 0; i < named.count; i++)
        named.plays[i] = ranking->plays[i].play;
    ranking = (limits->deep ? rank_plays_deeply : rank_plays)(
        searcher, position, limits, (NamedPlays){.plays = named.plays, .count = named.count});

    float best = ranking->plays[0].equity;
    label->play_count = MIN(top, ranking->count);
    label->other = best - play_loss(ranking, named.count - 1);
    for (int i = 0; i < label->play_count; i++) {
        label->plays[i] = ranking->plays[i];
        label->plays[i].equity = best - play_loss(ranking, i);
    }
}

void label_judge(Label *label, Searcher *searcher, const SearchLimits *limits, int top)
{
    label->play_count = 0;
    if (is_rolled(label->position.dice))
        judge_top_plays(label, searcher, limits, top);
    else if (limits->deep)
        label->cube =
            judge_cube_deeply(searcher, &label->position, limits, ABOUT_DOUBLE | ABOUT_TAKE);
    else
        label->cube = judge_cube(searcher, &label->position, limits);
}

static void add_plays_json(json_t *line, const Label *label)
{
    json_t *plays = json_array();
    for (const JudgedPlay *judged = label->plays; judged < label->plays + label->play_count;
         judged++) {
        json_t *play = json_play(&label->position.board, &judged->play);
        set_number(play, "equity", judged->equity);
        set_integer(play, "plies", judged->plies);
        json_object_set_new(play, "probs", json_probs(judged->chances));
        json_array_append_new(plays, play);
    }
    json_object_set_new(line, "dice", json_dice(label->position.dice));
    json_object_set_new(line, "plays", plays);
    set_number(line, "other", label->other);
}

static void add_cube_and_score(json_t *line, const Position *position)
{
    static const char *const KEYS[] = {"cube", "owner", "match", "score", "crawford"};
    json_auto_t *table = json_table(position);
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        json_object_set(line, KEYS[i], json_object_get(table, KEYS[i]));
}

json_t *label_json(const Label *label, const Met *met)
{
    const Position *position = &label->position;
    bool is_play = is_rolled(position->dice);
    json_t *line = json_position(position);
    /* Only an XGID has beavers and the cube's limit, on which a cube decision depends. */
    set_text(line, "position", (is_play ? gnubg_id(position) : xgid(position)).text);
    set_text(line, "kind", POSITION_KIND_NAMES[position_kind(&position->board)]);
    set_bool(line, "cubeful", !position->rules.cubeless);
    add_cube_and_score(line, position);
    if (is_play) {
        add_plays_json(line, label);
    } else {
        Stakes stakes;
        stakes_of(position, met, &stakes);
        add_cube_json(line, &stakes, &label->cube);
    }
    return line;
}

/* A record is a RecordStart and then `top` RecordPlays. The dtypes below list their members. */
typedef struct {
    shesh_board board;
    int32_t dice[2], cube, owner, match, score[2];
    bool crawford, cubeless, jacoby, beavers;
    int32_t plies;
    float equity, probs[PROBS], no_double, double_take, double_pass;
    int32_t play_count;
} RecordStart;

typedef struct {
    shesh_board after;
    float equity, probs[PROBS];
} RecordPlay;

_Static_assert(sizeof(RecordStart) == 128 && sizeof(RecordPlay) == 76, "neither has padding");

static const char START_TYPE[] =
    "('board', 'u1', (2, 26)), ('dice', '<i4', (2,)), ('cube', '<i4'), ('owner', '<i4'), "
    "('match', '<i4'), ('score', '<i4', (2,)), ('crawford', '?'), ('cubeless', '?'), "
    "('jacoby', '?'), ('beavers', '?'), ('plies', '<i4'), ('equity', '<f4'), "
    "('probs', '<f4', (5,)), ('no_double', '<f4'), ('double_take', '<f4'), "
    "('double_pass', '<f4'), ('play_count', '<i4')";
static const char PLAY_TYPE[] =
    "('after', 'u1', (2, 26)), ('equity', '<f4'), ('probs', '<f4', (5,))";

size_t record_size(int top)
{
    return sizeof(RecordStart) + top * sizeof(RecordPlay);
}

void write_records_header(int64_t count, int top, Buffer *out)
{
    char type[sizeof START_TYPE + sizeof PLAY_TYPE + 64];
    snprintf(type, sizeof type, "[%s, ('plays', [%s], (%d,))]", START_TYPE, PLAY_TYPE, top);
    npy_write_header(type, 0, count, out);
}

static void fill_probs(Chances chances, float probs[PROBS])
{
    for (int i = 0; i < PROBS; i++)
        probs[i] = (float)chance_of(chances, PROB_RESULTS[i]);
}

static RecordPlay record_play(const Label *label, int place)
{
    if (place >= label->play_count)
        return (RecordPlay){.equity = NAN, .probs = {NAN, NAN, NAN, NAN, NAN}};
    const JudgedPlay *judged = &label->plays[place];
    Board next = board_next(&label->position.board, &judged->play);
    RecordPlay play = {.after = public_board(&next), .equity = judged->equity};
    fill_probs(judged->chances, play.probs);
    return play;
}

void write_record(const Label *label, int top, Buffer *out)
{
    const Position *position = &label->position;
    const CubeDecision *cube = &label->cube;
    bool is_play = is_rolled(position->dice);
    RecordStart start = {
        .board = public_board(&position->board),
        .dice = {position->dice.high, position->dice.low},
        .cube = position->cube.value,
        .owner = (int32_t)position->cube.owner,
        .match = position->score.length,
        .score = {position->score.own, position->score.opp},
        .crawford = position->score.crawford,
        .cubeless = position->rules.cubeless,
        .jacoby = position->rules.jacoby,
        .beavers = position->rules.beavers,
        .plies = is_play ? label->plays[0].plies : cube->plies,
        .equity = is_play ? label->plays[0].equity : best_equity(cube),
        .no_double = is_play ? NAN : cube->no_double,
        .double_take = is_play ? NAN : cube->double_take,
        .double_pass = is_play ? NAN : cube->double_pass,
        .play_count = label->play_count,
    };
    fill_probs(is_play ? label->plays[0].chances : cube->chances, start.probs);
    buffer_write(out, &start, sizeof start);
    for (int place = 0; place < top; place++) {
        RecordPlay play = record_play(label, place);
        buffer_write(out, &play, sizeof play);
    }
}
