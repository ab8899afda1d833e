/* Prints the requests' descriptors as JSON, for tests/cli/test_options.py to walk. */
#include "api/settings.h"

static json_t *describe(const RequestKind *kind)
{
    json_t *options = json_object();
    for (const OptionGroup *const *group = kind->options; *group; group++)
        for (const Field *field = (*group)->fields; field->name; field++)
            if (!json_object_get(options, field->name))
                json_object_set_new(options, field->name,
                                    json_pack("{sb sb}", "is_flag", field->help != NULL,
                                              "is_engines", (*group)->home == IN_ENGINE));
    json_t *keys = json_array();
    for (const char *const *key = kind->keys; *key; key++)
        json_array_append_new(keys, json_string(*key));
    return json_pack("{so so sb sb}", "options", options, "keys", keys, "is_served",
                     kind->http.largest_body > 0, "takes_file", kind->http.takes_file);
}

int main(void)
{
    json_t *all = json_pack("{so}", "engine", describe(&ENGINE_SETTINGS));
    for (const RequestKind *const *kind = REQUEST_KINDS; *kind; kind++)
        json_object_set_new(all, (*kind)->name, describe(*kind));
    int status = json_dumpf(all, stdout, 0);
    json_decref(all);
    return status;
}
