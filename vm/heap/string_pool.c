#include "vm/heap/state.h"

#include <string.h>
#include <xxhash.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint8_t coder;
} Contents;

static Contents contents_of(const Vm *vm, const Object *string) {
    const Object *value = JDK_REF(vm, string, String_value);
    return (Contents){ARRAY_ELEMENTS(const uint8_t, vm, value), (size_t)array_length(vm, value),
                      JDK_VALUE(const uint8_t, vm, string, String_coder)};
}

static bool contents_equal(Contents a, Contents b) {
    return a.coder == b.coder && a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

// A string whose key is taken by another lies at the next free key. That holds because nothing is ever deleted.
static uint64_t first_key(Contents contents) { return XXH3_64bits(contents.bytes, contents.size); }

static Object *find_in(const Vm *vm, PooledString *table, uint64_t key, Contents contents) {
    if (!table) return NULL;
    for (ptrdiff_t index; (index = hmgeti(table, key)) >= 0; key++) {
        if (contents_equal(contents_of(vm, table[index].value), contents)) return table[index].value;
    }
    return NULL;
}

static Object *find(const Vm *vm, Contents contents) {
    uint64_t key = first_key(contents);
    Object *found = find_in(vm, vm->heap->strings.old, key, contents);
    return found ? found : find_in(vm, vm->heap->strings.young, key, contents);
}

static void add(Vm *vm, Object *string) {
    StringPool *pool = &vm->heap->strings;
    PooledString **table = in_old(vm->heap, string) ? &pool->old : &pool->young;
    uint64_t key = first_key(contents_of(vm, string));
    while (hmgeti(*table, key) >= 0) key++;
    hmput(*table, key, string);
}

static Object *revive(Thread *t, Object *pooled) {
    if (pooled && t->vm->tracker) track_revival(t, pooled);
    return pooled;
}

Object *string_pool_find(Thread *t, const uint8_t *value, size_t size, uint8_t coder) {
    return revive(t, find(t->vm, (Contents){value, size, coder}));
}

Object *string_pool_intern(Thread *t, Object *string) {
    Object *pooled = find(t->vm, contents_of(t->vm, string));
    if (pooled) return revive(t, pooled);
    add(t->vm, string);
    return string;
}

static void visit_table(PooledString *table, RootVisitor *visitor) {
    for (ptrdiff_t i = 0; i < hmlen(table); i++) root_visit(visitor, &table[i].value);
}

void string_pool_visit(StringPool *pool, bool all, RootVisitor *visitor) {
    visit_table(pool->young, visitor);
    if (all) visit_table(pool->old, visitor);
}

static void refile_table(Vm *vm, PooledString *table) {
    for (ptrdiff_t i = 0; i < hmlen(table); i++) {
        if (table[i].value) add(vm, table[i].value);
    }
    hmfree(table);
}

void string_pool_refile(Vm *vm, bool all) {
    StringPool *pool = &vm->heap->strings, before = *pool;
    *pool = (StringPool){.old = all ? NULL : before.old};
    if (all) refile_table(vm, before.old);
    refile_table(vm, before.young);
}

void string_pool_free(StringPool *pool) {
    hmfree(pool->young);
    hmfree(pool->old);
}
