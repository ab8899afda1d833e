#include "engine/formats/matches/xg_comments.h"

#include "engine/formats/matches/rtf.h"

enum { MOST_COMMENTS = 100000 }; /* more than the largest match has records for */

static size_t line_count(const XgComments *comments)
{
    return comments->lines.size / sizeof(Reader);
}

bool xg_comments_open(Reader member, XgComments *comments, Error *error)
{
    *comments = (XgComments){0};
    for (size_t count = 0; member.left > 0 && count < MOST_COMMENTS; count++) {
        const char *end = memchr(member.data, '\n', member.left);
        Reader line = {member.data, end ? (size_t)(end + 1 - member.data) : member.left};
        buffer_write(&comments->lines, &line, sizeof line);
        member = (Reader){member.data + line.left, member.left - line.left};
    }
    return !comments->lines.exhausted || out_of_memory(error);
}

void xg_comments_free(XgComments *comments)
{
    buffer_free(&comments->lines);
}

bool xg_comment_take(XgComments *comments, int number, Match *match, CommentId *comment,
                     Error *error)
{
    if (number < 0 || (size_t)number >= line_count(comments))
        return true;
    Reader *line = (Reader *)comments->lines.data + number;
    FREED_BY(buffer_free) Buffer rtf = {0};
    FREED_BY(buffer_free) Buffer text = {0};
    buffer_write(&rtf, line->data, line->left);
    line->left = 0;
    /* The bytes 1 and 2 stand for a line break within a comment. */
    for (size_t i = 0; i + 1 < rtf.size; i++)
        if (rtf.data[i] == 1 && rtf.data[i + 1] == 2)
            memcpy(rtf.data + i, "\r\n", 2); // NOLINT(bugprone-not-null-terminated-result)
    return (!rtf.exhausted || out_of_memory(error)) &&
           rtf_to_text(buffer_reader(&rtf), &text, error) &&
           match_add_comment(match, comment, buffer_text(&text), error);
}
