// Ending a run on account of native code. The trace is complete, and its replay ends with the same words.
#include "support/printable.h"
#include "vm/foreign/state.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/thread_dump.h"

#include <signal.h>

enum { EXIT_ABORTED = 128 + SIGABRT }; // as `java` ends

static char *describe_place(const CFrame *frame) {
    StackWalk walk = stack_walk(frame->t);
    while (walk.method && walk.method->is_hidden) stack_walk_next(&walk);
    if (!walk.method || !frame->thread) return text_copy("on a thread of its own");
    OWNED_TEXT owner = class_java_name(walk.method->owner);
    return text_format("under %s.%s", owner, walk.method->name->text);
}

// `path` is the address of the library's, or 0 if that is the one that was called.
static _Noreturn void end_run(const CFrame *frame, uint64_t path, const char *verb, const char *detail, int status) {
    Host *host = frame->t->vm->host;
    OWNED_TEXT library = path ? host_c_text(host, path) : host_c_library_at(host, frame->call.function);
    OWNED_TEXT place = describe_place(frame);
    OWNED_TEXT line = text_format("%s %s %s%s%s", library ? library : "a native library", verb, place,
                                  detail ? ": " : "", detail ? detail : "");
    OWNED_TEXT shown = text_printable(line);
    fprintf(stderr, "tenure: %s\n", shown);
    if (frame->call.function) thread_dump_stack(frame->t, stderr);
    vm_exit(frame->t, status);
}

void c_abort(const CFrame *frame, const char *what) { end_run(frame, 0, "aborted", what, EXIT_ABORTED); }

void c_misuse(const CFrame *frame, const char *format, ...) {
    host_c_note_misuse(frame->t->vm->host);
    va_list args;
    va_start(args, format);
    OWNED_TEXT what = text_format_list(format, args);
    va_end(args);
    end_run(frame, 0, "misused JNI", what, EXIT_ABORTED);
}

void c_end_run(const CFrame *frame, const CEvent *event) {
    const int number = (int)event->words[0];
    char verb[64];
    switch (event->kind) {
    case C_CRASH:
        snprintf(verb, sizeof verb, "crashed with SIG%s", sigabbrev_np(number) ? sigabbrev_np(number) : "?");
        end_run(frame, event->words[1], verb, NULL, EXIT_ABORTED);
    case C_EXIT:
        snprintf(verb, sizeof verb, "called exit(%d)", number);
        end_run(frame, event->words[1], verb, NULL, number & UINT8_MAX);
    case C_WRONG_ENV:
        c_misuse(frame, "%s is given the JNIEnv of another thread", jni_function_name((JniFunction)number));
    default: c_misuse(frame, "it has left a call without returning");
    }
}
