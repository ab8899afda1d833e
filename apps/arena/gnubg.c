#include "apps/arena/gnubg.h"

#include "base/os/clock.h"
#include "base/os/socket.h"
#include "base/os/system.h"

#include <stdio.h>

static bool find_free_address(char *address, size_t size, Error *error)
{
    int probe = tcp_listen("127.0.0.1:0", error);
    if (probe < 0)
        return false;
    snprintf(address, size, "127.0.0.1:%d", tcp_port(probe));
    socket_close(probe);
    return true;
}

static bool send_settings(const Child *child, const BotSpec *spec, Rules rules, const char *address,
                          Error *error)
{
    char commands[MAX_LINE];
    snprintf(commands, sizeof commands,
             "set threads 1\nset jacoby %s\nset beavers %d\n"
             "set evaluation chequerplay evaluation cubeful %s\n"
             "set evaluation chequerplay evaluation plies %d\n"
             "set evaluation chequerplay evaluation noise %g\n"
             "set evaluation cubedecision evaluation plies %d\n"
             "set evaluation cubedecision evaluation noise %g\n"
             "external %s",
             rules.jacoby && !rules.cubeless ? "on" : "off", rules.beavers,
             rules.cubeless ? "off" : "on", spec->strength.limits.plies, spec->strength.noise,
             spec->strength.limits.plies, spec->strength.noise, address);
    Line input = {.socket = child->socket, .timeout = spec->timeout};
    return line_send(&input, commands, error);
}

int gnubg_start(Child *child, const BotSpec *spec, Rules rules, Error *error)
{
    char address[32];
    /* On Windows, only the first of these can do without a window. */
    const char *program = is_installed("gnubg-cli") ? "gnubg-cli" : "gnubg";
    if (!is_installed(program)) {
        failed(error, "GNU Backgammon is not on the PATH; on Debian or Ubuntu, install it with "
                      "'sudo apt install gnubg'");
        return -1;
    }
    if (!find_free_address(address, sizeof address, error) ||
        !child_start_silent(child, program, "-t -q -r", error) ||
        !send_settings(child, spec, rules, address, error))
        return -1;

    const double STARTUP_SECONDS = 60; /* it loads its nets before it listens */
    for (double end = wall_seconds() + STARTUP_SECONDS;
         wall_seconds() < end && !child_has_exited(child);) {
        int socket = tcp_connect(address, spec->timeout, &(Error){0});
        if (socket >= 0)
            return socket;
        sleep_seconds(0.01);
    }
    failed(error, "GNU Backgammon %s",
           child_has_exited(child) ? "exited as it started" : "never began to listen");
    return -1;
}
