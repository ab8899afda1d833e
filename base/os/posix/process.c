#include "base/os/process.h"

#include "base/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): macOS does not declare it

/* Debian puts games outside root's PATH. */
#define GAMES_FOLDER "/usr/games"

/* The child leads a process group of its own, so Ctrl-C reaches us first. A watchdog in that
 * group waits for the lifeline, descriptor 3, to close. */
static const char WATCHED[] = "( (read -r _ <&3; kill -9 0) </dev/null >/dev/null 2>&1 & ); "
                              "exec /bin/sh -c \"$0\" 3<&-";

static int spawn(pid_t *id, const char *command, int socket, int lifeline)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, lifeline, 3);

    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    const char *arguments[] = {"sh", "-c", WATCHED, command, NULL};
    int problem = posix_spawn(id, "/bin/sh", &actions, &attributes, (char **)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

/* Two connected sockets that no child inherits. */
static bool make_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 &&
           fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool child_start(Child *child, const char *command, Error *error)
{
    /* One at a time, or a child could inherit the ends that another thread has only just made. */
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    int sockets[2] = {-1, -1};
    int lifeline[2] = {-1, -1};
    pid_t id = 0;
    pthread_mutex_lock(&starting);
    bool has_ends = make_pair(sockets) && make_pair(lifeline);
    int problem = has_ends ? spawn(&id, command, sockets[1], lifeline[0]) : errno;
    pthread_mutex_unlock(&starting);
    close(sockets[1]);
    close(lifeline[0]);
    if (problem) {
        close(sockets[0]);
        close(lifeline[1]);
        return failed(error, "cannot start '%.200s': %s", command, strerror(problem));
    }
    *child = (Child){id, sockets[0], lifeline[1]};
    return true;
}

bool child_start_silent(Child *child, const char *program, const char *arguments, Error *error)
{
    char command[LONGEST_PATH];
    snprintf(command, sizeof command,
             "PATH=\"$PATH:" GAMES_FOLDER "\" LC_ALL=C exec %s %s >/dev/null 2>&1", program,
             arguments);
    return child_start(child, command, error);
}

bool child_has_exited(const Child *child)
{
    siginfo_t status = {0};
    return waitid(P_PID, (id_t)child->id, &status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           status.si_pid != 0;
}

void child_stop(Child *child)
{
    if (child->id == 0)
        return;
    kill(-(pid_t)child->id, SIGKILL);
    waitpid((pid_t)child->id, NULL, 0);
    close(child->socket);
    close((int)child->lifeline);
    *child = (Child){0};
}

bool is_installed(const char *program)
{
    char path[LONGEST_PATH];
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        size_t length = strcspn(folders, ":");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, folders, program);
        if (access(path, X_OK) == 0)
            return true;
        folders += length + (folders[length] == ':');
    }
    return access(path_in(GAMES_FOLDER, program).text, X_OK) == 0;
}
