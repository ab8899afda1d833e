#include "tests/support/testing.h"

#include "base/fields.h"
#include "base/json/values.h"
#include "base/json/writer.h"
#include "base/random.h"
#include "base/tally.h"
#include "base/text.h"
#include "base/unicode.h"

#include <iconv.h>

static Error error;

TEST(durations_have_units)
{
    static const struct {
        const char *text;
        double seconds;
    } CASES[] = {{"500ms", 0.5},  {"90s", 90},  {"10m", 600},
                 {"1h30m", 5400}, {"2.5", 2.5}, {"1d", 86400}};
    double seconds = 0;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_true(parse_duration(CASES[i].text, &seconds, &error));
        assert_near(seconds, CASES[i].seconds, 1e-9);
    }
    const char *bad[] = {"", "0", "-1s", "ten", "5x", "nan", "inf", "1h30"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_duration(bad[i], &seconds, &error));
}

TEST(integers_are_read_whole)
{
    int64_t value = 0;
    assert_true(parse_integer("50k", 0, INT64_MAX, &value, &error));
    assert_int_equal(value, 50000);
    const char *bad[] = {
        "", "k", "1.5", "12x", "-1", "9223372036854775807M", "99999999999999999999"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(parse_integer(bad[i], 0, INT64_MAX, &value, &error));
}

TEST(messages_cannot_carry_escapes_or_broken_text)
{
    bad_input(&error, "%s", "a\033[2J\xc2\x9b\xff\xc3\xa9");
    assert_string_equal(error.message, "a?[2J??\xc3\xa9");
}

TEST(every_encoding_gives_the_same_text)
{
    static const Reader FILES[] = {{"A\xc3\xa9\r\nB", 6},
                                   {"\xef\xbb\xbf"
                                    "A\xc3\xa9\rB",
                                    8},
                                   {"A\xe9\nB", 4},
                                   {"\xff\xfe"
                                    "A\0\xe9\0\n\0B\0",
                                    10},
                                   {"\0A\0\xe9\0\n\0B", 8}};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        Buffer text = {0};
        assert_true(text_decode(FILES[i], &text, &error));
        assert_string_equal(text.data, "A\xc3\xa9\nB");
        buffer_free(&text);
    }
}

static void expect_names_back(const char *encoding, const char *first, const char *second)
{
    char match[256];
    char saved[256];
    snprintf(match, sizeof match, "3 point match\nGame 1\n1) 31: 8/5 6/5\n%s : 0   %s", first,
             second);
    size_t left = strlen(match);
    size_t room = sizeof saved;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    iconv(converter, &(char *){match}, &left, &(char *){saved}, &room);
    iconv_close(converter);

    Buffer text = {0};
    assert_true(text_decode((Reader){saved, sizeof saved - room}, &text, &error));
    assert_string_equal(text.data, match);
    buffer_free(&text);
}

TEST(western_names_are_never_taken_for_another_code_page)
{
    static const char *const NAMES[] = {"South", "José",   "Nörd",    "Søren", "François", "Peña",
                                        "Þór",   "Hélène", "Gößling", "João",  "O’Neil",   "Öö"};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        for (int j = 0; j < COUNT_OF(NAMES); j++)
            expect_names_back("WINDOWS-1252", NAMES[i], NAMES[j]);
}

TEST(names_in_other_scripts_are_read)
{
    expect_names_back("WINDOWS-1255", "אברהם כהן", "יצחק לוי");
    expect_names_back("CP932", "もちづき", "かげやま\\");
    expect_names_back("WINDOWS-1251", "Иван", "Сергей");
    expect_names_back("WINDOWS-1253", "Γιώργος", "Νίκος");
}

TEST(fields_read_back_what_they_wrote)
{
    typedef struct {
        double real;
        IntList list;
        char text[MAX_FIELD_TEXT];
    } Sample;
    const Field fields[] = {{"real", FIELD_REAL, offsetof(Sample, real), .high = 1},
                            {"list", FIELD_LIST, offsetof(Sample, list), .high = 99},
                            {"text", FIELD_TEXT, offsetof(Sample, text)},
                            {0}};
    Sample read = {0};
    Buffer out = {0};
    fields_write(fields, &(Sample){1.0 / 3, {2, {7, 9}}, "x = 1\nreal = 0 # y"}, &out);
    assert_true(fields_read(fields, out.data, &read, &error));
    assert_true(read.real == 1.0 / 3);
    assert_int_equal(read.list.items[1], 9);
    assert_string_equal(read.text, "x = 1?real = 0 # y");
    assert_false(fields_read(fields, "\n# note\nreel = 1", &read, &error));
    assert_contains(error.message, "line 3: unknown name 'reel'");
    buffer_free(&out);
}

TEST(an_interval_widens_for_few_values)
{
    Tally tally = {0};
    for (int i = 1; i <= 10; i++)
        tally_add(&tally, i);
    assert_near(tally.mean, 5.5, 1e-12);
    assert_near(tally_ci95(&tally), 2.262 * sqrt(55.0 / 6 / 10), 0.005);
}

/* Takes over the value. */
static void assert_written_as_by_jansson(json_t *value)
{
    char *expected = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    char *written = json_line(value);
    assert_string_equal(written, expected);
    free(expected);
    free(written);
}

TEST(json_is_written_as_jansson_writes_it)
{
    assert_written_as_by_jansson(json_loads(
        "{\"\": [], \"a\\\"b\": {}, \"Pe\\u00f1a\": [null, true, false, [[1, 2], {\"x\": 3}]],"
        "\"texts\": [\"\", \"bar/21*\", \"\\\\\", \"a\\nb\", \"a\\u0000b\", \"\\u007f\"],"
        "\"integers\": [0, -1, 10, 9223372036854775807, -9223372036854775808],"
        "\"reals\": [0.0, -0.0, 1.0, 100.0, 1e-4, 9.9e-5, 1e-9, 999999.999999, 1e6, 1e12, 1e300]}",
        JSON_ALLOW_NUL, NULL));
    Random random = random_stream(1, 0);
    for (int i = 0; i < 10000; i++) {
        double real = random_normal(&random) * pow(10, random_below(&random, 20) - 8);
        assert_written_as_by_jansson(json_real(real));
        assert_written_as_by_jansson(json_rounded(real));
        assert_written_as_by_jansson(json_integer((json_int_t)real));
    }
    assert_null(json_line(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_have_units),
        cmocka_unit_test(integers_are_read_whole),
        cmocka_unit_test(messages_cannot_carry_escapes_or_broken_text),
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(western_names_are_never_taken_for_another_code_page),
        cmocka_unit_test(names_in_other_scripts_are_read),
        cmocka_unit_test(fields_read_back_what_they_wrote),
        cmocka_unit_test(an_interval_widens_for_few_values),
        cmocka_unit_test(json_is_written_as_jansson_writes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
