/* Windows speaks UTF-16 and has error codes of its own. We speak UTF-8, and use errno. */
#pragma once

#include "base/os/file.h"

#include <winsock2.h>

#include <windows.h>

typedef struct {
    wchar_t text[LONGEST_PATH];
} Wide;

/* Each is empty if the text does not fit. */
Wide widen(const char *text);
Path narrow(const wchar_t *text);

/* The full path, in a form that is free of the limit of 260 characters. */
Wide wide_path(const char *path);

/* Sets errno from GetLastError(), and returns false. */
bool set_errno(void);
