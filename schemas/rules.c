#include "schemas/rules.h"

#define AS_NAME(rule, name) name,
const char *const rule_names[RULE_COUNT] = {RULE_LIST(AS_NAME)};
