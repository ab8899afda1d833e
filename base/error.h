/* Functions that can fail return false or NULL, and say why in an Error. */
#pragma once

#include <stdbool.h>

typedef enum { ERROR_NONE, ERROR_FAILED, ERROR_BAD_INPUT } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[640];
} Error;

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);

/* Says where an error happened: "cause" becomes "context: cause". */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_returned(void)
{
    return false;
}

/* Each is false, for `return bad_input(error, ...)`. Macros, so that analysers can see it. */
#define bad_input(error, ...) (error_set(error, ERROR_BAD_INPUT, __VA_ARGS__), error_returned())
#define failed(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), error_returned())
#define failed_in(error, ...) (error_prefix(error, __VA_ARGS__), error_returned())
#define out_of_memory(error) failed(error, "out of memory")

/* For a function that fails with NULL: `return null_because(out_of_memory(error))`. */
#define null_because(failure) ((void)(failure), NULL)
