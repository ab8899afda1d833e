#include "apps/shesh/serve/assets.h"

#include "apps/support/client.h"
#include "apps/support/network.h"

/* The build lists the files of apps/shesh/web and study/web, as ASSET(name, file, type). */
#define ASSET(name, file, type) EMBED(name, file);
#include "apps/shesh/serve/web_assets.inc"
#undef ASSET

#define ASSET(name, file, type) {"/" file, "text/" type "; charset=utf-8", name},
static const Asset ASSETS[] = {
#include "apps/shesh/serve/web_assets.inc"
};

const Asset *find_asset(const char *path)
{
    for (int i = 0; i < COUNT_OF(ASSETS); i++)
        if (strcmp(ASSETS[i].path, strcmp(path, "/") == 0 ? "/index.html" : path) == 0)
            return &ASSETS[i];
    return NULL;
}
