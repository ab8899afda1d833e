/* Measuring the errors in SearchParameters, and trying a table out. */
#pragma once

#include "base/buffer.h"
#include "base/tally.h"
#include "eval/search/search.h"

/* A node's symptoms, and the spread that was then seen. */
typedef struct {
    Symptoms symptoms;
    float spread;
} Case;

/* The weights, none negative, under which a Buffer of Cases is likeliest. Without any cases of a
 * symptom, its weight stays as it was. */
ErrorModel fit_error_model(const Buffer *cases, ErrorModel before);

/* Measures the net's errors on these positions, by searching each a ply or two further. */
bool fit_net_errors(Searcher *searcher, const Position *positions, int count, NetErrors *errors,
                    Error *error);

/* Measures the errors of --deep on the tuning half of a yardstick, which is the built-in one if
 * `path` is NULL. `cases` is set to the number of its choices that had been rolled out. */
bool fit_deep_errors(Searcher *searcher, const char *path, DeepErrors *errors, int *cases,
                     Error *error);

/* A table of parameters at some depth, and how it did. */
typedef struct {
    const char *name;
    const SearchParameters *parameters;
    int plies;

    Tally losses[2];             /* in millipoints, of plays and of doubles */
    double evaluations, seconds; /* for a decision */
} Entrant;

enum { MOST_ENTRANTS = 2 * MAX_PLIES };

/* Lets each entrant decide each position, and has a search of `plies` judge them. */
bool try_entrants(Searcher *judge, int plies, const Position *positions, int count,
                  Entrant *entrants, int entrant_count, Error *error);
