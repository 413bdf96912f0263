// `explore --test`: a JUnit test as the program.
#pragma once

#include "vm/options/command_line.h"

// How TenureTest.java exits. With the second, it has said what is missing.
enum { EXIT_TEST_FAILED = 1, EXIT_NO_TEST = 64 };

// Makes `line`, which names no program, run `test`: "CLASS" or "CLASS#METHOD". Comes before resolve_command_line.
bool junit_prepare(CommandLine *line, const char *test, Error *err);
// After that: adds the jars of JUnit 5 that build tools add, where they lie beside those that the class path has.
void junit_complete_class_path(CommandLine *line);
