/* An exec bot for games without a cube, which asks the DLL for its plays. */
#include <shesh.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    shesh_net *net = NULL;
    shesh_engine *engine = NULL;
    if (shesh_net_open(NULL, &net, NULL) || shesh_engine_create(net, 1, &engine, NULL) ||
        shesh_engine_set(engine, "plies", "0", NULL))
        return 1;
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        char request[512];
        char *answer = NULL;
        line[strcspn(line, "\n")] = '\0';
        snprintf(request, sizeof request, "{\"position\": \"%s\", \"cubeless\": true}",
                 line + strlen("move "));
        if (shesh_ask(engine, "move", request, NULL, 0, &answer, NULL))
            return 1;
        const char *best = strstr(answer, "{\"play\"");
        printf("%.*s}\n", (int)strcspn(best, ","), best);
        fflush(stdout);
        shesh_free(answer);
    }
    shesh_engine_destroy(engine);
    shesh_net_close(net);
    return 0;
}
