// What guards and branches have shown about values.
#include "vm/compiler/frontend/builder.h"

struct Fact {
    FactKind kind;
    const void *subject; // a Class, the Knowledge of an array, or NULL
    const IrBlock *block;
    Fact *earlier;
};

enum { LATEST_FACTS = 24 }; // no search looks further back

Knowledge *knowledge_of(const Builder *b, IrNode *value) {
    if (!value->known) value->known = IR_NEW(b->graph, Knowledge, 1);
    return value->known;
}

void learn_in(const Builder *b, const IrBlock *block, Knowledge *known, FactKind kind, const void *subject) {
    Fact *fact = IR_NEW(b->graph, Fact, 1);
    *fact = (Fact){kind, subject, block, known->facts};
    known->facts = fact;
}

void learn(const Builder *b, IrNode *value, FactKind kind, const void *subject) {
    if (!ir_is_constant(value)) learn_in(b, b->path->block, knowledge_of(b, value), kind, subject);
}

static bool implies(const Fact *fact, FactKind kind, const void *subject) {
    if (kind == FACT_INSTANCE)
        return (fact->kind == FACT_EXACT || fact->kind == FACT_INSTANCE) && class_is_subtype(fact->subject, subject);
    return fact->kind == kind && (!subject || fact->subject == subject);
}

static const Fact *find(const IrBlock *block, const Knowledge *known, FactKind kind, const void *subject) {
    const Fact *fact = known ? known->facts : NULL;
    for (int32_t left = LATEST_FACTS; fact && left > 0; fact = fact->earlier, left--) {
        if (implies(fact, kind, subject) && ir_dominates(fact->block, block)) return fact;
    }
    return NULL;
}

bool is_known_in(const IrBlock *block, const Knowledge *known, FactKind kind, const void *subject) {
    return find(block, known, kind, subject) != NULL;
}

bool is_known(const Builder *b, const IrNode *value, FactKind kind, const void *subject) {
    return is_known_in(b->path->block, value->known, kind, subject);
}

Class *exact_class(const Builder *b, const IrNode *value) {
    const Fact *fact = find(b->path->block, value->known, FACT_EXACT, NULL);
    return fact ? (Class *)fact->subject : NULL;
}

void set_hint(const Builder *b, IrNode *value, Value hint) {
    Knowledge *known = knowledge_of(b, value);
    known->hint = hint;
    known->has_hint = true;
}

bool get_hint(const IrNode *value, Value *hint) {
    if (ir_is_constant(value)) {
        *hint = value_long(value->constant);
        return true;
    }
    if (value->known) *hint = value->known->hint;
    return value->known && value->known->has_hint;
}

Object *hinted_object(const IrNode *value) {
    return value->known && value->known->has_hint ? value->known->hint.ref : NULL;
}
