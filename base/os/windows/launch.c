#include "base/os/launch.h"

#include "base/os/line_editor.h"
#include "base/os/windows/wide.h"
#include "base/text.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

/* The C runtime's own parser of the command line. */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands, int *mode);

static void add_argument(Buffer *arguments, const char *text)
{
    buffer_write(arguments, &(char *){strdup(text)}, sizeof(char *));
}

/* Only a pattern with a dot or a folder is for files: a lone * is also a value of some options. */
static bool add_matching_files(Buffer *arguments, const char *pattern)
{
    const char *name = name_in_folder(pattern);
    if (!strpbrk(name, "*?") || (name == pattern && !strchr(name, '.')))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide_path(pattern).text, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return false;
    size_t before = arguments->size;
    do {
        Path path;
        snprintf(path.text, sizeof path.text, "%.*s%s", (int)(name - pattern), pattern,
                 narrow(entry.cFileName).text);
        if (entry.cFileName[0] != L'.' && !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            add_argument(arguments, path.text);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return arguments->size > before;
}

static void read_arguments(int *argc, char ***argv)
{
    int count = 0;
    wchar_t **words = NULL;
    Buffer arguments = {0}; /* it lasts as long as the program */
    __wgetmainargs(&count, &words, &(wchar_t **){NULL}, false, &(int){0});
    for (int i = 0; i < count; i++)
        if (!add_matching_files(&arguments, narrow(words[i]).text))
            add_argument(&arguments, narrow(words[i]).text);
    buffer_write(&arguments, &(char *){NULL}, sizeof(char *));
    if (arguments.exhausted)
        return;
    *argc = (int)(arguments.size / sizeof(char *)) - 1;
    *argv = (char **)arguments.data;
}

static UINT code_page_before;

/* The console outlives us, and its next program expects what it had. */
static void restore_code_page(void)
{
    SetConsoleOutputCP(code_page_before);
}

void prepare_program(int *argc, char ***argv)
{
    read_arguments(argc, argv);
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        HANDLE stream = (HANDLE)_get_osfhandle(descriptor);
        DWORD mode = 0;
        _setmode(descriptor, O_BINARY);
        if (descriptor == 0 || !GetConsoleMode(stream, &mode))
            continue;
        SetConsoleMode(stream, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        if (!code_page_before) {
            code_page_before = GetConsoleOutputCP();
            SetConsoleOutputCP(CP_UTF8);
            atexit(restore_code_page);
        }
    }
}

/* The desktop says how to show the window. A shell would share the console with us, and another
 * program would give us streams. */
bool was_double_clicked(void)
{
    STARTUPINFOW startup;
    GetStartupInfoW(&startup);
    return (startup.dwFlags & STARTF_USESHOWWINDOW) && startup.wShowWindow != SW_HIDE &&
           !(startup.dwFlags & STARTF_USESTDHANDLES) &&
           GetConsoleProcessList((DWORD[2]){0}, 2) == 1;
}

void let_failure_be_read(void)
{
    if (was_double_clicked())
        edit_line("Press Enter to close this window. ", (char[2]){""}, 2);
}

/* The shell's library is loaded only now, as it would slow the start of every other command. */
void open_in_browser(const char *url)
{
    HMODULE shell = LoadLibraryExW(L"shell32.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    __typeof__(ShellExecuteW) *execute = (void *)GetProcAddress(shell, "ShellExecuteW");
    if (execute)
        execute(NULL, L"open", widen(url).text, NULL, NULL, SW_SHOWNORMAL);
}

/* No name of a file has a quotation mark. A last backslash is doubled, or it would escape ours. */
ShellWord shell_word(const char *text)
{
    ShellWord word;
    bool is_quoted = strpbrk(text, " \t!#$%&'(),;=@^`{}");
    snprintf(word.text, sizeof word.text, is_quoted ? "\"%s%s\"" : "%s", printable(text).text,
             text_ends_with(text, "\\") ? "\\" : "");
    return word;
}
