// A trace may come from a stranger, and Unsafe lets its code forge references, so a replay gives up the OS.
#include "support/code_region.h"
#include "support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

// None of these can open, look at, change or send anything outside the process. There is no fstat: the C library makes
// it with a path, which a filter cannot see to be empty.
static const int harmless[] = {
    SCMP_SYS(close),       SCMP_SYS(brk),          SCMP_SYS(munmap),       SCMP_SYS(mremap),
    SCMP_SYS(madvise),     SCMP_SYS(futex),        SCMP_SYS(sched_yield),  SCMP_SYS(clock_gettime),
    SCMP_SYS(getrandom),   SCMP_SYS(getpid),       SCMP_SYS(gettid),       SCMP_SYS(ppoll),
    SCMP_SYS(poll),        SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigreturn), SCMP_SYS(rt_sigprocmask),
    SCMP_SYS(sigaltstack), SCMP_SYS(exit),         SCMP_SYS(exit_group),   SCMP_SYS(restart_syscall),
};

static struct scmp_arg_cmp equals(unsigned argument, int value) {
    return (struct scmp_arg_cmp){.arg = argument, .op = SCMP_CMP_EQ, .datum_a = (scmp_datum_t)value};
}

static int allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &condition);
}

static int allow_writing(scmp_filter_ctx filter, int descriptor) {
    return allow_if(filter, SCMP_SYS(write), equals(0, descriptor));
}

static bool is_output(int descriptor) {
    const int *outputs = outputs_unlogged();
    for (ptrdiff_t i = 0; i < arrlen(outputs); i++)
        if (outputs[i] == descriptor) return true;
    return false;
}

static bool stores_log(const HostLog *log, int descriptor) {
    struct stat file;
    return log->is_stored_in && fstat(descriptor, &file) == 0 && log->is_stored_in(log->context, &file);
}

static int allow_own_file(scmp_filter_ctx filter, const HostLog *log, int descriptor) {
    int status = allow_if(filter, SCMP_SYS(pread64), equals(0, descriptor));
    return status || !stores_log(log, descriptor) ? status
                                                  : allow_if(filter, SCMP_SYS(pwrite64), equals(0, descriptor));
}

static int allow_channel(scmp_filter_ctx filter, int channel) {
    int status = allow_writing(filter, channel);
    return status ? status : allow_if(filter, SCMP_SYS(read), equals(0, channel));
}

// The descriptors that were not inherited are those with FD_CLOEXEC. Each took the lowest free number, so there are
// few free ones below them.
static int allow_own_files(scmp_filter_ctx filter, const HostLog *log) {
    enum { MOST_GAPS = 64 };
    int status = 0;
    for (int descriptor = STDERR_FILENO + 1, gaps = 0; gaps < MOST_GAPS && !status; descriptor++) {
        int flags = fcntl(descriptor, F_GETFD);
        if (flags < 0)
            gaps++;
        else if (flags & FD_CLOEXEC && !is_output(descriptor))
            status = allow_own_file(filter, log, descriptor);
    }
    return status;
}

// As much again follows the region, so no length that is allowed reaches other memory.
static int allow_compiling(scmp_filter_ctx filter) {
    return seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mprotect), 3,
                            SCMP_A0(SCMP_CMP_MASKED_EQ, ~(CODE_REGION_SIZE - 1), (uintptr_t)code_region()),
                            SCMP_A1(SCMP_CMP_LE, CODE_REGION_SIZE, 0), equals(2, PROT_READ | PROT_EXEC));
}

// A fork is the broker's child, and cannot leave its process group.
static int allow_forks(scmp_filter_ctx filter, int first_channel, int second_channel) {
    int status = allow_if(filter, SCMP_SYS(clone), equals(0, CLONE_PARENT | SIGCHLD));
    if (!status) status = allow_channel(filter, second_channel);
    if (!status) status = allow_if(filter, SCMP_SYS(recvmsg), equals(0, first_channel));
    return status ? status : allow_if(filter, SCMP_SYS(recvmsg), equals(0, second_channel));
}

// `second_channel` is -1 unless it may fork.
static int add_rules(scmp_filter_ctx filter, const HostLog *log, int channel, int second_channel) {
    int status = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    for (size_t i = 0; i < COUNT_OF(harmless) && !status; i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, harmless[i], 0);

    const struct scmp_arg_cmp not_code = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0);
    const struct scmp_arg_cmp anonymous = SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 2, not_code, anonymous);
    if (!status) status = allow_if(filter, SCMP_SYS(mprotect), not_code);
    if (!status) status = allow_compiling(filter);
    // `abort` signals its own process. To a fork this id would be another's, so there it ends in a fault instead.
    if (!status)
        status = second_channel < 0 ? allow_if(filter, SCMP_SYS(tgkill), equals(0, getpid()))
                                    : allow_forks(filter, channel, second_channel);
    if (!status) status = allow_own_files(filter, log);
    if (!status && channel >= 0) status = allow_channel(filter, channel);

    if (!status) status = allow_writing(filter, STDOUT_FILENO);
    if (!status) status = allow_writing(filter, STDERR_FILENO);
    const int *outputs = outputs_unlogged();
    for (ptrdiff_t i = 0; i < arrlen(outputs) && !status; i++) status = allow_writing(filter, outputs[i]);
    return status;
}

bool host_seal(const Host *host, int channel, Error *err) { return host_seal_for_forks(host, channel, -1, err); }

bool host_seal_for_forks(const Host *host, int first_channel, int second_channel, Error *err) {
    ASSERT(!door_is_live(host), "only a replay can do without the OS");
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int status = filter ? add_rules(filter, &host->log, first_channel, second_channel) : -ENOMEM;
    if (!status) status = seccomp_load(filter);
    seccomp_release(filter);
    return !status || error_set(err, "cannot confine the replay with seccomp: %s", host_error_text(status));
}
