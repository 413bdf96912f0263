// A crash of Tenure itself: prints the Java stack, the seed and how to report it, and exits with status 70.
#pragma once

#include "vm/options/options.h"

// `cleanup`, if not NULL, runs after the report, with a few seconds to finish.
void crash_report_install(const Options *options, void (*cleanup)(void));
