#include "vm/host/processes.h"

#include "support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128, LARGEST_STATUS = 255 };

// The OS's descriptors for one standard stream of a child; -1 where there is none.
typedef struct {
    int child, parent;
} Plumbing;

static bool make_pipe(int32_t stream, Plumbing *plumbing) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    *plumbing = stream == HOST_STDIN ? (Plumbing){ends[0], ends[1]} : (Plumbing){ends[1], ends[0]};
    return fcntl(plumbing->parent, F_SETFL, O_NONBLOCK) == 0;
}

// A child expects its streams to block. That changes Tenure's copy too, which Java closes once it has been passed on.
static bool plumb(Host *host, int32_t stream, int32_t fd, Plumbing *plumbing) {
    if (fd == HOST_NEW_PIPE) return make_pipe(stream, plumbing);
    Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor) return door_fail(EBADF) == 0;
    if (stream != HOST_STDIN && descriptor->stream && !isatty(descriptor->os)) {
        plumbing->child = relay_open(host, descriptor);
    } else {
        if (fd > HOST_STDERR) fcntl(descriptor->os, F_SETFL, fcntl(descriptor->os, F_GETFL) & ~O_NONBLOCK);
        descriptor->poll_first = true;
        plumbing->child = fcntl(descriptor->os, F_DUPFD_CLOEXEC, STREAM_COUNT);
    }
    return plumbing->child >= 0;
}

static int describe_child(const HostSpawn *spawn, const Plumbing *plumbing, posix_spawn_file_actions_t *actions) {
    int error = 0;
    for (int stream = 0; stream < STREAM_COUNT && !error; stream++) {
        int source = stream == HOST_STDERR && spawn->merge_errors ? HOST_STDOUT : stream;
        error = posix_spawn_file_actions_adddup2(actions, plumbing[source].child, stream);
    }
    if (!error) error = posix_spawn_file_actions_addclosefrom_np(actions, STREAM_COUNT);
    if (!error && spawn->directory) error = posix_spawn_file_actions_addchdir_np(actions, spawn->directory);
    return error;
}

// Like execvp, Java hands a file without a #! line to the shell.
static int start_file(char *path, const HostSpawn *spawn, const posix_spawn_file_actions_t *actions, pid_t *pid) {
    char **environment = spawn->environment ? spawn->environment : environ;
    int error = posix_spawn(pid, path, actions, NULL, spawn->arguments, environment);
    if (error != ENOEXEC) return error;
    char **arguments = NULL;
    arrput(arguments, "/bin/sh");
    arrput(arguments, path);
    for (char **argument = spawn->arguments + 1; *argument; argument++) arrput(arguments, *argument);
    arrput(arguments, NULL);
    error = posix_spawn(pid, arguments[0], actions, NULL, arguments, environment);
    arrfree(arguments);
    return error;
}

static bool means_absent(int error) {
    return error == ENOENT || error == ENOTDIR || error == ELOOP || error == ESTALE || error == ENODEV ||
           error == ETIMEDOUT;
}

// Searches this process's PATH, not the child's. A relative folder of it starts at the child's directory.
static int start(const HostSpawn *spawn, const posix_spawn_file_actions_t *actions, pid_t *pid) {
    char *program = spawn->arguments[0];
    if (!*program) return ENOENT;
    if (strchr(program, '/')) return start_file(program, spawn, actions, pid);
    const char *variable = getenv("PATH");
    OWNED_TEXT folders = text_copy(variable ? variable : ":/bin:/usr/bin");
    int failure = ENOENT;
    for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) {
        OWNED_TEXT path = text_format("%s/%s", *folder ? folder : ".", program);
        int error = *path == '/' && access(path, F_OK) != 0 ? errno : start_file(path, spawn, actions, pid);
        if (error == EACCES)
            failure = error;
        else if (!means_absent(error))
            return error;
    }
    return failure;
}

static pid_t spawn_now(Host *host, const HostSpawn *spawn, Plumbing *plumbing) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return door_fail(error);
    for (int32_t stream = 0; stream < STREAM_COUNT && !error; stream++)
        if (!plumb(host, stream, spawn->streams[stream], &plumbing[stream])) error = errno;
    pid_t pid = -1;
    if (!error) error = describe_child(spawn, plumbing, &actions);
    if (!error) error = start(spawn, &actions, &pid);
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        if (plumbing[stream].child >= 0) close(plumbing[stream].child);
        if (error && plumbing[stream].parent >= 0) close(plumbing[stream].parent);
    }
    return error ? door_fail(error) : pid;
}

int32_t host_spawn(Host *host, HostSpawn *spawn) {
    Plumbing plumbing[STREAM_COUNT] = {{-1, -1}, {-1, -1}, {-1, -1}};
    int32_t pid = (int32_t)DOOR(host, SPAWN, INT32_MAX, spawn_now(host, spawn, plumbing));
    for (int stream = 0; stream < STREAM_COUNT && pid >= 0; stream++) {
        const Descriptor *given = descriptor_find(host, spawn->streams[stream]);
        if (given && given->stream) host->relaying = true;
        bool piped = spawn->streams[stream] == HOST_NEW_PIPE;
        spawn->streams[stream] = piped ? descriptor_add(host, plumbing[stream].parent) : -1;
    }
    return pid;
}

static int status_now(pid_t pid, bool reap) {
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | (reap ? 0 : WNOWAIT)) != 0) return -1;
    if (info.si_pid == 0) return door_fail(EAGAIN);
    return info.si_code == CLD_EXITED ? info.si_status : SIGNALLED + info.si_status;
}

int32_t host_child_status(Host *host, int32_t pid, bool reap) {
    int32_t status = (int32_t)DOOR(host, CHILD_STATUS, LARGEST_STATUS, status_now(pid, reap));
    if (status >= 0) relay_collect(host);
    relay_log(host);
    return status;
}

int32_t host_kill(Host *host, int32_t pid, int32_t signal) {
    return pid > 0 ? DOOR_STATUS(host, KILL, kill(pid, signal)) : -ESRCH; // the others name groups of processes
}

static int64_t boot_seconds(void) {
    static int64_t seconds; // read once, so that a process's start time stays the same when the clock is set
    FILE *file = seconds ? NULL : fopen("/proc/stat", "re");
    if (!file) return seconds;
    for (char line[256]; fgets(line, sizeof line, file);)
        if (strncmp(line, "btime ", strlen("btime ")) == 0) seconds = strtoll(line + strlen("btime "), NULL, 10);
    fclose(file);
    return seconds;
}

// The fields of /proc/PID/stat are numbered as in proc(5). The second, the name, may hold any character.
static int parse_stat(char *line, HostProcess *process) {
    enum { STATE = 3, PARENT = 4, USER_TIME = 14, SYSTEM_TIME = 15, START_TIME = 22 };
    char *cursor = strrchr(line, ')');
    if (!cursor || strlen(cursor) < strlen(") S")) return door_fail(ESRCH);
    cursor += strlen(") S");
    int64_t fields[START_TIME + 1] = {0}, ticks_per_second = sysconf(_SC_CLK_TCK);
    for (int i = STATE + 1; i <= START_TIME; i++) fields[i] = strtoll(cursor, &cursor, 10);
    process->parent = fields[PARENT];
    process->cpu_nanos = (fields[USER_TIME] + fields[SYSTEM_TIME]) * (1000000000 / ticks_per_second);
    process->start_millis = boot_seconds() * 1000 + fields[START_TIME] * 1000 / ticks_per_second;
    return 0;
}

static int process_stat_now(pid_t pid, HostProcess *process) {
    char path[32], line[2048] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", pid);
    int os = open(path, O_RDONLY | O_CLOEXEC);
    if (os < 0) return -1;
    struct stat status;
    bool known = fstat(os, &status) == 0 && read(os, line, sizeof line - 1) > 0;
    close(os);
    if (!known) return door_fail(ESRCH);
    process->user = status.st_uid;
    return parse_stat(line, process);
}

int32_t host_process_stat(Host *host, int32_t pid, HostProcess *process) {
    int32_t status = DOOR_STATUS(host, PROCESS_STAT, process_stat_now(pid, process));
    if (status == 0) door_numbers(host, process, sizeof *process);
    return status;
}

static int list_processes(int32_t **pids) {
    struct dirent **entries;
    int entry_count = scandir("/proc", &entries, NULL, NULL), count = 0;
    if (entry_count < 0) return -1;
    *pids = NEW_ARRAY(int32_t, entry_count + 1);
    for (int i = 0; i < entry_count; i++) {
        long pid = strtol(entries[i]->d_name, NULL, 10);
        if (pid > 0) (*pids)[count++] = (int32_t)pid;
        free(entries[i]);
    }
    free(entries);
    return count;
}

int32_t host_process_list(Host *host, int32_t **pids) {
    *pids = NULL;
    int64_t count = DOOR(host, PROCESS_LIST, DOOR_BLOB_LIMIT / sizeof **pids, list_processes(pids));
    if (count >= 0) *pids = door_blob(host, *pids, (size_t)count * sizeof **pids);
    return (int32_t)count;
}
