#include "base/os/terminal.h"

#include "base/os/line_editor.h"
#include "base/os/windows/wide.h"

#include <io.h>
#include <wchar.h>

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(fileno(stream));
}

bool is_terminal(FILE *stream)
{
    return GetConsoleMode(handle_of(stream), &(DWORD){0}); /* isatty() is true of NUL as well */
}

int terminal_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 80;
}

bool edit_line(const char *prompt, char *line, size_t size)
{
    enum { CTRL_Z = 0x1a, MILLISECONDS_FOR_CTRL_C = 1000 };
    fputs(prompt, stdout);
    fflush(stdout);
    Wide typed;
    DWORD length = 0;
    ReadConsoleW(handle_of(stdin), typed.text, LONGEST_PATH - 1, &length, NULL);
    if (length == 0)
        Sleep(MILLISECONDS_FOR_CTRL_C); /* it ends the read before its handler begins */
    typed.text[length] = L'\0';
    typed.text[wcscspn(typed.text, L"\r\n")] = L'\0';
    bool has_line = length > 0 && typed.text[0] != CTRL_Z;
    snprintf(line, size, "%s", has_line ? narrow(typed.text).text : "");
    return has_line;
}

bool is_input_waiting(void)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD waiting = 0;
    if (GetFileType(input) != FILE_TYPE_PIPE)
        return GetFileType(input) == FILE_TYPE_DISK;
    return !PeekNamedPipe(input, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
}
