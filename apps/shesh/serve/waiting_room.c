#include "apps/shesh/serve/waiting_room.h"

#include "apps/support/client.h"
#include "apps/support/network.h"

static void remove_at(WaitingRoom *room, int index)
{
    memmove(&room->waiting[index], &room->waiting[index + 1],
            (--room->count - index) * sizeof room->waiting[0]);
}

static void hang_up_on_oldest(WaitingRoom *room)
{
    socket_hang_up(room->waiting[0].socket);
    remove_at(room, 0);
}

void waiting_room_enter(WaitingRoom *room, int socket)
{
    waiting_room_leave(room, socket);
    pthread_mutex_lock(&room->lock);
    if (room->count == MAX_WAITING)
        hang_up_on_oldest(room);
    room->waiting[room->count].socket = socket;
    room->waiting[room->count++].since = wall_seconds();
    pthread_mutex_unlock(&room->lock);
}

void waiting_room_leave(WaitingRoom *room, int socket)
{
    pthread_mutex_lock(&room->lock);
    for (int i = 0; i < room->count; i++)
        if (room->waiting[i].socket == socket)
            remove_at(room, i);
    pthread_mutex_unlock(&room->lock);
}

void waiting_room_sweep(WaitingRoom *room)
{
    pthread_mutex_lock(&room->lock);
    while (room->count > 0 && wall_seconds() - room->waiting[0].since > SECONDS_TO_ASK)
        hang_up_on_oldest(room);
    pthread_mutex_unlock(&room->lock);
}
