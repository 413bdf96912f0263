// The loop for heaps with compact headers, or without compressed references or class pointers.
#define LOOP_NAME loop_general
#define TRACKING (t->vm->tracker != NULL)
#define LAYOUT_OF(vm) ((vm)->layout)
#include "vm/interpreter/loop.inc"
