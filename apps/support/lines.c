/* A line that comes alone is answered at once, and the threads share its search. When many are
 * waiting, each thread takes whole lines, which wastes less, and helps at 0 plies too. */
#include "apps/support/lines.h"

#include "base/ordered.h"

enum { LONGEST_LINE = 16384, FEWEST_LINES_EACH = 4, MOST_LINES_EACH = 256 };

typedef struct {
    long number;
    char *position; /* NULL for a line that could not be read */
    Error problem;
} Line;

typedef struct {
    Buffer text;
    json_t *warnings;
    bool is_bad;
} Reply;

typedef struct {
    Client *client;
    int threads;
    Line *lines; /* those that have been read, and not answered */
    int count;
    long last_number, bad_lines;
    Pool *pool;             /* from the first time that many lines are waiting */
    shesh_engine **engines; /* one for each of its threads */
    bool has_lost_output;
} Batch;

static void batch_free(Batch *batch)
{
    for (int i = 0; batch->engines && i < batch->threads; i++)
        shesh_engine_destroy(batch->engines[i]);
    free(batch->engines);
    free(batch->lines);
    pool_destroy(batch->pool);
}

/* Reads one line, and any more that it need not wait for. Returns false at the end of the input. */
static bool read_waiting_lines(Batch *batch, LineReader *input)
{
    char text[LONGEST_LINE];
    int most = batch->threads > 1 ? MOST_LINES_EACH * batch->threads : 1;
    for (batch->count = 0; batch->count == 0 || (batch->count < most && is_input_waiting());) {
        Line *line = &batch->lines[batch->count];
        LineStatus status = read_line(input, text, sizeof text, &line->problem);
        if (status == LINE_END)
            return false;
        line->number = ++batch->last_number;
        line->position = NULL;
        if (status == LINE_READ) {
            const char *position = text_trim(text);
            if (*position == '\0' || *position == '#')
                continue;
            if (!(line->position = strdup(position)))
                out_of_memory(&line->problem);
        }
        batch->count++;
    }
    return true;
}

static void make_reply(const Client *client, shesh_engine *engine, Line *line, Reply *reply)
{
    json_t *answer = NULL;
    if (line->position) {
        shesh_error cause;
        json_auto_t *keys = json_pack("{so}", "position", json_text(line->position));
        answer = ask_prepared(engine, client->request, client->prepared, keys, (Reader){0}, &cause);
        succeeded(&cause, &line->problem);
    }
    reply->is_bad = !answer;
    reply->warnings = json_incref(json_object_get(answer, "warnings"));
    write_json_for_terminal(&reply->text,
                            answer ? answer
                                   : json_pack("{sI so}", "line", (json_int_t)line->number, "error",
                                               json_text(line->problem.message)));
}

static void make_reply_on_thread(void *context, int64_t item, int thread, void *reply)
{
    const Batch *batch = context;
    make_reply(batch->client, batch->engines[thread], &batch->lines[item], reply);
}

static void free_reply(void *result)
{
    Reply *reply = result;
    buffer_free(&reply->text);
    json_decref(reply->warnings);
}

static bool print_reply(void *context, int64_t item, void *result)
{
    (void)item;
    Batch *batch = context;
    Reply *reply = result;
    client_warn_once(batch->client, reply->warnings);
    print_json_text(&reply->text);
    batch->bad_lines += reply->is_bad;
    batch->has_lost_output = !flush_output(&(Error){0});
    free_reply(reply);
    return !batch->has_lost_output;
}

static bool start_threads(Batch *batch, Error *error)
{
    if (!(batch->engines = allocate(batch->threads, sizeof(shesh_engine *))))
        return out_of_memory(error);
    for (int i = 0; batch->client->engine && i < batch->threads; i++)
        if (!(batch->engines[i] = client_engine(batch->client, 1, error)))
            return false;
    return (batch->pool = pool_create(batch->threads, error));
}

static bool answer_waiting_lines(Batch *batch, Error *error)
{
    OrderedWork work = {.end = batch->count,
                        .result_size = sizeof(Reply),
                        .context = batch,
                        .produce = make_reply_on_thread,
                        .consume = print_reply,
                        .discard = free_reply};
    if (batch->count >= FEWEST_LINES_EACH * batch->threads)
        return (batch->pool || start_threads(batch, error)) &&
               run_in_order(batch->pool, &work, error);
    for (int i = 0; i < batch->count && !batch->has_lost_output; i++) {
        Reply reply = {0};
        make_reply(batch->client, batch->client->engine, &batch->lines[i], &reply);
        print_reply(batch, i, &reply);
    }
    return true;
}

/* A search by the clock would see less with one thread than with all. BLAS needs much address space
 * for each engine. */
static bool may_share_lines(const Invocation *invocation)
{
    return !was_given(invocation, "time") && !was_given(invocation, "deep") &&
           !was_given(invocation, "level") && !was_given(invocation, "backend");
}

bool answer_lines(Client *client, Error *error)
{
    const Invocation *invocation = client->invocation;
    FREED_BY(line_reader_free) LineReader input = {0};
    FREED_BY(batch_free)
    Batch batch = {client, .threads = may_share_lines(invocation) ? invocation->threads : 1};
    if (!(batch.lines = calloc((size_t)MOST_LINES_EACH * batch.threads, sizeof(Line))))
        return out_of_memory(error);
    bool ok = true;
    for (bool has_more = true; ok && has_more;) {
        has_more = read_waiting_lines(&batch, &input);
        ok = answer_waiting_lines(&batch, error) && flush_output(error);
        for (int i = 0; i < batch.count; i++)
            free(batch.lines[i].position);
    }
    return ok && (batch.bad_lines == 0 ||
                  bad_input(error, "%ld of the lines could not be answered", batch.bad_lines));
}
