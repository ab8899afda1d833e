// All that uchardet asks of the C++ library, which we can therefore do without.
#include <stdlib.h>

void *operator new(size_t size)
{
    void *memory = malloc(size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

void operator delete(void *memory) noexcept
{
    free(memory);
}

void operator delete(void *memory, size_t) noexcept
{
    free(memory);
}

extern "C" void __cxa_pure_virtual()
{
    abort();
}
