/* A net that was trained elsewhere, on our inputs, as a weight file. */
#include "api/engine.h"

#include "base/text.h"
#include "eval/net/import.h"

static bool read_shape(const char *text, ModelNotes *notes, Architecture *architecture,
                       Error *cause)
{
    json_error_t problem;
    json_auto_t *json = json_loads(text, 0, &problem);
    json_t *hidden = NULL;
    const char *encoding = INPUTS_NAMES[INPUTS_THERMOMETER];
    struct {
        int gated, features, cube, residual, patterns, phases; /* jansson's booleans */
    } has = {0};
    int inputs = 0;
    bool ok = (json && json_unpack_ex(json, &problem, JSON_STRICT,
                                      "{so s?s s?b s?b s?b s?b s?b s?b}", "hidden", &hidden,
                                      "encoding", &encoding, "gated", &has.gated, "features",
                                      &has.features, "cube", &has.cube, "residual", &has.residual,
                                      "patterns", &has.patterns, "phases", &has.phases) == 0) ||
              bad_input(cause, "the shape: %s", problem.text);
    int layers = (int)json_array_size(hidden);
    ok = ok &&
         (parse_word(encoding, INPUTS_NAMES, &inputs, cause) || failed_in(cause, "encoding")) &&
         ((layers >= 1 && layers <= MAX_LIST) ||
          bad_input(cause, "a net has from 1 to %d hidden layers", MAX_LIST));
    *notes = (ModelNotes){.inputs = (Inputs)inputs, .rules = rules_default(), .recipe = "imported"};
    *architecture = (Architecture){.hidden = {layers},
                                   .gated = has.gated,
                                   .features = has.features,
                                   .pruner = LANES,
                                   .learns_cube = has.cube,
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
    Model *model = NULL;
    Buffer file = {0};
    bool ok = is_given(shape, &cause) && is_given(weights, &cause) && is_given(bytes, &cause) &&
              is_given(size, &cause) && read_shape(shape, &notes, &architecture, &cause) &&
              (model = model_create(&notes, &architecture, &cause)) &&
              import_weights(&model->main, weights, count, &cause) &&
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
