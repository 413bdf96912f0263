#include "vm/threads/access.h"

#include "vm/classfile/opcodes.h"
#include "vm/model/frame.h"
#include "vm/model/object.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/resolve.h"
#include "vm/threads/random.h"

// Offsets that no field has.
enum { MONITOR_OFFSET = 0, INITIALIZATION_OFFSET = 1 };

static uint32_t combine(uint32_t first, uint64_t second) { return (uint32_t)random_mix(random_mix(first) + second); }

// A hidden class's name depends on the order of loading, and so on the schedule.
static uint32_t class_key(const Class *cls) { return cls->is_hidden ? 0 : cls->name->hash; }

static uint32_t site_key(const Method *method, uint32_t bci) {
    return combine(combine(class_key(method->owner), method->name->hash),
                   (uint64_t)method->descriptor->hash << 16 | bci);
}

static bool is_program(const Class *cls) { return cls->loader && !cls->loader->is_privileged; }

// Every thread that starts or ends meets the others in its group.
static bool is_bookkeeping(const Vm *vm, const Method *method) {
    return method->owner == vm->jdk.classes[CLASS_ThreadGroup];
}

// The field that the instruction will use, found without loading or resolving anything; or NULL.
static const Field *peek_field(const Class *from, uint16_t index) {
    if (from->resolutions && from->resolutions[index].field) return from->resolutions[index].field;
    const ClassFile *file = from->file;
    const Symbol *name = constant_text(file, file->constants[index].first);
    const Class *named = name == file->name ? from : class_find_loaded(from->loader, name);
    return named ? field_lookup(named, constant_member_name(file, index), constant_member_descriptor(file, index))
                 : NULL;
}

static uint32_t slots_of(char descriptor) { return descriptor == 'J' || descriptor == 'D' ? 2 : 1; }

static bool describe_field(const Class *from, const Point *point, const Value *stack_top, Access *access) {
    uint16_t index = point->pool_index;
    access->variable = constant_member_name(from->file, index)->hash;
    access->writes = point->opcode == OP_putfield || point->opcode == OP_putstatic;
    const Field *field = peek_field(from, index);
    if (!field) return true;
    access->offset = field->offset;
    if (point->opcode == OP_getstatic || point->opcode == OP_putstatic) {
        access->object = field->owner->mirror;
    } else {
        access->object = stack_top[-1 - (access->writes ? (int32_t)slots_of(field->descriptor->text[0]) : 0)].ref;
    }
    // A constructor that lets `this` escape can race with the readers of a final field.
    return !(field->access & ACC_FINAL) || (access->in_program && !field_is_static(field));
}

static bool describe_element(const Vm *vm, const Value *operands, Access *access) {
    access->object = operands[0].ref;
    if (!access->object) return false;
    const Class *cls = object_class(vm, access->object);
    access->variable = class_key(cls);
    access->offset = vm->layout.array_base + ((uint64_t)(uint32_t)operands[1].i << cls->element_shift);
    return true;
}

bool access_of_bytecode(const Thread *t, Access *access) {
    const Frame *frame = t->frame;
    const Method *method = stack_walk(t).method; // which may have been inlined
    if (is_bookkeeping(t->vm, method)) return false;

    const Point *point = frame_point(frame);
    const Value *stack_top = frame_operand_stack(frame) + point->stack_depth;
    uint8_t opcode = point->opcode;
    *access = (Access){.key = site_key(method, point->bci), .in_program = is_program(method->owner)};
    if (opcode >= OP_getstatic && opcode <= OP_putfield) return describe_field(method->owner, point, stack_top, access);
    if (opcode >= OP_iaload && opcode <= OP_saload) return describe_element(t->vm, stack_top - 2, access);
    if (opcode < OP_iastore || opcode > OP_sastore) return false;
    access->writes = true;
    return describe_element(t->vm, stack_top - (opcode == OP_lastore || opcode == OP_dastore ? 4 : 3), access);
}

bool access_of_monitor(const Thread *t, const Object *object, Access *access) {
    const Vm *vm = t->vm;
    const Method *method = t->frame->code ? t->frame->code->method : NULL;
    if (!method || is_bookkeeping(vm, method) || method->owner == vm->jdk.classes[CLASS_Thread]) return false;
    const Class *cls = object_class(vm, object);
    uint32_t variable = class_key(cls->is_mirror_class ? mirror_class(vm, object) : cls);
    *access = (Access){
        .key = combine(site_key(method, frame_point(t->frame)->bci), variable),
        .variable = variable,
        .object = object,
        .offset = MONITOR_OFFSET,
        .writes = true,
        .in_program = is_program(method->owner),
    };
    return true;
}

bool access_of_unsafe(const Thread *t, const Object *object, uint64_t offset, bool writes, Access *access) {
    const Class *cls = object ? object_class(t->vm, object) : t->vm->jdk.classes[CLASS_Object];
    uint32_t variable = combine(class_key(cls), object && !class_is_array(cls) ? offset : 0);
    *access = (Access){
        .key = combine(variable, writes),
        .variable = variable,
        .object = object ? object : cls->mirror, // native memory counts as one object
        .offset = offset,
        .writes = writes,
    };
    return true;
}

// All initializations count as using one variable, since any two may come to wait for each other.
bool access_of_initialization(const Thread *t, const Class *cls, Access *access) {
    *access = (Access){
        .key = class_key(cls),
        .variable = INITIALIZATION_OFFSET,
        .object = t->vm->jdk.classes[CLASS_Class]->mirror,
        .offset = INITIALIZATION_OFFSET,
        .writes = true,
        .in_program = true,
    };
    return is_program(cls);
}
