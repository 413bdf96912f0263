// The inside of an evaluation, for the files that make it up. It evaluates as it parses.
#pragma once

#include "support/string_list.h"
#include "vm/debugger/terminal/expression.h"

typedef enum {
    TERM_VALUE,
    TERM_TEXT, // a string that is not in the heap
    TERM_CLASS,
    TERM_UNKNOWN, // a name that may yet turn out to begin that of a class
} TermKind;

// It holds an object by id, so it outlasts a collection.
typedef struct {
    TermKind kind;
    BasicType type;
    Value value; // for a reference, the id or 0
    const char *text;
    Class *cls;
    Variable variable; // that it was read from, if any
    const Field *field;
} Term;

typedef struct {
    Debugger *d;
    Thread *thread;
    StackWalk walk;
    const char *at;
    int32_t nesting;
    bool is_skipping; // it only parses, as after `false &&`
    bool has_failed, needs_copy;
    Error *err;
    StringList texts; // that terms refer to
} Evaluation;

// Whether there is anything to compute. If not, any term will do as a result.
static inline bool is_live(const Evaluation *e) { return !e->is_skipping && !e->has_failed; }

// ---- terms.c

// Keeps the first failure. Returns a term, for the caller to return.
Term evaluation_fail(Evaluation *e, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Takes it over until the end of the evaluation.
const char *evaluation_keep(Evaluation *e, char *text);

Term term_of(Evaluation *e, BasicType type, Value value);
// NULL for null, and for what is no reference.
Object *term_object(const Evaluation *e, Term term);
// Fails for a class or an unknown name.
Term term_value(Evaluation *e, Term term);
// The same, with a box opened.
Term term_unboxed(Evaluation *e, Term term);
// The characters of a string, or NULL.
const char *term_string(Evaluation *e, Term term);

Term term_of_name(Evaluation *e, const char *name);
Term term_member(Evaluation *e, Term holder, const char *name);
Term term_element(Evaluation *e, Term array, Term index);

// ---- operators.c

bool term_truth(Evaluation *e, Term term);
Term term_convert(Evaluation *e, Term term, BasicType type);
Term term_unary(Evaluation *e, char sign, Term term);
// Any but && and ||.
Term term_binary(Evaluation *e, const char *sign, Term left, Term right);

// ---- invocation.c

// With no receiver, it is a method of the frame's class. `arguments` is a growable array.
Term term_call(Evaluation *e, const Term *receiver, const char *name, const Term *arguments);

// ---- parser.c

// All of e->at.
Term evaluation_parse(Evaluation *e);
