#include "vm/tracking/census/holders.h"

#include "vm/classfile/bytecode.h"
#include "vm/model/string.h"
#include "vm/tracking/census/roles.h"
#include "vm/tracking/collections.h"

#include <ctype.h>
#include <xxhash.h>

enum {
    MAX_DEPTH = 12,
    LEAST_FIELD_WORDS = 64, // a field that leads to less is no step of its own
    CACHE_BITS = 10,
};

typedef struct {
    uint64_t parent, name_hash;
} HolderKey;

// Where a field of a class's instances, or a static of the class, leads from one holder.
typedef struct {
    uint32_t from, class_id, offset, to;
    bool is_static, is_step;
} Crossing;

typedef struct {
    Tree *tree;
    const Vm *vm;
    Holder *holders;
    struct {
        HolderKey key;
        uint32_t value;
    } * by_key;
    Crossing crossings[1 << CACHE_BITS];
} Charging;

// ---- Names

static uint64_t hash_text(const char *text, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(text, size, seed);
}

// A hidden class's name ends in a number that differs from loader to loader.
static uint64_t hash_member(const Class *owner, const Symbol *name, uint64_t seed) {
    const uint32_t hashes[] = {owner->is_hidden ? 0 : owner->name->hash, name->hash};
    return XXH3_64bits_withSeed(hashes, sizeof hashes, seed);
}

// The threads of a pool differ in a number at the end.
static uint64_t hash_thread(const Thread *t) {
    const Object *string = JDK_REF(t->vm, t->object, Thread_name);
    OWNED_TEXT name = string ? string_to_utf8(t->vm, string) : text_copy("");
    size_t size = strlen(name);
    while (size > 0 && isdigit((unsigned char)name[size - 1])) size--;
    return hash_text(name, size, HOLDER_THREAD);
}

static uint64_t hash_step(const Step *step) {
    if (step->field) return hash_member(step->field->owner, step->field->name, step->kind);
    if (step->method)
        return hash_member(step->method->owner, step->method->name, (uint64_t)step->slot << 8 | step->kind);
    return step->kind == HOLDER_THREAD ? hash_thread(step->thread) : step->kind;
}

// A slot keeps its object after the variable's scope has ended. It then goes by the latest store before it in the code,
// other than that with which a handler begins.
static const Symbol *variable_name(const Step *step) {
    const Method *method = step->method;
    const Symbol *name = method_info_local_name(method_file(method), method->info, step->slot, step->bci);
    uint32_t after_store = 0;
    bool is_fallen_into = true;
    Bytecode bytecode;
    for (uint32_t bci = 0; !name && bci < step->bci && bytecode_read(method->info, bci, &bytecode);) {
        bci += bytecode.length;
        bytecode_generalize(&bytecode);
        if (is_fallen_into && bytecode.opcode == OP_astore && bytecode.operand == step->slot) after_store = bci;
        is_fallen_into = instruction_continues(&(Instruction){.opcode = bytecode.opcode});
    }
    return after_store ? method_info_local_name(method_file(method), method->info, step->slot, after_store) : name;
}

static char *local_name(const Step *step) {
    const Method *method = step->method;
    OWNED_TEXT owner = class_type_name(method->owner);
    if (step->kind == HOLDER_JNI_GLOBAL) return text_format("%s.%s", owner, method->name->text);
    if (step->slot == UINT16_MAX) return text_format("an operand in %s.%s", owner, method->name->text);
    const Symbol *name = variable_name(step);
    if (name) return text_format("%s in %s.%s", name->text, owner, method->name->text);
    return text_format("#%u in %s.%s", step->slot, owner, method->name->text);
}

char *holder_name(const Holder *holder) {
    const Step *step = &holder->step;
    if (step->method) return local_name(step);
    if (!step->field) return NULL;
    OWNED_TEXT owner = class_type_name(step->field->owner);
    return text_format("%s.%s", owner, step->field->name->text);
}

// ---- Finding holders

static uint32_t find_or_add(Charging *c, uint32_t parent, Step step) {
    const HolderKey key = {parent, hash_step(&step)};
    uint32_t index = hmget(c->by_key, key);
    if (index) return index;
    index = (uint32_t)arrlen(c->holders);
    Holder added = {.step = step, .name_hash = key.name_hash, .parent = parent, .depth = c->holders[parent].depth + 1};
    arrput(c->holders, added);
    hmput(c->by_key, key, index);
    return index;
}

// A list or a tree comes back to a step that it has taken. A static is a step however deep it lies.
static uint32_t step_from(Charging *c, uint32_t from, Step step) {
    const uint64_t name_hash = hash_step(&step);
    uint32_t depth = 0;
    for (uint32_t above = from; above && c->holders[above].step.kind != HOLDER_STATIC;
         above = c->holders[above].parent) {
        if (c->holders[above].name_hash == name_hash) return above;
        depth++;
    }
    bool too_deep = step.kind == HOLDER_STATIC ? c->holders[from].depth >= 4 * MAX_DEPTH : depth >= MAX_DEPTH;
    return too_deep ? NO_HOLDER : find_or_add(c, from, step);
}

static const Crossing *cross_field(Charging *c, uint32_t from, const Object *source, uint32_t offset) {
    const Class *cls = object_class(c->vm, source);
    const bool is_static = cls->is_mirror_class && offset >= cls->instance_size;
    if (is_static) cls = mirror_class(c->vm, source);
    Crossing *crossing =
        &c->crossings[(from * 8191 + cls->id * 127 + offset) * UINT32_C(0x9e3779b1) >> (32 - CACHE_BITS)];
    if (crossing->from == from && crossing->class_id == cls->id && crossing->offset == offset &&
        crossing->is_static == is_static)
        return crossing;
    const Field *field = class_field_at(cls, offset, is_static);
    // The VM's own fields, and those of Class that lead to a loader, are nothing that a person could clear.
    const bool is_step = field && field->info && (is_static || role_of(c->vm, field->owner) == ROLE_ORDINARY) &&
                         field->offset != (cls->is_mirror_class ? c->vm->jdk.offsets[FIELD_Class_classLoader] : 0);
    const uint32_t to =
        is_step ? step_from(c, from, (Step){.kind = is_static ? HOLDER_STATIC : HOLDER_FIELD, .field = field})
                : NO_HOLDER;
    *crossing = (Crossing){from, cls->id, offset, to ? to : from, is_static, to != NO_HOLDER};
    return crossing;
}

static bool is_in_static(const Charging *c, const Node *node) {
    const Class *cls = object_class(c->vm, node_object(c->tree, &c->tree->nodes[node->parent]));
    return cls->is_mirror_class && node->via >= cls->instance_size;
}

// The value of a ThreadLocal is named for the static that the ThreadLocal is in. Returns NO_HOLDER for any other.
static uint32_t cross_thread_local(Charging *c, uint32_t from, const Object *entry, uint32_t offset) {
    const Vm *vm = c->vm;
    if (object_class(vm, entry) != vm->jdk.classes[CLASS_ThreadLocalEntry] ||
        offset != vm->jdk.offsets[FIELD_ThreadLocalEntry_value])
        return NO_HOLDER;
    const Object *key = JDK_REF(vm, entry, Reference_referent);
    const Node *node = &c->tree->nodes[key ? tree_find(c->tree, key) : NO_NODE];
    const Field *field = node->life && !node->parent ? c->tree->roots[node->via].field : NULL;
    return field ? step_from(c, from, (Step){.kind = HOLDER_THREAD_LOCAL, .field = field}) : NO_HOLDER;
}

// Returns the holder whose instance points to the node, or NO_HOLDER if it only inherits `from`. A field that shares
// its object with others frees nothing when it is cleared. But a collection can be cleared itself.
static uint32_t find_own_holder(Charging *c, const Node *node, Role role, uint32_t from) {
    if (!node->parent) return find_or_add(c, NO_HOLDER, c->tree->roots[node->via]);
    if (!node->via || node->words < LEAST_FIELD_WORDS) return NO_HOLDER;
    if (node->owner != node->parent && role != ROLE_COLLECTION && role != ROLE_ARRAY && !is_in_static(c, node))
        return NO_HOLDER;
    const Node *parent = &c->tree->nodes[node->parent];
    const Object *source = node_object(c->tree, parent);
    const Crossing *crossing = cross_field(c, from, source, node->via);
    return crossing->is_step ? crossing->to : cross_thread_local(c, from, source, node->via);
}

// ---- Garbage that only waits

static bool is_registered(const Vm *vm, const Object *reference) {
    const Object *queue = JDK_REF(vm, reference, Reference_queue);
    return queue && !symbol_is(object_class(vm, queue)->name, "java/lang/ref/ReferenceQueue$Null");
}

// The JDK's own maps drop an entry soon after its key. Of any other reference that is known only until it is cleared:
// one that stays after that is as leaked as anything.
static bool is_stale_reference(const Tree *tree, const Class *cls, const Object *reference) {
    const Vm *vm = tree->tracker->vm;
    const Object *referent = JDK_REF(vm, reference, Reference_referent);
    const uint32_t node = referent ? tree_find(tree, referent) : NO_NODE;
    if (cls->strength == STRENGTH_SOFT || (node != NO_NODE && node < tree->strong_count)) return false;
    if (cls->loader->is_privileged && cls->super != vm->jdk.classes[CLASS_Reference]) return true;
    return referent && is_registered(vm, reference);
}

// ---- Charging

static uint32_t newer(const Tree *tree, uint32_t first, uint32_t second) {
    return tree->nodes[first].life > tree->nodes[second].life ? first : second;
}

static void charge_node(Charging *c, uint32_t index) {
    Tree *tree = c->tree;
    Node *node = &tree->nodes[index];
    const Node *parent = &tree->nodes[node->parent];
    const Life *life = node_life(tree, node);
    const Class *cls = c->vm->classes[tree->tracker->contexts.all[life->context].key.class_id];
    const Role role = role_of(c->vm, cls);
    // An element stays with the first collection that has it: see `rival`.
    const uint32_t from = parent->is_part ? parent->holder : tree->nodes[node->owner].holder;
    const uint32_t own = find_own_holder(c, node, role, from);
    node->holder = own ? own : from;
    Holder *holder = &c->holders[node->holder];
    if (own) {
        // A method's global references are one collection: nothing above them holds them.
        holder->instances = holder->step.kind == HOLDER_JNI_GLOBAL ? 1 : holder->instances + 1;
        if (!holder->target || node->words > tree->nodes[holder->target].words) holder->target = index;
    }

    // References are chained to each other, and each has a fate of its own.
    node->is_waiting =
        cls->strength != STRENGTH_NONE ? is_stale_reference(tree, cls, node_object(tree, node)) : parent->is_waiting;
    const uint64_t size = life_size(tree->tracker, life);
    if (node->is_waiting) {
        holder->holding.waiting_bytes += size;
        return;
    }
    holder->holding.objects++;
    holder->holding.bytes += size;

    if (own || !parent->is_part) {
        // A wrapper that the holder points to passes the question on.
        node->is_part = own && role != ROLE_ORDINARY;
    } else {
        const Role above = role_of(c->vm, object_class(c->vm, node_object(tree, parent)));
        node->is_part = above == ROLE_WRAPPER ? role == ROLE_COLLECTION : role_continues_collection(above, role);
    }
    if (node->is_part && !own) holder->newest_part = newer(tree, holder->newest_part, index);

    if (UNLIKELY(cls->is_loader_class)) {
        holder->holding.loaders++;
        holder->newest_loader = newer(tree, holder->newest_loader, index);
    } else if (UNLIKELY(cls->is_mirror_class)) {
        const Class *mirrored = mirror_class(c->vm, node_object(tree, node));
        if (mirrored && !class_is_permanent(mirrored)) holder->holding.metaspace_bytes += mirrored->metaspace_bytes;
    }
}

static bool is_within(const Holder *holders, uint32_t inner, uint32_t outer) {
    while (holders[inner].depth > holders[outer].depth) inner = holders[inner].parent;
    return inner == outer;
}

// Boyer and Moore's majority vote, among the elements that a second collection has too.
static void vote_for_rivals(const Tree *tree, Holder *holders) {
    for (const Node *node = tree->nodes + 1; node < tree->nodes + tree->strong_count; node++) {
        if (!node->rival || node->is_part || !tree->nodes[node->parent].is_part) continue;
        const uint32_t rival = tree->nodes[node->rival].holder;
        if (is_within(holders, rival, node->holder)) continue;
        Holder *holder = &holders[node->holder];
        if (holder->rival_votes == 0) holder->rival = rival;
        holder->rival_votes += holder->rival == rival ? 1 : -1;
    }
}

static void add_up(const Tree *tree, Holder *holders) {
    for (const Holder *child = &arrlast(holders); child > holders; child--) {
        Holder *parent = &holders[child->parent];
        parent->holding.objects += child->holding.objects;
        parent->holding.bytes += child->holding.bytes;
        parent->holding.waiting_bytes += child->holding.waiting_bytes;
        parent->holding.loaders += child->holding.loaders;
        parent->holding.metaspace_bytes += child->holding.metaspace_bytes;
        parent->newest_loader = newer(tree, parent->newest_loader, child->newest_loader);
    }
}

Holder *holders_charge(Tree *tree) {
    enum { LIFE_AHEAD = 16 };
    Charging *c = NEW(Charging);
    c->tree = tree;
    c->vm = tree->tracker->vm;
    arrput(c->holders, (Holder){0});
    for (uint32_t index = 1; index < tree->count; index++) {
        __builtin_prefetch(node_life(tree, &tree->nodes[index + LIFE_AHEAD]));
        charge_node(c, index);
    }
    Holder *holders = c->holders;
    hmfree(c->by_key);
    free(c);
    vote_for_rivals(tree, holders);
    add_up(tree, holders);
    return holders;
}
