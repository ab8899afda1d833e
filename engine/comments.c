#include "engine/comments.h"

#include "base/text.h"

enum { LARGEST_COMMENTS = 32 << 20 };

static void write_printable(Buffer *out, char *text)
{
    for (char *tab; (tab = strchr(text, '\t'));)
        *tab = ' ';
    for (char *line = text; line;) {
        char *end = strchr(line, '\n');
        if (end)
            *end = '\0';
        text_make_printable(line);
        buffer_print(out, "%s%s", line, end ? "\n" : "");
        line = end ? end + 1 : NULL;
    }
}

/* Each text follows a zero byte, so none is at NO_COMMENT. One that grows is first copied to the
 * end, unless it is there. */
bool match_add_comment(Match *match, CommentId *comment, const char *text, Error *error)
{
    Buffer *all = &match->comments;
    FREED_BY(buffer_free) Buffer copy = {0};
    buffer_print(&copy, "%s", text);
    if (copy.exhausted)
        return out_of_memory(error);
    char *paragraph = text_trim(copy.data);
    if (!*paragraph)
        return true;

    bool is_new = *comment == NO_COMMENT;
    if (is_new || *comment != match->last_comment) {
        size_t length = strlen(comment_text(match, *comment));
        char *room = buffer_extend(all, 1 + length);
        if (!room)
            return out_of_memory(error);
        *room = '\0';
        memcpy(room + 1, comment_text(match, *comment), length);
        *comment = match->last_comment = (CommentId)(room + 1 - all->data);
    }
    buffer_print(all, "%s", is_new ? "" : "\n\n");
    write_printable(all, paragraph);
    if (all->size > LARGEST_COMMENTS)
        return bad_input(error, "its comments take more than %d MB", LARGEST_COMMENTS >> 20);
    return !all->exhausted || out_of_memory(error);
}
