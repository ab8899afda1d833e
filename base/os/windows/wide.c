#include "base/os/windows/wide.h"

#include <errno.h>
#include <wchar.h>

Wide widen(const char *text)
{
    Wide wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, LONGEST_PATH))
        wide.text[0] = L'\0';
    return wide;
}

Path narrow(const wchar_t *text)
{
    Path path;
    if (!WideCharToMultiByte(CP_UTF8, 0, text, -1, path.text, sizeof path.text, NULL, NULL))
        path.text[0] = '\0';
    return path;
}

Wide wide_path(const char *path)
{
    enum { LONGEST_PREFIX = 8, LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
    Wide full;
    DWORD length = GetFullPathNameW(widen(path).text, LONGEST_PATH, full.text, NULL);
    if (length == 0 || length >= LONGEST_PATH - LONGEST_PREFIX)
        return (Wide){L""};
    if (length <= LONGEST_PLAIN_FOLDER || wcsncmp(full.text, L"\\\\?\\", 4) == 0)
        return full;
    bool is_on_server = full.text[0] == L'\\';
    Wide prefixed;
    wcscpy(prefixed.text, is_on_server ? L"\\\\?\\UNC" : L"\\\\?\\");
    wcscat(prefixed.text, full.text + is_on_server);
    return prefixed;
}

static int errno_for(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_CANT_RESOLVE_FILENAME:
        return ELOOP;
    case ERROR_NOT_ENOUGH_MEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

bool set_errno(void)
{
    errno = errno_for(GetLastError());
    return false;
}
