// Calls from java.lang.foreign into C.
#include "vm/foreign/loans.h"
#include "vm/foreign/registers.h"
#include "vm/runtime/define.h"
#include "vm/runtime/initialize.h"

int64_t downcall_open(Thread *t, const Object *argument_places, const Object *result_places) {
    Registers *registers = registers_read(t, argument_places, result_places);
    if (!registers) return 0;
    arrput(t->vm->foreign->downcalls, registers);
    return arrlen(t->vm->foreign->downcalls);
}

void downcall_close(Vm *vm, int64_t id) {
    if (id < 1 || id > arrlen(vm->foreign->downcalls)) return;
    free(vm->foreign->downcalls[id - 1]);
    vm->foreign->downcalls[id - 1] = NULL;
}

// ---- A method for each descriptor, so that the call has a frame like any native's

static void put_shorts(uint8_t **file, const uint16_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        arrput(*file, (uint8_t)(values[i] >> 8));
        arrput(*file, (uint8_t)values[i]);
    }
}
#define PUT_SHORTS(file, ...) put_shorts(file, (uint16_t[]){__VA_ARGS__}, COUNT_OF(((uint16_t[]){__VA_ARGS__})))

static void put_constant(uint8_t **file, uint8_t tag, size_t value, const char *text) {
    arrput(*file, tag);
    PUT_SHORTS(file, (uint16_t)value);
    if (text) memcpy(arraddnptr(*file, value), text, value);
}

// A growable array.
static uint8_t *write_class(const char *name, const char *descriptor) {
    enum { NAME = 1, SUPER_NAME, METHOD_NAME, DESCRIPTOR, THIS, SUPER, POOL_COUNT, VERSION = 52 };
    const char *const texts[] = {name, "java/lang/Object", "call", descriptor};
    uint8_t *file = NULL;
    PUT_SHORTS(&file, 0xcafe, 0xbabe, 0, VERSION, POOL_COUNT);
    for (size_t i = 0; i < COUNT_OF(texts); i++) put_constant(&file, CONSTANT_UTF8, strlen(texts[i]), texts[i]);
    put_constant(&file, CONSTANT_CLASS, NAME, NULL);
    put_constant(&file, CONSTANT_CLASS, SUPER_NAME, NULL);
    PUT_SHORTS(&file, ACC_FINAL, THIS, SUPER, 0, 0);                              // no interfaces or fields
    PUT_SHORTS(&file, 1, ACC_STATIC | ACC_NATIVE, METHOD_NAME, DESCRIPTOR, 0, 0); // and no attributes
    return file;
}

Method *downcall_method(Thread *t, const Symbol *descriptor) {
    Vm *vm = t->vm;
    Method *method = hmget(vm->foreign->downcall_methods, descriptor);
    if (method) return method;
    const Symbol *name = symbol_of(vm->symbols, "java/lang/invoke/Downcall");
    uint8_t *file = write_class(name->text, descriptor->text);
    Class *cls = class_define(
        t, &(ClassDefinition){
               .loader = vm->boot_loader, .name = name, .bytes = file, .size = arrlenu(file), .is_hidden = true});
    arrfree(file);
    symbol_release(vm->symbols, name);
    if (!cls || !class_initialize(t, cls)) return NULL;
    method = &cls->methods[0];
    native_link_downcall(vm, method);
    hmput(vm->foreign->downcall_methods, descriptor, method);
    return method;
}

// ---- Calling

// The last argument is the NativeEntryPoint. NULL if it does not fit the others.
static const Registers *registers_of(const Vm *vm, const NativeArgs *args) {
    const char *descriptor = args->method->descriptor->text;
    Parameter last = {0};
    FOR_EACH_PARAMETER(p, descriptor, 0) last = p;
    const Object *entry = last.type == TYPE_REFERENCE ? args->slots[last.slot].ref : NULL;
    if (!object_is_instance(vm, entry, vm->jdk.classes[CLASS_NativeEntryPoint])) return NULL;
    const uint64_t id = JDK_VALUE(const uint64_t, vm, entry, NativeEntryPoint_downcallStubAddress);
    const Registers *registers = id - 1 < arrlenu(vm->foreign->downcalls) ? vm->foreign->downcalls[id - 1] : NULL;
    return registers && registers->count == last.index && args->method->return_type != TYPE_REFERENCE ? registers
                                                                                                      : NULL;
}

// The array of a heap segment, which a critical function may be given, or NULL.
static Object *array_at(const Vm *vm, const NativeArgs *args, Parameter p) {
    Object *base = p.type == TYPE_REFERENCE ? args->slots[p.slot].ref : NULL;
    const Class *cls = base ? object_class(vm, base) : NULL;
    return cls && class_is_array(cls) && cls->element_type != TYPE_REFERENCE ? base : NULL;
}

// Returns false if there was no room for an array's copy.
static bool place_arguments(Thread *t, const NativeArgs *args, const Registers *registers, uint64_t *words) {
    bool has_room = true;
    uint32_t place = PLACE_IGNORED;
    FOR_EACH_PARAMETER(p, args->method->descriptor->text, 0) {
        if (p.index == registers->count) break;
        if (registers->places[p.index] != PLACE_OFFSET) place = registers->places[p.index];
        Object *array = array_at(t->vm, args, p);
        if (array) {
            const uint64_t copy = critical_begin(t, array);
            has_room &= copy != 0;
            words[place] = copy - array_class_base(t->vm, object_class(t->vm, array));
        } else if (p.type != TYPE_REFERENCE) {
            words[place] += word_of_value(p.type, args->slots[p.slot]);
        }
    }
    return has_room;
}

static void release_arrays(Thread *t, const NativeArgs *args) {
    FOR_EACH_PARAMETER(p, args->method->descriptor->text, 0) {
        Object *array = array_at(t->vm, args, p);
        if (array) critical_end(t, array);
    }
}

static Value take_result(const CFrame *frame, const Registers *registers, const uint64_t *words, BasicType type,
                         uint64_t first_word) {
    Host *host = frame->t->vm->host;
    const bool needs_more = words[PLACE_ERRNO] || registers->result_count > 1 || registers->results[0].word > 0;
    const CAftermath more = needs_more ? host_c_aftermath(host, frame->thread->c_thread) : (CAftermath){0};
    const uint64_t results[] = {first_word, more.second_word};
    const int32_t error = (int32_t)more.error;
    if (words[PLACE_ERRNO]) host_c_write(host, words[PLACE_ERRNO], &error, sizeof error);
    for (uint32_t i = 0; words[PLACE_RESULT_BUFFER] && i < registers->result_count; i++)
        host_c_write(host, words[PLACE_RESULT_BUFFER] + registers->results[i].offset,
                     &results[registers->results[i].word], sizeof *results);
    return type == TYPE_VOID ? value_none() : value_of_word(type, results[registers->results[0].word]);
}

Value downcall_perform(Thread *t, const NativeArgs *args) {
    const Registers *registers = registers_of(t->vm, args);
    if (!registers) return value_bool(throw_new(t, CLASS_InternalError, "a downcall does not fit its entry point"));
    CFrame frame;
    if (!c_frame_begin(&frame, t, NULL)) return value_none();
    uint64_t words[PLACE_LIMIT];
    memset(words, 0, (PLACE_ARGUMENTS + registers->argument_words) * sizeof *words);
    Value result = value_none();
    const bool has_room = place_arguments(t, args, registers, words);
    if (has_room) {
        const CCall call = {words[PLACE_FUNCTION], registers->signature, words + PLACE_ARGUMENTS, false};
        result = take_result(&frame, registers, words, args->method->return_type, c_frame_call(&frame, call));
    }
    release_arrays(t, args);
    c_frame_end(&frame);
    if (!has_room) throw_plain(t, CLASS_OutOfMemoryError);
    return result;
}
