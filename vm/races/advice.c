#include "vm/races/advice.h"

#include "support/containers.h"
#include "support/printable.h"
#include "vm/races/roles.h"

static char *for_library_class(const Class *cls) {
    OWNED_TEXT name = class_java_name(cls);
    const char *replacement = role_replacement(cls);
    return text_format("%s is not safe to share. Hold one lock around every use, or %s %s.", name,
                       replacement ? "use" : "give", replacement ? replacement : "each thread its own");
}

static const char *atomic_class(const Field *field) {
    if (field->type == TYPE_INT) return "an AtomicInteger";
    if (field->type == TYPE_LONG) return "an AtomicLong";
    return field->type == TYPE_BOOLEAN ? "an AtomicBoolean" : "an AtomicReference";
}

// One access holds a lock, and the other none.
static char *for_missing_lock(const Race *race, const Circumstances *c) {
    const bool first_is_locked = race->first.locks;
    const char *lock = (first_is_locked ? race->first : race->second).locks[0];
    if (c->is_update && c->field && c->field->type != TYPE_REFERENCE && c->field->type != TYPE_BOOLEAN)
        return text_format("Hold %s for both.", lock);
    if (first_is_locked ? c->second_writes : c->first_writes) return text_format("Hold %s for the write too.", lock);
    return text_format("Hold %s for the read too%s.", lock, c->field ? ", or make the field volatile" : "");
}

static char *advise(const Race *race, const Circumstances *c) {
    if (c->library_class) return for_library_class(c->library_class);
    if (c->field && c->field->access & ACC_FINAL)
        return text_copy("Let no other thread see the object until its constructor has returned.");
    if (race->first.locks && race->second.locks)
        return text_format("Hold the same lock for both: one holds %s, and the other %s.", race->first.locks[0],
                           race->second.locks[0]);
    if (race->first.locks || race->second.locks) return for_missing_lock(race, c);
    if (!c->field)
        return text_copy("Hold one lock for both, or use an atomic array: an array's elements are never volatile.");
    if (c->is_update)
        return text_format("Hold one lock for both, or use %s: volatile would not make the update atomic.",
                           atomic_class(c->field));
    if (c->first_has_ended) return text_format("Join \"%s\" first, or make the field volatile.", race->first.thread);
    return text_copy("Make the field volatile, or hold one lock for both.");
}

char *advice_for(const Race *race, const Circumstances *circumstances) {
    OWNED_TEXT text = advise(race, circumstances);
    return text_printable(text);
}
