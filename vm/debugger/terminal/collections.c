// The elements of the JDK's collections, read from their fields. That works while one is locked or half changed, and
// needs no class that the run has not loaded. A field that an update lacks reads as empty.
#include "support/fatal.h"
#include "support/text.h"
#include "vm/debugger/terminal/names.h"
#include "vm/debugger/terminal/values.h"

enum { MOST_LINKS = 1 << 16, MOST_WRAPPERS = 16, MOST_TREE_DEPTH = 64 };

typedef enum {
    SHAPE_ARRAY,     // the array, and the fields of its count and its first index, if any
    SHAPE_SPARSE,    // an array whose nulls are no elements
    SHAPE_PAIRS,     // the same, of keys and values
    SHAPE_DEQUE,     // the array, its head and its tail
    SHAPE_CHAIN,     // the first node, and the field of the next
    SHAPE_SENTINELS, // the same, but a node with no item is no element
    SHAPE_MAP_CHAIN,
    SHAPE_BUCKETS,
    SHAPE_TREE,
    SHAPE_FIELDS, // the elements themselves
    SHAPE_ENTRY,  // the key and the value
    SHAPE_WRAPPER,
    SHAPE_KEYS, // of a map
} Shape;

typedef struct {
    const char *cls; // under java/util/
    Shape shape;
    const char *fields[3];
} Form;

static const Form forms[] = {
    {"ArrayList", SHAPE_ARRAY, {"elementData", "size"}},
    {"Vector", SHAPE_ARRAY, {"elementData", "elementCount"}},
    {"PriorityQueue", SHAPE_ARRAY, {"queue", "size"}},
    {"Arrays$ArrayList", SHAPE_ARRAY, {"a"}},
    {"ImmutableCollections$ListN", SHAPE_ARRAY, {"elements"}},
    {"concurrent/CopyOnWriteArrayList", SHAPE_ARRAY, {"array"}},
    {"concurrent/ArrayBlockingQueue", SHAPE_ARRAY, {"items", "count", "takeIndex"}},
    {"ImmutableCollections$SetN", SHAPE_SPARSE, {"elements"}},
    {"ImmutableCollections$MapN", SHAPE_PAIRS, {"table"}},
    {"IdentityHashMap", SHAPE_PAIRS, {"table"}},
    {"ArrayDeque", SHAPE_DEQUE, {"elements", "head", "tail"}},
    {"LinkedList", SHAPE_CHAIN, {"first", "next"}},
    {"concurrent/LinkedBlockingDeque", SHAPE_CHAIN, {"first", "next"}},
    {"concurrent/LinkedBlockingQueue", SHAPE_SENTINELS, {"head", "next"}},
    {"concurrent/ConcurrentLinkedQueue", SHAPE_SENTINELS, {"head", "next"}},
    {"LinkedHashMap", SHAPE_MAP_CHAIN, {"head", "after"}},
    {"HashMap", SHAPE_BUCKETS, {"table"}},
    {"Hashtable", SHAPE_BUCKETS, {"table"}},
    {"concurrent/ConcurrentHashMap", SHAPE_BUCKETS, {"table"}},
    {"TreeMap", SHAPE_TREE, {"root"}},
    {"ImmutableCollections$List12", SHAPE_FIELDS, {"e0", "e1"}},
    {"ImmutableCollections$Set12", SHAPE_FIELDS, {"e0", "e1"}},
    {"Collections$SingletonList", SHAPE_FIELDS, {"element"}},
    {"Collections$SingletonSet", SHAPE_FIELDS, {"element"}},
    {"Collections$EmptyList", SHAPE_FIELDS, {0}},
    {"Collections$EmptySet", SHAPE_FIELDS, {0}},
    {"Collections$EmptyMap", SHAPE_ENTRY, {0}},
    {"ImmutableCollections$Map1", SHAPE_ENTRY, {"k0", "v0"}},
    {"Collections$SingletonMap", SHAPE_ENTRY, {"k", "v"}},
    {"Collections$UnmodifiableCollection", SHAPE_WRAPPER, {"c"}},
    {"Collections$SynchronizedCollection", SHAPE_WRAPPER, {"c"}},
    {"Collections$UnmodifiableMap", SHAPE_WRAPPER, {"m"}},
    {"Collections$SynchronizedMap", SHAPE_WRAPPER, {"m"}},
    {"Properties", SHAPE_WRAPPER, {"map"}},
    {"HashSet", SHAPE_KEYS, {"map"}},
    {"TreeSet", SHAPE_KEYS, {"m"}},
    {"concurrent/ConcurrentHashMap$KeySetView", SHAPE_KEYS, {"map"}},
};

typedef struct {
    const Vm *vm;
    Elements *elements;
    size_t room;
    bool wants_keys;
    const Class *declarer; // of the form's fields, which a subclass may hide
} Reader;

static const Form *form_of(const Class **cls) {
    for (; *cls; *cls = (*cls)->super) {
        const char *name = (*cls)->loader->is_privileged ? text_after((*cls)->name->text, "java/util/") : NULL;
        for (size_t i = 0; name && i < COUNT_OF(forms); i++)
            if (strcmp(name, forms[i].cls) == 0) return &forms[i];
    }
    return NULL;
}

static Value part(const Reader *r, const Object *collection, const char *name) {
    const Field *field = field_named(r->vm, r->declarer, name);
    return field ? object_load(r->vm, collection, field->offset, field->type) : value_none();
}

static Object *link_of(const Reader *r, const Object *node, const char *name) {
    return field_value(r->vm, node, name).ref;
}

static bool has_room(Reader *r) {
    r->elements->has_more = r->room == 0;
    r->room -= r->room > 0;
    return !r->elements->has_more;
}

static void add(Reader *r, Object *element) {
    if (has_room(r)) arrput(r->elements->items, element);
}

static void add_entry(Reader *r, Object *key, Object *value) {
    if (!has_room(r)) return;
    arrput(r->elements->items, key);
    if (!r->wants_keys) arrput(r->elements->items, value);
}

static void add_node(Reader *r, const Object *node) {
    const bool is_concurrent = field_named(r->vm, object_class(r->vm, node), "val");
    Object *value = link_of(r, node, is_concurrent ? "val" : "value");
    if (value || !is_concurrent) add_entry(r, link_of(r, node, "key"), value);
}

static void read_chain(Reader *r, const Object *node, Shape shape, const char *next) {
    for (int32_t links = 0; node && links < MOST_LINKS && !r->elements->has_more; links++) {
        if (shape == SHAPE_MAP_CHAIN) {
            add_node(r, node);
        } else if (shape == SHAPE_CHAIN || link_of(r, node, "item")) {
            add(r, link_of(r, node, "item"));
        }
        node = link_of(r, node, next);
    }
}

static void read_tree(Reader *r, const Object *node, int32_t depth) {
    if (!node || depth > MOST_TREE_DEPTH || r->elements->has_more) return;
    read_tree(r, link_of(r, node, "left"), depth + 1);
    add_node(r, node);
    read_tree(r, link_of(r, node, "right"), depth + 1);
}

static void read_array(Reader *r, const Object *collection, const Form *form) {
    const Object *array = part(r, collection, form->fields[0]).ref;
    const int64_t length = array ? array_length(r->vm, array) : 0;
    int64_t count = form->fields[1] ? (uint32_t)part(r, collection, form->fields[1]).i : length;
    int64_t first = form->fields[2] ? (uint32_t)part(r, collection, form->fields[2]).i : 0;
    if (form->shape == SHAPE_DEQUE) {
        const int64_t head = count, tail = first;
        first = head;
        count = tail >= head ? tail - head : tail + length - head;
    }
    for (int64_t i = 0; i < count && i < length && !r->elements->has_more; i++) {
        Object *item = array_load_ref(r->vm, array, (int32_t)((first + i) % length));
        if (form->shape == SHAPE_PAIRS) {
            if (++i < length && item) add_entry(r, item, array_load_ref(r->vm, array, (int32_t)i));
        } else if (form->shape == SHAPE_BUCKETS) {
            const Object *tree = link_of(r, item, "first");
            read_chain(r, tree ? tree : item, SHAPE_MAP_CHAIN, "next");
        } else if (item || form->shape != SHAPE_SPARSE) {
            add(r, item);
        }
    }
}

// A list of one has a marker for its second element.
static void read_fields(Reader *r, const Object *collection, const Form *form) {
    const Vm *vm = r->vm;
    const Class *outer = form->fields[1] ? class_named(vm, NULL, "java.util.ImmutableCollections") : NULL;
    const Field *marker = outer ? field_named(vm, outer, "EMPTY") : NULL;
    for (size_t i = 0; i < 2 && form->fields[i]; i++) {
        Object *element = part(r, collection, form->fields[i]).ref;
        if (!marker || element != object_load_ref(vm, outer->mirror, marker->offset)) add(r, element);
    }
}

static void read_form(Reader *r, const Object *collection, const Form *form) {
    const Shape shape = form->shape;
    r->elements->is_map = !r->wants_keys && (shape == SHAPE_PAIRS || shape == SHAPE_MAP_CHAIN ||
                                             shape == SHAPE_BUCKETS || shape == SHAPE_TREE || shape == SHAPE_ENTRY);
    Object *first = form->fields[0] ? part(r, collection, form->fields[0]).ref : NULL;
    switch (shape) {
    case SHAPE_CHAIN:
    case SHAPE_SENTINELS:
    case SHAPE_MAP_CHAIN: read_chain(r, first, shape, form->fields[1]); break;
    case SHAPE_TREE: read_tree(r, first, 0); break;
    case SHAPE_FIELDS: read_fields(r, collection, form); break;
    case SHAPE_ENTRY:
        if (form->fields[0]) add_entry(r, first, part(r, collection, form->fields[1]).ref);
        break;
    default: read_array(r, collection, form); break;
    }
}

bool collection_read(const Vm *vm, const Object *object, size_t most, Elements *elements) {
    *elements = (Elements){0};
    Reader r = {.vm = vm, .elements = elements, .room = most};
    for (int32_t wrappers = 0; object && wrappers < MOST_WRAPPERS; wrappers++) {
        r.declarer = object_class(vm, object);
        const Form *form = form_of(&r.declarer);
        if (!form) return false;
        if (form->shape < SHAPE_WRAPPER) {
            read_form(&r, object, form);
            return true;
        }
        r.wants_keys |= form->shape == SHAPE_KEYS;
        object = part(&r, object, form->fields[0]).ref;
    }
    return false;
}
