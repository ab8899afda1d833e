#include "eval/share.h"

#include "base/archive.h"
#include "base/text.h"

#include <stdio.h>

/* A share is an archive in hexadecimal. It holds a Heading, the run, and the results. The run
 * begins with the command and the version. */
static const ArchiveKind SHARE = {"SHESHPRT", 1, "share", 1 << 30};
static const char DIGITS[] = "0123456789abcdef";

typedef struct {
    Part part;
    uint32_t run_size;
} Heading;

/* So that a small request cannot unpack into a huge one. */
enum { LEAST_ROOM = 16 << 20, ROOM_PER_DIGIT = 16 };

bool part_parse(const char *text, Part *part, Error *error)
{
    char copy[32];
    char *halves[2];
    snprintf(copy, sizeof copy, "%s", text);
    return (text_split(copy, '/', halves, 2) == 2 &&
            parse_int(text_trim(halves[1]), 1, MAX_PARTS, &part->count, error) &&
            parse_int(text_trim(halves[0]), 1, part->count, &part->number, error)) ||
           bad_input(error, "--part: '%.40s' is not K/N, such as 2/8, with K from 1 to N", text);
}

void share_free(Share *share)
{
    buffer_free(&share->run);
    buffer_free(&share->results);
}

bool set_share(json_t *answer, const char *command, Part part, const Share *share, Error *error)
{
    FREED_BY(buffer_free) Buffer origin = {0};
    FREED_BY(buffer_free) Buffer content = {0};
    FREED_BY(buffer_free) Buffer packed = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    buffer_print(&origin, "command = %s\nversion = %s\n%c", command, SHESH_VERSION, '\0');
    Heading heading = {part, (uint32_t)(origin.size + share->run.size)};
    buffer_write(&content, &heading, sizeof heading);
    buffer_write(&content, origin.data, origin.size);
    buffer_write(&content, share->run.data, share->run.size);
    buffer_write(&content, buffer_text(&share->results), share->results.size);
    content.exhausted |= origin.exhausted || share->run.exhausted || share->results.exhausted;
    if (!archive_pack(&SHARE, &content, &packed, error))
        return false;
    for (size_t i = 0; i < packed.size; i++) {
        unsigned char byte = (unsigned char)packed.data[i];
        buffer_write(&text, (char[]){DIGITS[byte >> 4], DIGITS[byte & 15]}, 2);
    }
    json_object_set_new(answer, "part", json_pack("[ii]", part.number, part.count));
    return (!text.exhausted && json_object_set_new(answer, "share", json_string(text.data)) == 0) ||
           out_of_memory(error);
}

/* One of the shares that are being joined. */
typedef struct {
    char name[256];
    Buffer content;
    Part part;
    Reader run, results;
} Opened;

static bool open_share(const json_t *item, size_t *room, Opened *share, Error *error)
{
    const char *text = json_is_string(item) ? json_string_value(item) : text_in(item, "share");
    size_t digits = strlen(text);
    if (digits == 0)
        return bad_input(error, "it has no share: make one with --part K/N and --json");
    if (digits % 2 != 0 || strspn(text, DIGITS) != digits)
        return bad_input(error, "the share is damaged or cut short");
    FREED_BY(buffer_free) Buffer packed = {0};
    for (; *text; text += 2) {
        long byte = (strchr(DIGITS, text[0]) - DIGITS) << 4 | (strchr(DIGITS, text[1]) - DIGITS);
        buffer_write(&packed, &(unsigned char){(unsigned char)byte}, 1);
    }
    ArchiveKind kind = SHARE;
    *room += ROOM_PER_DIGIT * digits;
    kind.limit = MIN(kind.limit, *room);
    if (!archive_unpack(buffer_reader(&packed), &kind, &share->content, error))
        return false;
    *room -= share->content.size;

    Heading heading;
    Reader reader = buffer_reader(&share->content);
    if (!reader_read(&reader, &heading, sizeof heading, error))
        return false;
    if (heading.run_size > reader.left || heading.part.count > MAX_PARTS ||
        heading.part.number < 1 || heading.part.number > heading.part.count)
        return bad_input(error, "the share is damaged");
    share->part = heading.part;
    share->run = (Reader){reader.data, heading.run_size};
    share->results = (Reader){reader.data + heading.run_size, reader.left - heading.run_size};
    return true;
}

/* The line of the run that has this byte. */
static PrintableText line_at(Reader run, size_t place)
{
    char line[100];
    while (place > 0 && run.data[place - 1] != '\n' && run.data[place - 1] != '\0')
        place--;
    size_t length = MIN(strcspn(run.data + place, "\n"), sizeof line);
    snprintf(line, sizeof line, "%.*s", (int)length, run.data + place);
    return printable(line);
}

static bool check_same_run(const Opened *a, const Opened *b, Error *error)
{
    size_t same = 0;
    while (same < MIN(a->run.left, b->run.left) && a->run.data[same] == b->run.data[same])
        same++;
    if (same < MAX(a->run.left, b->run.left))
        return bad_input(error, "%s and %s are of different runs: one has '%s', and the other '%s'",
                         a->name, b->name, line_at(a->run, same).text, line_at(b->run, same).text);
    return a->part.count == b->part.count ||
           bad_input(error, "%s and %s are of different runs: one of %d parts, and one of %d",
                     a->name, b->name, a->part.count, b->part.count);
}

static int earlier_first(const void *a, const void *b)
{
    return ((const Opened *)a)->part.number - ((const Opened *)b)->part.number;
}

/* For shares that are in order. */
static bool check_each_part_once(const Opened *shares, int count, bool is_partial, Error *error)
{
    enum { MOST_LISTED = 12 };
    int parts = shares->part.count;
    for (int i = 1; i < count; i++)
        if (shares[i].part.number == shares[i - 1].part.number)
            return bad_input(error, "part %d/%d is given twice: in %s and in %s",
                             shares[i].part.number, parts, shares[i - 1].name, shares[i].name);
    char list[256] = "";
    int missing = 0;
    int wanted = is_partial ? shares[count - 1].part.number : parts;
    for (int number = 1; number <= wanted; number++) {
        int place = number - 1 - missing;
        if ((place == count || shares[place].part.number != number) && ++missing <= MOST_LISTED)
            text_append(list, sizeof list, "%s%d/%d", missing > 1 ? ", " : "", number, parts);
    }
    if (missing > MOST_LISTED)
        text_append(list, sizeof list, " and %d more", missing - MOST_LISTED);
    return missing == 0 ||
           bad_input(error, missing == 1 ? "part %s is missing" : "parts %s are missing", list);
}

static bool open_shares(const json_t *list, Opened *shares, Error *error)
{
    size_t room = LEAST_ROOM;
    FOR_EACH_ITEM (item, list) {
        Opened *share = &shares[item_index];
        snprintf(share->name, sizeof share->name, "%.200s", text_in(item, "file"));
        if (!*share->name)
            snprintf(share->name, sizeof share->name, "share %d", (int)item_index + 1);
        if (!open_share(item, &room, share, error))
            return failed_in(error, "%s", share->name);
        if (!check_same_run(shares, share, error))
            return false;
    }
    return true;
}

/* Moves past the command and the version. */
static bool check_command(Reader *run, const char *command, Error *error)
{
    char expected[64];
    snprintf(expected, sizeof expected, "command = %s\n", command);
    const char *origin = reader_string(run, error);
    return origin && (text_starts_with(origin, expected) ||
                      bad_input(error, "these are not shares of the command '%s'", command));
}

bool join_shares(const json_t *list, const char *command, bool is_partial, Share *whole, Part *last,
                 Error *error)
{
    *whole = (Share){0};
    if (json_array_size(list) < 1 || json_array_size(list) > MAX_PARTS)
        return bad_input(error, "'shares' must be a list of what --part gave");
    int count = (int)json_array_size(list);
    Opened *shares = allocate(count, sizeof *shares);
    if (!shares)
        return out_of_memory(error);
    bool ok = open_shares(list, shares, error) && check_command(&shares->run, command, error);
    if (ok) {
        buffer_write(&whole->run, shares->run.data, shares->run.left);
        qsort(shares, count, sizeof *shares, earlier_first);
        ok = check_each_part_once(shares, count, is_partial, error);
        *last = shares[count - 1].part;
    }
    for (int i = 0; i < count; i++) {
        if (ok)
            buffer_write(&whole->results, shares[i].results.data, shares[i].results.left);
        buffer_free(&shares[i].content);
    }
    free(shares);
    return ok && ((!whole->run.exhausted && !whole->results.exhausted) || out_of_memory(error));
}
