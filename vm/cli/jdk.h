// Finds the JDK whose class library a program runs on.
#pragma once

#include "support/error.h"
#include "vm/options/release.h"

// The real path of `wanted`, or if that is NULL of the first supported JDK among JAVA_HOME, the `java` commands on PATH
// and the usual install folders. The caller frees it. Returns NULL on failure. Prints a note if it passes over the JDK
// that `java` would be.
char *jdk_find(const char *wanted, Error *err);

// Tells the user that a class needs Java `wanted`, which the JDK in use is too old for, and which JDK would do.
void jdk_suggest_newer(const char *home, const JavaRelease *release, int32_t wanted);

// NULL if the JDK is of no supported release.
const JavaRelease *jdk_release(const char *home);

// A JDK's version, such as "17.0.15", or only "17" if it has no release file, which the caller frees; or NULL.
char *jdk_version(const char *home);
