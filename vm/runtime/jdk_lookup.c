#include "vm/runtime/jdk_lookup.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/state.h"

typedef struct {
    uint32_t id; // a JdkClass, JdkField, JdkOptionalField or JdkMethod
    Releases releases;
    JdkClass owner;
    bool is_static, is_injected; // of a field
    const char *name, *descriptor;
} Listing;

// Each has no name if the release lacks it.
struct JdkNames {
    Listing classes[JDK_CLASS_COUNT], fields[JDK_FIELD_COUNT], optional_fields[JDK_OPTIONAL_FIELD_COUNT],
        methods[JDK_METHOD_COUNT];
};

#define LISTING(number, cls, member, type, ...)                                   \
    .id = (number), .owner = CLASS_##cls, .name = (member), .descriptor = (type), \
    .releases = (Releases)(__VA_ARGS__ + 0)

static const Listing class_listings[] = {
#define JDK_CLASS(cls, name, ...) {LISTING(CLASS_##cls, cls, name, NULL, __VA_ARGS__)},
#define JDK_CLASS_BECOMES JDK_CLASS
#include "vm/model/jdk_names.def"
};

static const Listing field_listings[] = {
#define JDK_FIELD(cls, field, type, ...) {LISTING(FIELD_##cls##_##field, cls, #field, type, __VA_ARGS__)},
#define JDK_STATIC(cls, field, type, ...) \
    {LISTING(FIELD_##cls##_##field, cls, #field, type, __VA_ARGS__), .is_static = true},
#define JDK_INJECTED(cls, field, type, ...) \
    {LISTING(FIELD_##cls##_##field, cls, #field, type, __VA_ARGS__), .is_injected = true},
#define JDK_FIELD_BECOMES(cls, field, new_owner, name, type, releases) \
    {LISTING(FIELD_##cls##_##field, new_owner, name, type, releases)},
#include "vm/model/jdk_names.def"
};

static const Listing optional_field_listings[] = {
#define JDK_OPTIONAL_FIELD(cls, field, type) {LISTING(OPTIONAL_FIELD_##cls##_##field, cls, #field, type, )},
#include "vm/model/jdk_names.def"
};

static const Listing method_listings[] = {
#define JDK_METHOD(cls, method, name, type, ...) {LISTING(METHOD_##cls##_##method, cls, name, type, __VA_ARGS__)},
#define JDK_METHOD_BECOMES JDK_METHOD
#include "vm/model/jdk_names.def"
};

static void select_listings(JdkNames *names, Listing *selected, const Listing *all, size_t count,
                            const JavaRelease *release) {
    for (const Listing *listing = all; listing < all + count; listing++) {
        const bool has_owner = selected == names->classes || names->classes[listing->owner].name;
        if (has_owner && release_is(release, listing->releases)) selected[listing->id] = *listing;
    }
}

JdkNames *jdk_names_new(const JavaRelease *release) {
    JdkNames *names = NEW(JdkNames);
    select_listings(names, names->classes, class_listings, COUNT_OF(class_listings), release);
    select_listings(names, names->fields, field_listings, COUNT_OF(field_listings), release);
    select_listings(names, names->optional_fields, optional_field_listings, COUNT_OF(optional_field_listings), release);
    select_listings(names, names->methods, method_listings, COUNT_OF(method_listings), release);
    return names;
}

void jdk_lookup_create(Vm *vm) {
    vm->jdk.names = jdk_names_new(vm->release);
    for (JdkClass id = 0; id < JDK_CLASS_COUNT; id++) {
        const char *text = jdk_class_name(vm->jdk.names, id);
        const Symbol *name = text ? symbol_of(vm->symbols, text) : NULL;
        if (name) hmput(vm->runtime->jdk_classes, name, id);
    }
}

JdkClass jdk_class_id(const Vm *vm, const Symbol *name) {
    const JdkClassEntry *entry = hmgetp_null(vm->runtime->jdk_classes, name);
    return entry ? entry->value : JDK_CLASS_COUNT;
}

const char *jdk_class_name(const JdkNames *names, JdkClass id) { return names->classes[id].name; }

static bool is_member_of(const Listing *member, JdkClass id) { return member->owner == id && member->name; }

uint32_t jdk_injected_field_count(const JdkNames *names, JdkClass id) {
    uint32_t count = 0;
    for (JdkField f = 0; id != JDK_CLASS_COUNT && f < JDK_FIELD_COUNT; f++) {
        count += is_member_of(&names->fields[f], id) && names->fields[f].is_injected;
    }
    return count;
}

void jdk_inject_fields(Vm *vm, Class *cls, JdkClass id) {
    for (JdkField f = 0; id != JDK_CLASS_COUNT && f < JDK_FIELD_COUNT; f++) {
        const Listing *field = &vm->jdk.names->fields[f];
        if (!is_member_of(field, id) || !field->is_injected) continue;
        cls->fields[cls->field_count++] = (Field){
            .owner = cls,
            .name = symbol_of(vm->symbols, field->name),
            .descriptor = symbol_of(vm->symbols, field->descriptor),
            .access = ACC_PRIVATE,
            .type = descriptor_type(field->descriptor),
        };
    }
}

static bool is_named(const Listing *member, const Symbol *name, const Symbol *descriptor) {
    return symbol_is(name, member->name) && symbol_is(descriptor, member->descriptor);
}

static bool declares_field(const ClassFile *file, const Listing *wanted) {
    for (uint32_t i = 0; i < file->field_count; i++) {
        const FieldInfo *field = &file->fields[i];
        if (is_named(wanted, field->name, field->descriptor))
            return !!(field->access & ACC_STATIC) == wanted->is_static;
    }
    return false;
}

static bool declares_method(const ClassFile *file, const Listing *wanted) {
    for (uint32_t i = 0; i < file->method_count; i++) {
        if (is_named(wanted, file->methods[i].name, file->methods[i].descriptor)) return true;
    }
    return false;
}

static char *describe_missing(const JdkNames *names, const char *kind, const Listing *member) {
    return text_format("Tenure needs the %s %s.%s:%s, which this JDK does not have", kind,
                       jdk_class_name(names, member->owner), member->name, member->descriptor);
}

char *jdk_missing_member(const JdkNames *names, const ClassFile *file, JdkClass id) {
    if (id == JDK_CLASS_COUNT) return NULL;
    for (const Listing *field = names->fields; field < names->fields + JDK_FIELD_COUNT; field++) {
        if (is_member_of(field, id) && !field->is_injected && !declares_field(file, field))
            return describe_missing(names, field->is_static ? "static field" : "field", field);
    }
    for (const Listing *method = names->methods; method < names->methods + JDK_METHOD_COUNT; method++) {
        if (is_member_of(method, id) && !declares_method(file, method))
            return describe_missing(names, "method", method);
    }
    return NULL;
}

static const Field *find_field(const Class *cls, const Listing *wanted) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (!field->info == wanted->is_injected && !!(field->access & ACC_STATIC) == wanted->is_static &&
            is_named(wanted, field->name, field->descriptor))
            return field;
    }
    return NULL;
}

static uint32_t required_offset(const Class *cls, const Listing *wanted) {
    const Field *field = find_field(cls, wanted);
    ASSERT(field, "%s was defined without its field %s", cls->name->text, wanted->name);
    return field->offset;
}

static Method *required_method(const Class *cls, const Listing *wanted) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        if (is_named(wanted, cls->methods[i].name, cls->methods[i].descriptor)) return &cls->methods[i];
    }
    UNREACHABLE("%s was defined without its method %s", cls->name->text, wanted->name);
}

void jdk_note_class(Vm *vm, Class *cls, JdkClass id) {
    if (id == JDK_CLASS_COUNT) return;
    const JdkNames *names = vm->jdk.names;
    vm->jdk.classes[id] = cls;
    for (JdkField f = 0; f < JDK_FIELD_COUNT; f++) {
        if (is_member_of(&names->fields[f], id)) vm->jdk.offsets[f] = required_offset(cls, &names->fields[f]);
    }
    for (JdkOptionalField f = 0; f < JDK_OPTIONAL_FIELD_COUNT; f++) {
        const Listing *field = &names->optional_fields[f];
        if (is_member_of(field, id)) vm->jdk.optional_fields[f] = find_field(cls, field);
    }
    for (JdkMethod m = 0; m < JDK_METHOD_COUNT; m++) {
        if (is_member_of(&names->methods[m], id)) vm->jdk.methods[m] = required_method(cls, &names->methods[m]);
    }
}

bool jdk_has_class(const Vm *vm, JdkClass id) { return vm->jdk.names->classes[id].name != NULL; }
bool jdk_has_field(const Vm *vm, JdkField id) { return vm->jdk.names->fields[id].name != NULL; }
bool jdk_has_method(const Vm *vm, JdkMethod id) { return vm->jdk.names->methods[id].name != NULL; }

Method *jdk_method(Thread *t, JdkMethod id) {
    ASSERT(jdk_has_method(t->vm, id), "Java %d has no method number %d", t->vm->release->feature, id);
    return jdk_class(t, t->vm->jdk.names->methods[id].owner) ? t->vm->jdk.methods[id] : NULL;
}
