/* Ordered work, in place of base/ordered.c. A page may have several workers, but without special
 * headers from its host they share no memory. So each is asked the same request, and produces only
 * a share of the results of its first ordered work. One of them is then asked once more, with all
 * the results given. A result must hold no pointer. */
#include "api/shesh.h"
#include "base/buffer.h"
#include "base/ordered.h"

/* Neighbours stay together, as one's search leaves much of the next one's in the cache. */
enum { NEIGHBOURS = 4 };

static int own_share, shares; /* 0 shares unless one is to be produced */
static Buffer results;        /* each one follows its item's number */

/* The next request produces one share of its results, and then fails. */
SHESH_API void shesh_begin_share(int share, int share_count)
{
    buffer_free(&results);
    own_share = share;
    shares = share_count;
}

SHESH_API const char *shesh_share_results(void)
{
    return results.data;
}

SHESH_API size_t shesh_share_size(void)
{
    return results.exhausted ? 0 : results.size;
}

/* Any shares of the next request, joined in any order. It produces what is missing. */
SHESH_API void shesh_give_results(const void *bytes, size_t size)
{
    shesh_begin_share(0, 0);
    buffer_write(&results, bytes, size);
}

static void produce(const OrderedWork *work, int64_t item, void *result)
{
    work->produce(work->context, item, 0, memset(result, 0, work->result_size));
}

static bool produce_share(const OrderedWork *work, void *result, Error *error)
{
    for (int64_t item = work->first; item < work->end; item++) {
        if (item / NEIGHBOURS % shares != own_share)
            continue;
        produce(work, item, result);
        buffer_write(&results, &item, sizeof item);
        buffer_write(&results, result, work->result_size);
    }
    return failed(error, "only a share was asked for");
}

static bool find_result(const Buffer *given, int64_t item, size_t size, void *result)
{
    for (size_t at = 0; at + sizeof item + size <= given->size; at += sizeof item + size)
        if (memcmp(given->data + at, &item, sizeof item) == 0)
            return memcpy(result, given->data + at + sizeof item, size);
    return false;
}

static bool consume_all(const OrderedWork *work, void *result)
{
    FREED_BY(buffer_free) Buffer given = results;
    results = (Buffer){0};
    for (int64_t item = work->first; item < work->end; item++) {
        if (!find_result(&given, item, work->result_size, result))
            produce(work, item, result);
        if (!work->consume(work->context, item, result))
            break;
    }
    return true;
}

bool run_in_order(Pool *pool, const OrderedWork *work, Error *error)
{
    (void)pool; /* it has one thread */
    void *result = allocate(1, work->result_size);
    bool ok = !result      ? out_of_memory(error)
              : shares > 0 ? produce_share(work, result, error)
                           : consume_all(work, result);
    free(result);
    return ok;
}
