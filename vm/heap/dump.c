// An object's id in a dump is its offset in the heap, and a class's is that of its mirror.
#include "vm/heap/dump.h"

#include "vm/heap/hprof.h"
#include "vm/heap/walk.h"
#include "vm/model/frame.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>
#include <sys/param.h>

// Every object names the stack trace of its allocation. That is this empty one; a thread's is this plus its id.
enum { NO_TRACE = 1 };
enum { LINE_NATIVE = -3, NO_FRAME = -1 };

// The static field under which a class shows the constants that it has resolved, named as by HotSpot.
static const char CONSTANTS_FIELD[] = "<resolved_references>";

typedef struct {
    char *key;
    uint64_t value;
} TextId;

typedef struct {
    Vm *vm;
    HprofWriter writer;
    TextId *texts; // hash map; it borrows the keys
    uint64_t frame_count;
} Dump;

static uint64_t id_of(const Dump *dump, const Object *object) {
    return object ? heap_offset(&dump->vm->layout, object) : 0;
}

static uint64_t class_id_of(const Dump *dump, const Class *cls) { return cls ? id_of(dump, cls->mirror) : 0; }
static bool is_dumped_as_class(const Class *cls) { return cls && cls->mirror && cls->kind != KIND_PRIMITIVE; }
static uint32_t dumped_size(BasicType type) { return type == TYPE_REFERENCE ? HPROF_ID_SIZE : basic_type_size(type); }

// The first call for a text writes its record, so no other record may then be in progress.
static uint64_t text_id(Dump *dump, const char *text) {
    uint64_t id = shget(dump->texts, text);
    if (id) return id;
    id = shlenu(dump->texts) + 1;
    shput(dump->texts, text, id);
    hprof_put_id(&dump->writer, id);
    hprof_put_bytes(&dump->writer, (const uint8_t *)text, strlen(text));
    hprof_end_record(&dump->writer, HPROF_TEXT);
    return id;
}

// ---- Names and stacks

static void declare_class(Dump *dump, const Class *cls) {
    for (uint32_t i = 0; i < cls->field_count; i++) text_id(dump, cls->fields[i].name->text);
    uint64_t name = text_id(dump, cls->name->text);
    HprofWriter *writer = &dump->writer;
    hprof_put_u4(writer, cls->id);
    hprof_put_id(writer, class_id_of(dump, cls));
    hprof_put_u4(writer, NO_TRACE);
    hprof_put_id(writer, name);
    hprof_end_record(writer, HPROF_LOAD_CLASS);
}

static void declare_frame(Dump *dump, const Method *method, uint16_t bci) {
    const ClassFile *file = method_file(method);
    uint64_t texts[] = {text_id(dump, method->name->text), text_id(dump, method->descriptor->text),
                        text_id(dump, file->source_file ? file->source_file->text : "Unknown Source")};
    HprofWriter *writer = &dump->writer;
    hprof_put_id(writer, ++dump->frame_count);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) hprof_put_id(writer, texts[i]);
    hprof_put_u4(writer, method->owner->id);
    hprof_put_u4(writer, method_is_native(method) ? LINE_NATIVE : method_info_line(file, method->info, bci));
    hprof_end_record(writer, HPROF_FRAME);
}

// Its frames are those declared since `first_frame`. Thread 0 gives the empty trace.
static void declare_trace(Dump *dump, uint32_t thread_id, uint64_t first_frame) {
    HprofWriter *writer = &dump->writer;
    hprof_put_u4(writer, NO_TRACE + thread_id);
    hprof_put_u4(writer, thread_id);
    hprof_put_u4(writer, dump->frame_count - first_frame);
    for (uint64_t frame = first_frame; frame < dump->frame_count; frame++) hprof_put_id(writer, frame + 1);
    hprof_end_record(writer, HPROF_TRACE);
}

static void declare_stack(Dump *dump, const Thread *t) {
    uint64_t first_frame = dump->frame_count;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk))
        declare_frame(dump, walk.method, walk.bci);
    declare_trace(dump, t->id, first_frame);
}

// ---- Classes and objects

static void put_value(Dump *dump, const Object *holder, uint64_t offset, BasicType type) {
    uint64_t bits = 0;
    if (type == TYPE_REFERENCE) {
        bits = id_of(dump, object_load_ref(dump->vm, holder, offset));
    } else {
        memcpy(&bits, (const uint8_t *)holder + offset, basic_type_size(type));
    }
    hprof_put(&dump->writer, bits, dumped_size(type));
}

// Injected fields are left out, unless they keep something alive.
static bool is_dumped(const Field *field, bool statics) {
    return field_is_static(field) == statics && (field->info || field->type == TYPE_REFERENCE);
}

static uint16_t count_fields(const Class *cls, bool statics) {
    uint16_t count = 0;
    for (uint32_t i = 0; i < cls->field_count; i++) count += is_dumped(&cls->fields[i], statics);
    return count;
}

static uint32_t dumped_instance_size(const Class *cls) {
    uint32_t size = 0;
    for (; cls; cls = cls->super) {
        for (uint32_t i = 0; i < cls->field_count; i++) {
            if (is_dumped(&cls->fields[i], false)) size += dumped_size(cls->fields[i].type);
        }
    }
    return size;
}

static void put_field_list(Dump *dump, const Class *cls, bool statics) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (!is_dumped(field, statics)) continue;
        hprof_put_id(&dump->writer, text_id(dump, field->name->text));
        hprof_put_type(&dump->writer, field->type);
        if (statics) put_value(dump, cls->mirror, field->offset, field->type);
    }
}

static void dump_class(Dump *dump, const Class *cls) {
    const Vm *vm = dump->vm;
    HprofWriter *writer = &dump->writer;
    const Object *constants = JDK_REF(vm, cls->mirror, Class_constants);
    hprof_begin_entry(writer, HPROF_CLASS, 0);
    hprof_put_id(writer, class_id_of(dump, cls));
    hprof_put_u4(writer, NO_TRACE);
    hprof_put_id(writer, class_is_interface(cls) ? class_id_of(dump, vm->jdk.classes[CLASS_Object])
                                                 : class_id_of(dump, cls->super));
    hprof_put_id(writer, id_of(dump, JDK_REF(vm, cls->mirror, Class_classLoader)));
    hprof_put_id(writer, id_of(dump, JDK_REF(vm, cls->mirror, Class_signers)));
    hprof_put_id(writer, id_of(dump, JDK_REF(vm, cls->mirror, Class_protection_domain)));
    hprof_put_id(writer, 0); // two reserved ids
    hprof_put_id(writer, 0);
    hprof_put_u4(writer, dumped_instance_size(cls));
    hprof_put_u2(writer, 0); // entries of the constant pool
    hprof_put_u2(writer, count_fields(cls, true) + (constants != NULL));
    put_field_list(dump, cls, true);
    if (constants) {
        hprof_put_id(writer, text_id(dump, CONSTANTS_FIELD));
        hprof_put_type(writer, TYPE_REFERENCE);
        hprof_put_id(writer, id_of(dump, constants));
    }
    hprof_put_u2(writer, count_fields(cls, false));
    put_field_list(dump, cls, false);
}

static void dump_instance(Dump *dump, const Object *object, const Class *cls) {
    HprofWriter *writer = &dump->writer;
    hprof_begin_entry(writer, HPROF_INSTANCE, 0);
    hprof_put_id(writer, id_of(dump, object));
    hprof_put_u4(writer, NO_TRACE);
    hprof_put_id(writer, class_id_of(dump, cls));
    hprof_put_u4(writer, dumped_instance_size(cls));
    for (; cls; cls = cls->super) {
        for (uint32_t i = 0; i < cls->field_count; i++) {
            const Field *field = &cls->fields[i];
            if (is_dumped(field, false)) put_value(dump, object, field->offset, field->type);
        }
    }
}

// A record holds less than 4 GiB, so a larger array is cut short, as by HotSpot.
static void dump_array(Dump *dump, const Object *array, const Class *cls) {
    const Vm *vm = dump->vm;
    HprofWriter *writer = &dump->writer;
    BasicType type = cls->element_type;
    uint32_t header_size = 1 + HPROF_ID_SIZE + 4 + 4 + (type == TYPE_REFERENCE ? HPROF_ID_SIZE : 1);
    uint32_t length = MIN((uint32_t)array_length(vm, array), (UINT32_MAX - header_size) / dumped_size(type));
    hprof_begin_entry(writer, type == TYPE_REFERENCE ? HPROF_OBJECT_ARRAY : HPROF_PRIMITIVE_ARRAY,
                      header_size + length * dumped_size(type));
    hprof_put_id(writer, id_of(dump, array));
    hprof_put_u4(writer, NO_TRACE);
    hprof_put_u4(writer, length);
    if (type == TYPE_REFERENCE) {
        hprof_put_id(writer, class_id_of(dump, cls));
    } else {
        hprof_put_type(writer, type);
    }
    if (cls->element_shift == 0) {
        hprof_put_bytes(writer, ARRAY_ELEMENTS(const uint8_t, vm, array), length);
        return;
    }
    for (uint64_t i = 0; i < length; i++)
        put_value(dump, array, array_class_base(vm, cls) + (i << cls->element_shift), type);
}

typedef struct {
    ObjectVisitor visitor;
    Dump *dump;
} ObjectDumper;

static void dump_object(ObjectVisitor *visitor, Object *object) {
    Dump *dump = ((ObjectDumper *)visitor)->dump;
    const Class *cls = object_class(dump->vm, object);
    if (class_is_array(cls)) {
        dump_array(dump, object, cls);
    } else if (!cls->is_mirror_class || !is_dumped_as_class(mirror_class(dump->vm, object))) {
        dump_instance(dump, object, cls);
    }
}

// ---- Roots

typedef struct {
    RootWalker walker;
    Dump *dump;
    HprofEntry entry; // these two are for dump_thread_root
    int32_t depth;
} RootDumper;

static void dump_thread_root(RootVisitor *visitor, Object **slot) {
    const RootDumper *dumper = (RootDumper *)visitor;
    HprofWriter *writer = &dumper->dump->writer;
    hprof_begin_entry(writer, dumper->entry, 0);
    hprof_put_id(writer, id_of(dumper->dump, *slot));
    hprof_put_u4(writer, dumper->walker.thread->id);
    hprof_put_u4(writer,
                 dumper->entry == HPROF_ROOT_THREAD ? NO_TRACE + dumper->walker.thread->id : (uint32_t)dumper->depth);
}

static void dump_thread(Dump *dump, Thread *t) {
    RootDumper dumper = {.walker = {{dump_thread_root}, ROOT_THREAD, t, NULL}, dump, HPROF_ROOT_THREAD, NO_FRAME};
    RootVisitor *visitor = &dumper.walker.visitor;
    root_visit(visitor, &t->object);
    dumper.entry = HPROF_ROOT_HANDLE;
    for (Object **slot = t->stack.handles; slot < t->stack.handle_top; slot++) root_visit(visitor, slot);
    root_visit(visitor, &t->exception);
    dumper.entry = HPROF_ROOT_FRAME;
    StackWalk walk = stack_walk(t);
    for (Frame *frame = t->stack.frame, *callee = NULL; frame; callee = frame, frame = frame->caller) {
        if (!frame->code) continue;
        for (; walk.method && walk.frame == frame; stack_walk_next(&walk)) dumper.depth++;
        frame_visit_references(frame, callee, visitor);
    }
}

static void dump_other_root(RootVisitor *visitor, Object **slot) {
    const RootDumper *dumper = (RootDumper *)visitor;
    const Vm *vm = dumper->dump->vm;
    RootKind kind = dumper->walker.kind;
    if (kind == ROOT_THREAD) return;
    bool is_class = object_class(vm, *slot)->is_mirror_class && is_dumped_as_class(mirror_class(vm, *slot));
    HprofEntry entry = kind == ROOT_LOCK ? HPROF_ROOT_MONITOR : is_class ? HPROF_ROOT_CLASS : HPROF_ROOT_GLOBAL;
    HprofWriter *writer = &dumper->dump->writer;
    hprof_begin_entry(writer, entry, 0);
    hprof_put_id(writer, id_of(dumper->dump, *slot));
    if (entry == HPROF_ROOT_GLOBAL) hprof_put_id(writer, 0); // the handle's own id
}

uint64_t heap_dump(Vm *vm, HostOutput *output) {
    Dump dump = {.vm = vm, .writer = hprof_begin(output, clock_epoch_millis(vm))};
    Thread *const *threads = vm->threads;
    text_id(&dump, CONSTANTS_FIELD);
    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (is_dumped_as_class(vm->classes[id])) declare_class(&dump, vm->classes[id]);
    }
    declare_trace(&dump, 0, 0);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) declare_stack(&dump, threads[i]);

    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (is_dumped_as_class(vm->classes[id])) dump_class(&dump, vm->classes[id]);
    }
    heap_walk_objects(vm, &(ObjectDumper){{dump_object}, &dump}.visitor);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        if (threads[i]->object) dump_thread(&dump, threads[i]);
    }
    heap_walk_roots(vm, &(RootDumper){.walker.visitor = {dump_other_root}, .dump = &dump}.walker);
    shfree(dump.texts);
    return hprof_end(&dump.writer);
}
