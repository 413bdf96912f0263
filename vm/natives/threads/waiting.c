// Object.wait and notify, parking, and the clocks that their timeouts go by.
#include "vm/model/frame.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"
#include "vm/scheduler/clock.h"
#include "vm/scheduler/random.h"
#include "vm/scheduler/schedule.h"
#include "vm/threads/blocking.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"

#define NANOS_PER_SECOND INT64_C(1000000000)
// The least System.nanoTime at start. Programs tend to take 0 or a small value for "never".
#define NANO_TIME_ORIGIN (1000000 * NANOS_PER_SECOND)
// Every origin has as many digits, so that printing the time takes as many ticks.
#define NANO_TIME_ORIGINS (4 * NANO_TIME_ORIGIN)

static Value object_wait(Thread *t, const NativeArgs *args) {
    int64_t millis = arg_long(args, 1);
    if (millis < 0) {
        throw_new(t, CLASS_IllegalArgumentException, "timeout value is negative");
    } else {
        monitor_wait(t, arg_object(args, 0), millis == 0 ? NO_TIMEOUT : millis_to_nanos(millis));
    }
    return value_none();
}

static Value notify(Thread *t, Object *object, bool all) {
    if (!monitor_notify(t, object, all))
        throw_new(t, CLASS_IllegalMonitorStateException, "current thread is not owner");
    return value_none();
}

static Value object_notify(Thread *t, const NativeArgs *args) { return notify(t, arg_object(args, 0), false); }
static Value object_notify_all(Thread *t, const NativeArgs *args) { return notify(t, arg_object(args, 0), true); }

static int64_t park_timeout(Vm *vm, bool is_absolute, int64_t time) {
    if (!is_absolute) return time == 0 ? NO_TIMEOUT : time < 0 ? 0 : time;
    clock_update_date(vm);
    int64_t now = clock_epoch_millis(vm);
    return time <= now ? 0 : millis_to_nanos(time - now);
}

static Value unsafe_park(Thread *t, const NativeArgs *args) {
    thread_park(t, park_timeout(t->vm, arg_bool(args, 1), arg_long(args, 2)));
    return value_none();
}

static Value unsafe_unpark(Thread *t, const NativeArgs *args) {
    const Object *thread = arg_object(args, 1);
    if (!object_is_instance(t->vm, thread, t->vm->jdk.classes[CLASS_Thread])) return value_none();
    Thread *target = java_thread_of(t->vm, thread);
    if (target) thread_unpark(target);
    return value_none();
}

enum { LEADS = 1 << 20 }; // by how many nanoseconds the clock may jump when a shared start ends

// `new Random()` starts from nanoTime, and must differ between runs. So does the order of Set.of, which must not, or
// no two runs would have the same schedule: the library draws that before it has set up its modules.
static int64_t nano_time_origin(const Vm *vm) {
    const Options *options = vm->options;
    if (vm->phase < PHASE_MODULES || !rules_have(options->rules, RULE_VARIED_NANO_ORIGIN)) return NANO_TIME_ORIGIN;
    const bool is_shared = schedule_has_shared_start(options);
    Random random = random_seeded((is_shared ? 0 : options->seed) ^ options->salt);
    const uint64_t lead = is_shared && !schedule_is_starting(vm) ? random_mix(options->seed) % LEADS : 0;
    return NANO_TIME_ORIGIN + (int64_t)(random_next(&random) % NANO_TIME_ORIGINS + lead);
}

// The JDK also times its own loading of classes, which the runs of `explore` can have in common.
static bool may_seed_from_clock(const Thread *t) {
    StackWalk walk = stack_walk(t);
    while (walk.method && method_is_native(walk.method)) stack_walk_next(&walk);
    if (!walk.method || t->vm->phase < PHASE_MODULES) return false;
    const Class *caller = walk.method->owner;
    return (caller->loader && !caller->loader->is_privileged) || strstr(caller->name->text, "Random");
}

static Value nano_time(Thread *t, const NativeArgs *args IGNORED) {
    if (UNLIKELY(schedule_is_starting(t->vm)) && may_seed_from_clock(t)) schedule_end_start(t->vm);
    clock_update(t->vm);
    return value_long(nano_time_origin(t->vm) + clock_uptime_nanos(t->vm));
}

static Value current_time_millis(Thread *t, const NativeArgs *args IGNORED) {
    clock_update_date(t->vm);
    return value_long(clock_epoch_millis(t->vm));
}

// The nanoseconds since a given second of the epoch, or -1 if that is more than 2^32 seconds away.
static Value nano_time_adjustment(Thread *t, const NativeArgs *args) {
    const int64_t reach = INT64_C(1) << 32;
    clock_update_date(t->vm);
    int64_t start_ms = t->vm->options->start_time_ms;
    int64_t nanos = start_ms % 1000 * 1000000 + clock_date_nanos(t->vm);
    int64_t seconds = start_ms / 1000 + nanos / NANOS_PER_SECOND;
    int64_t origin = arg_long(args, 0);
    if (origin <= seconds - reach || origin >= seconds + reach) return value_long(-1);
    return value_long((seconds - origin) * NANOS_PER_SECOND + nanos % NANOS_PER_SECOND);
}

static const Native object_natives[] = {
    NATIVE("wait", "(J)V", object_wait, .releases = IN_17),
    NATIVE("wait0", "(J)V", object_wait, .releases = SINCE_21),
    NATIVE("notify", "()V", object_notify),
    NATIVE("notifyAll", "()V", object_notify_all),
    {0},
};

static const Native unsafe_natives[] = {
    NATIVE("park", "(ZJ)V", unsafe_park),
    NATIVE("unpark", "(Ljava/lang/Object;)V", unsafe_unpark),
    {0},
};

static const Native system_natives[] = {
    NATIVE("nanoTime", "()J", nano_time),
    NATIVE("currentTimeMillis", "()J", current_time_millis),
    {0},
};

static const Native vm_natives[] = {
    NATIVE("getNanoTimeAdjustment", "(J)J", nano_time_adjustment),
    {0},
};

const NativeClass waiting_family[] = {
    NATIVE_CLASS("java/lang/Object", object_natives),
    NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives),
    NATIVE_CLASS("java/lang/System", system_natives),
    NATIVE_CLASS("jdk/internal/misc/VM", vm_natives),
    {0},
};
