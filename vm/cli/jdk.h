// Finds the JDK whose class library a program runs on.
#pragma once

#include "support/error.h"
#include "vm/options/release.h"

// The real path of `wanted`, or if that is NULL of the first JDK 17 among JAVA_HOME, the `java` commands on PATH and
// the usual install folders. The caller frees it. Returns NULL on failure.
char *jdk_find(const char *wanted, Error *err);

// NULL if the JDK is of no supported release.
const JavaRelease *jdk_release(const char *home);

// The version that a JDK's release file gives, such as "17.0.15", which the caller frees; or NULL.
char *jdk_version(const char *home);
