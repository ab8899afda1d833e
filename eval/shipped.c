#include "eval/shipped.h"

#include "base/embed.h"
#include "base/file.h"

EMBED(DEFAULT_NET, "default.net");
EMBED(FAST_NET, "fast.net");

static Model *built_in(const char *start, const char *end, Error *error)
{
    return model_from_file_content((Reader){start, (uintptr_t)end - (uintptr_t)start}, error);
}

bool names_fast_net(const char *name)
{
    return strcmp(name, "fast") == 0 && (!file_exists(name) || is_folder(name));
}

Model *model_find(const char *name, Error *error)
{
    return names_fast_net(name) ? built_in(FAST_NET, FAST_NET_END, error) : model_load(name, error);
}

Model *model_open(const char *name, Error *error)
{
    if (strcmp(name, "default") == 0)
        return built_in(DEFAULT_NET, DEFAULT_NET_END, error);
    return model_find(name, error);
}
