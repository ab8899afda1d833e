#include "base/os/terminal.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool is_terminal(FILE *stream)
{
    int cause = errno; /* of a failed write, perhaps, that has yet to be reported */
    bool is_one = isatty(fileno(stream));
    errno = cause;
    return is_one;
}

int terminal_width(FILE *stream)
{
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool is_input_waiting(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}
