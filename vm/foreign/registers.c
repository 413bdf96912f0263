#include "vm/foreign/registers.h"

#include <sys/param.h>

// The values of VMStorage.type.
enum { STORAGE_INTEGER, STORAGE_VECTOR, STORAGE_STACK = 3, STORAGE_PLACEHOLDER };
enum { VECTOR_SIZE = 16, NO_PLACE = -1 };

#ifdef __x86_64__
enum { IS_SUPPORTED = true };
#else
enum { IS_SUPPORTED = false };
#endif

static int32_t storage_type(const Vm *vm, const Object *storage) {
    return JDK_VALUE(const int8_t, vm, storage, VMStorage_type);
}

static int32_t integer_place(uint32_t number) {
    enum { RAX = 0, RCX, RDX, RSI = 6, RDI, R8, R9 };
    static const uint32_t in_order[] = {RDI, RSI, RDX, RCX, R8, R9};
    for (size_t i = 0; i < COUNT_OF(in_order); i++)
        if (in_order[i] == number) return PLACE_ARGUMENTS + (int32_t)i;
    return number == RAX ? PLACE_IGNORED : NO_PLACE; // libffi counts the doubles of a variadic call itself
}

static int32_t place_of(const Vm *vm, const Object *storage) {
    if (!storage) return PLACE_OFFSET;
    const uint32_t index = JDK_VALUE(const uint32_t, vm, storage, VMStorage_indexOrOffset);
    const uint32_t slot = index / sizeof(uint64_t);
    switch (storage_type(vm, storage)) {
    case STORAGE_INTEGER: return integer_place(index);
    case STORAGE_VECTOR: return index < PLACE_STACK - PLACE_DOUBLES ? PLACE_DOUBLES + (int32_t)index : NO_PLACE;
    case STORAGE_STACK: return slot < PLACE_LIMIT - PLACE_STACK ? PLACE_STACK + (int32_t)slot : NO_PLACE;
    case STORAGE_PLACEHOLDER: return index <= PLACE_ERRNO ? (int32_t)index : NO_PLACE;
    default: return NO_PLACE;
    }
}

static bool read_arguments(const Vm *vm, const Object *places, Registers *registers) {
    int32_t end = PLACE_STACK;
    for (uint32_t i = 0; i < registers->count; i++) {
        const int32_t place = place_of(vm, array_load_ref(vm, places, (int32_t)i));
        if (place == NO_PLACE) return false;
        registers->places[i] = (uint16_t)place;
        if (place != PLACE_OFFSET) end = MAX(end, place + 1);
    }
    registers->argument_words = (uint32_t)(end - PLACE_ARGUMENTS);
    return true;
}

// Returns the result's letter, or 0.
static char read_results(const Vm *vm, const Object *places, Registers *registers) {
    const int32_t count = array_length(vm, places);
    bool is_vector[MOST_RESULTS] = {false};
    if (count > MOST_RESULTS) return 0;
    for (int32_t i = 0; i < count; i++) {
        const Object *storage = array_load_ref(vm, places, i);
        if (!storage || (uint32_t)storage_type(vm, storage) > STORAGE_VECTOR) return 0;
        is_vector[i] = storage_type(vm, storage) == STORAGE_VECTOR;
    }
    const bool are_alike = count == MOST_RESULTS && is_vector[0] == is_vector[1];
    registers->result_count = (uint32_t)count;
    for (int32_t i = 0; i < count; i++) registers->results[i].word = are_alike ? (uint32_t)i : is_vector[i];
    registers->results[1].offset = is_vector[0] ? VECTOR_SIZE : sizeof(uint64_t);
    return (char)(!are_alike ? 'M' : is_vector[0] ? 'D' : 'W');
}

Registers *registers_read(Thread *t, const Object *argument_places, const Object *result_places) {
    Vm *vm = t->vm;
    if (IS_SUPPORTED && argument_places && result_places) {
        const uint32_t count = (uint32_t)array_length(vm, argument_places);
        Registers *registers = memory_zeroed(1, sizeof(Registers) + count * sizeof(uint16_t));
        registers->count = count;
        char letters[1 + PLACE_LIMIT] = {read_results(vm, result_places, registers)};
        if (letters[0] && read_arguments(vm, argument_places, registers)) {
            memset(letters + 1, 'w', registers->argument_words);
            memset(letters + 1 + PLACE_DOUBLES - PLACE_ARGUMENTS, 'd', PLACE_STACK - PLACE_DOUBLES);
            registers->signature = foreign_start(t) ? host_c_signature(vm->host, letters) : NULL;
        }
        if (registers->signature) return registers;
        free(registers);
    }
    if (!thread_has_exception(t))
        throw_new(t, CLASS_UnsupportedOperationException,
                  "Tenure calls C through java.lang.foreign only as x86-64 does");
    return NULL;
}
