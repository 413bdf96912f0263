// ProcessHandle. A process is named by its id and its start time, so that a reused id is not taken for it.
#include "support/containers.h"
#include "vm/host/files.h"
#include "vm/host/platform.h"
#include "vm/host/processes.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/scheduler/scheduler.h"

#include <signal.h>
#include <string.h>

enum { ANY_START_TIME = 0, NOT_A_CHILD = -2 };

static int32_t arg_pid(const NativeArgs *args, int32_t n) {
    int64_t pid = arg_long(args, n);
    return pid >= 0 && pid <= INT32_MAX ? (int32_t)pid : -1;
}

// Of the process named by the first two arguments.
static bool find_process(const Thread *t, const NativeArgs *args, HostProcess *process) {
    return host_process_stat(t->vm->host, arg_pid(args, 0), process) == 0 &&
           (arg_long(args, 1) == ANY_START_TIME || arg_long(args, 1) == process->start_millis);
}

// Java would look again after each sleep, but sleeps take no real time while nothing waits for the outside.
static void await_stranger(Thread *t, int32_t pid) {
    HostProcess first, latest;
    if (host_process_stat(t->vm->host, pid, &first) < 0) return;
    while (io_pause(t) && host_process_stat(t->vm->host, pid, &latest) == 0)
        if (latest.start_millis != first.start_millis) return;
}

static Value wait_for_exit(Thread *t, const NativeArgs *args) {
    HostWait child = {.kind = HOST_WAIT_CHILD, .id = arg_pid(args, 0)};
    int32_t status;
    while ((status = host_child_status(t->vm->host, child.id, arg_bool(args, 1))) == -EAGAIN &&
           !thread_has_exception(t))
        scheduler_await_outside(t, &child, 1, HOST_FOREVER);
    if (status != -ECHILD) return value_int(status < 0 ? -1 : status);
    await_stranger(t, child.id);
    return value_int(NOT_A_CHILD);
}

static Value current_pid(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_long(host_process_id(t->vm->host));
}

static Value start_time(Thread *t, const NativeArgs *args) {
    HostProcess process;
    return value_long(host_process_stat(t->vm->host, arg_pid(args, 0), &process) == 0 ? process.start_millis : -1);
}

static Value parent(Thread *t, const NativeArgs *args) {
    HostProcess process;
    return value_long(find_process(t, args, &process) ? process.parent : -1);
}

static Value destroy(Thread *t, const NativeArgs *args) {
    HostProcess process;
    return value_bool(find_process(t, args, &process) &&
                      host_kill(t->vm->host, arg_pid(args, 0), arg_bool(args, 2) ? SIGKILL : SIGTERM) == 0);
}

static void put_if_room(const Vm *vm, Object *array, int32_t index, int64_t value) {
    if (array && index < array_length(vm, array)) ARRAY_ELEMENTS(int64_t, vm, array)[index] = value;
}

// Lists the children of a process, or for 0 all processes, and returns their number even if the arrays are too short.
static Value list_processes(Thread *t, const NativeArgs *args) {
    OWNED int32_t *pids = NULL;
    int32_t count = host_process_list(t->vm->host, &pids), found = 0;
    if (count < 0) throw_named(t, "java/lang/RuntimeException", "Unable to open /proc");
    for (int32_t i = 0; i < count; i++) {
        HostProcess process;
        if (host_process_stat(t->vm->host, pids[i], &process) < 0) continue;
        if (arg_long(args, 0) != 0 && arg_long(args, 0) != process.parent) continue;
        put_if_room(t->vm, arg_object(args, 1), found, pids[i]);
        put_if_room(t->vm, arg_object(args, 2), found, process.parent);
        put_if_room(t->vm, arg_object(args, 3), found++, process.start_millis);
    }
    return value_int(found);
}

static void set_text(Thread *t, Handle info, JdkField field, const char *text) {
    if (!thread_has_exception(t)) field_store_made(t, info, field, string_new(t, text));
}

// `words` are those of /proc/PID/cmdline, each ended by a NUL.
static void set_command(Thread *t, Handle info, const char *program, char *words, size_t size) {
    char **arguments = NULL;
    for (char *word = words + strlen(words) + 1; word < words + size; word += strlen(word) + 1) arrput(arguments, word);
    if (arguments) STORE_MADE(t, info, ProcessInfo_arguments, string_array_new(t, arguments));
    set_text(t, info, FIELD_ProcessInfo_command, program ? program : words);

    const char *rest = program ? words + strlen(words) : words;
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) arguments[i][-1] = ' ';
    arrfree(arguments);
    OWNED_TEXT line = text_format("%s%s", program ? program : "", rest);
    set_text(t, info, FIELD_ProcessInfo_commandLine, line);
}

static Value fill_info(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    Handle info = arg_handle(args, 0);
    HostProcess process;
    if (host_process_stat(host, arg_pid(args, 1), &process) < 0) return value_none();
    JDK_VALUE(int64_t, t->vm, handle_get(info), ProcessInfo_startTime) = process.start_millis;
    JDK_VALUE(int64_t, t->vm, handle_get(info), ProcessInfo_totalTime) = process.cpu_nanos;

    OWNED_TEXT program_link = text_format("/proc/%d/exe", arg_pid(args, 1));
    OWNED_TEXT words_file = text_format("/proc/%d/cmdline", arg_pid(args, 1));
    OWNED_TEXT program = NULL;
    OWNED_TEXT user = NULL;
    OWNED uint8_t *words = NULL;
    host_read_link(host, program_link, &program);
    int64_t size = host_read_file(host, words_file, &words);
    if (size > 0) set_command(t, info, program, (char *)words, (size_t)size);
    if (host_account_name(host, HOST_USERS, (uint32_t)process.user, &user) == 0)
        set_text(t, info, FIELD_ProcessInfo_user, user);
    return value_none();
}

static const Native handle_natives[] = {
    NATIVE("initNative", "()V", native_nothing_to_do),
    NATIVE("waitForProcessExit0", "(JZ)I", wait_for_exit),
    NATIVE("getCurrentPid0", "()J", current_pid),
    NATIVE("parent0", "(JJ)J", parent),
    NATIVE("getProcessPids0", "(J[J[J[J)I", list_processes),
    NATIVE("destroy0", "(JJZ)Z", destroy),
    NATIVE("isAlive0", "(J)J", start_time),
    {0},
};

static const Native info_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("info0", "(J)V", fill_info),
    {0},
};

const NativeClass process_handles_family[] = {
    NATIVE_CLASS("java/lang/ProcessHandleImpl", handle_natives),
    NATIVE_CLASS("java/lang/ProcessHandleImpl$Info", info_natives),
    {0},
};
