/* What an engine works from: the net's inputs, and the match equity table. */
#include "api/requests/request.h"

static json_t *list_of(const float *values, int count)
{
    return JSON_LIST(i, count, json_rounded(values[i]));
}

static json_t *answer_inputs(Request *request, Error *error)
{
    const Model *model = request->engine->net->model;
    Position position;
    Features features;
    float inputs[MAX_DENSE_INPUTS];
    if (!read_position(request, &position, error))
        return NULL;
    Board after = board_flipped(&position.board);
    model_inputs(model, &after, inputs, &features);
    json_t *patterns = JSON_LIST(i, ACTIVE_PATTERNS, json_integer(features.patterns[i]));
    return json_pack("{si so so so si}", "version", model->notes.inputs_version, "inputs",
                     list_of(inputs, model->encoding.count), "features",
                     list_of(inputs + model->encoding.count, model->main.shape.features),
                     "patterns", patterns, "phase", features.phase);
}

static json_t *answer_met(Request *request, Error *error)
{
    const Met *met = &request->engine->met;
    int asked = request->settings.situation.length;
    int length = asked > 0 ? asked : met->length;
    if (!met_covers(met, (Score){.length = length}, error))
        return NULL;
    json_t *rows = JSON_LIST(away, length, list_of(met->before_crawford[away], length));
    return json_pack("{si so so}", "match_length", length, "before_crawford", rows,
                     "after_crawford", list_of(met->after_crawford[0], length - 1));
}

const RequestKind INPUTS_REQUEST = {
    .name = "inputs",
    .answer = answer_inputs,
    .needs_engine = true,
    .keys = {"position"},
};

const RequestKind MET_REQUEST = {
    .name = "met",
    .answer = answer_met,
    .needs_engine = true,
    .options = {&LENGTH_OPTIONS},
};
