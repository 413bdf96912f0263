#include "vm/foreign/loans.h"

#include "vm/foreign/jni.h"
#include "vm/scheduler/clock.h"

enum { JNI_COMMIT = 1, JNI_ABORT = 2 };

static uint64_t lend(Vm *vm, const void *bytes, size_t size) {
    clock_add_bytes(vm, size);
    return host_c_lend(vm->host, bytes, size);
}

static uint64_t hand_over(const JniCall *call, uint64_t address, uint8_t is_copy) {
    if (!address) return throw_plain(call->t, CLASS_OutOfMemoryError);
    if (call->words[1]) jni_write(call, call->words[1], &is_copy, sizeof is_copy);
    return address;
}

// ---- Copies

uint64_t loan_open(const JniCall *call, const void *bytes, Loan loan) {
    Vm *vm = call->t->vm;
    const uint64_t address = lend(vm, bytes, loan.size);
    if (address) hmput(vm->foreign->loans, address, loan);
    return hand_over(call, address, true);
}

Loan loan_find(const JniCall *call, uint64_t address, BasicType type) {
    const Loan loan = hmget(call->t->vm->foreign->loans, address);
    if (loan.type != type) jni_refuse(call, "a pointer that has been released, or that its counterpart never returned");
    return loan;
}

void loan_close(Vm *vm, uint64_t address) {
    (void)hmdel(vm->foreign->loans, address);
    host_c_end_loan(vm->host, address);
}

uint64_t jni_get_elements(const JniCall *call) {
    const Elements elements = array_elements(call->t->vm, jni_primitive_array(call, call->words[0]));
    return loan_open(call, elements.bytes, (Loan){call->type, elements.size});
}

uint64_t jni_release_elements(const JniCall *call) {
    Vm *vm = call->t->vm;
    const Elements elements = array_elements(vm, jni_primitive_array(call, call->words[0]));
    const uint64_t address = call->words[1];
    const int32_t mode = jni_int(call, 2);
    if (!address) return 0;
    if (loan_find(call, address, call->type).size != elements.size) jni_refuse(call, "the elements of another array");
    if (mode != JNI_ABORT) host_c_take_changes(vm->host, address, elements.bytes, elements.bytes, elements.size);
    if (mode != JNI_COMMIT) loan_close(vm, address);
    return 0;
}

// ---- Critical regions

static CriticalLoan *find_critical(Thread *t, const Object *array) {
    const Foreign *foreign = t->vm->foreign;
    for (ptrdiff_t i = 0; i < arrlen(foreign->criticals); i++) {
        CriticalLoan *loan = &foreign->criticals[i];
        if (loan->thread_id == t->id && weak_ref_peek(t->vm, loan->array) == array) return loan;
    }
    return NULL;
}

uint64_t critical_begin(Thread *t, Object *array) {
    CriticalLoan *outer = find_critical(t, array);
    if (outer) {
        outer->depth++;
        return outer->address;
    }
    const Elements elements = array_elements(t->vm, array);
    const uint64_t address = lend(t->vm, elements.bytes, elements.size);
    if (address)
        arrput(t->vm->foreign->criticals, ((CriticalLoan){address, ref_new(t, REF_WEAK, array), t->id, 1, NULL}));
    return address;
}

bool critical_end(Thread *t, Object *array) {
    Vm *vm = t->vm;
    CriticalLoan *loan = find_critical(t, array);
    if (!loan || --loan->depth > 0) return loan != NULL;
    const Elements elements = array_elements(vm, array);
    host_c_take_changes(vm->host, loan->address, elements.bytes, loan->original ? loan->original : elements.bytes,
                        elements.size);
    host_c_end_loan(vm->host, loan->address);
    ref_delete(t, loan->array);
    free(loan->original);
    *loan = arrpop(vm->foreign->criticals);
    return true;
}

void criticals_copy_originals(Vm *vm) {
    const Foreign *foreign = vm->foreign;
    for (ptrdiff_t i = 0; i < arrlen(foreign->criticals); i++) {
        CriticalLoan *loan = &foreign->criticals[i];
        Object *array = loan->original ? NULL : weak_ref_peek(vm, loan->array);
        if (array) loan->original = memory_copy(array_elements(vm, array).bytes, array_elements(vm, array).size);
    }
}

// HotSpot hands out the array itself, so libraries count on their changes whatever the mode of the release.
uint64_t jni_get_critical(const JniCall *call) {
    return hand_over(call, critical_begin(call->t, jni_primitive_array(call, call->words[0])), false);
}

uint64_t jni_release_critical(const JniCall *call) {
    if (!critical_end(call->t, jni_primitive_array(call, call->words[0])) && call->words[1])
        jni_refuse(call, "an array that is in no critical region of this thread");
    return 0;
}
