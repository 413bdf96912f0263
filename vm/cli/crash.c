#include "vm/cli/crash.h"

#include "support/error.h"
#include "support/fatal.h"
#include "vm/boot/lifecycle.h"
#include "vm/model/frame.h"
#include "vm/options/values.h"
#include "vm/scheduler/scheduler.h"

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { FRAMES_SHOWN = 40, CLEANUP_SECONDS = 5 };

// Set before the crash, so that the handler has as little to do as can be.
static char run_description[160];
static void (*crash_cleanup)(void);

static sigjmp_buf after_stack;
static volatile enum { CALM, WALKING_STACK, FINISHING } progress;

// Takes no lock and allocates nothing, unlike stdio.
__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    if (write(STDERR_FILENO, text, strlen(text)) < 0) return;
}

static void say_frame(const StackWalk *walk) {
    char name[300];
    snprintf(name, sizeof name, "%s.%s", walk->method->owner->name->text, walk->method->name->text);
    for (char *c = name; *c; c++) *c = *c == '/' ? '.' : (unsigned char)*c < ' ' ? '?' : *c;
    say("    at %s (bytecode %" PRIu16 ")\n", name, walk->bci);
}

static void say_java_stack(void) {
    const Vm *vm = vm_running();
    const Thread *t = vm ? vm->current_thread : NULL;
    if (!t) return;
    say("Java stack of thread %" PRIu32 " at tick %" PRIu64 ":\n", t->id, clock_ticks(vm));
    StackWalk walk = stack_walk(t);
    for (int32_t shown = 0; walk.method && shown < FRAMES_SHOWN; shown++, stack_walk_next(&walk)) say_frame(&walk);
    if (walk.method) say("    ...\n");
}

static void on_crash(int number) {
    if (progress == WALKING_STACK) siglongjmp(after_stack, 1); // the stack itself is damaged
    if (progress == FINISHING) _exit(EXIT_TENURE_FAILURE);
    say("tenure: Tenure crashed with SIG%s. Unless the program misuses Unsafe, that is a bug in Tenure.\n",
        sigabbrev_np(number));
    progress = WALKING_STACK;
    if (sigsetjmp(after_stack, 1) == 0) say_java_stack();
    progress = FINISHING;
    say("%s\nPlease report it to Tenure's maintainers with this output and the command. A trace helps most, if you "
        "can\n"
        "share all that the program read.\n",
        run_description);
    if (crash_cleanup) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_crash}, NULL);
        alarm(CLEANUP_SECONDS);
        crash_cleanup();
    }
    _exit(EXIT_TENURE_FAILURE);
}

void crash_report_install(const Options *options, void (*cleanup)(void)) {
    snprintf(run_description, sizeof run_description,
             "Tenure %s; --seed %" PRIu64 " --salt=%" PRIu64 " --start-time %s repeats this run.", TENURE_VERSION,
             options->seed, options->salt, value_format_time(options->start_time_ms).text);
    crash_cleanup = cleanup;
    // The fault may be the overflow of a C stack.
    static char signal_stack[256 * KIB];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(faults); i++) sigaction(faults[i], &action, NULL);
}
