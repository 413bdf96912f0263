// What each command does. Its operands have been counted, and its options are among those that it takes.
#pragma once

#include "analyzer/cli/commands.h"

Action run_report, run_heap, run_sql, run_plot, run_html, run_diff, run_export, run_strip;
