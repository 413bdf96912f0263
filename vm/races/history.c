#include "vm/races/history.h"

#include "vm/model/thread_name.h"
#include "vm/races/classes.h"
#include "vm/tracking/tracking.h"

enum { FIRST_BUCKETS = 1 << 16, CELLS_PER_NODE = 16 };

void history_create(History *history) {
    *history = (History){.buckets = NEW_ARRAY(NodeId, FIRST_BUCKETS), .bucket_count = FIRST_BUCKETS, .generation = 1};
    arrput(history->nodes, (HistoryNode){0});
}

void history_free(History *history) {
    for (ptrdiff_t i = 0; i < arrlen(history->nodes); i++)
        if (history->nodes[i].kind == NODE_THREAD) free(history->nodes[i].name);
    arrfree(history->nodes);
    free(history->buckets);
}

const Method *history_method(const Races *races, NodeId call) {
    const int64_t id = history_node(races, call)->method;
    const Class *cls = class_by_method_id(races->vm, id);
    return cls ? method_by_id(races->vm, id) : NULL;
}

static NodeId *bucket_of(const History *history, const HistoryNode *node) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t hash = (node->object_id * odd + ((uint64_t)node->caller_bci << 32 | node->parent)) * odd;
    return &history->buckets[(hash >> 32) & (history->bucket_count - 1)];
}

static NodeId find(const History *history, const HistoryNode *wanted) {
    for (NodeId id = *bucket_of(history, wanted); id; id = history->nodes[id].next) {
        const HistoryNode *node = &history->nodes[id];
        if (node->object_id == wanted->object_id && node->parent == wanted->parent &&
            node->caller_bci == wanted->caller_bci && node->kind == wanted->kind)
            return id;
    }
    return 0;
}

// A thread's node is never searched for.
static void file(History *history, NodeId id) {
    HistoryNode *node = &history->nodes[id];
    history->used++;
    if (node->kind == NODE_THREAD) return;
    NodeId *bucket = bucket_of(history, node);
    node->next = *bucket;
    *bucket = id;
}

static NodeId add(History *history, const HistoryNode *node) {
    NodeId id = history->unused;
    if (id) {
        history->unused = history->nodes[id].next;
    } else {
        id = (NodeId)arraddnindex(history->nodes, 1);
    }
    history->nodes[id] = *node;
    file(history, id);
    return id;
}

static NodeId call_from(Races *races, NodeId caller, uint16_t bci, const Method *method) {
    HistoryNode node = {.method = method_edition_id(method), .parent = caller, .caller_bci = bci, .kind = NODE_CALL};
    const NodeId found = find(&races->history, &node);
    if (found) return found;
    node.is_program = class_is_programs(method->owner);
    node.is_direct = node.is_program ||
                     (history_node(races, caller)->is_direct && class_races(races, method->owner)->is_unsynchronized);
    return add(&races->history, &node);
}

static NodeId inlined_call(Races *races, const Frame *frame, uint16_t scope) {
    if (scope == 0) return frame_note(frame)->call;
    const Scope *inlined = &frame->code->scopes[scope];
    return call_from(races, inlined_call(races, frame, inlined->parent), inlined->call_bci,
                     scope_method(races->vm, inlined));
}

// On the way down, the note of each frame that needs a node is lent the distance to the frame above.
NodeId history_find_call(Races *races, const Frame *top) {
    const uint32_t generation = races->history.generation;
    const uint16_t scope = frame_point(top)->scope;
    const Frame *frame = top, *above = NULL;
    for (; frame && frame_note(frame)->generation != generation; above = frame, frame = noted_frame(frame->caller))
        frame_note(frame)->call = above ? (uint32_t)((const Value *)above - (const Value *)frame) : 0;
    while (above) {
        FrameNote *note = frame_note(above);
        const uint32_t distance = note->call;
        const Point *point = frame ? frame_point(frame) : NULL;
        note->call = call_from(races, point ? inlined_call(races, frame, point->scope) : 0, point ? point->bci : 0,
                               above->code->method);
        note->generation = generation;
        frame = above;
        above = distance ? (const Frame *)((const Value *)above + distance) : NULL;
    }
    return inlined_call(races, top, scope);
}

static NodeId with_lock(Races *races, NodeId actor, NodeKind kind, HeldLock lock) {
    const HistoryNode node = {.object_id = lock.object_id,
                              .parent = actor,
                              .class_id = lock.class_id,
                              .thread = history_node(races, actor)->thread,
                              .kind = kind};
    const NodeId found = find(&races->history, &node);
    return found ? found : add(&races->history, &node);
}

NodeId history_find_actor(Races *races, Thread *t) {
    enum { MOST_LOCKS = 16 };
    const Vm *vm = races->vm;
    ThreadRaces *own = t->races;
    if (!own->self)
        own->self = add(&races->history, &(HistoryNode){.name = thread_name(t), .thread = t->id, .kind = NODE_THREAD});
    NodeId actor = own->self;
    for (ptrdiff_t i = 0; i < arrlen(own->locks) && i < MOST_LOCKS; i++)
        actor = with_lock(races, actor, NODE_LOCK, own->locks[i]);
    for (uint32_t i = 0; i < t->stack.lock_count && i < MOST_LOCKS; i++) {
        const Object *object = t->stack.locks[i].object;
        if (!object) continue;
        const Class *cls = object_class(vm, object);
        const HeldLock lock = {tracker_object_id(vm, object),
                               (cls->is_mirror_class ? mirror_class(vm, object) : cls)->id};
        actor = with_lock(races, actor, cls->is_mirror_class ? NODE_CLASS_LOCK : NODE_LOCK, lock);
    }
    return own->actor = actor;
}

void history_mark(History *history, NodeId id) {
    for (; id && !history->nodes[id].is_marked; id = history->nodes[id].parent) history->nodes[id].is_marked = true;
}

void history_sweep(Races *races, uint64_t work) {
    History *history = &races->history;
    for (size_t i = 0; i < thread_count(races->vm); i++) {
        const ThreadRaces *own = thread_at(races->vm, i)->races;
        if (own) history_mark(history, own->actor ? own->actor : own->self);
    }
    uint64_t kept = 0;
    for (ptrdiff_t id = 1; id < arrlen(history->nodes); id++) kept += history->nodes[id].is_marked;
    while (history->bucket_count < 2 * kept + work / CELLS_PER_NODE) history->bucket_count *= 2;
    free(history->buckets);
    history->buckets = NEW_ARRAY(NodeId, history->bucket_count);
    history->unused = history->used = 0;
    history->generation++;
    for (NodeId id = (NodeId)arrlenu(history->nodes); --id > 0;) {
        HistoryNode *node = &history->nodes[id];
        if (node->is_marked) {
            node->is_marked = false;
            file(history, id);
            continue;
        }
        if (node->kind == NODE_THREAD) free(node->name);
        *node = (HistoryNode){.next = history->unused};
        history->unused = id;
    }
}
