#pragma once

/* Each format of object file has its own words for a read-only section, and for a name that stays
 * inside the library. */
// clang-format off
#if defined(__wasm__)
#define EMBED_BEGIN(name) ".section .rodata." #name ",\"\",@\n"
#define EMBED_LABEL(name) ".globl " name "\n.hidden " name "\n" name ":\n"
#define EMBED_END(name) ".size " #name ", " #name "_END - " #name "\n.size " #name "_END, 1"
#elif defined(_WIN32)
#define EMBED_BEGIN(name) ".section .rdata,\"dr\"\n"
#define EMBED_LABEL(name) ".globl " name "\n" name ":\n"
#define EMBED_END(name) ".text"
#elif defined(__APPLE__)
/* The linker may move whatever starts with a label, unless that is marked as an inner one. */
#define EMBED_BEGIN(name) ".pushsection __TEXT,__const\n.alt_entry _" #name "_END\n"
#define EMBED_LABEL(name) ".globl _" name "\n.private_extern _" name "\n_" name ":\n"
#define EMBED_END(name) ".popsection"
#else
#define EMBED_BEGIN(name) ".pushsection .rodata\n"
#define EMBED_LABEL(name) ".globl " name "\n.hidden " name "\n" name ":\n"
#define EMBED_END(name) ".popsection"
#endif

/* Links a file in as the read-only bytes from `name` to `name_END`, with a zero byte after them.
 * The build tells the assembler where to look: see embed_files() in cmake/. */
#define EMBED(name, file)                                                                          \
    __asm__(EMBED_BEGIN(name) ".balign 64\n" EMBED_LABEL(#name) ".incbin \"" file "\"\n"           \
            EMBED_LABEL(#name "_END") ".byte 0\n" EMBED_END(name));                                \
    extern const char(name)[], name##_END[]
// clang-format on
