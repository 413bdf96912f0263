// Scalar replacement. An object qualifies if every use is of that one allocation, on every path, and only reads or
// writes a known field or element, or asks what the allocation already answers. A null then stands in for it.
#include "vm/escape/linked.h"
#include "vm/optimizer/edit.h"
#include "vm/optimizer/passes.h"
#include "vm/options/options.h"

enum { MAX_ARRAY_LENGTH = 16, NOT_CONSTANT = -1 };

// The value of an operand, if it is a constant that was pushed in the same block and is not negative.
static int32_t constant_operand(const Optimizer *o, int32_t user, int32_t operand) {
    const Instruction *code = o->body.instructions;
    int32_t slot = o->values.depths[user] - code[user].pops + operand;
    for (int32_t i = user; i > 0 && !code[i].is_target; i--) {
        const Instruction *before = &code[i - 1];
        int32_t base = o->values.depths[i - 1] - before->pops;
        if (base > slot) continue;
        const char *shuffle = opcode_shuffle(before->opcode);
        if (!shuffle) return before->opcode == OP_sipush && before->operand >= 0 ? before->operand : NOT_CONSTANT;
        slot = base + shuffle[slot - base] - '0';
    }
    return NOT_CONSTANT;
}

Class *optimizer_allocated_class(const Optimizer *o, int32_t instruction) {
    if (instruction == NO_VALUE) return NULL;
    const Instruction *allocation = &o->body.instructions[instruction];
    if (allocation->opcode == OP_newarray) return o->vm->primitive_arrays[allocation->operand];
    if (allocation->opcode != OP_new && allocation->opcode != OP_anewarray) return NULL;
    Class *named = linked_class(o->vm, &o->body, allocation);
    return named && allocation->opcode == OP_anewarray ? named->array_class : named;
}

static bool is_replaceable_kind(const Optimizer *o, int32_t allocation) {
    const Class *cls = optimizer_allocated_class(o, allocation);
    if (!cls || !o->vm->options->flags.EliminateAllocations) return false;
    if (class_is_array(cls))
        return (uint32_t)constant_operand(o, allocation, 0) <=
               (o->profile ? MAX_SPECULATIVE_ARRAY_LENGTH : MAX_ARRAY_LENGTH);
    return cls->state == STATE_INITIALIZED && !(cls->access & ACC_ABSTRACT) && !class_is_watched(cls) &&
           !cls->is_mirror_class;
}

static bool is_plain_field_access(const Optimizer *o, const Instruction *access) {
    const Field *field = linked_field(o->vm, &o->body, access);
    if (!field || field_is_static(field)) return false;
    const Method *method = scope_method(o->vm, &o->body.scopes[access->scope]);
    return access->opcode == OP_getfield || !(field->access & ACC_FINAL) ||
           (method->is_constructor && method->owner == field->owner);
}

static bool passes_store_check(const Optimizer *o, const Class *array, int32_t store) {
    const Class *stored = optimizer_allocated_class(o, values_maker(&o->values, values_operands(&o->values, store)[2]));
    return array == o->vm->primitive_arrays[TYPE_REFERENCE] || (stored && class_is_subtype(stored, array->component));
}

// `cls` is NULL for the result of a call.
static bool is_removable_use(const Optimizer *o, int32_t maker, const Class *cls, int32_t user, uint32_t operand) {
    const Instruction *use = &o->body.instructions[user];
    switch (use->opcode) {
    case OP_getfield:
    case OP_putfield: return operand == 0 && is_plain_field_access(o, use);
    case OP_iaload ... OP_saload:
    case OP_iastore ... OP_sastore: {
        int32_t index = constant_operand(o, user, 1);
        if (operand != 0 || index == NOT_CONSTANT) return false;
        return !cls || (index < constant_operand(o, maker, 0) &&
                        (use->opcode != OP_aastore || passes_store_check(o, cls, user)));
    }
    case OP_checkcast:
    case OP_instanceof: {
        const Class *wanted = linked_class(o->vm, &o->body, use);
        return wanted && (!cls || use->opcode == OP_instanceof || class_is_subtype(cls, wanted));
    }
    case OP_monitorenter:
    case OP_monitorexit: return o->vm->options->flags.EliminateLocks;
    case OP_arraylength:
    case OP_ifnull:
    case OP_ifnonnull:
    case OP_if_acmpeq:
    case OP_if_acmpne: return true;
    default: return false;
    }
}

static bool may_go_away(const Optimizer *o, int32_t user, uint32_t operand) {
    const Instruction *use = &o->body.instructions[user];
    int32_t first = values_maker(&o->values, values_operands(&o->values, user)[0]);
    if (instruction_is_call(use))
        return inline_is_possible(o, user) || (first != NO_VALUE && instruction_is_call(&o->body.instructions[first]));
    return (use->opcode == OP_putfield || use->opcode == OP_aastore) && operand > 0 && first != NO_VALUE &&
           (instruction_is_call(&o->body.instructions[first]) || is_replaceable_kind(o, first));
}

int32_t *scalars_find_obstacles(const Optimizer *o, bool after_inlining) {
    const Values *values = &o->values;
    int32_t *obstacles = NEW_ARRAY(int32_t, values->length);
    for (int32_t i = 0; i < values->length; i++) {
        bool is_candidate =
            values->depths[i] >= 0 && !values->is_confused[i] &&
            (is_replaceable_kind(o, i) || (after_inlining && instruction_is_call(&o->body.instructions[i])));
        obstacles[i] = is_candidate ? NO_OBSTACLE : i;
    }
    for (int32_t user = 0; user < values->length; user++) {
        for (uint32_t k = 0; values_are_used_by(values, user) && k < o->body.instructions[user].pops; k++) {
            int32_t maker = values_maker(values, values_operands(values, user)[k]);
            if (maker == NO_VALUE || obstacles[maker] != NO_OBSTACLE) continue;
            if (is_removable_use(o, maker, optimizer_allocated_class(o, maker), user, k)) continue;
            if (!after_inlining || !may_go_away(o, user, k)) obstacles[maker] = user;
        }
    }
    return obstacles;
}

// A field or element that is in use.
typedef struct {
    uint32_t key; // its offset or index
    BasicType type;
    uint32_t local;
} Part;

typedef struct {
    Optimizer *optimizer;
    int32_t allocation, array_length;
    const Class *cls;
    Part *parts;       // growable array
    LocalRange locals; // of the parts
    bool has_references;
} Replacement;

static bool is_the_object(const Replacement *r, ValueId value) {
    return values_maker(&r->optimizer->values, value) == r->allocation;
}

static bool is_used_by(const Replacement *r, int32_t user) {
    const Values *values = &r->optimizer->values;
    for (uint32_t k = 0; values_are_used_by(values, user) && k < values->body->instructions[user].pops; k++)
        if (is_the_object(r, values_operands(values, user)[k])) return true;
    return false;
}

static bool accesses_part(uint8_t opcode) {
    return opcode == OP_getfield || opcode == OP_putfield || (opcode >= OP_iaload && opcode <= OP_saload) ||
           (opcode >= OP_iastore && opcode <= OP_sastore);
}

// Adds the part if it is new.
static Part part_of(Replacement *r, int32_t access) {
    const Optimizer *o = r->optimizer;
    Part part = {.local = r->locals.first + r->locals.count};
    if (class_is_array(r->cls)) {
        part.key = (uint32_t)constant_operand(o, access, 1);
        part.type = r->cls->element_type;
    } else {
        const Field *field = linked_field(o->vm, &o->body, &o->body.instructions[access]);
        part.key = field->offset;
        part.type = field->type;
    }
    for (ptrdiff_t i = 0; i < arrlen(r->parts); i++)
        if (r->parts[i].key == part.key) return r->parts[i];
    arrput(r->parts, part);
    r->locals.count += basic_type_slots(part.type);
    r->has_references |= part.type == TYPE_REFERENCE;
    return part;
}

static void rewrite_allocation(const Replacement *r, Patch *patch) {
    if (class_is_array(r->cls)) patch_add(patch, OP_pop, 0);
    for (ptrdiff_t i = 0; i < arrlen(r->parts); i++) {
        patch_zero(patch, r->parts[i].type);
        patch_store(patch, r->parts[i].type, r->parts[i].local);
    }
    patch_add(patch, OP_count_eliminated, (int32_t)r->cls->id);
    patch_add(patch, OP_aconst_null, 0);
}

static void rewrite_access(Replacement *r, int32_t index, Patch *patch) {
    Part part = part_of(r, index);
    bool is_load = r->optimizer->body.instructions[index].pushes > 0;
    if (!is_load) {
        patch_narrow(patch, part.type);
        patch_store(patch, part.type, part.local);
    }
    patch_add(patch, class_is_array(r->cls) ? OP_pop2 : OP_pop, 0);
    if (is_load) patch_load(patch, part.type, part.local);
}

// The branch stays, on a constant, so that the shape of the code and its ticks do too.
static void rewrite_branch(const Replacement *r, int32_t index, Patch *patch) {
    Instruction *branch = &r->optimizer->body.instructions[index];
    const ValueId *operands = values_operands(&r->optimizer->values, index);
    bool are_equal = branch->pops == 2 && is_the_object(r, operands[0]) && is_the_object(r, operands[1]);
    patch_add(patch, branch->pops == 2 ? OP_pop2 : OP_pop, 0);
    patch_add(patch, OP_sipush, are_equal);
    branch->opcode = branch->opcode == OP_if_acmpeq || branch->opcode == OP_ifnull ? OP_ifne : OP_ifeq;
    branch->pops = 1;
}

static void rewrite(Replacement *r, int32_t index) {
    Optimizer *o = r->optimizer;
    const Instruction *use = &o->body.instructions[index];
    Patch patch = patch_at(use);
    if (opcode_info[use->opcode].format == OPERANDS_BRANCH) {
        rewrite_branch(r, index, &patch);
        body_insert(&o->body, index, &patch);
        return;
    }
    if (index == r->allocation)
        rewrite_allocation(r, &patch);
    else if (accesses_part(use->opcode))
        rewrite_access(r, index, &patch);
    else if (use->opcode != OP_checkcast)
        patch_add(&patch, OP_pop, 0);
    if (use->opcode == OP_arraylength) patch_add(&patch, OP_sipush, r->array_length);
    if (use->opcode == OP_monitorenter) patch_add(&patch, OP_count_eliminated, 0);
    if (use->opcode == OP_instanceof)
        patch_add(&patch, OP_sipush, class_is_subtype(r->cls, linked_class(o->vm, &o->body, use)));
    body_replace(&o->body, index, &patch);
}

static bool is_held_before(const Replacement *r, int32_t index) {
    return values_are_holding(&r->optimizer->values, index, r->allocation);
}

// What the object refers to must die when it would have.
static void forget_if_dropped(const Replacement *r, int32_t index, bool is_target) {
    Body *body = &r->optimizer->body;
    if (!r->has_references || index == 0 || is_held_before(r, index)) return;
    if (!is_target && !is_held_before(r, index - 1)) return;
    Patch patch = patch_at(&body->instructions[index]);
    patch_forget(&patch, r->locals.first, r->locals.count);
    body_insert(body, index, &patch);
}

static bool replace_object(Optimizer *o, int32_t allocation) {
    Replacement r = {o, allocation, .cls = optimizer_allocated_class(o, allocation),
                     .locals.first = o->body.max_locals};
    if (class_is_array(r.cls)) r.array_length = constant_operand(o, allocation, 0);
    for (int32_t i = 0; i < o->values.length; i++)
        if (accesses_part(o->body.instructions[i].opcode) && is_used_by(&r, i)) part_of(&r, i);
    bool fits = optimizer_has_room(o, 0, r.locals.count);
    if (fits) {
        optimizer_claim(o, allocation);
        for (int32_t i = o->values.length; i-- > 0;) {
            bool is_target = o->body.instructions[i].is_target;
            if (i == allocation || is_used_by(&r, i)) rewrite(&r, i);
            forget_if_dropped(&r, i, is_target);
        }
        o->body.max_locals += r.locals.count;
    }
    arrfree(r.parts);
    return fits;
}

bool scalars_replace(Optimizer *o) {
    int32_t *obstacles = scalars_find_obstacles(o, false);
    bool changed = false;
    for (int32_t i = 0; i < o->values.length && !changed; i++)
        changed = obstacles[i] == NO_OBSTACLE && replace_object(o, i);
    free(obstacles);
    return changed;
}
