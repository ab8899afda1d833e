#include "base/os/socket.h"

#include "base/os/clock.h"
#include "base/os/native_socket.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool wait_for(Line *line, short event, double began, Error *error)
{
    enum { GLANCE_MILLISECONDS = 50 };
    while (poll(&(struct pollfd){line->socket, event, 0}, 1, GLANCE_MILLISECONDS) <= 0) {
        if (line->cancelled && *line->cancelled)
            return failed(error, "interrupted");
        if (line->timeout > 0 && wall_seconds() - began > line->timeout)
            return failed(error, "no answer within %g seconds", line->timeout);
    }
    return true;
}

static bool hung_up(Line *line, Error *error)
{
    line->is_closed = true;
    return failed(error, "it closed the connection or exited");
}

bool line_send(Line *line, const char *text, Error *error)
{
    char whole[MAX_LINE];
    snprintf(whole, sizeof whole, "%.*s\n", MAX_LINE - 2, text);
    double began = wall_seconds();
    for (const char *rest = whole; *rest;) {
        ssize_t sent = send_without_waiting(line->socket, rest, strlen(rest));
        if (sent >= 0)
            rest += sent;
        else if (!may_try_again())
            return hung_up(line, error);
        else if (!wait_for(line, POLLOUT, began, error))
            return false;
    }
    return true;
}

bool line_receive(Line *line, char text[MAX_LINE], Error *error)
{
    double began = wall_seconds();
    const char *end = NULL;
    while (!(end = memchr(line->pending, '\n', line->held))) {
        if (line->held == MAX_LINE)
            return failed(error, "it sent a line longer than %d bytes", MAX_LINE);
        if (line->timeout > 0 && wall_seconds() - began > line->timeout)
            return failed(error, "no whole line within %g seconds", line->timeout);
        if (!wait_for(line, POLLIN, began, error))
            return false;
        ssize_t got = recv(line->socket, line->pending + line->held, MAX_LINE - (int)line->held, 0);
        if (got == 0 || (got < 0 && !may_try_again()))
            return hung_up(line, error);
        line->held += got > 0 ? (size_t)got : 0;
    }
    for (const char *at = line->pending; at < end; at++)
        if (*at != '\0' && *at != '\r') /* GNU Backgammon follows each line with a zero byte */
            *text++ = *at;
    *text = '\0';
    line->held -= (size_t)(end + 1 - line->pending);
    memmove(line->pending, end + 1, line->held);
    return true;
}

static bool resolve(const char *address, struct addrinfo **found, Error *error)
{
    char host[256] = "127.0.0.1";
    const char *colon = strrchr(address, ':');
    const char *port = colon ? colon + 1 : address;
    int brackets = address[0] == '[' && colon && colon[-1] == ']';
    int number = 0;
    if (colon && colon > address)
        snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * brackets,
                 address + brackets);
    if (!parse_int(port, 0, 65535, &number, error))
        return failed_in(error, "the port in '%.100s'", address);
    char service[8];
    snprintf(service, sizeof service, "%d", number);
    start_sockets();
    int problem = getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, found);
    return problem == 0 ||
           bad_input(error, "cannot find the host %s: %s", host, gai_strerror(problem));
}

static bool connect_within(int socket, const struct addrinfo *to, double timeout)
{
    limit_connecting(socket, timeout);
    return connect(socket, to->ai_addr, (socklen_t)to->ai_addrlen) == 0;
}

static bool bind_and_listen(int socket, const struct addrinfo *at)
{
    setsockopt(socket, SOL_SOCKET, OWN_ADDRESS, (const char *)&(int){1}, sizeof(int));
    return bind(socket, at->ai_addr, (socklen_t)at->ai_addrlen) == 0 &&
           listen(socket, SOMAXCONN) == 0;
}

static int open_socket(const char *address, bool listens, double timeout, Error *error)
{
    struct addrinfo *found = NULL;
    if (!resolve(address, &found, error))
        return -1;
    int opened = -1;
    for (const struct addrinfo *at = found; at && opened < 0; at = at->ai_next) {
        opened = new_socket(at->ai_family);
        if (opened >= 0 &&
            (listens ? bind_and_listen(opened, at) : connect_within(opened, at, timeout)))
            break;
        failed(error, "cannot %s %.100s: %s", listens ? "listen on" : "connect to", address,
               socket_failure());
        socket_close(opened);
        opened = -1;
    }
    freeaddrinfo(found);
    return opened;
}

int tcp_connect(const char *address, double timeout, Error *error)
{
    return open_socket(address, false, timeout, error);
}

int tcp_listen(const char *address, Error *error)
{
    return open_socket(address, true, 0, error);
}

int tcp_port(int socket)
{
    struct sockaddr_in6 address = {0}; /* IPv4 keeps its port in the same place */
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

int tcp_accept(int listener)
{
    return poll(&(struct pollfd){listener, POLLIN, 0}, 1, 100) > 0
               ? (int)accept(listener, NULL, NULL)
               : -1;
}

bool is_numeric_address(const char *name)
{
    struct in6_addr address;
    return inet_pton(strchr(name, ':') ? AF_INET6 : AF_INET, name, &address) == 1;
}

void socket_hang_up(int socket)
{
    shutdown(socket, SHUT_RDWR);
}

PeerState socket_peer_state(int socket)
{
    struct pollfd watched = {socket, POLLIN, 0};
    if (poll(&watched, 1, 0) <= 0)
        return PEER_PRESENT;
    if (watched.revents & POLL_GONE)
        return PEER_GONE;
    return recv(socket, &(char){0}, 1, MSG_PEEK) == 0 ? PEER_DONE_SENDING : PEER_PRESENT;
}

void socket_send(int socket, const char *text)
{
    send_without_waiting(socket, text, strlen(text));
}

void socket_drain(int socket, double seconds)
{
    char dropped[1 << 16];
    shutdown(socket, SHUT_WR);
    for (double end = wall_seconds() + seconds; wall_seconds() < end;)
        if (poll(&(struct pollfd){socket, POLLIN, 0}, 1, 1000) <= 0 ||
            recv(socket, dropped, sizeof dropped, 0) <= 0)
            return;
}
