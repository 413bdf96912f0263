// Calls from C to a method handle of java.lang.foreign's.
#include "vm/foreign/registers.h"
#include "vm/host/native_memory.h"
#include "vm/runtime/call_sites.h"

typedef struct Upcall {
    uint64_t id;
    JniRef target; // global
    Registers *registers;
} Upcall;

static void upcall_free(Upcall *upcall) {
    free(upcall->registers);
    free(upcall);
}

void upcalls_free(Foreign *foreign) {
    for (ptrdiff_t i = 0; i < hmlen(foreign->upcalls_by_id); i++) upcall_free(foreign->upcalls_by_id[i].value);
    hmfree(foreign->upcalls_by_id);
    hmfree(foreign->upcalls_by_address);
}

uint64_t upcall_open(Thread *t, Object *target, const Object *argument_places, const Object *result_places) {
    Foreign *foreign = t->vm->foreign;
    Registers *registers = registers_read(t, argument_places, result_places);
    if (!registers) return 0;
    const uint64_t id = ++foreign->upcalls_opened;
    Upcall *upcall = memory_copy(&(Upcall){id, ref_new(t, REF_GLOBAL, target), registers}, sizeof(Upcall));
    const uint64_t address = host_c_upcall_open(t->vm->host, registers->signature, id);
    hmput(foreign->upcalls_by_id, id, upcall);
    hmput(foreign->upcalls_by_address, address, upcall);
    if (!address) upcall_close(t, address);
    return address;
}

bool upcall_close(Thread *t, uint64_t address) {
    Foreign *foreign = t->vm->foreign;
    Upcall *upcall = hmget(foreign->upcalls_by_address, address);
    if (!upcall) return false;
    host_c_upcall_close(t->vm->host, upcall->id);
    if (ref_kind(t, upcall->target) == REF_GLOBAL) ref_delete(t, upcall->target);
    (void)hmdel(foreign->upcalls_by_address, address);
    (void)hmdel(foreign->upcalls_by_id, upcall->id);
    upcall_free(upcall);
    return true;
}

// ---- Performing

// The method behind a handle takes the handle first, and here only primitives after it.
static bool pass_arguments(const Method *entry, const Registers *registers, const uint64_t *words,
                           Argument *arguments) {
    if (descriptor_parameter_count(entry->descriptor->text) != 1 + registers->count) return false;
    FOR_EACH_PARAMETER(p, entry->descriptor->text, 0) {
        if (p.index == 0) continue;
        const uint32_t place = registers->places[p.index - 1];
        if (p.type == TYPE_REFERENCE || place == PLACE_OFFSET) return false;
        arguments[p.index] = (Argument){.value = value_of_word(p.type, words[place])};
    }
    return entry->return_type != TYPE_REFERENCE;
}

// `registers` has no places, since the upcall may have been closed meanwhile.
static void give_result(const CFrame *frame, const CEvent *event, const Registers *registers, const uint64_t *words,
                        uint64_t returned) {
    Host *host = frame->t->vm->host;
    uint64_t results[MOST_RESULTS] = {words[PLACE_ARGUMENTS]}; // as for a structure that is returned in memory
    if (registers->result_count == 1) results[registers->results[0].word] = returned;
    for (uint32_t i = 0; words[PLACE_RESULT_BUFFER] && i < registers->result_count; i++)
        host_c_read(host, words[PLACE_RESULT_BUFFER] + registers->results[i].offset,
                    &results[registers->results[i].word], sizeof *results);
    host_c_write(host, event->words[2], results, sizeof results);
}

void upcall_perform(CFrame *frame, const CEvent *event) {
    Thread *t = frame->t;
    Vm *vm = t->vm;
    HANDLE_SCOPE(t);
    criticals_keep_originals(vm);
    const Upcall *upcall = hmget(vm->foreign->upcalls_by_id, event->words[0]);
    Object *target = NULL;
    uint64_t words[PLACE_LIMIT] = {0};
    if (!upcall || !ref_get(t, upcall->target, &target) || !target ||
        !host_c_read(vm->host, event->words[1], words + PLACE_ARGUMENTS,
                     upcall->registers->argument_words * sizeof *words))
        c_misuse(frame, "it has called an upcall stub whose arena is closed");
    const Registers registers = *upcall->registers;
    NativeMemory *memory = host_native_memory(vm->host);
    if (registers.result_count > 1) words[PLACE_RESULT_BUFFER] = native_memory_allocate(memory, RESULT_BUFFER_SIZE);

    Method *entry = member_name_method(vm, JDK_REF(vm, JDK_REF(vm, target, MethodHandle_form), LambdaForm_vmentry));
    Argument arguments[MAX_PARAMETER_SLOTS];
    arguments[0] = pass_ref(handle_new(t, target));
    if (!pass_arguments(entry, upcall->registers, words, arguments))
        c_abort(frame, "an upcall does not fit its method handle");
    const Value result = call_method(t, entry, arguments);
    if (thread_has_exception(t))
        c_abort(frame, text_format("an upcall has thrown %s", class_java_name(object_class(vm, exception_take(t)))));
    give_result(frame, event, &registers, words, word_of_value(entry->return_type, result));
    native_memory_free(memory, words[PLACE_RESULT_BUFFER]);
}
