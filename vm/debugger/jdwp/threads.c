// The commands about threads, their groups and their monitors.
#include "vm/debugger/jdwp/server.h"
#include "vm/runtime/loading.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/thread_dump.h"
#include "vm/threads/thread_state.h"

enum { IS_NOT_STARTED = -1, IS_ZOMBIE, IS_RUNNING, IS_SLEEPING, IS_AT_MONITOR, IS_WAITING };

static Object *take_thread_object(Call *c) { return take_instance(c, CLASS_Thread, JDWP_INVALID_THREAD); }

const Thread *take_suspended_thread(Call *c) {
    const Object *object = take_thread_object(c);
    const Thread *t = object ? java_thread_of(c->vm, object) : NULL;
    if (!t) return call_fail(c, JDWP_INVALID_THREAD);
    return suspension_count(c->server, tracker_object_id(c->vm, object)) > 0 ? t
                                                                             : call_fail(c, JDWP_THREAD_NOT_SUSPENDED);
}

// A subclass may have fields of the same names.
static Value own_field(const Vm *vm, const Object *object, JdkClass cls, const char *name) {
    const Field *field = object ? field_named(vm, vm->jdk.classes[cls], name) : NULL;
    return field ? object_load(vm, object, field->offset, field->type) : value_none();
}

static bool is_virtual(const Vm *vm, const Object *thread) {
    return object_is_instance(vm, thread, vm->jdk.classes[CLASS_VirtualThread]);
}

static Object *group_of_virtual_threads(const Vm *vm) {
    static const char name[] = "java/lang/Thread$Constants";
    const Symbol *symbol = symbol_find(vm->symbols, name, strlen(name));
    const Class *constants = symbol ? class_find_loaded(vm->boot_loader, symbol) : NULL;
    const Field *field = constants ? field_named(vm, constants, "VTHREAD_GROUP") : NULL;
    return field ? object_load_ref(vm, constants->mirror, field->offset) : NULL;
}

static Object *group_of(const Vm *vm, Object *thread) {
    if (is_virtual(vm, thread)) return group_of_virtual_threads(vm);
    return own_field(vm, java_thread_fields(vm, thread), JDK_HAS(vm, Thread_holder) ? CLASS_ThreadFields : CLASS_Thread,
                     "group")
        .ref;
}

// As on HotSpot, a client learns of a virtual thread from its events. `group` is NULL for all.
static void list_threads(Call *c, const Object *group) {
    const size_t count = put_count(&c->out);
    for (ptrdiff_t i = 0; i < arrlen(c->vm->threads); i++) {
        Object *object = c->vm->threads[i]->object;
        if (!object || c->vm->threads[i]->is_virtual || !java_thread_of(c->vm, object)) continue;
        if (group && group_of(c->vm, object) != group) continue;
        count_one(&c->out, count);
        put_object(c, object);
    }
}

void jdwp_vm_all_threads(Call *c) { list_threads(c, NULL); }
void jdwp_thread_name(Call *c) {
    put_java_string(c, own_field(c->vm, take_thread_object(c), CLASS_Thread, "name").ref);
}
void jdwp_thread_group(Call *c) { put_object(c, group_of(c->vm, take_thread_object(c))); }
void jdwp_thread_is_virtual(Call *c) { put_byte(&c->out, is_virtual(c->vm, take_thread_object(c))); }

static JavaThreadStatus status_of(const Vm *vm, Object *object) {
    const Thread *t = java_thread_of(vm, object);
    if (t) return t->mounted ? STATUS_WAITING : thread_status(t);
    if (is_virtual(vm, object))
        return JDK_VALUE(int32_t, vm, object, VirtualThread_state) > 1 ? STATUS_TERMINATED : STATUS_NEW;
    const Object *fields = java_thread_fields(vm, object);
    return fields ? JDK_VALUE(const JavaThreadStatus, vm, fields, Thread_threadStatus) : STATUS_NEW;
}

void jdwp_thread_status(Call *c) {
    Object *object = take_thread_object(c);
    if (!object) return;
    const JavaThreadStatus status = status_of(c->vm, object);
    put_int(&c->out, status == STATUS_NEW          ? IS_NOT_STARTED
                     : status == STATUS_TERMINATED ? IS_ZOMBIE
                     : status == STATUS_RUNNABLE   ? IS_RUNNING
                     : status == STATUS_SLEEPING   ? IS_SLEEPING
                     : status == STATUS_BLOCKED    ? IS_AT_MONITOR
                                                   : IS_WAITING);
    put_int(&c->out,
            java_thread_of(c->vm, object) && suspension_count(c->server, tracker_object_id(c->vm, object)) > 0);
}

// ---- Groups

static Value group_field(const Vm *vm, const Object *group, const char *name) {
    return own_field(vm, group, CLASS_ThreadGroup, name);
}

static Object *take_group(Call *c) { return take_instance(c, CLASS_ThreadGroup, JDWP_INVALID_THREAD_GROUP); }

void jdwp_vm_top_groups(Call *c) {
    const Object *top = NULL;
    for (ptrdiff_t i = 0; !top && i < arrlen(c->vm->threads); i++) top = group_of(c->vm, c->vm->threads[i]->object);
    while (group_field(c->vm, top, "parent").ref) top = group_field(c->vm, top, "parent").ref;
    put_int(&c->out, top != NULL);
    if (top) put_object(c, top);
}

void jdwp_group_name(Call *c) { put_java_string(c, group_field(c->vm, take_group(c), "name").ref); }
void jdwp_group_parent(Call *c) { put_object(c, group_field(c->vm, take_group(c), "parent").ref); }

// Since Java 21 a group holds most of its subgroups weakly.
static void list_subgroups(Call *c, size_t count, const Object *array, bool are_weak) {
    for (int32_t i = 0; array && i < array_length(c->vm, array); i++) {
        const Object *group = array_load_ref(c->vm, array, i);
        if (group && are_weak) group = JDK_REF(c->vm, group, Reference_referent);
        if (!group) continue;
        count_one(&c->out, count);
        put_object(c, group);
    }
}

void jdwp_group_children(Call *c) {
    const Object *group = take_group(c);
    if (!group) return;
    list_threads(c, group);
    const size_t count = put_count(&c->out);
    list_subgroups(c, count, group_field(c->vm, group, "groups").ref, false);
    list_subgroups(c, count, group_field(c->vm, group, "weaks").ref, true);
}

// ---- Monitors

static int32_t depth_of(const Thread *t, const Frame *frame) {
    int32_t depth = 0;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk), depth++)
        if (walk.frame == frame && walk.scope == 0) return depth;
    return -1;
}

static void list_monitors(Call *c, bool with_depths) {
    const Thread *t = take_suspended_thread(c);
    if (!t) return;
    HeldMonitor *held = thread_held_monitors(t);
    const size_t count = put_count(&c->out);
    for (ptrdiff_t i = 0; i < arrlen(held); i++) {
        ptrdiff_t first = 0;
        while (held[first].object != held[i].object) first++;
        if (first < i) continue;
        count_one(&c->out, count);
        put_tagged_object(c, held[i].object);
        if (with_depths) put_int(&c->out, depth_of(t, held[i].frame));
    }
    arrfree(held);
}

void jdwp_thread_monitors(Call *c) { list_monitors(c, false); }
void jdwp_thread_monitors_and_frames(Call *c) { list_monitors(c, true); }

static Object *awaited_monitor(const Thread *t) {
    const Obstacle obstacle = deadlock_obstacle(t);
    return obstacle.kind == OBSTACLE_MONITOR || obstacle.kind == OBSTACLE_NOTIFICATION ? obstacle.object : NULL;
}

void jdwp_thread_contended_monitor(Call *c) {
    const Thread *t = take_suspended_thread(c);
    if (t) put_tagged_object(c, awaited_monitor(t));
}

void jdwp_object_monitor(Call *c) {
    const Object *object = take_object(c);
    if (!object) return;
    const Thread *owner = monitor_owner(c->vm, object);
    put_object(c, owner ? owner->object : NULL);
    const size_t entries = put_count(&c->out), waiters = put_count(&c->out);
    for (uint32_t i = 0; owner && i < owner->stack.lock_count; i++)
        if (owner->stack.locks[i].object == object) count_one(&c->out, entries);
    for (ptrdiff_t i = 0; i < arrlen(c->vm->threads); i++) {
        const Thread *t = c->vm->threads[i];
        if (awaited_monitor(t) != object || deadlock_obstacle(t).kind != OBSTACLE_NOTIFICATION) continue;
        count_one(&c->out, waiters);
        put_object(c, t->object);
    }
}
