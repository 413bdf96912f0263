#include "vm/heap/policy.h"
#include "vm/heap/state.h"

#define COMMIT_GRANULE (64 * KIB)

// The sizes of HotSpot's structures, in round figures.
enum {
    KLASS_BYTES = 512,
    POOL_BYTES = 96,
    CONSTANT_BYTES = 16, // with its tag and its share of the resolution cache
    FIELD_BYTES = 12,
    METHOD_BYTES = 160,
    TABLE_ENTRY_BYTES = 8,
};

uint64_t metaspace_committed(uint64_t used) { return align_up(used, COMMIT_GRANULE); }

// The class itself and its dispatch tables.
static uint64_t klass_bytes(const Class *cls) {
    return KLASS_BYTES + (cls->file ? cls->file->method_count * TABLE_ENTRY_BYTES : 0);
}

static uint64_t class_space_bytes(const Heap *heap, const Class *cls) {
    return heap->flags->UseCompressedClassPointers ? klass_bytes(cls) : 0;
}

static uint64_t metadata_bytes(const ClassFile *file) {
    uint64_t bytes = POOL_BYTES + file->constant_count * CONSTANT_BYTES + file->field_count * FIELD_BYTES;
    for (uint32_t i = 0; i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        bytes += METHOD_BYTES + method->code_length + method->handlers.length + method->stack_map.length;
    }
    return align_up(bytes + file->annotations.length, sizeof(uint64_t));
}

// Names the limit that a class would pass, as OutOfMemoryError does, or returns NULL.
static const char *limit_passed(const Heap *heap, uint64_t bytes, uint64_t class_bytes) {
    const Metaspace *metaspace = &heap->metaspace;
    if (metaspace->class_used + class_bytes > (uint64_t)heap->flags->CompressedClassSpaceSize) {
        return "Compressed class space";
    }
    return metaspace_committed(metaspace->used + bytes) > (uint64_t)heap->flags->MaxMetaspaceSize ? "Metaspace" : NULL;
}

static bool make_room(Thread *t, uint64_t bytes, uint64_t class_bytes) {
    Heap *heap = t->vm->heap;
    Metaspace *metaspace = &heap->metaspace;
    if (metaspace_committed(metaspace->used + bytes) > metaspace->threshold || limit_passed(heap, bytes, class_bytes)) {
        policy_collect_full(t, "Metadata GC Threshold", FULL_NORMAL);
    }
    if (limit_passed(heap, bytes, class_bytes)) {
        policy_collect_full(t, "Metadata GC Clear Soft References", FULL_LAST_RESORT);
    }
    const char *limit = limit_passed(heap, bytes, class_bytes);
    return !limit || heap_out_of_memory(t, limit);
}

bool metaspace_charge(Thread *t, Class *cls) {
    if (cls->kind == KIND_PRIMITIVE) return true;
    Heap *heap = t->vm->heap;
    uint64_t class_bytes = class_space_bytes(heap, cls);
    uint64_t bytes = klass_bytes(cls) + (cls->file ? metadata_bytes(cls->file) : 0);
    // The first classes come before there is anything to collect, or an error to throw.
    if (t->vm->phase > PHASE_EARLY && !make_room(t, bytes, class_bytes)) return false;
    heap->metaspace.used += bytes;
    heap->metaspace.class_used += class_bytes;
    heap->metaspace.threshold = MAX(heap->metaspace.threshold, metaspace_committed(heap->metaspace.used));
    cls->metaspace_bytes = bytes;
    return true;
}

void metaspace_release(Vm *vm, Class *cls) {
    if (cls->metaspace_bytes == 0) return;
    vm->heap->metaspace.used -= cls->metaspace_bytes;
    vm->heap->metaspace.class_used -= class_space_bytes(vm->heap, cls);
    cls->metaspace_bytes = 0;
}

void metaspace_resize(Heap *heap) {
    Metaspace *metaspace = &heap->metaspace;
    uint64_t committed = metaspace_committed(metaspace->used), initial = heap->flags->MetaspaceSize;
    uint64_t least = MAX(committed * 100 / 60, initial), most = MAX(committed * 100 / 30, initial);
    metaspace->threshold = MIN(MAX(metaspace->threshold, least), most);
}
