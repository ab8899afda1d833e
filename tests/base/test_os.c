/* What each system must do alike. */
#include "tests/support/testing.h"

#include "base/os/calendar.h"
#include "base/os/process.h"
#include "base/os/replace.h"
#include "base/os/socket.h"
#include "base/os/string_search.h"
#include "base/os/walk.h"

#include <time.h>

static Error error;

static void write_text(const char *path, const char *text)
{
    if (!file_write(path, &(Buffer){(char *)text, strlen(text)}, &error))
        fail_msg("%s", error.message);
}

static Path new_folder(const char *name)
{
    Path folder = path_in(scratch_path(name), "");
    assert_true(folder_make(folder.text, &error));
    return folder;
}

TEST(dates_agree_with_the_c_library)
{
    for (int day = 0; day < 200000; day += 13) {
        char expected[16];
        int parsed = -1;
        strftime(expected, sizeof expected, "%Y.%m.%d", gmtime(&(time_t){(time_t)day * 86400}));
        assert_string_equal(day_text(day, '.').text, expected);
        assert_true(parse_day(expected, &parsed));
        assert_int_equal(parsed, day);
    }
    int day = 0;
    assert_true(parse_day("1964/2/29 at noon", &day));
    assert_string_equal(day_text(day, '-').text, "1964-02-29");
    assert_false(parse_day("2024.13.01", &day) || parse_day("????.??.??", &day) ||
                 parse_day("01.02.2024", &day));
}

TEST(searches_find_the_first_and_last_places)
{
    char text[] = "a,,b";
    char *rest = text;
    assert_string_equal(text_find("7 Point MATCH", "match"), "MATCH");
    assert_null(text_find("matc", "match"));
    assert_string_equal(bytes_find("a\0BGF", 5, "BGF"), "BGF");
    assert_null(bytes_find("a\0BGF", 4, "BGF"));
    assert_string_equal(text_cut(&rest, ","), "a");
    assert_string_equal(text_cut(&rest, ","), "");
    assert_string_equal(text_cut(&rest, ","), "b");
    assert_null(text_cut(&rest, ","));
}

TEST(a_long_path_in_any_script_holds_the_same_bytes)
{
    static const char BYTES[] = "line\r\nline\n\x1a after DOS's end of file";
    char deep[512];
    snprintf(deep, sizeof deep, "שש בש/é %0150d/%0150d", 1, 2);
    Path path = path_in(new_folder(deep).text, "משחק.mat");
    Buffer read = {0};
    write_text(path.text, "old");
    write_text(path.text, BYTES);
    assert_true(file_read(path.text, 100, &read, &error));
    assert_string_equal(read.data, BYTES);
    assert_string_equal(name_in_folder(path.text), "משחק.mat");
    assert_true(is_same_file(path.text, path_in(folder_of(path.text).text, "./משחק.mat").text));
    assert_false(is_same_file(path.text, folder_of(path.text).text));
    buffer_free(&read);
}

static void note_name(const char *path, bool is_closed, void *names)
{
    buffer_print(names, "%s%s,", name_in_folder(path), is_closed ? "?" : "");
}

TEST(a_walk_counts_numbers_by_value_and_passes_over_hidden_files)
{
    static const char *const NAMES[] = {"m10", "m9b", ".hidden", "m9", "א", "m009a", "sub/z", "a"};
    Path folder = new_folder("walk");
    Buffer names = {0};
    new_folder("walk/sub");
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        write_text(path_in(folder.text, NAMES[i]).text, "");
    walk_folder(folder.text, note_name, &names);
    assert_string_equal(names.data, "a,m9,m009a,m9b,m10,z,א,");
    buffer_free(&names);
}

TEST(a_lock_keeps_others_out_but_lets_its_holder_write)
{
    Path folder = new_folder("locks");
    Path file = path_in(folder.text, "file");
    write_text(file.text, "old");
    for (int i = 0; i < 2; i++) {
        const char *path = i ? folder.text : file.text;
        Lock first;
        Lock second;
        assert_true(file_lock(path, &first));
        assert_false(file_lock(path, &second));
        file_unlock(&second);
        write_text(file.text, "new");
        file_unlock(&first);
        assert_true(file_lock(path, &second));
        file_unlock(&second);
    }
}

TEST(a_child_is_heard_until_it_exits)
{
    Child child = {0};
    char text[MAX_LINE];
    assert_true(child_start(&child, "echo one&& echo two", &error));
    Line line = {.socket = child.socket};
    assert_true(line_receive(&line, text, &error) && line_receive(&line, text, &error));
    assert_string_equal(text, "two");
    assert_false(line_receive(&line, text, &error));
    assert_true(line.is_closed);
    child_stop(&child);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_agree_with_the_c_library),
        cmocka_unit_test(searches_find_the_first_and_last_places),
        cmocka_unit_test(a_long_path_in_any_script_holds_the_same_bytes),
        cmocka_unit_test(a_walk_counts_numbers_by_value_and_passes_over_hidden_files),
        cmocka_unit_test(a_lock_keeps_others_out_but_lets_its_holder_write),
        cmocka_unit_test(a_child_is_heard_until_it_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
