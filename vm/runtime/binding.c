#include "vm/runtime/binding.h"

#include <string.h>

#include "support/containers.h"
#include "vm/options/options.h"
#include "vm/runtime/state.h"

void binding_create(Vm *vm, const NativeLibrary *library) {
    Runtime *runtime = vm->runtime;
    for (const NativeClass *const *family = library->families; *family; family++) {
        for (const NativeClass *entry = *family; entry->class_name; entry++) {
            if (!release_is(vm->release, entry->releases)) continue;
            const Symbol *name = symbol_of(vm->symbols, entry->class_name);
            const Native **tables = hmget(runtime->bindings, name);
            arrput(tables, entry->natives);
            hmput(runtime->bindings, name, tables);
        }
    }
}

static bool matches(const Native *native, const Method *method) {
    return strcmp(native->name, method->name->text) == 0 && strcmp(native->descriptor, method->descriptor->text) == 0;
}

Native binding_find(const Vm *vm, const Method *method) {
    Native found = {0};
    if (!method->owner->loader->is_privileged) return found;
    const Native **tables = hmget(vm->runtime->bindings, method->owner->name);
    for (ptrdiff_t i = 0; i < arrlen(tables); i++) {
        for (const Native *native = tables[i]; native->name; native++) {
            if (!matches(native, method) || native->rules & ~vm->options->rules ||
                !release_is(vm->release, native->releases))
                continue;
            if (!found.function) found.function = native->function;
            if (!found.intrinsic && !method->is_altered) found.intrinsic = native->intrinsic;
        }
    }
    return found;
}
