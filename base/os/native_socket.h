/* Berkeley sockets, and the few places where Winsock or macOS departs from them. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#define poll WSAPoll
enum {
    SHUT_WR = SD_SEND,
    SHUT_RDWR = SD_BOTH,
    OWN_ADDRESS = SO_EXCLUSIVEADDRUSE, /* SO_REUSEADDR would let others listen on our port */
    POLL_GONE = POLLERR                /* POLLHUP means only that the other end has done sending */
};
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
enum { OWN_ADDRESS = SO_REUSEADDR, POLL_GONE = POLLERR | POLLHUP };
#endif

void start_sockets(void); /* before any other call */

/* For TCP. Other programs do not inherit it. */
int new_socket(int family);

void limit_connecting(int socket, double seconds);
ssize_t send_without_waiting(int socket, const char *bytes, size_t size);

/* Both speak of the call that has just failed. */
bool may_try_again(void);
const char *socket_failure(void);
