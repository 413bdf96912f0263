#include "vm/tracking/census/resource_holders.h"

#include "vm/host/native_memory.h"
#include "vm/model/clock.h"
#include "vm/tracking/collections.h"

enum {
    MAX_STEPS_TO_CLEANER = 4,
    MAX_WANTED_HOLDERS = 64,
    LIFE_AHEAD = 16,
    TICKS_PER_NODE = 6, // at least, between a census and one that is taken for the sake of resources
};

typedef enum { IS_HELD, IS_WAITING, IS_LOST } HoldingState;

typedef struct {
    uint64_t stack;
    uint16_t kind, state;
    uint32_t holder;
} HoldingKey;

struct ResourceHolding {
    HoldingKey key;
    uint64_t count, bytes;
    uint64_t highest_handle;
};

// A field in which the class library keeps an address or a number.
typedef struct {
    JdkClass cls;
    JdkField field;
    ResourceKind kind;
    bool is_long;
} Clue;

#define CLUE(cls, field, kind, is_long) \
    { CLASS_##cls, FIELD_##cls##_##field, RESOURCE_##kind, is_long }
static const Clue clues[] = {
    CLUE(Deallocator, address, DIRECT, true),      CLUE(Unmapper, address, MAPPING, true),
    CLUE(DeflaterStream, address, DEFLATER, true), CLUE(InflaterStream, address, INFLATER, true),
    CLUE(FileDescriptor, fd, DESCRIPTOR, false),   CLUE(FileCleanable, fd, DESCRIPTOR, false),
    CLUE(DirectoryStream, dp, DESCRIPTOR, true),   CLUE(SecureDirectoryStream, dfd, DESCRIPTOR, false),
    CLUE(EPollSelector, epfd, DESCRIPTOR, false),  CLUE(EventFD, efd, DESCRIPTOR, false),
};

typedef struct {
    const Tree *tree;
    Resources *resources;
    uint32_t *namers; // for each open resource, a node or NO_NODE
} Search;

static void consider(const Search *search, ResourceKind kind, uint64_t handle, uint32_t node) {
    const ptrdiff_t index = hmgeti(search->resources->open, resource_key(kind, handle));
    if (index < 0 || search->resources->open[index].kind != kind) return;
    const Node *nodes = search->tree->nodes;
    if (nodes[node].life > nodes[search->namers[index]].life) search->namers[index] = node;
}

static void follow_clue(const Search *search, const Clue *clue, uint32_t node) {
    const Object *object = node_object(search->tree, &search->tree->nodes[node]);
    const void *field = (const uint8_t *)object + search->tree->tracker->vm->jdk.offsets[clue->field];
    consider(search, clue->kind, clue->is_long ? *(const uint64_t *)field : *(const uint32_t *)field, node);
}

// A program keeps the addresses that Unsafe gave it in any long. Little else looks like one.
static void scan_for_addresses(const Search *search, const Class *cls, uint32_t node) {
    const Tracker *tracker = search->tree->tracker;
    if (class_is_array(cls) && cls != tracker->vm->primitive_arrays[TYPE_LONG]) return;
    const Life *life = node_life(search->tree, &search->tree->nodes[node]);
    const uint64_t *words = (const uint64_t *)life_object(tracker, life);
    const uint64_t arena_size = host_native_memory(tracker->vm->host)->arena_size;
    for (uint64_t i = 1, count = life_size(tracker, life) / sizeof *words; i < count; i++) {
        if (words[i] - NATIVE_ARENA_BASE < arena_size) consider(search, RESOURCE_UNSAFE, words[i], node);
    }
}

// Returns, by class id, 1 more than the index of its clue, or 0.
static uint8_t *index_clues(const Vm *vm, const Resources *resources) {
    uint8_t *by_class = NEW_ARRAY(uint8_t, vm->class_count);
    for (size_t i = 0; i < COUNT_OF(clues); i++) {
        const Class *cls = vm->jdk.classes[clues[i].cls];
        if (cls && resources_matter(resources, clues[i].kind)) by_class[cls->id] = (uint8_t)(i + 1);
    }
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && cls->super && !by_class[id]) by_class[id] = by_class[cls->super->id];
    }
    return by_class;
}

static void find_namers(const Search *search) {
    const Tree *tree = search->tree;
    const Tracker *tracker = tree->tracker;
    const bool scans = resources_matter(search->resources, RESOURCE_UNSAFE);
    uint8_t *by_class = index_clues(tracker->vm, search->resources);
    for (uint32_t node = 1; node < tree->count; node++) {
        __builtin_prefetch(node_life(tree, &tree->nodes[node + LIFE_AHEAD]));
        const uint32_t class_id = tracker->contexts.all[node_life(tree, &tree->nodes[node])->context].key.class_id;
        if (by_class[class_id]) follow_clue(search, &clues[by_class[class_id] - 1], node);
        if (scans) scan_for_addresses(search, tracker->vm->classes[class_id], node);
    }
    free(by_class);
}

// The node whose life decides that of `namer`, or NO_NODE if that object is dead.
static uint32_t owner_of(const Tree *tree, uint32_t namer) {
    const Vm *vm = tree->tracker->vm;
    uint32_t node = namer;
    for (int32_t step = 0; node && step <= MAX_STEPS_TO_CLEANER; step++, node = tree->nodes[node].parent) {
        const Object *object = node_object(tree, &tree->nodes[node]);
        if (object_class(vm, object)->strength != STRENGTH_PHANTOM) continue;
        const Object *referent = JDK_REF(vm, object, Reference_referent);
        return referent ? tree_find(tree, referent) : NO_NODE;
    }
    return namer;
}

static HoldingKey key_for(const Tree *tree, const Resource *resource, uint32_t namer) {
    HoldingKey key = {resource->stack, (uint16_t)resource->kind, IS_HELD, NO_HOLDER};
    if (resource->kind == RESOURCE_THREAD) return key;
    // What one Cleaner watches may be part of another's action, as is the file of a ZipFile.
    const uint32_t owner = owner_of(tree, owner_of(tree, namer));
    if (owner && owner < tree->strong_count && !tree->nodes[owner].is_waiting) {
        key.holder = tree->nodes[owner].holder;
    } else {
        key.state = namer ? IS_WAITING : IS_LOST;
    }
    return key;
}

static bool any_heap_object_matters(const Resources *resources) {
    for (ResourceKind kind = 0; kind < RESOURCE_KINDS; kind++) {
        if (kind != RESOURCE_THREAD && resources_matter(resources, kind)) return true;
    }
    return false;
}

// Each wanted holder costs rows in every census, so those of the oldest holdings must do.
static void want_holders(const ResourceHolding *holdings, Holder *holders) {
    for (size_t i = 0, wanted = 0; i < hmlenu(holdings) && wanted < MAX_WANTED_HOLDERS; i++) {
        uint32_t holder = holdings[i].key.holder;
        wanted += holder && !holders[holder].is_wanted;
        for (; holder; holder = holders[holder].parent) holders[holder].is_wanted = true;
    }
}

ResourceHolding *resource_holders_charge(const Tree *tree, Holder *holders) {
    Resources *resources = &tree->tracker->resources;
    const Search search = {tree, resources, NEW_ARRAY(uint32_t, hmlenu(resources->open) + 1)};
    if (any_heap_object_matters(resources)) find_namers(&search);
    ResourceHolding *holdings = NULL;
    for (size_t i = 0; i < hmlenu(resources->open); i++) {
        const Resource *resource = &resources->open[i];
        if (!resources_matter(resources, resource->kind)) continue;
        const HoldingKey key = key_for(tree, resource, search.namers[i]);
        if (hmgeti(holdings, key) < 0) hmputs(holdings, (ResourceHolding){.key = key});
        ResourceHolding *holding = hmgetp(holdings, key);
        holding->count++;
        holding->bytes += resource->bytes;
        if (resource->key.handle > holding->highest_handle) holding->highest_handle = resource->key.handle;
    }
    free(search.namers);
    resources->next_census_tick = clock_ticks(tree->tracker->vm) + (uint64_t)TICKS_PER_NODE * tree->count;
    want_holders(holdings, holders);
    return holdings;
}

void resource_holders_write(Tracker *tracker, ResourceHolding *holdings, const Holder *holders, uint32_t census) {
    static const char *const states[] = {[IS_HELD] = "held", [IS_WAITING] = "waiting", [IS_LOST] = "lost"};
    resources_write(tracker);
    for (size_t i = 0; i < hmlenu(holdings); i++) {
        const ResourceHolding *holding = &holdings[i];
        const HoldingKey *key = &holding->key;
        Thread *newest = key->kind == RESOURCE_THREAD ? thread_by_id(tracker->vm, holding->highest_handle) : NULL;
        const uint64_t stack = newest ? stack_of_thread(tracker, newest).id : 0;
        RECORDER_PUT(tracker->recorder, TABLE_RESOURCE_HOLDINGS, datum_int(census), datum_int(key->stack),
                     datum_text(resource_word(key->kind)), datum_text(states[key->state]),
                     datum_id(holders[key->holder].id), datum_int(holding->count), datum_int(holding->bytes),
                     datum_id(newest ? newest->id : 0), datum_id(stack));
    }
    hmfree(holdings);
    ResourceLevel *levels = tracker->resources.levels;
    for (ResourceLevel *level = levels; level < levels + RESOURCE_KINDS; level++) {
        if (level->amount > level->most_at_census) level->most_at_census = level->amount;
    }
}
