/* A program's streams must be pipes here, and only sockets can be waited on. So two threads carry
 * the bytes between the child's pipes and a socket. The lifeline is a job object. */
#include "base/os/process.h"

#include "base/common.h"
#include "base/os/native_socket.h"
#include "base/os/socket.h"
#include "base/os/windows/wide.h"

#include <errno.h>
#include <stdio.h>

typedef struct {
    HANDLE process;
    HANDLE input, output; /* our ends of its pipes */
    int socket;           /* connected to Child.socket */
    HANDLE carriers[2];
} Running;

static DWORD WINAPI carry_input(void *context)
{
    Running *running = context;
    char bytes[MAX_LINE];
    for (int size; (size = recv(running->socket, bytes, sizeof bytes, 0)) > 0;)
        if (!WriteFile(running->input, bytes, size, &(DWORD){0}, NULL))
            break;
    return 0;
}

static DWORD WINAPI carry_output(void *context)
{
    Running *running = context;
    char bytes[MAX_LINE];
    for (DWORD size; ReadFile(running->output, bytes, sizeof bytes, &size, NULL);)
        if (send(running->socket, bytes, (int)size, 0) < 0)
            break;
    shutdown(running->socket, SHUT_WR);
    return 0;
}

/* Winsock has no socketpair(). The check of the port is in case another program connected first. */
static bool connect_pair(int *first, int *second, Error *error)
{
    int listener = tcp_listen("127.0.0.1:0", error);
    if (listener < 0)
        return false;
    char port[8];
    snprintf(port, sizeof port, "%d", tcp_port(listener));
    *first = tcp_connect(port, 60, error);
    *second = *first < 0 ? -1 : (int)accept(listener, NULL, NULL);
    socket_close(listener);
    struct sockaddr_in peer = {0};
    getpeername(*second, (struct sockaddr *)&peer, &(int){sizeof peer});
    for (int i = 0; i < 2; i++)
        setsockopt(i ? *second : *first, IPPROTO_TCP, TCP_NODELAY, (char *)&(int){1}, sizeof(int));
    return *first >= 0 && ((*second >= 0 && ntohs(peer.sin_port) == tcp_port(*first)) ||
                           failed(error, "cannot connect to the program that we start"));
}

/* It starts suspended, and inherits only `streams`. In a group of its own, it ignores Ctrl-C. */
static bool spawn(const char *command, HANDLE streams[3], PROCESS_INFORMATION *started)
{
    char line[LONGEST_PATH];
    snprintf(line, sizeof line, "cmd.exe /d /s /c \"%s\"", command);
    Wide shell;
    GetSystemDirectoryW(shell.text, MAX_PATH);
    wcscat(shell.text, L"\\cmd.exe");
    Wide arguments = widen(line);

    _Alignas(void *) char space[256];
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]},
                              .lpAttributeList = (void *)space};
    int count = streams[2] ? 3 : 2;
    for (int i = 0; i < count; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &(SIZE_T){sizeof space}))
        return set_errno();
    bool ok =
        (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   streams, count * sizeof(HANDLE), NULL, NULL) &&
         CreateProcessW(shell.text, arguments.text, NULL, NULL, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT,
                        NULL, NULL, &startup.StartupInfo, started)) ||
        set_errno();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return ok;
}

static void close_handles(const HANDLE *handles, int count)
{
    for (int i = 0; i < count; i++)
        if (handles[i])
            CloseHandle(handles[i]);
}

static bool start_in_job(Running *running, HANDLE job, const char *command)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE self = GetCurrentProcess();
    HANDLE streams[3] = {0};
    PROCESS_INFORMATION started = {0};
    DuplicateHandle(self, GetStdHandle(STD_ERROR_HANDLE), self, &streams[2], 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    bool ok =
        (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
         CreatePipe(&streams[0], &running->input, NULL, 0) &&
         CreatePipe(&running->output, &streams[1], NULL, 0) && spawn(command, streams, &started) &&
         AssignProcessToJobObject(job, started.hProcess) &&
         (running->carriers[0] = CreateThread(NULL, 0, carry_input, running, 0, NULL)) &&
         (running->carriers[1] = CreateThread(NULL, 0, carry_output, running, 0, NULL))) ||
        set_errno();
    running->process = started.hProcess;
    if (ok)
        ResumeThread(started.hThread);
    close_handles(&started.hThread, 1);
    close_handles(streams, COUNT_OF(streams));
    return ok;
}

bool child_start(Child *child, const char *command, Error *error)
{
    Running *running = allocate(1, sizeof *running);
    if (!running)
        return out_of_memory(error);
    running->socket = -1;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    *child = (Child){(intptr_t)running, -1, (intptr_t)job};
    bool ok = connect_pair(&child->socket, &running->socket, error) &&
              (start_in_job(running, job, command) ||
               failed(error, "cannot start '%.200s': %s", command, strerror(errno)));
    if (!ok)
        child_stop(child);
    return ok;
}

bool child_start_silent(Child *child, const char *program, const char *arguments, Error *error)
{
    char command[LONGEST_PATH];
    snprintf(command, sizeof command, "%s %s >NUL 2>&1", program, arguments);
    return child_start(child, command, error);
}

bool child_has_exited(const Child *child)
{
    return WaitForSingleObject(((Running *)child->id)->process, 0) != WAIT_TIMEOUT;
}

void child_stop(Child *child)
{
    Running *running = (Running *)child->id;
    if (!running)
        return;
    TerminateJobObject((HANDLE)child->lifeline, EXIT_FAILURE);
    TerminateProcess(running->process, EXIT_FAILURE); /* in case it never joined the job */
    socket_close(child->socket);
    for (int i = 0; i < COUNT_OF(running->carriers) && running->carriers[i]; i++)
        while (WaitForSingleObject(running->carriers[i], 10) == WAIT_TIMEOUT)
            CancelSynchronousIo(running->carriers[i]); /* a program outside the job has the pipe */
    socket_close(running->socket);
    HANDLE handles[] = {running->process,     running->input,       running->output,
                        running->carriers[0], running->carriers[1], (HANDLE)child->lifeline};
    close_handles(handles, COUNT_OF(handles));
    free(running);
    *child = (Child){0};
}

bool is_installed(const char *program)
{
    return SearchPathW(NULL, widen(program).text, L".exe", 0, NULL, NULL) > 0;
}
