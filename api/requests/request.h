/* One call of shesh_ask(), as each kind of request sees it. */
#pragma once

#include "api/engine.h"
#include "eval/views/json_game.h"
#include "eval/views/text.h"

struct Request {
    const RequestKind *kind;
    shesh_engine *engine; /* these two may be NULL for a request that judges nothing */
    Searcher *searcher;
    const json_t *json;
    Reader file;
    Settings settings; /* the engine's, with the request's laid over them */
    void *options;     /* its own, in the struct that its descriptor has the defaults of */
    const char *asked[MAX_NAMES]; /* the options that this very request gave */
    json_t *warnings;
    Page page; /* the answer as text, if the settings ask for it */
};

/* For a descriptor: OWN_OPTIONS(MoveOptions, .top = 5) gives the struct and its defaults. */
#define OWN_OPTIONS(Type, ...) .defaults = &(const Type){__VA_ARGS__}, .size = sizeof(Type)
#define POSITION_KEYS "position", "file", "dice"

/* The most bytes that the server takes with a request. */
enum {
    QUERY_BODY = 64 << 10,
    RECORD_BODY = 512 << 10,
    MATCH_BODY = 4 << 20,
    SUMMARIES_BODY = 32 << 20
};

typedef struct {
    const OptionGroup *group;
    const Field *field; /* NULL if there is no such option */
} Option;

Option find_option(const RequestKind *kind, const char *name);
bool set_option(Request *request, Option option, const char *text, Error *error);

/* Sets the options that `json` has. It refuses a key that the descriptor does not know. */
bool read_request(Request *request, const json_t *json, Error *error);

static inline bool was_asked(const Request *request, const char *option)
{
    return is_among(request->asked, option);
}

/* From `position`, `after` and `dice`, with the settings applied. */
bool read_position(const Request *request, Position *position, Error *error);
const TextList *asked_turns(const Request *request);

/* An XGID that ends in ":0" may mean no cube or no limit. This warns unless the request says. */
void warn_if_ambiguous(const Request *request, const Position *parsed);

/* Parses the values of a `play` option, of which there may be `most`. */
bool read_named_plays(const TextList *named, const Position *position, int most, Play *plays,
                      int *count, Error *error);

/* A value as it would be typed: a pair such as [3, 1] is "3-1". NULL if it has no such form. */
json_t *as_typed(const json_t *value);

/* One of the descriptor's `keys`, or NULL if it is missing or null. For an option, see was_asked().
 */
const json_t *request_key(const Request *request, const char *name);

/* For a request that has no deep form. */
bool check_not_deep(const Request *request, Error *error);

void add_warning(const Request *request, const char *format, ...) PRINTF_LIKE(2);
