#include "apps/shesh/serve/access.h"

#include "apps/support/client.h"
#include "apps/support/network.h"

#include <strings.h>

typedef struct {
    char text[256];
} HostName;

static HostName without_port(const char *host)
{
    HostName name;
    bool is_bracketed = host[0] == '[';
    snprintf(name.text, sizeof name.text, "%.*s",
             (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"), host + is_bracketed);
    return name;
}

/* Another site can point its own name at this machine, so only names that are surely ours pass.
 * Listening on every address makes any numeric address ours. */
bool is_allowed_host(const Access *access, const char *host)
{
    HostName name = without_port(host);
    for (int i = 0; i < access->hosts.count; i++)
        if (strcasecmp(name.text, without_port(access->hosts.items[i]).text) == 0)
            return true;
    if (strcasecmp(name.text, "localhost") == 0 || strcmp(name.text, "127.0.0.1") == 0 ||
        strcmp(name.text, "::1") == 0 || strcasecmp(name.text, access->host) == 0)
        return true;
    bool listens_everywhere =
        strcmp(access->host, "0.0.0.0") == 0 || strcmp(access->host, "::") == 0;
    return listens_everywhere && is_numeric_address(name.text);
}

bool is_own_origin(const char *host, const char *origin)
{
    return text_starts_with(origin, "http://") && strcasecmp(origin + strlen("http://"), host) == 0;
}

/* An address copied from a browser goes on past its origin. */
bool is_allowed_origin(const Access *access, const char *origin)
{
    for (int i = 0; i < access->origins.count; i++) {
        const char *allowed = access->origins.items[i];
        if (strcmp(allowed, "*") == 0 ||
            (strstr(origin, "://") && text_starts_with(allowed, origin) &&
             strchr("/", allowed[strlen(origin)])))
            return true;
    }
    return false;
}
