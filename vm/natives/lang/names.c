#include "vm/natives/lang/names.h"

#include <string.h>

const Symbol *internal_name_of(const Vm *vm, const Object *string) {
    OWNED_TEXT name = string_to_modified_utf8(vm, string);
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.')) *dot = '/';
    return symbol_of(vm->symbols, name);
}

Object *class_name_string(Thread *t, Class *cls) {
    Object *name = JDK_REF(t->vm, cls->mirror, Class_name);
    if (name) return name;
    OWNED_TEXT text = class_java_name(cls);
    name = string_interned(t, text);
    if (name) JDK_STORE_REF(t, cls->mirror, Class_name, name);
    return name;
}
