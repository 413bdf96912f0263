#include "vm/inspect/snapshot/roots.h"

#include "vm/threads/thread_dump.h"
#include "vm/tracking/census/holders.h"

typedef struct {
    RootWalker walker;
    const Vm *vm;
    NamedRoot *roots;
    bool *is_named; // by life
    const Frame *frame;
} Gathering;

static void add(Gathering *g, const Object *object, RootRank rank, Step step) {
    if (!object) return;
    bool *is_named = &g->is_named[life_index(vm_lives(g->vm), object)];
    if (*is_named && (rank == RANK_CLASS || rank == RANK_VM)) return;
    *is_named = true;
    arrput(g->roots, ((NamedRoot){object, rank, step}));
}

static void add_class(Gathering *g, const Class *cls) {
    add(g, cls->mirror, RANK_CLASS, (Step){.kind = HOLDER_CLASS});
    add(g, cls->loader->object, RANK_CLASS, (Step){.kind = HOLDER_CLASS});
}

static void add_statics(Gathering *g, const Class *cls) {
    if (!cls->static_reference_count) return;
    for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++) {
        if (field_is_static(field) && field->type == TYPE_REFERENCE)
            add(g, object_load_ref(g->vm, cls->mirror, field->offset),
                cls->loader->is_privileged ? RANK_JDK_STATIC : RANK_PROGRAM_STATIC,
                (Step){.kind = HOLDER_STATIC, .field = field});
    }
}

static void add_for_permanent_classes(Gathering *g, void (*add_for)(Gathering *, const Class *)) {
    for (uint32_t id = 1; id < g->vm->class_count; id++) {
        const Class *cls = g->vm->classes[id];
        if (cls && cls->mirror && class_is_permanent(cls)) add_for(g, cls);
    }
}

static void add_local(RootVisitor *self, Object **slot) {
    Gathering *g = (Gathering *)self;
    const Step step = step_of_local(g->walker.thread, g->frame, slot);
    add(g, *slot, step.method->owner->loader->is_privileged ? RANK_JDK_LOCAL : RANK_PROGRAM_LOCAL, step);
}

static void add_thread(Gathering *g, Thread *thread) {
    add(g, thread->object, RANK_THREAD, (Step){.kind = HOLDER_THREAD, .thread = thread});
    Frame **frames = NULL;
    for (Frame *frame = thread->stack.frame; frame; frame = frame->caller) arrput(frames, frame);
    g->walker = (RootWalker){.visitor = {add_local}, .thread = thread};
    for (ptrdiff_t depth = arrlen(frames); depth-- > 0;) {
        g->frame = frames[depth];
        frame_visit_references(frames[depth], depth > 0 ? frames[depth - 1] : NULL, &g->walker.visitor);
    }
    arrfree(frames);
}

static void add_other(RootVisitor *self, Object **slot) {
    Gathering *g = (Gathering *)self;
    if (g->walker.kind == ROOT_JNI_GLOBAL) {
        add(g, *slot, RANK_JNI_GLOBAL, (Step){.kind = HOLDER_JNI_GLOBAL, .method = g->walker.maker});
    } else {
        add(g, *slot, g->walker.kind == ROOT_LOCK ? RANK_LOCK : RANK_VM,
            (Step){.kind = HOLDER_VM, .thread = g->walker.thread});
    }
}

NamedRoot *roots_gather(Vm *vm) {
    Gathering g = {.vm = vm, .is_named = NEW_ARRAY(bool, vm->tracker->life_count)};
    add_for_permanent_classes(&g, add_class);
    add_for_permanent_classes(&g, add_statics);
    for (ptrdiff_t i = 0; i < arrlen(vm->threads); i++) add_thread(&g, vm->threads[i]);
    g.walker = (RootWalker){.visitor = {add_other}};
    vm->tracker->upcalls->walk_roots(vm, &g.walker);
    free(g.is_named);
    return g.roots;
}

const char *root_kind(const NamedRoot *root) {
    static const char *const kinds[RANK_COUNT] = {
        [RANK_PROGRAM_STATIC] = "static",
        [RANK_PROGRAM_LOCAL] = "local",
        [RANK_THREAD] = "thread",
        [RANK_JDK_STATIC] = "static",
        [RANK_JNI_GLOBAL] = "jni_global",
        [RANK_JDK_LOCAL] = "local",
        [RANK_CLASS] = "class",
        [RANK_LOCK] = "lock",
        [RANK_VM] = "vm",
    };
    return kinds[root->rank];
}

char *root_name(const Vm *vm, const NamedRoot *root) {
    if (root->rank == RANK_THREAD) return thread_dump_name(root->step.thread);
    if (root->rank != RANK_CLASS) return holder_name(&(Holder){.step = root->step});
    return object_class(vm, root->object)->is_mirror_class ? class_type_name(mirror_class(vm, root->object)) : NULL;
}

bool root_is_lasting(const NamedRoot *root) { return root->step.kind != HOLDER_LOCAL && root->step.kind != HOLDER_VM; }
