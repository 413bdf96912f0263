// A line on stderr that shows long work going on. It appears after half a second, and only on a terminal.
#pragma once

// Starts the clock. `activity` must last until the next call.
void progress_begin(const char *activity);
// Call as often as is convenient while the work goes on.
void progress_pulse(void);
// Erases the line. Call before writing anything to the terminal.
void progress_end(void);
