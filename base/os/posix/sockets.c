#include "base/os/native_socket.h"
#include "base/os/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

void start_sockets(void)
{
}

int new_socket(int family)
{
    int made = socket(family, SOCK_STREAM, 0);
    if (made >= 0)
        fcntl(made, F_SETFD, FD_CLOEXEC);
    return made;
}

void socket_close(int socket)
{
    if (socket >= 0)
        close(socket);
}

void limit_connecting(int socket, double seconds)
{
    struct timeval limit = {.tv_sec = (time_t)seconds + 1};
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

ssize_t send_without_waiting(int socket, const char *bytes, size_t size)
{
    return send(socket, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
}

bool may_try_again(void)
{
    return errno == EAGAIN || errno == EINTR;
}

const char *socket_failure(void)
{
    return strerror(errno);
}
