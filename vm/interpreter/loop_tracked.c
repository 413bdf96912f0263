// The loop for `record` and `replay`.
#define LOOP_NAME loop_tracked
#define TRACKING true
#define LAYOUT_OF(vm) standard_layout(&(vm)->layout)
#include "vm/interpreter/loop.inc"
