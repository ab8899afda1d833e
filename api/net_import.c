/* A net that was trained elsewhere, on our inputs, as a weight file. */
#include "api/engine.h"

#include "base/text.h"
#include "eval/net/import.h"

static bool read_shape(const char *text, ModelNotes *notes, Architecture *architecture,
                       bool *has_pruner, Error *cause)
{
    json_error_t problem;
    json_auto_t *json = json_loads(text, 0, &problem);
    json_t *hidden = NULL;
    *notes = (ModelNotes){.rules = rules_default(), .recipe = "imported"};
    const char *encoding = INPUTS_NAMES[INPUTS_THERMOMETER];
    const char *triple_rule = TRIPLE_NAMES[notes->rules.triple];
    struct {
        int gated, features, cube, score, residual, patterns, phases; /* jansson's booleans */
    } has = {0};
    int inputs = 0;
    int triple = 0;
    int pruner = 0;
    bool ok =
        (json &&
         json_unpack_ex(json, &problem, JSON_STRICT, "{so s?s s?s s?i s?b s?b s?b s?b s?b s?b s?b}",
                        "hidden", &hidden, "encoding", &encoding, "triple", &triple_rule, "pruner",
                        &pruner, "gated", &has.gated, "features", &has.features, "cube", &has.cube,
                        "score", &has.score, "residual", &has.residual, "patterns", &has.patterns,
                        "phases", &has.phases) == 0) ||
        bad_input(cause, "the shape: %s", problem.text);
    int layers = (int)json_array_size(hidden);
    ok = ok &&
         (parse_word(encoding, INPUTS_NAMES, &inputs, cause) || failed_in(cause, "encoding")) &&
         (parse_word(triple_rule, TRIPLE_NAMES, &triple, cause) || failed_in(cause, "triple")) &&
         (!has.score || triple == TRIPLE_STANDARD ||
          bad_input(cause, "a net that knows the score knows every triple rule: leave that out")) &&
         ((pruner >= 0 && pruner <= MAX_WIDTH) ||
          bad_input(cause, "a pruning net is at most %d units wide", MAX_WIDTH)) &&
         ((layers >= 1 && layers <= MAX_LIST) ||
          bad_input(cause, "a net has from 1 to %d hidden layers", MAX_LIST));
    notes->inputs = (Inputs)inputs;
    notes->rules.triple = (Triple)triple;
    *has_pruner = pruner > 0;
    *architecture = (Architecture){.hidden = {layers},
                                   .gated = has.gated,
                                   .features = has.features,
                                   .pruner = *has_pruner ? pruner : LANES,
                                   .learns_cube = has.cube,
                                   .learns_score = has.score,
                                   .residual = has.residual,
                                   .patterns = has.patterns,
                                   .phases = has.phases};
    for (int i = 0; ok && i < layers; i++) {
        json_int_t width = json_integer_value(json_array_get(hidden, i));
        architecture->hidden.items[i] = (int)width;
        ok = (width >= 1 && width <= MAX_WIDTH) ||
             bad_input(cause, "a layer is from 1 to %d units wide", MAX_WIDTH);
    }
    return ok;
}

shesh_status shesh_net_import(const char *shape, const float *weights, size_t count, void **bytes,
                              size_t *size, shesh_error *error)
{
    Error cause;
    ModelNotes notes;
    Architecture architecture;
    bool has_pruner = false;
    Model *model = NULL;
    Buffer file = {0};
    bool ok = is_given(shape, &cause) && is_given(weights, &cause) && is_given(bytes, &cause) &&
              is_given(size, &cause) &&
              read_shape(shape, &notes, &architecture, &has_pruner, &cause) &&
              (model = model_create(&notes, &architecture, &cause)) &&
              import_weights(model, has_pruner, weights, count, &cause) &&
              model_to_file_content(model, &file, &cause);
    model_destroy(model);
    if (ok) {
        *bytes = file.data;
        *size = file.size;
    } else {
        buffer_free(&file);
    }
    return conclude(ok, &cause, error);
}
