// Verification by type checking (JVMS 4.10.1): one pass over the code, against the frames of its StackMapTable.
#include "vm/classfile/reader.h"
#include "vm/classfile/verify/types.h"

enum {
    FRAME_SAME_WITH_ITEM = 64,
    FRAME_RESERVED = 128,
    FRAME_SAME_WITH_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251, // those below it chop locals, and those above append them
    FRAME_FULL = 255,
};

typedef struct {
    EdgeVisitor edges;
    Verifier *verifier;
    TypeFrame *declared; // by instruction; `locals` is NULL where there is none
} Checker;

static bool refuse_format(Verifier *v, const char *problem) {
    v->fault->error_class = "java/lang/ClassFormatError";
    return error_set(&v->fault->error, "StackMapTable format error: %s", problem);
}

static int compare_bci(const void *bci, const void *instruction) {
    return *(const int32_t *)bci - ((const Instruction *)instruction)->bci;
}

// The instruction that starts at `bci`, or -1.
static int32_t instruction_at(const Body *body, int32_t bci) {
    const Instruction *found =
        bsearch(&bci, body->instructions, arrlenu(body->instructions), sizeof(Instruction), compare_bci);
    return found ? (int32_t)(found - body->instructions) : -1;
}

static bool read_type(Verifier *v, ByteReader *in, SlotType *type) {
    uint8_t tag = read_u1(in);
    if (tag > SLOT_UNINITIALIZED) return refuse_format(v, "bad verification type");
    *type = slot_of(tag);
    if (tag == SLOT_OBJECT) {
        uint16_t index = read_u2(in);
        if (constant_tag(v->file, index) != CONSTANT_CLASS) return refuse_format(v, "bad class index");
        type->name = constant_text(v->file, index);
    } else if (tag == SLOT_UNINITIALIZED) {
        type->origin = instruction_at(&v->body, read_u2(in));
        if (type->origin < 0 || v->body.instructions[type->origin].opcode != OP_new)
            return refuse_format(v, "bad offset for Uninitialized");
    }
    return true;
}

static bool append_types(Verifier *v, ByteReader *in, uint32_t count, SlotType *slots, uint32_t *used, uint32_t limit) {
    for (; count > 0; count--) {
        SlotType type = {0};
        if (!read_type(v, in, &type)) return false;
        if (*used + slot_is_wide(type) >= limit) return refuse_format(v, "bad type array size");
        slots[(*used)++] = type;
        if (slot_is_wide(type)) slots[(*used)++] = slot_of(SLOT_SECOND_HALF);
    }
    return true;
}

static bool append_locals(Verifier *v, ByteReader *in, uint32_t count, TypeFrame *frame) {
    uint32_t first = frame->local_count;
    if (!append_types(v, in, count, frame->locals, &frame->local_count, v->body.max_locals)) return false;
    for (uint32_t i = first; i < frame->local_count; i++)
        frame->is_this_uninitialized |= frame->locals[i].kind == SLOT_UNINITIALIZED_THIS;
    return true;
}

static bool append_stack(Verifier *v, ByteReader *in, uint32_t count, TypeFrame *frame) {
    return append_types(v, in, count, frame->stack, &frame->depth, v->body.max_stack);
}

static bool chop_locals(Verifier *v, uint32_t count, TypeFrame *frame) {
    for (; count > 0; count--) {
        if (frame->local_count == 0) return refuse_format(v, "bad chop");
        frame->local_count -= frame->locals[frame->local_count - 1].kind == SLOT_SECOND_HALF ? 2 : 1;
    }
    frame->is_this_uninitialized = false;
    for (uint32_t i = 0; i < frame->local_count; i++)
        frame->is_this_uninitialized |= frame->locals[i].kind == SLOT_UNINITIALIZED_THIS;
    return true;
}

// Turns the previous frame into the next one.
static bool read_frame(Verifier *v, ByteReader *in, TypeFrame *frame, int32_t *bci) {
    uint32_t kind = read_u1(in);
    if (kind >= FRAME_RESERVED && kind < FRAME_SAME_WITH_ITEM_EXTENDED) return refuse_format(v, "reserved frame type");
    *bci += 1 + (int32_t)(kind < FRAME_RESERVED ? kind % FRAME_SAME_WITH_ITEM : read_u2(in));
    frame->depth = 0;
    if (kind < FRAME_SAME_WITH_ITEM || kind == FRAME_SAME_EXTENDED) return true;
    if (kind <= FRAME_SAME_WITH_ITEM_EXTENDED) return append_stack(v, in, 1, frame);
    if (kind < FRAME_SAME_EXTENDED) return chop_locals(v, FRAME_SAME_EXTENDED - kind, frame);
    if (kind < FRAME_FULL) return append_locals(v, in, kind - FRAME_SAME_EXTENDED, frame);
    frame->local_count = 0;
    frame->is_this_uninitialized = false;
    return append_locals(v, in, read_u2(in), frame) && append_stack(v, in, read_u2(in), frame);
}

static bool read_frames(Verifier *v, TypeFrame *declared) {
    if (v->method->stack_map.length == 0) return true;
    ByteReader in = reader_over(v->method->stack_map.bytes, v->method->stack_map.length);
    uint32_t parameter_slots = verifier_enter_method(v);
    TypeFrame frame = v->frame;
    frame.local_count = parameter_slots;
    int32_t bci = -1;
    for (uint16_t count = read_u2(&in); count > 0; count--) {
        if (!read_frame(v, &in, &frame, &bci)) return false;
        if (in.overrun) break;
        int32_t index = instruction_at(&v->body, bci);
        if (index < 0) return verifier_refuse(v, "StackMapTable error: bad offset");
        if (!verifier_charge(v, v->body.max_locals, frame.local_count + frame.depth)) return false;
        declared[index] = type_frame_copy(&frame);
    }
    return (!in.overrun && reader_remaining(&in) == 0) || refuse_format(v, "wrong attribute size");
}

static bool check_frame(Verifier *v, const TypeFrame *frame, const TypeFrame *declared) {
    const char *problem = "Inconsistent stackmap frames at branch target";
    if (frame->depth != declared->depth || (frame->is_this_uninitialized && !declared->is_this_uninitialized))
        return verifier_refuse(v, problem);
    for (uint32_t i = 0; i < declared->local_count; i++)
        if (!slot_require(v, frame->locals[i], declared->locals[i], problem)) return false;
    for (uint32_t i = 0; i < declared->depth; i++)
        if (!slot_require(v, frame->stack[i], declared->stack[i], problem)) return false;
    return verifier_charge(v, declared->local_count + declared->depth, 0);
}

static bool check_edge(EdgeVisitor *self, int32_t target, const TypeFrame *frame) {
    Checker *checker = (Checker *)self;
    const TypeFrame *declared = &checker->declared[target];
    if (!declared->locals) return verifier_refuse(checker->verifier, "Expecting a stackmap frame at branch target");
    return check_frame(checker->verifier, frame, declared);
}

static bool check_code(Checker *checker) {
    Verifier *v = checker->verifier;
    verifier_enter_method(v);
    bool is_reached = true;
    for (int32_t i = 0; i < arrlen(v->body.instructions); i++) {
        v->index = i;
        const TypeFrame *declared = &checker->declared[i];
        if (declared->locals) {
            if (is_reached && !check_frame(v, &v->frame, declared)) return false;
            verifier_load_frame(v, declared);
        } else if (!is_reached) {
            return verifier_refuse(v, "Expecting a stack map frame");
        }
        if (!verify_instruction(v, &checker->edges)) return false;
        is_reached = instruction_continues(&v->body.instructions[i]);
    }
    return !is_reached || verifier_refuse(v, "Control flow falls through code end");
}

bool verify_by_stack_maps(Verifier *v) {
    if (v->body.had_subroutines) return verifier_refuse(v, "Bad instruction: jsr or ret");
    Checker checker = {{check_edge}, v, NEW_ARRAY(TypeFrame, arrlen(v->body.instructions))};
    bool ok = read_frames(v, checker.declared) && check_code(&checker);
    for (ptrdiff_t i = 0; i < arrlen(v->body.instructions); i++) free(checker.declared[i].locals);
    free(checker.declared);
    return ok;
}
