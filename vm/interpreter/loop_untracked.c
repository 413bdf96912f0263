// The loop for `run`.
#define LOOP_NAME loop_untracked
#define TRACKING false
#define LAYOUT_OF(vm) standard_layout(&(vm)->layout)
#include "vm/interpreter/loop.inc"
