#include "support/printable.h"
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/terminal/evaluation.h"
#include "vm/debugger/terminal/values.h"

bool expression_check(const char *text, Error *err) {
    Evaluation e = {.at = text, .is_skipping = true, .err = err};
    evaluation_parse(&e);
    string_list_free(&e.texts);
    return !e.has_failed;
}

static char *text_of(Evaluation *e, Term term) {
    if (term.kind == TERM_TEXT) {
        OWNED_TEXT quoted = text_format("\"%s\"", term.text);
        return text_printable(quoted);
    }
    const Value value = term.type == TYPE_REFERENCE ? value_ref(term_object(e, term)) : term.value;
    return value_shown(e->d->vm, term.type, value, SHOW_IN_DEPTH);
}

// What a call has made exists only in the copy.
static void settle(Evaluation *e, Term term, Want want, uint64_t last_id, Outcome *outcome) {
    const uint64_t id = want == WANT_VARIABLE ? term.variable.holder_id : term.value.bits;
    if (want == WANT_TRUTH) {
        outcome->is_true = term_truth(e, term);
    } else if (want == WANT_TEXT) {
        outcome->text = text_of(e, term);
    } else if (want == WANT_OBJECT && !term_object(e, term)) {
        evaluation_fail(e, "that is no object of the program");
    } else if (id == 0) {
        evaluation_fail(e, "that is no field or element");
    } else if (id > last_id) {
        evaluation_fail(e, "that object was made by the call");
    } else {
        *outcome = (Outcome){.object_id = id, .variable = term.variable, .field = term.field};
    }
}

// Returns false with `needs_copy` set as soon as it meets a call, unless this is a copy.
static bool attempt(Evaluation e, Want want, Outcome *outcome, bool *needs_copy) {
    const uint64_t last_id = debugger_progress(e.d, IN_OBJECTS);
    *outcome = (Outcome){0};
    const Term term = term_value(&e, evaluation_parse(&e));
    if (!e.has_failed) settle(&e, term, want, last_id, outcome);
    string_list_free(&e.texts);
    *needs_copy = e.needs_copy;
    return !e.has_failed;
}

static _Noreturn void answer_from_copy(Evaluation e, Want want) {
    Outcome outcome;
    if (!attempt(e, want, &outcome, &(bool){false})) copy_fail(e.d, e.err->message);
    uint8_t *bytes = NULL;
    PACK(&bytes, outcome);
    if (outcome.text) pack_bytes(&bytes, outcome.text, strlen(outcome.text));
    copy_answer(e.d, bytes, arrlenu(bytes));
    copy_fail(e.d, "it has answered");
}

bool expression_evaluate(Debugger *d, Thread *t, StackWalk walk, const char *text, Want want, Outcome *outcome,
                         Error *err) {
    const Evaluation e = {.d = d, .thread = t, .walk = walk, .at = text, .err = err};
    bool needs_copy;
    if (attempt(e, want, outcome, &needs_copy)) return true;
    if (!needs_copy) return false;
    if (copy_begin(d)) answer_from_copy(e, want);
    Message answer;
    if (!copy_await(d, &answer, err)) return false;
    copy_drop(d);
    ByteReader in = reader_over(answer.bytes, answer.size);
    UNPACK(&in, *outcome);
    if (outcome->text) outcome->text = text_copy((const char *)in.at);
    message_free(&answer);
    return true;
}
