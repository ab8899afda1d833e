/* Libraries that few commands need, and that take longer to load than a short command takes to run.
 * On Linux they are loaded at their first call, and so is OpenBLAS on Windows. If one is missing,
 * the program says so and ends, as it would have at its start. Only the programs use this. */
#pragma once

#ifdef __linux__
/* Looks the function up, unless `found` already holds it. */
void *late_function(const char *library, const char *name, void *_Atomic *found);

/* Stands for a function that the library's header has declared. */
#define LATE(library, function)                                                                    \
    ({                                                                                             \
        static void *_Atomic function##_found;                                                     \
        (__typeof__(function) *)late_function(library, #function, &function##_found);              \
    })
#else
#define LATE(library, function) function
#endif
