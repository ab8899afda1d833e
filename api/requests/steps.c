/* A play in the making, so that a board on a screen needs no rules of its own. */
#include "api/requests/request.h"

#include "engine/formats/notation.h"
#include "engine/partial_play.h"

static void add_moves(const PartialPlay *partial, int start, json_t *moves)
{
    Route routes[PLACES];
    int count = partial_routes(partial, start, routes);
    for (const Route *route = routes; route < routes + count; route++) {
        json_t *steps =
            JSON_LIST(i, route->count, json_pack("[ii]", route->steps[i].from, route->steps[i].to));
        json_array_append_new(moves, json_pack("{si si so}", "from", start, "to",
                                               route->steps[route->count - 1].to, "steps", steps));
    }
}

static bool take_steps(PartialPlay *partial, const json_t *steps, Error *error)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        int from = 0;
        int to = 0;
        if (json_unpack(json_array_get(steps, i), "[ii!]", &from, &to) != 0 ||
            !partial_step(partial, from, to))
            return bad_input(error, "step %zu is not a [from, to] that a legal play could have",
                             i + 1);
    }
    return true;
}

static json_t *describe(const PartialPlay *partial, Position position)
{
    const Play *result = partial_result(partial);
    json_t *moves = json_array();
    FOR_EACH_POINT (from, occupied(&partial->board.own))
        add_moves(partial, from, moves);
    json_t *dice_left = JSON_LIST(i, partial->dice_left, json_integer(partial->dice[i]));

    position.board = partial->board;
    json_t *answer = json_pack("{so so so}", "table", json_table(&position), "dice_left", dice_left,
                               "moves", moves);
    set_text(answer, "play", result ? play_text(result).text : NULL);
    set_text(answer, "forced",
             partial->legal->count == 1 ? play_text(partial->legal->plays).text : NULL);
    return answer;
}

static json_t *answer_steps(Request *request, Error *error)
{
    Position position;
    PlayList legal;
    if (!read_position(request, &position, error) || !check_question(ASK_LEGAL, &position, error))
        return NULL;
    generate_plays(&position.board, position.dice, &legal);
    PartialPlay partial = partial_begin(&position.board, position.dice, &legal);
    return take_steps(&partial, request_key(request, "steps"), error) ? describe(&partial, position)
                                                                      : NULL;
}

const RequestKind STEPS_REQUEST = {
    .name = "steps",
    .answer = answer_steps,
    .keys = {POSITION_KEYS, "steps"},
    .options = {POSITION_OPTIONS},
    .http = {.largest_body = QUERY_BODY},
};
