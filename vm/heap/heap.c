#include "vm/heap/cards.h"
#include "vm/heap/gc_log.h"
#include "vm/heap/state.h"
#include "vm/heap/tlab.h"

#include <sys/mman.h>

// Keeps objects away from offset 0, which stands for null, and eden on a huge page's boundary.
#define UNUSED_PREFIX HEAP_ALIGNMENT
#define COMPRESSED_REACH ((UINT64_C(1) << 32) << COMPRESSED_SHIFT)
#define SMALL_PAGED_EDEN (4 * MIB)
_Static_assert(GENERATION_ALIGNMENT % CARD_GROUP_SIZE == 0, "old starts with a group of cards");

static size_t mark_bits_size(const Heap *heap) { return heap->reserved_size / OBJECT_ALIGNMENT / 8; }

// With a base of 0, compiled code turns a reference into an address by one shift.
static void reserve_spaces(Heap *heap, Layout *layout) {
    const size_t size = heap->reserved_size + HEAP_ALIGNMENT;
    heap->reservation =
        memory_reserve_near(heap->reserved_size <= COMPRESSED_REACH ? UNUSED_PREFIX : 0, size, "the heap (-Xmx)");
    layout->base = align_up((uintptr_t)heap->reservation, HEAP_ALIGNMENT) - UNUSED_PREFIX;
}

static void reserve(Heap *heap, Layout *layout) {
    heap->reserved_size = UNUSED_PREFIX + heap->sizes.young_max + heap->sizes.old_max;
    reserve_spaces(heap, layout);
    heap->card_table = memory_reserve(heap->reserved_size / CARD_SIZE, "the card table");
    heap->card_group_table = memory_reserve(heap->reserved_size / CARD_GROUP_SIZE, "the card table");
    heap->mark_bits = memory_reserve(mark_bits_size(heap), "the mark bitmap");
    layout->cards = (uint8_t *)((uintptr_t)heap->card_table - (layout->base >> CARD_SHIFT));
    layout->card_groups = (uint8_t *)((uintptr_t)heap->card_group_table - (layout->base >> CARD_GROUP_SHIFT));
    // Only advice. Huge pages save a long run many faults, but cost a short one more to zero than it uses.
    uint64_t small_pages = MIN(UNUSED_PREFIX + SMALL_PAGED_EDEN, heap->reserved_size);
    madvise(heap_address(layout, small_pages), heap->reserved_size - small_pages, MADV_HUGEPAGE);
}

static void choose_object_layout(const Heap *heap, Layout *layout) {
    layout->compressed_references = heap->flags->UseCompressedOops && heap->reserved_size <= COMPRESSED_REACH;
    layout->reference_size = layout->compressed_references ? 4 : 8;
    layout->header_size = heap->flags->UseCompactObjectHeaders ? 8 : heap->flags->UseCompressedClassPointers ? 12 : 16;
    layout->byte_array_base = align_up(layout->header_size + sizeof(int32_t),
                                       heap->vm->release->heap.packs_arrays ? sizeof(int32_t) : OBJECT_ALIGNMENT);
}

void young_resize(Heap *heap, uint64_t size) {
    ASSERT(space_is_empty(&heap->survivors[0]) && space_is_empty(&heap->survivors[1]), "a survivor space is in use");
    uint64_t survivor = survivor_size(heap->flags, size, space_used(&heap->eden));
    uint8_t *s0 = heap->eden.bottom + size - 2 * survivor, *s1 = s0 + survivor;
    heap->eden.end = s0;
    heap->survivors[0] = (Space){s0, s0, s1, TRACE_S0};
    heap->survivors[1] = (Space){s1, s1, s1 + survivor, TRACE_S1};
}

static void create_spaces(Heap *heap, uint8_t *bottom) {
    heap->eden = (Space){bottom, bottom, bottom, TRACE_EDEN};
    young_resize(heap, heap->sizes.young_initial);
    heap->from = &heap->survivors[0];
    heap->to = &heap->survivors[1];
    old_create(&heap->old, bottom + heap->sizes.young_max, heap->sizes.old_initial, heap->sizes.old_max);
}

bool heap_create(Vm *vm, const HeapUpcalls *upcalls, Error *err) {
    const Flags *flags = &vm->options->flags;
    HeapSizes sizes;
    if (!heap_sizes_from_flags(flags, &sizes, err)) return false;
    Log *log = log_open(vm, err);
    if (!log) return false;

    Heap *heap = vm->heap = NEW(Heap);
    *heap = (Heap){.vm = vm, .upcalls = upcalls, .flags = flags, .sizes = sizes, .log = log};
    heap->tenuring_threshold = flags->MaxTenuringThreshold;
    heap->metaspace.threshold = MIN(flags->MetaspaceSize, flags->MaxMetaspaceSize);
    heap->references.free_after_collection = sizes.young_initial + sizes.old_initial;
    reserve(heap, &vm->layout);
    choose_object_layout(heap, &vm->layout);
    create_spaces(heap, heap_address(&vm->layout, UNUSED_PREFIX));
    vm->layout.reserved_size = heap->reserved_size;
    vm->layout.old_start = heap->old.space.bottom;
    tlabs_create(heap);
    gc_log_banner(heap);
    return true;
}

void heap_at_exit(Thread *t) { gc_log_exit(t->vm->heap); }

void heap_free(Vm *vm) {
    Heap *heap = vm->heap;
    if (!heap) return;
    log_close(heap->log);
    string_pool_free(&heap->strings);
    references_free(&heap->references);
    young_metadata_free(&heap->young_metadata);
    old_destroy(&heap->old);
    memory_unreserve(heap->mark_bits, mark_bits_size(heap));
    memory_unreserve(heap->card_table, heap->reserved_size / CARD_SIZE);
    memory_unreserve(heap->card_group_table, heap->reserved_size / CARD_GROUP_SIZE);
    memory_unreserve(heap->reservation, heap->reserved_size + HEAP_ALIGNMENT);
    free(heap);
    vm->heap = NULL;
}

void heap_release_unused(Vm *vm) {
    const Heap *heap = vm->heap;
    const Space *spaces[] = {&heap->eden, heap->from, heap->to};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        memory_release(spaces[i]->top, spaces[i]->end);
        if (vm->tracker) tracker_release_range(vm, spaces[i]->top, spaces[i]->end);
    }
    if (vm->tracker) tracker_release_unused(vm);
}
