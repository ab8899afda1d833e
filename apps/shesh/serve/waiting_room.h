/* The connections whose requests have yet to arrive. However slowly they send, they cannot keep
 * others out: each has a deadline, and the oldest makes room for a newcomer. */
#pragma once

#include <pthread.h>

enum { MAX_WAITING = 384, SECONDS_TO_ASK = 10 };

typedef struct {
    pthread_mutex_t lock;
    int count;
    struct {
        int socket;
        double since;
    } waiting[MAX_WAITING]; /* oldest first */
} WaitingRoom;

void waiting_room_enter(WaitingRoom *room, int socket);
void waiting_room_leave(WaitingRoom *room, int socket); /* whether or not it is there */

/* Hangs up on those that are past their deadline. */
void waiting_room_sweep(WaitingRoom *room);
