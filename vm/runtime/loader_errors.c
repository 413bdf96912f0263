#include "vm/runtime/loader_errors.h"

#include "vm/model/object.h"
#include "vm/runtime/access.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/loading.h"

static char *place_with_parent(Thread *t, const Class *cls) {
    OWNED_TEXT place = class_describe_places(t->vm, cls, NULL);
    if (cls->loader->is_builtin) return text_copy(place);
    const Loader *parent = loader_of(t, JDK_REF(t->vm, cls->loader->object, ClassLoader_parent));
    return text_format("%s, parent loader %s", place, parent->description);
}

bool throw_loader_conflict(Thread *t, const Loader *loader, const Class *cls) {
    const Class *loaded = class_find_loaded(loader, cls->name);
    const Class *other = loaded ? loaded : constraints_required_class(t->vm, loader, cls->name);
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT place = place_with_parent(t, other);
    if (loaded) {
        return throw_new(t, CLASS_LinkageError, "loader %s attempted duplicate %s definition for %s. (%s)",
                         loader->description, class_kind_word(cls), name, place);
    }
    return throw_new(
        t, CLASS_LinkageError,
        "loader constraint violation: loader %s wants to load %s %s. A different %s with the same name was "
        "previously loaded by %s. (%s)",
        loader->description, class_kind_word(cls), name, class_kind_word(other), other->loader->description, place);
}

// The parts that the messages about two classes share.
typedef struct {
    char *first, *second, *type, *places;
} Parties;

static Parties parties_of(Thread *t, const Class *first, const Class *second, const char *type) {
    OWNED_TEXT first_place = place_with_parent(t, first);
    OWNED_TEXT second_place = place_with_parent(t, second);
    return (Parties){class_java_name(first), class_java_name(second), name_with_dots(type),
                     text_format("%s; %s", first_place, second_place)};
}

static bool parties_free(const Parties *parties) {
    free(parties->first);
    free(parties->second);
    free(parties->type);
    free(parties->places);
    return false;
}

bool throw_member_conflict(Thread *t, const Class *from, const Class *owner, const Symbol *name,
                           const Symbol *descriptor, const char *type) {
    const Parties parties = parties_of(t, from, owner, type);
    if (descriptor->text[0] == '(') {
        OWNED_TEXT spelling = method_spelling(owner, name, descriptor);
        throw_new(t, CLASS_LinkageError,
                  "loader constraint violation: when resolving %smethod '%s' the class loader %s of the current class, "
                  "%s, and the class loader %s for the method's defining class, %s, have different Class objects for "
                  "the type %s used in the signature (%s)",
                  class_is_interface(owner) ? "interface " : "", spelling, from->loader->description, parties.first,
                  owner->loader->description, parties.second, parties.type, parties.places);
    } else {
        throw_new(t, CLASS_LinkageError,
                  "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s of the "
                  "current class, %s, and the class loader %s for the field's defining %s, %s, have different Class "
                  "objects for type %s (%s)",
                  name->text, parties.type, from->loader->description, parties.first, owner->loader->description,
                  class_kind_word(owner), parties.second, parties.type, parties.places);
    }
    return parties_free(&parties);
}

bool throw_override_conflict(Thread *t, const Class *cls, const Method *method, const Method *inherited,
                             const char *type) {
    const Parties parties = parties_of(t, method->owner, inherited->owner, type);
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    throw_new(t, CLASS_LinkageError,
              "loader constraint violation for class %s: when selecting overriding method '%s' the class loader %s of "
              "the selected method's type %s, and the class loader %s for its super type %s have different Class "
              "objects for the type %s used in the signature (%s)",
              name, spelling, method->owner->loader->description, parties.first, inherited->owner->loader->description,
              parties.second, parties.type, parties.places);
    return parties_free(&parties);
}
