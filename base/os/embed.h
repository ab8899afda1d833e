#pragma once

#ifdef __wasm__
#define EMBED_SECTION(name) ".section .rodata." #name ",\"\",@\n"
#define EMBED_END(name) ".size " #name ", " #name "_END - " #name "\n.size " #name "_END, 1"
#else
#define EMBED_SECTION(name) ".pushsection .rodata\n"
#define EMBED_END(name) ".popsection"
#endif

/* Links a file in as the read-only bytes from `name` to `name_END`, with a zero byte after them.
 * The build tells the assembler where to look: see embed_files() in cmake/. */
// clang-format off
#define EMBED(name, file)                                                                          \
    __asm__(EMBED_SECTION(name) ".balign 64\n"                                                     \
            ".globl " #name ", " #name "_END\n.hidden " #name ", " #name "_END\n" #name ":\n"      \
            ".incbin \"" file "\"\n" #name "_END:\n.byte 0\n" EMBED_END(name));                    \
    extern const char(name)[], name##_END[]
// clang-format on
