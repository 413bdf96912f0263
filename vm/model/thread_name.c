#include "vm/model/thread_name.h"

#include "support/text.h"
#include "vm/model/object.h"
#include "vm/model/string.h"

#include <inttypes.h>

char *thread_name(const Thread *t) {
    const Vm *vm = t->vm;
    if (!t->object) return text_copy("main");
    const Object *name = JDK_REF(vm, t->object, Thread_name);
    char *text = name ? string_to_utf8(vm, name) : text_copy("main");
    if (t->is_virtual && !*text)
        text_replace(&text, text_format("VirtualThread#%" PRId64, JDK_VALUE(const int64_t, vm, t->object, Thread_tid)));
    return text;
}
