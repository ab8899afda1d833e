/* Lines of text over a socket, with a limit on waiting and on length. */
#pragma once

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>

enum { MAX_LINE = 4096 };

typedef struct {
    int socket;
    double timeout;               /* in seconds; 0 waits for ever */
    const atomic_bool *cancelled; /* may be NULL */
    bool is_closed;               /* by the other end */
    size_t held;
    char pending[MAX_LINE];
} Line;

bool line_send(Line *line, const char *text, Error *error); /* adds the line break */
bool line_receive(Line *line, char text[MAX_LINE], Error *error);

/* TCP, to or at "HOST:PORT"; a bare port means 127.0.0.1. Each returns a socket, or -1. */
int tcp_connect(const char *address, double timeout, Error *error);
int tcp_listen(const char *address, Error *error);
int tcp_port(int socket);

/* A new connection, or -1 if none comes within a tenth of a second. */
int tcp_accept(int listener);
void socket_close(int socket); /* of -1 too */

/* Ends a connection that another thread is waiting on. */
void socket_hang_up(int socket);

typedef enum { PEER_PRESENT, PEER_DONE_SENDING, PEER_GONE } PeerState;

/* An end that has closed looks only done with sending, until something is sent to it. */
PeerState socket_peer_state(int socket);
void socket_send(int socket, const char *text); /* without waiting, and whether or not it arrives */

/* Reads and drops what the other end still sends, for up to `seconds`. Closing with that unread
 * would reset the connection before it could read our answer. */
void socket_drain(int socket, double seconds);

bool is_numeric_address(const char *name);
