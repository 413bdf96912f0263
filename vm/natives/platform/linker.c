// The natives behind java.lang.foreign.Linker.
#include "vm/foreign/foreign.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"

static Value make_downcall(Thread *t, const NativeArgs *args) {
    return value_long(downcall_open(t, arg_object(args, 2), arg_object(args, 3)));
}

static Value free_downcall(Thread *t, const NativeArgs *args) {
    downcall_close(t->vm, arg_long(args, 0));
    return value_bool(true);
}

static Value make_upcall(Thread *t, const NativeArgs *args) {
    const Object *registers = arg_object(args, 2);
    return (Value){.bits = upcall_open(t, arg_object(args, 0), JDK_REF(t->vm, registers, CallRegs_argRegs),
                                       JDK_REF(t->vm, registers, CallRegs_retRegs))};
}

static Value free_upcall(Thread *t, const NativeArgs *args) {
    return value_bool(upcall_close(t, (uint64_t)arg_long(args, 0)));
}

static const Native support_natives[] = {NATIVE("isSupported0", "()Z", native_true), {0}};

static const Native downcall_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("makeDowncallStub",
           "(Ljava/lang/invoke/MethodType;Ljdk/internal/foreign/abi/ABIDescriptor;"
           "[Ljdk/internal/foreign/abi/VMStorage;[Ljdk/internal/foreign/abi/VMStorage;ZIZ)J",
           make_downcall),
    NATIVE("freeDowncallStub0", "(J)Z", free_downcall),
    {0},
};

static const Native upcall_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("makeUpcallStub",
           "(Ljava/lang/invoke/MethodHandle;Ljdk/internal/foreign/abi/ABIDescriptor;"
           "Ljdk/internal/foreign/abi/UpcallLinker$CallRegs;ZJ)J",
           make_upcall),
    {0},
};

static const Native stub_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("freeUpcallStub0", "(J)Z", free_upcall),
    {0},
};

const NativeClass linker_family[] = {
    NATIVE_CLASS("jdk/internal/vm/ForeignLinkerSupport", support_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/foreign/abi/NativeEntryPoint", downcall_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/foreign/abi/UpcallLinker", upcall_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/foreign/abi/UpcallStubs", stub_natives, .releases = SINCE_21),
    {0},
};
