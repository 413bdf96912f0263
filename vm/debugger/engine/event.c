#include "vm/debugger/engine/event.h"

#include "vm/classfile/bytecode.h"
#include "vm/classfile/reader.h"
#include "vm/debugger/engine/variables.h"
#include "vm/model/clock.h"
#include "vm/probes/shared_access.h"
#include "vm/tracking/tracking.h"

typedef struct ThreadDebugging {
    bool has_branched; // at the last bytecode that was looked at
    uint64_t thrown_id, thrown_depth;
} ThreadDebugging;

static ThreadDebugging *memory_of(Thread *t) {
    if (!t->debugger) t->debugger = NEW(ThreadDebugging);
    return t->debugger;
}

uint64_t walk_depth(const Thread *t, StackWalk walk) {
    enum { INLINED_BITS = 16 };
    if (!walk.method) return 0;
    uint64_t depth = (uint64_t)(walk.frame->slots - t->stack.base) << INLINED_BITS;
    for (uint16_t scope = walk.scope; scope != 0; scope = walk.frame->code->scopes[scope].parent) depth++;
    return depth;
}

Event event_at(Thread *t, Juncture juncture) {
    const StackWalk top = stack_walk(t);
    return (Event){.position = {clock_ticks(t->vm), walk_depth(t, top), t->id, top.method ? top.bci : 0, juncture},
                   .thread = t,
                   .top = top,
                   .cls = top.method ? top.method->owner : NULL,
                   .type = TYPE_VOID};
}

static void describe_field(Event *event, const Point *point, const Value *stack_top) {
    const Method *method = event->top.method;
    const bool writes = point->opcode == OP_putfield || point->opcode == OP_putstatic;
    event->pool_index = point->pool_index;
    event->field = access_peek_field(method->edition, point->pool_index);
    event->type = descriptor_type(constant_member_descriptor(method_file(method), point->pool_index)->text);
    if (writes) event->value = *(stack_top -= basic_type_slots(event->type));
    const bool is_static = point->opcode == OP_getstatic || point->opcode == OP_putstatic;
    if (!is_static && !stack_top[-1].ref) return;
    event->triggers |= 1u << (writes ? ON_WRITE : ON_READ);
    if (!event->field || field_is_static(event->field) != is_static) return;
    event->offset = event->field->offset;
    event->object = is_static ? event->field->owner->mirror : stack_top[-1].ref;
}

static void describe_element(Event *event, const Point *point, const Value *stack_top) {
    const Vm *vm = event->thread->vm;
    const Value *operands = stack_top - (point->opcode == OP_lastore || point->opcode == OP_dastore ? 4 : 3);
    if (!operands[0].ref || (uint32_t)operands[1].i >= (uint32_t)array_length(vm, operands[0].ref)) return;
    const Class *cls = object_class(vm, operands[0].ref);
    event->triggers |= 1u << ON_WRITE;
    event->object = operands[0].ref;
    event->offset = array_class_base(vm, cls) + ((uint64_t)operands[1].i << cls->element_shift);
    event->type = cls->element_type;
    event->value = operands[2];
}

Event event_of_bytecode(Thread *t) {
    Event event = event_at(t, AT_BYTECODE);
    const Point *point = frame_point(t->stack.frame);
    const Value *stack_top = frame_operand_stack(t->stack.frame) + point->stack_depth;
    ThreadDebugging *memory = memory_of(t);
    event.triggers = 1u << ON_STEP | 1u << ON_LOCATION | 1u << ON_LINE;
    if (point->bci == 0 && !memory->has_branched) event.triggers |= 1u << ON_ENTRY;
    Bytecode bytecode;
    memory->has_branched = opcode_info[point->opcode].format == OPERANDS_BRANCH &&
                           bytecode_read(event.top.method->info, point->bci, &bytecode) && bytecode.operand == 0;
    switch (point->opcode) {
    case OP_getstatic ... OP_putfield: describe_field(&event, point, stack_top); break;
    case OP_iastore ... OP_sastore: describe_element(&event, point, stack_top); break;
    case OP_ireturn ... OP_return:
        event.triggers |= 1u << ON_EXIT;
        event.type = event.top.method->return_type;
        if (event.type != TYPE_VOID) event.value = *(stack_top - basic_type_slots(event.type));
        break;
    default: break;
    }
    return event;
}

bool event_is_new_throw(Thread *t) {
    ThreadDebugging *memory = memory_of(t);
    const Frame *frame = t->stack.frame;
    if (!frame->code) return false;
    const uint64_t id = tracker_object_id(t->vm, t->exception), depth = walk_depth(t, stack_walk(t));
    const bool is_passing =
        id == memory->thrown_id && depth < memory->thrown_depth && frame_point(frame)->opcode != OP_athrow;
    memory->thrown_id = id;
    memory->thrown_depth = depth;
    return !is_passing;
}

// By name, since to resolve the handler's class could load it.
static bool is_caught_as(const Class *cls, const ClassFile *file, uint16_t catch_type) {
    while (catch_type && cls && cls->name != constant_text(file, catch_type)) cls = cls->super;
    return cls != NULL;
}

StackWalk event_catcher(const Event *event) {
    const Class *thrown = object_class(event->thread->vm, event->object);
    StackWalk walk = event->top;
    for (; walk.method; stack_walk_next(&walk)) {
        const Attribute table = walk.method->info->handlers;
        for (ByteReader in = reader_over(table.bytes, table.length); reader_remaining(&in) > 0;) {
            const uint16_t start = read_u2(&in), end = read_u2(&in), target = read_u2(&in), catch_type = read_u2(&in);
            if (walk.bci < start || walk.bci >= end || !is_caught_as(thrown, method_file(walk.method), catch_type))
                continue;
            walk.bci = target;
            return walk;
        }
    }
    return walk;
}

Object *walk_receiver(const Thread *t, StackWalk walk) {
    Value receiver = value_none();
    if (walk.method && !method_is_static(walk.method)) variable_read(t, walk, 0, TYPE_REFERENCE, &receiver);
    return receiver.ref;
}
