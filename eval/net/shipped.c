#include "eval/net/shipped.h"

#include "base/os/embed.h"
#include "base/os/file.h"
#include "eval/net/image.h"

EMBED(DEFAULT_NET, "default.image");
EMBED(FAST_NET, "fast.image");

static Model *built_in(const char *start, const char *end, Error *error)
{
    return model_from_image((Reader){start, (uintptr_t)end - (uintptr_t)start}, error);
}

Model *default_model(Error *error)
{
    return built_in(DEFAULT_NET, DEFAULT_NET_END, error);
}

bool names_built_in_net(const char *name)
{
    return (strcmp(name, "default") == 0 || strcmp(name, "fast") == 0) &&
           (!file_exists(name) || is_folder(name));
}

Model *model_open(const char *name, Error *error)
{
    if (!names_built_in_net(name))
        return model_load(name, error);
    return strcmp(name, "fast") == 0 ? built_in(FAST_NET, FAST_NET_END, error)
                                     : default_model(error);
}
