#include "vm/compiler/lookups.h"

#include <string.h>

#include "vm/runtime/dispatch.h"

void lookups_create(Lookups *lookups, const Vm *vm) {
    *lookups = (Lookups){.entries = NEW_ARRAY(LookupEntry, LOOKUP_ENTRIES), .vm = vm};
}

void lookups_free(Lookups *lookups) {
    free(lookups->entries);
    hmfree(lookups->selectors);
}

void lookups_forget_callees(Lookups *lookups) {
    if (lookups->has_callees) memset(lookups->entries, 0, LOOKUP_ENTRIES * sizeof(LookupEntry));
    lookups->has_callees = false;
}

int64_t lookups_selector(Lookups *lookups, const Method *resolved, const Class *named) {
    const Selector selector = {method_id(resolved), named ? named->id : 0};
    hmputs(lookups->selectors, (typeof(*lookups->selectors)){selector});
    return hmgeti(lookups->selectors, selector);
}

Code *select_quietly(Class *receiver, Method *resolved, const Class *named) {
    if (named ? !class_interface_table(receiver, named) : !class_is_subtype(receiver, resolved->owner)) return NULL;
    const Method *method = method_try_select(receiver, resolved);
    return method ? method->code : NULL;
}

static uint64_t kind_of_place(const Class *cls, uint32_t offset, BasicType type) {
    const bool is_reference = type == TYPE_REFERENCE;
    if (!cls || cls->is_mirror_class) return PLACE_OTHER;
    if (class_is_array(cls))
        return (cls->element_type == TYPE_REFERENCE) == is_reference ? PLACE_ELEMENT + cls->element_shift : PLACE_OTHER;
    const Field *field = class_field_at(cls, offset, false);
    if (!field || (field->type == TYPE_REFERENCE) != is_reference) return PLACE_OTHER;
    return is_reference || basic_type_size(field->type) == basic_type_size(type) ? PLACE_FIELD : PLACE_OTHER;
}

static uint64_t work_out(const Lookups *lookups, Class *cls, QuestionKind kind, int64_t number) {
    if (kind == ASKS_PLACE)
        return kind_of_place(cls, (uint32_t)(number / TYPE_LIMIT), (BasicType)(number % TYPE_LIMIT));
    Class *const *classes = lookups->vm->classes;
    if (kind == ASKS_SUBTYPE) return class_is_subtype(cls, classes[number]);
    if (kind == ASKS_STORABLE) return class_is_subtype(cls, classes[number]->component);
    const Selector *selector = &lookups->selectors[number].key;
    return (uintptr_t)select_quietly(cls, method_by_id(lookups->vm, selector->resolved), classes[selector->named]);
}

uint64_t lookups_miss(Lookups *lookups, int64_t key) {
    const int64_t question = key / LOOKUP_STRIDE;
    const QuestionKind kind = (QuestionKind)(question % QUESTION_KINDS);
    const uint64_t answer =
        work_out(lookups, lookups->vm->classes[key % LOOKUP_STRIDE], kind, question / QUESTION_KINDS);
    lookups->has_callees |= kind == ASKS_CALLEE;
    if (answer || kind != ASKS_CALLEE) lookups->entries[key % LOOKUP_ENTRIES] = (LookupEntry){key, answer};
    return answer;
}
