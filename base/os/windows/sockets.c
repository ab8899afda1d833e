/* A socket is a handle here, but every one fits an int. */
#include "base/os/native_socket.h"

#include "base/os/socket.h"

#include <pthread.h>

static void start_winsock(void)
{
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

void start_sockets(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_winsock);
}

int new_socket(int family)
{
    return (int)WSASocketW(family, SOCK_STREAM, 0, NULL, 0,
                           WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

void socket_close(int socket)
{
    if (socket >= 0)
        closesocket(socket);
}

void limit_connecting(int socket, double seconds)
{
    enum { TCP_CONNECT_SECONDS = 5 }; /* TCP_MAXRT, which MinGW's headers lack */
    setsockopt(socket, IPPROTO_TCP, TCP_CONNECT_SECONDS, (const char *)&(int){(int)seconds + 1},
               sizeof(int));
}

/* There is no flag for this, but once there is room at all, Windows takes a whole message. */
ssize_t send_without_waiting(int socket, const char *bytes, size_t size)
{
    if (poll(&(struct pollfd){socket, POLLOUT, 0}, 1, 0) != 0)
        return send(socket, bytes, (int)size, 0);
    WSASetLastError(WSAEWOULDBLOCK);
    return -1;
}

bool may_try_again(void)
{
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

const char *socket_failure(void)
{
    switch (WSAGetLastError()) {
    case WSAEADDRINUSE:
        return "Address already in use";
    case WSAEADDRNOTAVAIL:
        return "Cannot assign requested address";
    case WSAEACCES:
        return "Permission denied";
    case WSAECONNREFUSED:
        return "Connection refused";
    case WSAETIMEDOUT:
        return "Connection timed out";
    default:
        return "Network error";
    }
}
