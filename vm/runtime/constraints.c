#include "vm/runtime/constraints.h"

#include <string.h>

#include "support/containers.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/state.h"

static ptrdiff_t position_of(const Constraint *constraint, const Loader *loader) {
    for (ptrdiff_t i = 0; i < arrlen(constraint->loaders); i++) {
        if (constraint->loaders[i] == loader) return i;
    }
    return -1;
}

static Constraint *constraint_on(Constraint *constraints, const Loader *loader) {
    for (ptrdiff_t i = 0; i < arrlen(constraints); i++) {
        if (position_of(&constraints[i], loader) >= 0) return &constraints[i];
    }
    return NULL;
}

// The index of the loader's constraint on the entry's name; a new one binds the loader to itself alone.
static ptrdiff_t constraint_ensure(ConstraintEntry *entry, Loader *loader) {
    const Constraint *existing = constraint_on(entry->value, loader);
    if (existing) return existing - entry->value;
    Constraint constraint = {.cls = class_find_loaded(loader, entry->key)};
    arrput(constraint.loaders, loader);
    arrput(entry->value, constraint);
    return arrlen(entry->value) - 1;
}

static bool agree_on(Vm *vm, const char *text, size_t length, Loader *first, Loader *second) {
    const Symbol *name = symbol_intern(vm->symbols, text, length);
    if (hmgeti(vm->runtime->constraints, name) >= 0) {
        symbol_release(vm->symbols, name);
    } else {
        hmput(vm->runtime->constraints, name, NULL);
    }
    ConstraintEntry *entry = hmgetp(vm->runtime->constraints, name);
    const ptrdiff_t kept_index = constraint_ensure(entry, first), merged_index = constraint_ensure(entry, second);
    if (kept_index == merged_index) return true;
    Constraint *kept = &entry->value[kept_index], *merged = &entry->value[merged_index];
    if (kept->cls && merged->cls && kept->cls != merged->cls) return false;
    if (!kept->cls) kept->cls = merged->cls;
    for (ptrdiff_t i = 0; i < arrlen(merged->loaders); i++) arrput(kept->loaders, merged->loaders[i]);
    arrfree(merged->loaders);
    arrdelswap(entry->value, merged_index);
    return true;
}

char *constraints_add(Vm *vm, const Symbol *descriptor, Loader *first, Loader *second) {
    if (first == second) return NULL;
    for (const char *name = descriptor->text; (name = strchr(name, 'L'));) {
        const size_t length = strcspn(++name, ";");
        // No loader of a program can define a class under java/, so all agree on those.
        if (strncmp(name, "java/", strlen("java/")) != 0 && !agree_on(vm, name, length, first, second)) {
            return text_format("%.*s", (int)length, name);
        }
        name += length;
    }
    return NULL;
}

bool constraints_record_class(Vm *vm, Loader *loader, Class *cls) {
    const Class *earlier = class_find_loaded(loader, cls->name);
    if (earlier) return earlier == cls;
    Constraint *constraint = constraint_on(hmget(vm->runtime->constraints, cls->name), loader);
    if (constraint) {
        if (constraint->cls && constraint->cls != cls) return false;
        constraint->cls = cls;
    }
    hmput(loader->dictionary, cls->name, cls);
    return true;
}

const Class *constraints_required_class(Vm *vm, const Loader *loader, const Symbol *name) {
    const Constraint *constraint = constraint_on(hmget(vm->runtime->constraints, name), loader);
    return constraint ? constraint->cls : NULL;
}

void constraints_forget_class(Vm *vm, const Class *cls) {
    Constraint *constraints = hmget(vm->runtime->constraints, cls->name);
    for (ptrdiff_t i = 0; i < arrlen(constraints); i++) {
        if (constraints[i].cls == cls) constraints[i].cls = NULL;
    }
}

static void forget_loader(ConstraintEntry *entry, const Loader *loader) {
    Constraint *constraint = constraint_on(entry->value, loader);
    if (!constraint) return;
    const ptrdiff_t position = position_of(constraint, loader);
    arrdelswap(constraint->loaders, position);
    if (arrlen(constraint->loaders) > 1) return;
    arrfree(constraint->loaders);
    arrdelswap(entry->value, constraint - entry->value);
}

void constraints_forget_loader(Vm *vm, const Loader *loader) {
    for (ptrdiff_t i = hmlen(vm->runtime->constraints) - 1; i >= 0; i--) {
        ConstraintEntry *entry = &vm->runtime->constraints[i];
        forget_loader(entry, loader);
        if (arrlen(entry->value) > 0) continue;
        const Symbol *name = entry->key;
        arrfree(entry->value);
        (void)hmdel(vm->runtime->constraints, name);
        symbol_release(vm->symbols, name);
    }
}
