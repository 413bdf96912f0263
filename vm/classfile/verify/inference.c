// Verification by type inference (JVMS 4.10.2), for class files that have no stack maps.
// Subroutines have been copied by now, so each call of one is verified with its own types.
#include "vm/classfile/verify/types.h"
#include "vm/classfile/worklist.h"

typedef struct {
    EdgeVisitor edges;
    Verifier *verifier;
    TypeFrame *joins; // by instruction; `locals` is NULL until control first arrives
    Worklist changed;
} Inference;

static bool merge_slots(Verifier *v, SlotType *known, const SlotType *arriving, uint32_t count, bool *changed) {
    for (uint32_t i = 0; i < count; i++) {
        SlotType merged;
        if (!slot_merge(v, known[i], arriving[i], &merged)) return false;
        // The halves of a long and a double merge into nothing.
        if (merged.kind == SLOT_SECOND_HALF && known[i - 1].kind == SLOT_TOP) merged = slot_of(SLOT_TOP);
        *changed |= !slot_equals(merged, known[i]);
        known[i] = merged;
    }
    return verifier_charge(v, count, 0);
}

static bool merge_frame(Verifier *v, TypeFrame *known, const TypeFrame *arriving, bool *changed) {
    if (!known->locals) {
        *known = type_frame_copy(arriving);
        *changed = true;
        return verifier_charge(v, arriving->local_count, known->local_count + known->depth);
    }
    if (known->depth != arriving->depth) return verifier_refuse(v, "Inconsistent stack height");
    *changed |= arriving->is_this_uninitialized && !known->is_this_uninitialized;
    known->is_this_uninitialized |= arriving->is_this_uninitialized;
    if (!merge_slots(v, known->locals, arriving->locals, known->local_count, changed) ||
        !merge_slots(v, known->stack, arriving->stack, known->depth, changed))
        return false;
    for (uint32_t i = 0; i < known->depth; i++)
        if (known->stack[i].kind == SLOT_TOP) return verifier_refuse(v, "Mismatched stack types");
    return true;
}

static bool merge_edge(EdgeVisitor *self, int32_t target, const TypeFrame *frame) {
    Inference *inference = (Inference *)self;
    bool changed = false;
    if (!merge_frame(inference->verifier, &inference->joins[target], frame, &changed)) return false;
    if (changed) worklist_add(&inference->changed, target);
    return true;
}

static bool verify_block(Inference *inference, int32_t first) {
    Verifier *v = inference->verifier;
    const Instruction *code = v->body.instructions;
    verifier_load_frame(v, &inference->joins[first]);
    if (!verifier_charge(v, v->frame.local_count, 0)) return false;
    for (v->index = first; verify_instruction(v, &inference->edges); v->index++) {
        if (!instruction_continues(&code[v->index])) return true;
        if (v->index + 1 == arrlen(code)) return verifier_refuse(v, "Falling off the end of the code");
        if (code[v->index + 1].is_target) return merge_edge(&inference->edges, v->index + 1, &v->frame);
    }
    return false;
}

bool verify_by_inference(Verifier *v) {
    int32_t length = (int32_t)arrlen(v->body.instructions);
    Inference inference = {{merge_edge}, v, NEW_ARRAY(TypeFrame, length), worklist_new(length)};
    verifier_enter_method(v);
    bool ok = merge_edge(&inference.edges, 0, &v->frame);
    for (int32_t index; ok && worklist_take(&inference.changed, &index);) ok = verify_block(&inference, index);
    worklist_free(&inference.changed);
    for (int32_t i = 0; i < length; i++) free(inference.joins[i].locals);
    free(inference.joins);
    return ok;
}
