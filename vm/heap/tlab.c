#include "vm/heap/tlab.h"

#include "vm/heap/state.h"
#include "vm/scheduler/scheduler.h"

void tlabs_create(Heap *heap) { tlab_sample_threads(&heap->allocating_threads, 1); }

void heap_thread_start(Thread *t) {
    const Heap *heap = t->vm->heap;
    t->heap = NEW(ThreadHeap);
    t->heap->size = tlab_size_first(heap->flags, space_capacity(&heap->eden), &heap->allocating_threads);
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
    if (tlab_is_kept(&own->size, (uintptr_t)t->tlab.end - (uintptr_t)t->tlab.top)) return NULL;
    retire(t);
    uint64_t tlab_size = tlab_size_next(&own->size, size, space_free(&heap->eden));
    if (tlab_size == 0) return NULL;
    own->tlab_start = space_allocate(&heap->eden, tlab_size);
    own->refills++;
    t->tlab = (Tlab){own->tlab_start + size, own->tlab_start + tlab_size};
    return own->tlab_start;
}

void tlabs_retire(Heap *heap) {
    Thread *const *threads = heap->vm->threads;
    uint32_t allocating = 0;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        ThreadHeap *own = threads[i]->heap;
        if (!own) continue;
        retire(threads[i]);
        if (own->refills > 0) {
            tlab_sample_share(&own->size, own->allocated - own->allocated_at_collection, space_used(&heap->eden),
                              space_capacity(&heap->eden));
            allocating++;
        }
        own->allocated_at_collection = own->allocated;
        own->refills = 0;
    }
    tlab_sample_threads(&heap->allocating_threads, allocating);
}

void tlabs_resize(Heap *heap) {
    if (!heap->flags->ResizeTLAB) return;
    Thread *const *threads = heap->vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        ThreadHeap *own = threads[i]->heap;
        if (own) tlab_size_adjust(&own->size, space_capacity(&heap->eden));
    }
}

void tlabs_write_gaps(const Vm *vm) {
    Thread *const *threads = vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) gap_write(threads[i]->tlab.top, threads[i]->tlab.end);
}
