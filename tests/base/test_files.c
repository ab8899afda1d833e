#include "tests/support/testing.h"

#include "base/archive.h"
#include "base/os/replace.h"
#include "base/os/system.h"

#ifndef _WIN32
#include <sys/resource.h>
#endif

static const ArchiveKind KIND = {"TESTFILE", 1, "test file", 1000};
static Error error;

static Buffer packed(const ArchiveKind *kind, int size)
{
    Buffer content = {0};
    Buffer file = {0};
    buffer_print(&content, "%*s", size, "content");
    assert_true(archive_save(scratch_path("archive"), kind, &content, &error));
    assert_true(file_read(scratch_path("archive"), 1 << 20, &file, &error));
    buffer_free(&content);
    return file;
}

static bool unpacks(const Buffer *file, size_t size)
{
    Buffer content = {0};
    bool ok = archive_unpack((Reader){file->data, size}, &KIND, &content, &error);
    buffer_free(&content);
    return ok;
}

TEST(any_cut_or_changed_header_is_noticed)
{
    Buffer file = packed(&KIND, 7);
    assert_true(unpacks(&file, file.size));
    for (size_t at = 0; at < file.size; at++) {
        assert_false(unpacks(&file, at));
        file.data[at] ^= 2;
        assert_false(unpacks(&file, file.size));
        file.data[at] ^= 2;
    }
    buffer_free(&file);
}

TEST(newer_and_oversized_files_are_refused_by_name)
{
    Buffer newer = packed(&(ArchiveKind){"TESTFILE", 2, "", 1000}, 7);
    Buffer large = packed(&(ArchiveKind){"TESTFILE", 1, "", 9000}, 2000);
    assert_false(unpacks(&newer, newer.size));
    assert_contains(error.message, "format version 2");
    assert_false(unpacks(&large, large.size));
    assert_contains(error.message, "limit");
    buffer_free(&newer);
    buffer_free(&large);
}

TEST(a_failed_write_leaves_the_old_file)
{
    Buffer read = {0};
    assert_true(file_write(scratch_path("kept"), &(Buffer){"old", 3}, &error));
#ifdef _WIN32 /* it cannot replace a file that is open */
    FILE *open_file = fopen(scratch_path("kept"), "rb");
    bool is_written = file_write(scratch_path("kept"), &(Buffer){"new", 3}, &error);
    fclose(open_file);
#else
    struct rlimit usual;
    survive_failed_writes();
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, usual.rlim_max});
    bool is_written = file_write(scratch_path("kept"), &(Buffer){"new", 3}, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
#endif
    assert_false(is_written);
    assert_true(file_read(scratch_path("kept"), 100, &read, &error));
    assert_string_equal(read.data, "old");
    buffer_free(&read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_cut_or_changed_header_is_noticed),
        cmocka_unit_test(newer_and_oversized_files_are_refused_by_name),
        cmocka_unit_test(a_failed_write_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
