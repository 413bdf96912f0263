// HotSpotDiagnosticMXBean: the -XX flags, which it can read but not change, and heap dumps.
#include "vm/heap/dump.h"
#include "vm/heap/statistics.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"
#include "vm/runtime/boxes.h"

// The flags with what the VM chose for those that leave it a choice. The texts still belong to the options.
static Flags effective_flags(const Vm *vm) {
    Flags flags = vm->options->flags;
    const PoolUsage eden = heap_pool_usage(vm, POOL_EDEN), survivor = heap_pool_usage(vm, POOL_SURVIVOR);
    const PoolUsage old = heap_pool_usage(vm, POOL_OLD);
    flags.NewSize = eden.initial + 2 * survivor.initial;
    flags.MaxNewSize = eden.max + 2 * survivor.max;
    flags.InitialHeapSize = flags.NewSize + old.initial;
    flags.MaxHeapSize = flags.MaxNewSize + old.max;
    flags.UseCompressedOops = vm->layout.compressed_references;
    return flags;
}

static Value flag_value(const Flags *flags, const FlagInfo *flag) {
    if (flag->type == FLAG_TEXT) return value_none();
    return flag->type == FLAG_BOOL ? value_bool(flag_bool(flags, flag)) : value_long(flag_number(flags, flag));
}

static Object *flag_value_new(Thread *t, const Flags *flags, const FlagInfo *flag) {
    if (flag->type == FLAG_TEXT) return string_new(t, flag_text(flags, flag) ? flag_text(flags, flag) : "");
    return box_new(t, flag->type == FLAG_BOOL ? TYPE_BOOLEAN : TYPE_LONG, flag_value(flags, flag));
}

static Object *flag_origin(Thread *t, const Flags *effective, const FlagInfo *flag) {
    const Class *origins = jdk_class(t, CLASS_Origin);
    if (!origins) return NULL;
    const Flags *asked = &t->vm->options->flags;
    if (flag_given(asked, flag)) return JDK_REF(t->vm, origins->mirror, Origin_VM_CREATION);
    const bool was_chosen = flag_value(effective, flag).bits != flag_value(asked, flag).bits;
    return was_chosen ? JDK_REF(t->vm, origins->mirror, Origin_ERGONOMIC)
                      : JDK_REF(t->vm, origins->mirror, Origin_DEFAULT);
}

static Object *flag_new(Thread *t, const FlagInfo *flag) {
    HANDLE_SCOPE(t);
    const Flags flags = effective_flags(t->vm);
    Handle result = jdk_instance_new(t, CLASS_Flag);
    if (thread_has_exception(t)) return NULL;
    JDK_VALUE(uint8_t, t->vm, handle_get(result), Flag_external) = true;
    const bool made = STORE_MADE(t, result, Flag_name, string_new(t, flag->name)) &&
                      STORE_MADE(t, result, Flag_value, flag_value_new(t, &flags, flag)) &&
                      STORE_MADE(t, result, Flag_origin, flag_origin(t, &flags, flag));
    return made ? handle_get(result) : NULL;
}

static bool is_shown(const Vm *vm, const FlagInfo *flag) {
    static const char *const later[] = {"DisableAttachMechanism", "EnableDynamicAgentLoading", "RetranslateOften",
                                        "StartAttachListener"};
    for (size_t i = 0; i < COUNT_OF(later); i++)
        if (strcmp(flag->name, later[i]) == 0) return rules_have(vm->options->rules, RULE_MORE_FLAGS);
    return release_is(vm->release, flag_releases(flag));
}

// The flag at this position among those of the release, or NULL past the last.
static const FlagInfo *flag_at(const Vm *vm, int32_t position) {
    for (const FlagInfo *flag = flag_infos; flag < flag_infos + flag_count; flag++)
        if (is_shown(vm, flag) && position-- == 0) return flag;
    return NULL;
}

static const FlagInfo *flag_named(const Vm *vm, const Object *string) {
    OWNED_TEXT name = string_to_utf8(vm, string);
    const FlagInfo *flag = flag_find(name);
    return flag && is_shown(vm, flag) ? flag : NULL;
}

// Fills an array with the flags that the first argument names, or with all if it is null.
static Value get_flags(Thread *t, const NativeArgs *args) {
    int32_t found = 0;
    for (int32_t i = 0; i < arg_int(args, 2) && !thread_has_exception(t); i++) {
        const Object *names = arg_object(args, 0);
        const FlagInfo *flag = names ? flag_named(t->vm, array_load_ref(t->vm, names, i)) : flag_at(t->vm, i);
        if (flag) found += element_store_made(t, arg_handle(args, 1), i, flag_new(t, flag));
    }
    return value_int(found);
}

static Value get_flag_count(Thread *t, const NativeArgs *args IGNORED) {
    int32_t count = 0;
    while (flag_at(t->vm, count)) count++;
    return value_int(count);
}

static Value dump_heap(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 1)) return value_none();
    OWNED_TEXT path = string_to_utf8(t->vm, arg_object(args, 1));
    Error err;
    HostOutput *output = host_output_create(t->vm->host, path, &err);
    if (output) {
        if (arg_bool(args, 2)) heap_collect_full(t, "Heap Dump Initiated GC");
        heap_dump(t->vm, output);
    }
    if (!output || !host_output_close(output, &err)) throw_new(t, CLASS_IOException, "%s", err.message);
    return value_none();
}

static const Native flag_natives[] = {
    NATIVE("initialize", "()V", native_nothing_to_do),
    NATIVE("getFlags", "([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I", get_flags),
    NATIVE("getInternalFlagCount", "()I", get_flag_count),
    {0},
};

static const Native diagnostic_natives[] = {NATIVE("dumpHeap0", "(Ljava/lang/String;Z)V", dump_heap), {0}};

const NativeClass diagnostic_bean_family[] = {
    NATIVE_CLASS("com/sun/management/internal/Flag", flag_natives),
    NATIVE_CLASS("com/sun/management/internal/HotSpotDiagnostic", diagnostic_natives),
    {0},
};
