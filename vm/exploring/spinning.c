// The watch stays on a place for as long as the thread soon returns to it and finds the same value. Otherwise it moves
// to a place read soon after, so in a loop it comes to rest on the variable that is polled.
#include "vm/exploring/spinning.h"

#include "vm/model/object.h"

enum {
    LONGEST_LOOP = 64, // accesses
    SKIP_CYCLE = 13,   // a move skips a varying number of them, lest it go round the same few places of a loop
    // A thread that only looks like a spinner should still get far ahead at times, and a true one should cost little.
    // So the looks allowed are halved at each alarm.
    FIRST_PATIENCE = 1024,
    MAX_HALVINGS = 6,
};

// 0 for native memory, and for an access that is going to throw.
static uint8_t low_byte_at(const Vm *vm, const SharedAccess *access) {
    bool is_inside = access->offset < object_size(vm, access->object);
    return is_inside ? OBJECT_FIELD(const uint8_t, access->object, access->offset) : 0;
}

static void note_other_place(SpinWatch *watch, const Vm *vm, const SharedAccess *access) {
    bool is_free = ++watch->others > LONGEST_LOOP + watch->moves % SKIP_CYCLE;
    if (is_free && (!access->writes || access->is_volatile)) {
        *watch = (SpinWatch){access->object, access->offset, low_byte_at(vm, access), .moves = watch->moves + 1,
                             .alarms = watch->alarms};
    } else {
        watch->has_written |= access->writes;
    }
}

bool spin_watch_note(SpinWatch *watch, const Vm *vm, const SharedAccess *access) {
    if (!access->object || access->offset < vm->layout.header_size) return false; // unknown, or a monitor
    if (access->object != watch->object || access->offset != watch->offset) {
        note_other_place(watch, vm, access);
        return false;
    }
    // Any loop that does work reads the same plain fields again and again.
    if (low_byte_at(vm, access) != watch->low_byte || (watch->has_written && !access->is_volatile)) {
        watch->object = NULL;
        watch->others = LONGEST_LOOP;
        return false;
    }
    watch->others = 0;
    if (++watch->looks < (uint32_t)FIRST_PATIENCE >> watch->alarms) return false;
    watch->looks = 0;
    watch->alarms += watch->alarms < MAX_HALVINGS;
    return true;
}
