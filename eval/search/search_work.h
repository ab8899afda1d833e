/* Ordered work for which each thread needs a searcher of its own. */
#pragma once

#include "eval/search/search.h"

/* As OrderedWork, but `produce` is given its thread's searcher. */
typedef struct {
    int64_t first, end;
    size_t result_size;
    void *context;
    void (*produce)(void *context, int64_t item, Searcher *searcher, void *result);
    bool (*consume)(void *context, int64_t item, void *result);
    void (*discard)(void *result);
} SearchWork;

bool share_out_searches(Searcher *searcher, const SearchWork *work, Error *error);

/* The same, on threads of its own. */
bool search_in_order(const Engine *engine, int threads, const SearchWork *work, Error *error);
