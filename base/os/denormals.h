/* Numbers too small to matter would slow x86 processors a hundredfold, so learning treats them
 * as zero. The setting belongs to the calling thread. */
#pragma once

#ifdef __SSE__
#include <xmmintrin.h>

static inline unsigned flush_denormals(void)
{
    enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO);
    return mode;
}

static inline void restore_denormals(unsigned mode)
{
    _mm_setcsr(mode);
}
#else
static inline unsigned flush_denormals(void)
{
    return 0;
}

static inline void restore_denormals(unsigned mode)
{
    (void)mode;
}
#endif
