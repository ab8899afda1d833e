#pragma once

/* Links a file in as the read-only bytes from `name` to `name_END`, with a zero byte after them.
 * The build tells the assembler where to look: see embed_files() in cmake/. */
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n.balign 64\n"                                                   \
            ".globl " #name ", " #name "_END\n.hidden " #name ", " #name "_END\n" #name ":\n"      \
            ".incbin \"" file "\"\n" #name "_END:\n.byte 0\n.popsection");                         \
    extern const char(name)[], name##_END[]
