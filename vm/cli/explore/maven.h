// Asks Maven about the project in the working folder.
#pragma once

#include "support/error.h"

// Has it compile the tests, and returns their class path, which the caller frees: of several modules, that of the one
// with that test class. On failure it prints Maven's errors, and returns NULL.
char *maven_test_class_path(const char *class_name, Error *err);
