#include "vm/sizing/tlab_size.h"

#include "support/memory.h"
#include "vm/sizing/tenuring.h"

#include <sys/param.h>

enum { TARGET_REFILLS = 50, WASTE_FRACTION = 64, WASTE_INCREMENT = 32, AVERAGE_WEIGHT = 35, SMALLEST_TLAB = 2048 };

static void set_desired(TlabSize *size, uint64_t bytes) {
    size->desired_size = MAX(align_down(bytes, HEAP_WORD), SMALLEST_TLAB);
    size->waste_limit = align_down(size->desired_size / WASTE_FRACTION, HEAP_WORD);
}

void tlab_sample_threads(Average *allocating_threads, uint32_t count) {
    if (count > 0) average_sample(allocating_threads, (float)count, AVERAGE_WEIGHT);
}

TlabSize tlab_size_first(const Flags *flags, uint64_t eden_capacity, const Average *allocating_threads) {
    TlabSize size = {0};
    uint64_t threads = MAX((uint64_t)(allocating_threads->value + 0.5F), 1);
    set_desired(&size, flags->TLABSize ? (uint64_t)flags->TLABSize : eden_capacity / (threads * TARGET_REFILLS));
    average_sample(&size.eden_share, (float)(size.desired_size * TARGET_REFILLS) / (float)eden_capacity,
                   AVERAGE_WEIGHT);
    return size;
}

bool tlab_is_kept(TlabSize *size, uint64_t left) {
    if (left <= size->waste_limit) return false;
    size->waste_limit += WASTE_INCREMENT;
    return true;
}

uint64_t tlab_size_next(TlabSize *size, uint64_t object_size, uint64_t eden_free) {
    uint64_t next = MIN(size->desired_size + object_size, eden_free);
    if (next < MAX(object_size, SMALLEST_TLAB)) return 0;
    set_desired(size, size->desired_size);
    return next;
}

// A collection that finds eden less than half full says little about who fills it.
void tlab_sample_share(TlabSize *size, uint64_t allocated, uint64_t eden_used, uint64_t eden_capacity) {
    if (eden_used <= eden_capacity / 2) return;
    average_sample(&size->eden_share, MIN((float)allocated / (float)eden_used, 1.0F), AVERAGE_WEIGHT);
}

void tlab_size_adjust(TlabSize *size, uint64_t eden_capacity) {
    set_desired(size, (uint64_t)(size->eden_share.value * (float)eden_capacity) / TARGET_REFILLS);
}
