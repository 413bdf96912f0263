#include "vm/options/log_options.h"

#define AS_TAGS_NAME(name, text) text,
const char *const log_tags_names[LOG_TAGS_COUNT] = {LOG_TAGS_LIST(AS_TAGS_NAME)};
const char *const log_level_names[LOG_TRACE + 1] = {"off", "error", "warning", "info", "debug", "trace"};
