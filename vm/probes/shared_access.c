#include "vm/probes/shared_access.h"

#include "vm/classfile/opcodes.h"
#include "vm/model/frame.h"
#include "vm/model/object.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/resolve.h"
#include "vm/scheduler/random.h"

#include <string.h>

enum { MAX_LIBRARY_DEPTH = 16 }; // how far down a stack the program's call is looked for

static uint32_t combine(uint32_t first, uint64_t second) { return (uint32_t)random_mix(random_mix(first) + second); }

// A hidden class's name depends on the order of loading, and so on the schedule.
static uint32_t class_key(const Class *cls) { return cls->is_hidden ? 0 : cls->name->hash; }

static uint32_t method_key(const Method *method) {
    return combine(class_key(method->owner), (uint64_t)method->name->hash << 32 | method->descriptor->hash);
}

static bool is_program(const Class *cls) { return cls->loader && !cls->loader->is_privileged; }

// Threads meet all the time in the JDK's class initializers, its linking of method handles, and their own exit. No bug
// of the program lies there.
static bool is_machinery(const Vm *vm, const Method *method) {
    const Class *owner = method->owner, *invoke = vm->jdk.classes[CLASS_MethodType];
    if (owner->state == STATE_INITIALIZING || owner == vm->jdk.classes[CLASS_ThreadGroup]) return true;
    if (method_current(method) == vm->jdk.methods[METHOD_Thread_exit]) return true;
    if (!invoke || owner->package != invoke->package || method->is_hidden) return false;
    return !strstr(owner->name->text, "/VarHandle");
}

uint32_t access_key(const Method *method, uint16_t bci, const Method *caller, uint16_t caller_bci) {
    const uint32_t key = combine(method_key(method), bci);
    return caller ? combine(key, (uint64_t)method_key(caller) << 16 | caller_bci) : key;
}

// Starts a SharedAccess with where it is made. In the library, that includes the program's call that led there, so
// that a shared HashMap is told from private ones.
static bool describe_place(const Thread *t, SharedAccess *access) {
    StackWalk walk = stack_walk(t);
    if (!walk.method) return false;
    const StackWalk top = walk;
    *access =
        (SharedAccess){.key = access_key(top.method, top.bci, NULL, 0), .in_program = is_program(walk.method->owner)};
    for (int32_t depth = 0; walk.method && depth < MAX_LIBRARY_DEPTH; depth++, stack_walk_next(&walk)) {
        if (is_program(walk.method->owner)) {
            access->caller = method_key(walk.method);
            access->key = access_key(top.method, top.bci, walk.method, walk.bci);
            break;
        }
        if (is_machinery(t->vm, walk.method)) return false;
    }
    return true;
}

uint32_t access_site(const Thread *t) {
    enum { CALLS = 3 };
    uint32_t site = 0, calls = 0;
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; walk.method && depth < MAX_LIBRARY_DEPTH && calls < CALLS;
         depth++, stack_walk_next(&walk)) {
        if (!is_program(walk.method->owner)) continue;
        site = combine(site, (uint64_t)method_key(walk.method) << 16 | walk.bci);
        calls++;
    }
    return site;
}

const Field *access_peek_field(const Edition *from, uint16_t index) {
    if (from->resolutions[index].field) return from->resolutions[index].field;
    const ClassFile *file = from->file;
    const Symbol *name = constant_text(file, file->constants[index].first);
    const Class *named = name == file->name ? from->owner : class_find_loaded(from->owner->loader, name);
    if (!named) return NULL;
    return field_lookup(named, constant_member_name(file, index), constant_member_descriptor(file, index));
}

static bool describe_field(const Thread *t, const Point *point, const Value *stack_top, SharedAccess *access) {
    const Edition *from = stack_walk(t).method->edition;
    const Field *field = access_peek_field(from, point->pool_index);
    // A constructor that lets `this` escape can race with the readers of a final field.
    if (field && field->access & ACC_FINAL && (field_is_static(field) || !is_program(from->owner))) return false;
    if (!describe_place(t, access)) return false;
    access->variable = constant_member_name(from->file, point->pool_index)->hash;
    access->writes = point->opcode == OP_putfield || point->opcode == OP_putstatic;
    if (!field) return true;
    access->offset = field->offset;
    access->is_volatile = field->access & ACC_VOLATILE;
    if (point->opcode == OP_getstatic || point->opcode == OP_putstatic) {
        access->object = field->owner->mirror;
    } else {
        access->object = stack_top[-1 - (access->writes ? (int32_t)basic_type_slots(field->type) : 0)].ref;
    }
    return true;
}

static bool describe_element(const Thread *t, const Value *operands, bool writes, SharedAccess *access) {
    if (!operands[0].ref || !describe_place(t, access)) return false;
    const Class *cls = object_class(t->vm, operands[0].ref);
    access->variable = class_key(cls);
    access->object = operands[0].ref;
    access->offset = array_class_base(t->vm, cls) + ((uint64_t)(uint32_t)operands[1].i << cls->element_shift);
    access->writes = writes;
    return true;
}

bool access_of_bytecode(const Thread *t, SharedAccess *access) {
    const Point *point = frame_point(t->stack.frame);
    const Value *stack_top = frame_operand_stack(t->stack.frame) + point->stack_depth;
    switch (point->opcode) {
    case OP_getstatic ... OP_putfield: return describe_field(t, point, stack_top, access);
    case OP_iaload ... OP_saload: return describe_element(t, stack_top - 2, false, access);
    case OP_iastore ... OP_sastore: {
        bool is_wide = point->opcode == OP_lastore || point->opcode == OP_dastore;
        return describe_element(t, stack_top - (is_wide ? 4 : 3), true, access);
    }
    default: return false;
    }
}

bool access_of_monitor(const Thread *t, const Object *object, SharedAccess *access) {
    const Vm *vm = t->vm;
    if (!describe_place(t, access) || stack_walk(t).method->owner == vm->jdk.classes[CLASS_Thread]) return false;
    const Class *cls = object_class(vm, object);
    access->variable = class_key(cls->is_mirror_class ? mirror_class(vm, object) : cls);
    access->key = combine(access->key, access->variable);
    access->object = object;
    access->offset = MONITOR_OFFSET;
    access->writes = true;
    return true;
}

bool access_of_unsafe(const Thread *t, const Object *object, uint64_t offset, bool writes, SharedAccess *access) {
    if (!describe_place(t, access)) return false;
    const Class *cls = object ? object_class(t->vm, object) : t->vm->jdk.classes[CLASS_Object];
    access->variable = combine(class_key(cls), object && !class_is_array(cls) ? offset : 0);
    access->key = combine(access->key, access->variable);
    access->object = object ? object : cls->mirror; // native memory counts as one object
    access->offset = offset;
    access->is_volatile = true;
    access->writes = writes;
    return true;
}

// All initializations count as using one variable, since any two may come to wait for each other.
bool access_of_initialization(const Thread *t, const Class *cls, SharedAccess *access) {
    *access = (SharedAccess){
        .key = class_key(cls),
        .variable = INITIALIZATION_OFFSET,
        .caller = INITIALIZATION_OFFSET,
        .object = t->vm->jdk.classes[CLASS_Class]->mirror,
        .offset = INITIALIZATION_OFFSET,
        .writes = true,
        .in_program = true,
    };
    return is_program(cls) && !cls->is_hidden;
}
