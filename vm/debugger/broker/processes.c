#include "vm/debugger/broker/processes.h"

#include "support/containers.h"
#include "support/text.h"
#include "vm/debugger/link/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_NEW_PROCESSES = 4096 };

static _Noreturn void keep_watch(int lifeline) {
    if (setpgid(0, 0) != 0) _exit(1);
    dup2(lifeline, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    bytes_read(STDIN_FILENO, &(uint8_t){0}, 1);
    kill(0, SIGKILL);
    _exit(1);
}

static bool start_warden(Processes *all) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    all->warden = fork();
    if (all->warden == 0) keep_watch(ends[0]);
    close(ends[0]);
    all->lifeline = ends[1];
    return all->warden > 0 && setpgid(all->warden, all->warden) == 0;
}

// The sandbox allows `fork`, so the code in a trace could otherwise fill the machine with processes.
static void limit_forks(void) {
    struct sysinfo machine;
    struct rlimit limit;
    if (sysinfo(&machine) != 0 || getrlimit(RLIMIT_NPROC, &limit) != 0) return;
    const rlim_t most = (rlim_t)machine.procs + MOST_NEW_PROCESSES;
    if (limit.rlim_cur > most) setrlimit(RLIMIT_NPROC, &(struct rlimit){most, most});
}

// It joins the group while it still holds the lifeline, so the warden cannot miss it.
static bool settle_in(pid_t group, int channel, int complaints) {
    enum { OUT_OF_THE_WAY = SECOND_CHANNEL + 1 };
    const int nothing = open("/dev/null", O_RDWR);
    const int sources[] = {nothing, nothing, complaints, channel, nothing};
    int moved[OUT_OF_THE_WAY];
    if (setpgid(0, group) != 0) return false;
    for (int i = 0; i < OUT_OF_THE_WAY; i++) moved[i] = fcntl(sources[i], F_DUPFD, OUT_OF_THE_WAY);
    for (int i = 0; i < OUT_OF_THE_WAY; i++)
        if (moved[i] < 0 || dup2(moved[i], i) < 0) return false;
    closefrom(OUT_OF_THE_WAY);
    limit_forks();
    return true;
}

static bool start_first(Processes *all, ReplayMain *run, void *context, Process *first) {
    int sockets[2], complaints[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0 || pipe(complaints) != 0) return false;
    const pid_t id = fork();
    if (id == 0) _exit(settle_in(all->warden, sockets[1], complaints[1]) ? run(context) : EXIT_TENURE_FAILURE);
    close(sockets[1]);
    close(complaints[1]);
    *first = (Process){id, sockets[0]};
    all->complaints = complaints[0];
    return id > 0 && fcntl(all->complaints, F_SETFL, O_NONBLOCK) == 0;
}

bool processes_start(Processes *all, ReplayMain *run, void *context, Process *first, Error *err) {
    signal(SIGCHLD, SIG_DFL); // if it were ignored, children would be reaped unasked
    return (start_warden(all) && start_first(all, run, context, first)) ||
           error_set(err, "cannot start a process: %s", strerror(errno));
}

void processes_end(Processes *all) {
    kill(-all->warden, SIGKILL);
    while (waitpid(-all->warden, NULL, 0) > 0 || errno == EINTR) continue;
    close(all->lifeline);
    close(all->complaints);
    arrfree(all->killed);
}

// What it claims to be is believed only of a child in the group.
static pid_t await_hello(const Processes *all, int channel) {
    Message hello;
    if (!message_receive(channel, &hello)) return 0;
    message_free(&hello);
    const pid_t id = (pid_t)hello.numbers[0];
    const bool is_child = id > 0 && waitid(P_PID, (id_t)id, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
    return hello.kind == MESSAGE_HELLO && is_child && id != all->warden && getpgid(id) == all->warden ? id : 0;
}

Process process_fork(const Processes *all, Process parent) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) {
        message_send(parent.channel, &(Message){.kind = MESSAGE_NO});
        return (Process){0};
    }
    const bool is_told =
        message_send(parent.channel, &(Message){.kind = MESSAGE_FORK}) && descriptor_send(parent.channel, sockets[1]);
    close(sockets[1]);
    const pid_t id = is_told ? await_hello(all, sockets[0]) : 0;
    if (!id) close(sockets[0]);
    return (Process){id, sockets[0]};
}

// Freeing a large process takes a while, which nobody need wait for.
void process_end(Processes *all, Process process) {
    if (waitpid(process.id, NULL, WNOHANG) == 0) {
        kill(process.id, SIGKILL);
        arrput(all->killed, process.id);
    }
    close(process.channel);
    for (ptrdiff_t i = arrlen(all->killed); i-- > 0;)
        if (waitpid(all->killed[i], NULL, WNOHANG) != 0) arrdelswap(all->killed, i);
}

int process_lose(Process process) {
    int status = 0;
    if (waitpid(process.id, &status, WNOHANG) == 0) {
        kill(process.id, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(process.id, &status, 0));
    }
    close(process.channel);
    return WIFEXITED(status) && WEXITSTATUS(status) ? WEXITSTATUS(status) : EXIT_TENURE_FAILURE;
}

static uint64_t read_size(Process process, const char *name, const char *key) {
    OWNED_TEXT path = text_format("/proc/%d/%s", (int)process.id, name);
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    const char *kibibytes = NULL;
    char line[256];
    while (!kibibytes && fgets(line, sizeof line, file)) kibibytes = text_after(line, key);
    fclose(file);
    return kibibytes ? strtoull(kibibytes, NULL, 10) * 1024 : 0;
}

uint64_t process_resident_memory(Process process) { return read_size(process, "status", "RssAnon:"); }
uint64_t process_share_of_memory(Process process) { return read_size(process, "smaps_rollup", "Pss_Anon:"); }
