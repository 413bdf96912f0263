// Files that are built into the program.
#pragma once

// Defines `name` as a file's text, with a NUL after it. The path is from the project's root, and must lie in the folder
// of the source that names it, or below, for the Makefile to see the dependency.
#define EMBED(name, path)                                                                             \
    __asm__(".pushsection .rodata\n.hidden " #name "\n.global " #name "\n" #name ":\n.incbin \"" path \
            "\"\n.byte 0\n.popsection");                                                              \
    extern const char name[] // NOLINT(bugprone-macro-parentheses): the name being declared
