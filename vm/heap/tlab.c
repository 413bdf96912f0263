#include "vm/heap/tlab.h"

#include "vm/heap/state.h"
#include "vm/scheduler/scheduler.h"

enum { TARGET_REFILLS = 50, WASTE_FRACTION = 64, WASTE_INCREMENT = 32, AVERAGE_WEIGHT = 35, SMALLEST_TLAB = 2048 };

static uint64_t fit_size(uint64_t size) { return MAX(align_down(size, OBJECT_ALIGNMENT), SMALLEST_TLAB); }

static void reset_waste_limit(ThreadHeap *own) {
    own->waste_limit = align_down(own->desired_size / WASTE_FRACTION, OBJECT_ALIGNMENT);
}

void tlabs_create(Heap *heap) { average_sample(&heap->allocating_threads, 1, AVERAGE_WEIGHT); }

void heap_thread_start(Thread *t) {
    const Heap *heap = t->vm->heap;
    ThreadHeap *own = t->heap = NEW(ThreadHeap);
    uint64_t eden = space_capacity(&heap->eden);
    uint64_t threads = MAX((uint64_t)(heap->allocating_threads.value + 0.5F), 1);
    own->desired_size =
        fit_size(heap->flags->TLABSize ? (uint64_t)heap->flags->TLABSize : eden / (threads * TARGET_REFILLS));
    reset_waste_limit(own);
    average_sample(&own->eden_share, (float)(own->desired_size * TARGET_REFILLS) / (float)eden, AVERAGE_WEIGHT);
}

uint64_t heap_thread_allocated_bytes(const Thread *t) {
    if (!t->heap) return 0;
    return t->heap->allocated + ((uintptr_t)t->tlab.top - (uintptr_t)t->heap->tlab_start);
}

uint64_t heap_ended_threads_bytes(const Vm *vm) { return vm->heap->ended_threads_bytes; }

static void retire(Thread *t) {
    const Space *eden = &t->vm->heap->eden;
    ASSERT(!t->tlab.end || (eden->bottom <= t->heap->tlab_start && t->heap->tlab_start <= t->tlab.top &&
                            t->tlab.top <= t->tlab.end && t->tlab.end <= eden->top),
           "the TLAB of thread %u, with %p to %p left, is not in eden", t->id, (void *)t->tlab.top,
           (void *)t->tlab.end);
    t->heap->allocated = heap_thread_allocated_bytes(t);
    gap_write(t->tlab.top, t->tlab.end);
    t->heap->tlab_start = NULL;
    t->tlab = (Tlab){0};
}

void heap_thread_end(Thread *t) {
    if (!t->heap) return;
    retire(t);
    t->vm->heap->ended_threads_bytes += t->heap->allocated;
    free(t->heap);
    t->heap = NULL;
}

uint8_t *tlab_refill(Thread *t, uint64_t size) {
    Heap *heap = t->vm->heap;
    ThreadHeap *own = t->heap;
    if ((uintptr_t)t->tlab.end - (uintptr_t)t->tlab.top > own->waste_limit) {
        own->waste_limit += WASTE_INCREMENT;
        return NULL;
    }
    retire(t);
    uint64_t tlab_size = MIN(own->desired_size + size, space_free(&heap->eden));
    if (tlab_size < MAX(size, SMALLEST_TLAB)) return NULL;
    own->tlab_start = space_allocate(&heap->eden, tlab_size);
    own->refills++;
    reset_waste_limit(own);
    t->tlab = (Tlab){own->tlab_start + size, own->tlab_start + tlab_size};
    return own->tlab_start;
}

// A collection that finds eden less than half full says little about who fills it.
static void sample_eden_share(const Heap *heap, ThreadHeap *own) {
    uint64_t used = space_used(&heap->eden);
    if (used <= space_capacity(&heap->eden) / 2) return;
    float share = (float)(own->allocated - own->allocated_at_collection) / (float)used;
    average_sample(&own->eden_share, MIN(share, 1.0F), AVERAGE_WEIGHT);
}

void tlabs_retire(Heap *heap) {
    Thread *const *threads = heap->vm->threads;
    uint32_t allocating = 0;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        ThreadHeap *own = threads[i]->heap;
        if (!own) continue;
        retire(threads[i]);
        if (own->refills > 0) {
            sample_eden_share(heap, own);
            allocating++;
        }
        own->allocated_at_collection = own->allocated;
        own->refills = 0;
    }
    if (allocating > 0) average_sample(&heap->allocating_threads, (float)allocating, AVERAGE_WEIGHT);
}

void tlabs_resize(Heap *heap) {
    if (!heap->flags->ResizeTLAB) return;
    Thread *const *threads = heap->vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        ThreadHeap *own = threads[i]->heap;
        if (!own) continue;
        own->desired_size =
            fit_size((uint64_t)(own->eden_share.value * (float)space_capacity(&heap->eden)) / TARGET_REFILLS);
        reset_waste_limit(own);
    }
}

void tlabs_write_gaps(const Vm *vm) {
    Thread *const *threads = vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) gap_write(threads[i]->tlab.top, threads[i]->tlab.end);
}
