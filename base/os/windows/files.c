#include "base/os/native.h"

#include "base/os/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <wchar.h>
#include <zlib.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* It opens folders too. Without `access`, nothing is disturbed. */
static HANDLE open_existing(const char *path, DWORD access)
{
    return CreateFileW(wide_path(path).text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static int descriptor_for(HANDLE file)
{
    if (file != INVALID_HANDLE_VALUE)
        return _open_osfhandle((intptr_t)file, O_BINARY | O_NOINHERIT);
    set_errno();
    return -1;
}

static bool status_of_handle(HANDLE file, FileStatus *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (file == INVALID_HANDLE_VALUE || !GetFileInformationByHandle(file, &found))
        return set_errno();
    *status = (FileStatus){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_ORDINARY,
        .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
        .id = {found.dwVolumeSerialNumber,
               (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow}};
    return true;
}

/* Some network drives give every file the same number, so there the path has to tell them apart. */
static uint64_t checksum_of_path(const char *path)
{
    Path real;
    Wide name = real_path(path, &real) ? widen(real.text) : wide_path(path);
    for (wchar_t *at = name.text; *at; at++)
        *at = towupper(*at);
    const Bytef *bytes = (const Bytef *)name.text;
    uInt size = (uInt)(wcslen(name.text) * sizeof(wchar_t));
    return (uint64_t)crc32(0, bytes, size) << 32 | adler32(1, bytes, size);
}

bool status_of_path(const char *path, FileStatus *status)
{
    /* NUL, CON and pipes are known by name: to open a pipe would be to use up its connection. */
    if (wcsncmp(wide_path(path).text, L"\\\\.\\", 4) == 0) {
        *status = (FileStatus){.kind = KIND_STREAM};
        return true;
    }
    HANDLE file = open_existing(path, 0);
    bool ok = status_of_handle(file, status);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    if (ok && (status->id.number == 0 || status->id.number == UINT64_MAX))
        status->id.number = checksum_of_path(path);
    return ok;
}

bool status_of_descriptor(int descriptor, FileStatus *status)
{
    HANDLE file = (HANDLE)_get_osfhandle(descriptor);
    return GetFileType(file) == FILE_TYPE_DISK && status_of_handle(file, status);
}

bool is_read_only(const char *path)
{
    if (!is_ordinary_file(path))
        return false; /* on a folder, the mark means something else */
    if (GetFileAttributesW(wide_path(path).text) & FILE_ATTRIBUTE_READONLY)
        return true;
    HANDLE file = open_existing(path, FILE_WRITE_DATA);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_ACCESS_DENIED;
    CloseHandle(file);
    return false;
}

bool names_descriptor(const char *path)
{
    (void)path;
    return false;
}

bool real_path(const char *path, Path *real)
{
    HANDLE file = open_existing(path, 0);
    if (file == INVALID_HANDLE_VALUE)
        return set_errno();
    Wide name;
    DWORD length = GetFinalPathNameByHandleW(file, name.text, LONGEST_PATH, 0);
    CloseHandle(file);
    *real = narrow(length > 0 && length < LONGEST_PATH ? name.text : L"");
    return real->text[0];
}

Path follow_links(const char *path)
{
    Path target;
    if (!is_ordinary_file(path) || !real_path(path, &target))
        snprintf(target.text, sizeof target.text, "%s", path);
    return target;
}

bool list_folder(const char *path, Buffer *names)
{
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(wide_path(path_in(path, "*").text).text, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || set_errno(); /* an empty drive */
    do {
        Path name = narrow(entry.cFileName);
        if (name.text[0] == '.' || !(entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN))
            buffer_write(names, name.text, strlen(name.text) + 1);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool make_folder(const char *path, bool is_private)
{
    (void)is_private; /* within a user's own folders, a new one is private already */
    return CreateDirectoryW(wide_path(path).text, NULL) || set_errno();
}

int open_to_read(const char *path)
{
    if (!is_folder(path))
        return descriptor_for(open_existing(path, GENERIC_READ));
    errno = EISDIR;
    return -1;
}

int open_to_append(const char *path)
{
    return descriptor_for(open_existing(path, GENERIC_WRITE)); /* a device has no end to seek */
}

int open_new(const char *path, const char *model)
{
    _Alignas(SECURITY_DESCRIPTOR) char permissions[1 << 14];
    bool has_model = GetFileSecurityW(wide_path(model).text, DACL_SECURITY_INFORMATION, permissions,
                                      sizeof permissions, &(DWORD){0});
    SECURITY_ATTRIBUTES security = {sizeof security, has_model ? permissions : NULL};
    return descriptor_for(CreateFileW(wide_path(path).text, GENERIC_WRITE, SHARE_ALL, &security,
                                      CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL));
}

bool flush_to_disk(int descriptor)
{
    return _commit(descriptor) == 0;
}

/* An open file cannot be replaced, and virus scanners open each new one for a moment. */
bool move_file(const char *from, const char *to)
{
    enum { TRIES = 40, MILLISECONDS_BETWEEN = 50 };
    for (int tries = 1; !MoveFileExW(wide_path(from).text, wide_path(to).text,
                                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         tries++) {
        set_errno();
        if (tries == TRIES || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(MILLISECONDS_BETWEEN);
    }
    return true;
}

void file_remove(const char *path)
{
    DeleteFileW(wide_path(path).text);
}

static Path users_folder(const wchar_t *variable, const char *program)
{
    const wchar_t *folder = _wgetenv(variable);
    return folder && *folder ? path_in(narrow(folder).text, program) : (Path){""};
}

Path state_folder(const char *program)
{
    return users_folder(L"APPDATA", program);
}

Path cache_folder(const char *program)
{
    return users_folder(L"LOCALAPPDATA", program);
}

/* A file that we held open could not be replaced. So the lock is an object that is named after the
 * file, and that the system removes with its last holder. */
bool file_lock(const char *path, Lock *lock)
{
    *lock = (Lock){0};
    if (!is_ordinary_file(path) && !is_folder(path))
        return true;
    char name[64];
    snprintf(name, sizeof name, "Global\\shesh-lock-%016llx", checksum_of_path(path));
    HANDLE object = CreateEventA(NULL, FALSE, FALSE, name);
    if (!object)
        return GetLastError() != ERROR_ACCESS_DENIED; /* that is, another user has it */
    if (GetLastError() == ERROR_ALREADY_EXISTS) {
        CloseHandle(object);
        return false;
    }
    *lock = (Lock){(intptr_t)object, true};
    return true;
}

void file_wait_for_lock(const char *path, Lock *lock)
{
    while (!file_lock(path, lock))
        Sleep(10);
}

void file_unlock(Lock *lock)
{
    if (lock->is_held)
        CloseHandle((HANDLE)lock->handle);
    lock->is_held = false;
}
