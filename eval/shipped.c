#include "eval/shipped.h"

#include "base/embed.h"

EMBED(DEFAULT_NET, "default.net");

Model *model_open(const char *name, Error *error)
{
    if (strcmp(name, "default") != 0)
        return model_load(name, error);
    size_t size = (uintptr_t)DEFAULT_NET_END - (uintptr_t)DEFAULT_NET;
    return model_from_file_content((Reader){DEFAULT_NET, size}, error);
}
