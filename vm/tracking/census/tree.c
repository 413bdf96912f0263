#include "vm/tracking/census/tree.h"

#include "vm/tracking/census/roles.h"
#include "vm/tracking/collections.h"
#include "vm/tracking/edges.h"

// How many places ahead in the queue a Life, and then its object, is fetched into the cache.
enum { LIFE_AHEAD = 16, OBJECT_AHEAD = 8 };

typedef struct {
    Tree tree;
    uint32_t expanded;    // the nodes from the first unpinned one up to here have had their references followed
    uint32_t current;     // the node whose references are being followed
    uint32_t *references; // growable array: the nodes of soft and final references
    uint32_t *cleanables; // growable array: the nodes whose neighbours in a Cleaner's list are yet to be reached
} Search;

typedef struct {
    uint32_t first, end;
} NodeRange;

static inline void add_node(Tree *tree, uint32_t life, uint32_t parent, uint32_t via) {
    tree->by_life[life] = tree->count;
    tree->nodes[tree->count++] = (Node){.life = life, .parent = parent, .owner = parent, .via = via};
}

static void claim(Search *search, const Object *object, Step step) {
    Tree *tree = &search->tree;
    if (!object || tree_find(tree, object)) return;
    add_node(tree, life_index(&tree->tracker->shown, object), NO_NODE, (uint32_t)arrlen(tree->roots));
    arrput(tree->roots, step);
}

static void reach_implied(void *context, Object *object) {
    Search *search = context;
    uint32_t life = life_index(&search->tree.tracker->shown, object);
    if (!search->tree.by_life[life]) add_node(&search->tree, life, search->current, 0);
}

// `source` points to the node too. This is one round of the search for dominators by Cooper, Harvey and Kennedy (2001),
// as far as the paths part nearby.
static void widen_owner(Tree *tree, uint32_t index, uint32_t source) {
    enum { LONGEST_SEARCH = 12 };
    uint32_t owner = tree->nodes[index].owner;
    for (int32_t step = 0; owner && source && owner != source && step < LONGEST_SEARCH; step++) {
        uint32_t *lower = source > owner ? &source : &owner;
        *lower = tree->nodes[*lower].owner;
    }
    if (owner && owner == source) tree->nodes[index].owner = owner;
}

static bool is_cleanable(const Class *cls) { return cls->strength == STRENGTH_PHANTOM && cls->loader->is_privileged; }

// A cleaned entry has no referent either, and still points to the head. It is both its own neighbours, while the head
// points to itself once, or three times if the list is empty.
static bool is_head_of_list(const Vm *vm, const Object *cleanable) {
    if (JDK_REF(vm, cleanable, Reference_referent)) return false;
    int32_t loops = 0;
    for (SlotWalk walk = slot_walk(vm, cleanable); slot_walk_next(&walk);) {
        const bool is_queue_link = walk.slot - walk.object == vm->jdk.offsets[FIELD_Reference_next];
        loops += !is_queue_link && reference_load(&vm->layout, walk.slot) == cleanable;
    }
    return loops % 2 == 1;
}

// Since Java 25 the entries lie in arrays, and each points to the list and to its array's node.
static bool links_entries(const Vm *vm, const Class *cls) {
    return is_cleanable(cls) || cls == vm->jdk.classes[CLASS_CleanableList] ||
           cls == vm->jdk.classes[CLASS_CleanableNode];
}

// An object that points to its own entry in a Cleaner's list is not what keeps the other entries.
static bool was_reached_from_outside_its_list(const Tree *tree, uint32_t index, const Object *cleanable) {
    const Vm *vm = tree->tracker->vm;
    const uint32_t parent = tree->nodes[index].parent;
    return parent && !is_head_of_list(vm, cleanable) &&
           !is_cleanable(object_class(vm, node_object(tree, &tree->nodes[parent])));
}

static void follow_references(Search *search, uint32_t index, const Object *object) {
    Tree *tree = &search->tree;
    const Vm *vm = tree->tracker->vm;
    const Class *cls = object_class(vm, object);
    const uint8_t *referent = referent_slot(vm, object);
    const Role role = role_of(vm, cls);
    const bool skips_list = UNLIKELY(is_cleanable(cls)) && was_reached_from_outside_its_list(tree, index, object);
    if (skips_list) arrput(search->cleanables, index);
    for (SlotWalk walk = slot_walk(vm, object); slot_walk_next(&walk);) {
        const Object *target = reference_load(&vm->layout, walk.slot);
        if (!target || walk.slot == referent) continue;
        if (skips_list && links_entries(vm, object_class(vm, target))) continue;
        uint32_t life = life_index(&tree->tracker->shown, target), known = tree->by_life[life];
        if (!known) {
            add_node(tree, life, index, role == ROLE_ARRAY ? 0 : (uint32_t)(walk.slot - walk.object));
            continue;
        }
        Node *node = &tree->nodes[known];
        if (role == ROLE_PART || role == ROLE_ARRAY) node->rival = index;
        if (node->via && node->parent && node->owner != index) widen_owner(tree, known, index);
    }
    if (cls->strength == STRENGTH_SOFT || cls->strength == STRENGTH_FINAL) arrput(search->references, index);
    search->current = index;
    if (!class_is_permanent(cls) || class_implies_references(cls))
        edges_visit_implied(vm, object, reach_implied, search);
}

static inline void expand(Search *search, uint32_t index) {
    Tree *tree = &search->tree;
    Node *node = &tree->nodes[index];
    __builtin_prefetch(node_life(tree, node + LIFE_AHEAD));
    __builtin_prefetch(node_object(tree, node + OBJECT_AHEAD));
    const Life *life = node_life(tree, node);
    node->words = (uint32_t)(life_size(tree->tracker, life) / OBJECT_ALIGNMENT);
    if (life->has_edges) follow_references(search, index, life_object(tree->tracker, life));
}

// Follows the references of those pinned roots, of the roots claimed since, and of all that they lead to.
static void drain(Search *search, NodeRange pinned) {
    for (uint32_t index = pinned.first; index < pinned.end; index++) expand(search, index);
    while (search->expanded < search->tree.count) expand(search, search->expanded++);
}

// ---- Roots

static NodeRange pin_threads(Search *search) {
    const Vm *vm = search->tree.tracker->vm;
    uint32_t first = search->tree.count;
    for (ptrdiff_t i = 0; i < arrlen(vm->threads); i++)
        claim(search, vm->threads[i]->object, (Step){.kind = HOLDER_THREAD, .thread = vm->threads[i]});
    return (NodeRange){first, search->tree.count};
}

static bool is_permanent_class(const Class *cls) { return cls && cls->mirror && class_is_permanent(cls); }

static NodeRange pin_classes(Search *search) {
    const Vm *vm = search->tree.tracker->vm;
    uint32_t first = search->tree.count;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (!is_permanent_class(cls)) continue;
        claim(search, cls->mirror, (Step){.kind = HOLDER_CLASS});
        claim(search, cls->loader->object, (Step){.kind = HOLDER_CLASS});
    }
    return (NodeRange){first, search->tree.count};
}

static NodeRange pin_statics(Search *search, bool of_jdk) {
    const Vm *vm = search->tree.tracker->vm;
    uint32_t first = search->tree.count;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (!is_permanent_class(cls) || cls->loader->is_privileged != of_jdk || !cls->static_reference_count) continue;
        for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++) {
            if (field_is_static(field) && field->type == TYPE_REFERENCE)
                claim(search, object_load_ref(vm, cls->mirror, field->offset),
                      (Step){.kind = HOLDER_STATIC, .field = field});
        }
    }
    return (NodeRange){first, search->tree.count};
}

typedef struct {
    RootVisitor visitor;
    Search *search;
    const Thread *thread;
    const Frame *frame;
} LocalClaimer;

Step step_of_local(const Thread *thread, const Frame *frame, Object *const *slot) {
    const ptrdiff_t index = (const Value *)slot - frame->slots;
    return (Step){.kind = HOLDER_LOCAL,
                  .method = frame->code->method,
                  .slot = index < frame->code->local_slots ? (uint16_t)index : UINT16_MAX,
                  .bci = frame_point(frame)->scope == 0 ? frame_point(frame)->bci : 0,
                  .thread = thread};
}

static void claim_local(RootVisitor *self, Object **slot) {
    const LocalClaimer *claimer = (const LocalClaimer *)self;
    claim(claimer->search, *slot, step_of_local(claimer->thread, claimer->frame, slot));
}

static bool is_program_frame(const Frame *frame) {
    return frame->code && !frame->code->method->is_hidden && !frame->code->method->owner->loader->is_privileged;
}

// The outermost frame that holds an object is the one that keeps it longest.
static void claim_locals(Search *search, bool only_first_of_program) {
    const Vm *vm = search->tree.tracker->vm;
    Frame **frames = NULL;
    for (ptrdiff_t i = 0; i < arrlen(vm->threads); i++) {
        arrclear(frames);
        for (Frame *frame = vm->threads[i]->stack.frame; frame; frame = frame->caller) arrput(frames, frame);
        for (ptrdiff_t depth = arrlen(frames); depth-- > 0;) {
            if (only_first_of_program && !is_program_frame(frames[depth])) continue;
            LocalClaimer claimer = {{claim_local}, search, vm->threads[i], frames[depth]};
            frame_visit_references(frames[depth], depth > 0 ? frames[depth - 1] : NULL, &claimer.visitor);
            if (only_first_of_program) break;
            drain(search, (NodeRange){0}); // or a list's own method would take its array from the list
        }
    }
    arrfree(frames);
}

typedef struct {
    RootWalker walker;
    Search *search;
} GlobalClaimer;

static void claim_if_jni_global(RootVisitor *self, Object **slot) {
    const GlobalClaimer *claimer = (const GlobalClaimer *)self;
    if (claimer->walker.kind == ROOT_JNI_GLOBAL)
        claim(claimer->search, *slot, (Step){.kind = HOLDER_JNI_GLOBAL, .method = claimer->walker.maker});
}

static void claim_for_vm(void *search, Object *object) { claim(search, object, (Step){.kind = HOLDER_VM}); }

// The neighbours go under the head of the list, if an entry points to that.
static void reach_rest_of_list(Search *search, const Object *cleanable) {
    const Vm *vm = search->tree.tracker->vm;
    Object **neighbours = NULL;
    search->current = NO_NODE;
    for (SlotWalk walk = slot_walk(vm, cleanable); slot_walk_next(&walk);) {
        Object *target = reference_load(&vm->layout, walk.slot);
        if (!target || walk.slot == referent_slot(vm, cleanable) || !links_entries(vm, object_class(vm, target)))
            continue;
        if (is_cleanable(object_class(vm, target)) && is_head_of_list(vm, target))
            search->current = tree_find(&search->tree, target);
        arrput(neighbours, target);
    }
    for (ptrdiff_t i = 0; i < arrlen(neighbours); i++)
        (search->current ? reach_implied : claim_for_vm)(search, neighbours[i]);
    arrfree(neighbours);
}

static void finish_lists(Search *search) {
    while (arrlen(search->cleanables) > 0) {
        reach_rest_of_list(search, node_object(&search->tree, &search->tree.nodes[arrpop(search->cleanables)]));
        drain(search, (NodeRange){0});
    }
}

// A collection marks a final reference whose object is due for finalization by setting its `next`.
static void claim_referents(Search *search, ReferenceStrength strength, HolderKind kind) {
    const Vm *vm = search->tree.tracker->vm;
    for (ptrdiff_t i = 0; i < arrlen(search->references); i++) {
        const Object *reference = node_object(&search->tree, &search->tree.nodes[search->references[i]]);
        if (object_class(vm, reference)->strength != strength) continue;
        if (strength == STRENGTH_FINAL && !JDK_REF(vm, reference, Reference_next)) continue;
        claim(search, JDK_REF(vm, reference, Reference_referent), (Step){.kind = kind});
    }
}

static void sum_sizes(Tree *tree) {
    for (const Node *node = &tree->nodes[tree->count - 1]; node > tree->nodes; node--) {
        uint32_t *words = &tree->nodes[node->parent].words;
        if (__builtin_add_overflow(*words, node->words, words)) *words = UINT32_MAX;
    }
}

static size_t node_bytes(const TreeRoom *room) { return (room->capacity + LIFE_AHEAD) * sizeof(Node); }

void tree_room_free(TreeRoom *room) {
    if (!room->nodes) return;
    memory_unreserve(room->nodes, node_bytes(room));
    memory_unreserve(room->by_life, room->capacity * sizeof(uint32_t));
}

Tree tree_build(Tracker *tracker, TreeRoom *room) {
    if (!room->nodes) {
        room->capacity = tracker->capacity;
        room->nodes = memory_reserve(node_bytes(room), "a census");
        room->by_life = memory_reserve(room->capacity * sizeof(uint32_t), "a census");
    }
    room->nodes[NO_NODE] = (Node){0};
    Search search = {.tree = {.tracker = tracker, .nodes = room->nodes, .count = 1, .by_life = room->by_life}};
    const NodeRange none = {0}, threads = pin_threads(&search), classes = pin_classes(&search);
    const NodeRange program_statics = pin_statics(&search, false), jdk_statics = pin_statics(&search, true);
    search.expanded = search.tree.count;
    drain(&search, program_statics);
    claim_locals(&search, true);
    drain(&search, none);
    drain(&search, threads);
    drain(&search, jdk_statics);
    if (tracker->vm->foreign)
        tracker->upcalls->walk_foreign_roots(tracker->vm,
                                             &(GlobalClaimer){{.visitor = {claim_if_jni_global}}, &search}.walker);
    drain(&search, none);
    claim_locals(&search, false);
    drain(&search, classes);
    edges_visit_roots(tracker->vm, claim_for_vm, &search);
    drain(&search, none);
    finish_lists(&search);

    search.tree.strong_count = search.tree.count;
    claim_referents(&search, STRENGTH_SOFT, HOLDER_SOFT);
    drain(&search, none);
    claim_referents(&search, STRENGTH_FINAL, HOLDER_FINALIZER);
    drain(&search, none);
    arrfree(search.references);
    arrfree(search.cleanables);
    sum_sizes(&search.tree);
    return search.tree;
}

void tree_free(Tree *tree) {
    for (uint32_t index = 1; index < tree->count; index++) tree->by_life[tree->nodes[index].life] = NO_NODE;
    arrfree(tree->roots);
}
