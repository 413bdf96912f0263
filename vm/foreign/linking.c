// Finding a native method's function, and calling it.
#include "vm/classfile/utf8.h"
#include "vm/foreign/jni.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/strings.h"

#include <ctype.h>
#include <stdio.h>

static char letter_of(BasicType type) { return type == TYPE_FLOAT ? 'f' : type == TYPE_DOUBLE ? 'd' : 'w'; }

static void set_link(Foreign *foreign, Method *method, NativeLink link) {
    if (!method->native_link) {
        arrput(foreign->links, link);
        method->native_link = (uint32_t)arrlenu(foreign->links);
    }
    foreign->links[method->native_link - 1] = link;
}

static NativeLink link_of(const Foreign *foreign, const Method *method) {
    return method->native_link ? foreign->links[method->native_link - 1] : (NativeLink){0};
}

void native_link(Vm *vm, Method *method, uint64_t function) {
    char letters[3 + MAX_PARAMETER_SLOTS + 1] = {letter_of(method->return_type), 'w', 'w'};
    FOR_EACH_PARAMETER(p, method->descriptor->text, 0) letters[3 + p.index] = letter_of(p.type);
    const bool is_brief = method->owner->loader->is_privileged && symbol_is(method->name, "initIDs");
    set_link(vm->foreign, method, (NativeLink){function, host_c_signature(vm->host, letters), is_brief, false});
}

void native_link_downcall(Vm *vm, Method *method) { set_link(vm->foreign, method, (NativeLink){.is_downcall = true}); }

// ---- By name, as the JNI specification spells it

static void put_escaped(char **name, const char *text, const char *end) {
    for (const uint8_t *next = (const uint8_t *)text; next < (const uint8_t *)end;) {
        const uint32_t unit = utf8_decode(&next, (const uint8_t *)end);
        char piece[16] = {(char)unit};
        if (unit == '/') {
            piece[0] = '_';
        } else if (unit == '_' || unit == ';' || unit == '[') {
            snprintf(piece, sizeof piece, "_%d", unit == '_' ? 1 : unit == ';' ? 2 : 3);
        } else if (unit > INT8_MAX || !isalnum((int)unit)) {
            snprintf(piece, sizeof piece, "_0%04x", unit);
        }
        for (const char *c = piece; *c; c++) arrput(*name, *c);
    }
}

static void put_symbol(char **name, const char *before, const Symbol *symbol) {
    for (; *before; before++) arrput(*name, *before);
    put_escaped(name, symbol->text, symbol->text + symbol->length);
}

static Object *function_name(Thread *t, const Method *method, bool with_parameters) {
    char *name = NULL;
    put_symbol(&name, "Java_", method->owner->name);
    put_symbol(&name, "_", method->name);
    if (with_parameters) {
        memcpy(arraddnptr(name, 2), "__", 2);
        put_escaped(&name, method->descriptor->text + 1, descriptor_return(method->descriptor->text) - 1);
    }
    Object *string = string_from_utf8(t, name, arrlenu(name));
    arrfree(name);
    return string;
}

static uint64_t ask_loader(Thread *t, const Method *method, bool with_parameters) {
    HANDLE_SCOPE(t);
    const Argument name = pass_ref(handle_new(t, function_name(t, method, with_parameters)));
    const Argument loader = pass_ref(handle_new(t, method->owner->loader->object));
    if (thread_has_exception(t)) return 0;
    if (jdk_has_method(t->vm, METHOD_ClassLoader_findNative))
        return CALL_JDK(t, ClassLoader_findNative, loader, name).bits;
    const Argument java_name = pass_ref(handle_new(t, string_new(t, method->name->text)));
    if (thread_has_exception(t)) return 0;
    return CALL_JDK(t, ClassLoader_findNativeFor, loader, pass_class(method->owner), name, java_name).bits;
}

static uint64_t find_function(Thread *t, const Method *method) {
    const uint64_t function = ask_loader(t, method, false);
    return function || thread_has_exception(t) ? function : ask_loader(t, method, true);
}

static bool link_by_name(Thread *t, Method *method) {
    uint64_t function = find_function(t, method);
    const Method *wrapper = binding_wrapper(t->vm, method);
    if (!function && wrapper && !thread_has_exception(t)) function = find_function(t, wrapper);
    if (!function || thread_has_exception(t)) return false;
    native_link(t->vm, method, function);
    return true;
}

// ---- Calling

static Object *checked_result(CFrame *frame, const Method *method, JniRef result) {
    const JniCall call = {.t = frame->t, .frame = frame, .subject = "its caller"};
    return handle_get(jni_typed(&call, result, method->owner->loader, descriptor_return(method->descriptor->text)));
}

static Value call_function(Thread *t, const NativeArgs *args, NativeLink link) {
    const Method *method = args->method;
    CFrame frame;
    if (!c_frame_begin(&frame, t, method->owner->loader)) return value_none();
    const bool has_receiver = !method_is_static(method);
    uint64_t words[2 + MAX_PARAMETER_SLOTS];
    words[0] = host_c_env(t->vm->host, frame.thread->c_thread);
    words[1] = ref_new(t, REF_LOCAL, has_receiver ? args->slots[0].ref : method->owner->mirror);
    FOR_EACH_PARAMETER(p, method->descriptor->text, has_receiver) {
        const Value value = args->slots[p.slot];
        words[2 + p.index] = p.type == TYPE_REFERENCE ? ref_new(t, REF_LOCAL, value.ref) : word_of_value(p.type, value);
    }
    const uint64_t word = c_frame_call(&frame, (CCall){link.function, link.signature, words, link.is_brief});
    Value result = value_none();
    if (method->return_type != TYPE_VOID && !handle_get(frame.pending))
        result = method->return_type == TYPE_REFERENCE ? value_ref(checked_result(&frame, method, word))
                                                       : value_of_word(method->return_type, word);
    c_frame_end(&frame);
    return result;
}

bool foreign_call_native(Thread *t, const NativeArgs *args, Value *result) {
    const Foreign *foreign = t->vm->foreign;
    Method *method = method_current(args->method);
    *result = value_none();
    NativeLink link = link_of(foreign, method);
    if (UNLIKELY(!link.function && !link.is_downcall)) {
        if (!foreign->has_started || !link_by_name(t, method)) return thread_has_exception(t);
        link = link_of(foreign, method);
    }
    *result = link.is_downcall ? downcall_perform(t, args) : call_function(t, args, link);
    return true;
}
