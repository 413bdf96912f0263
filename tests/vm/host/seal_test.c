#include "tests/support/unit.h"
#include "tests/vm/host/tape.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// A sealed process cannot run cmocka's reports or the sanitizers' exit, so it exits with the line that failed.
#define EXPECT(condition) ((condition) ? (void)0 : (void)syscall(SYS_exit_group, __LINE__))
#define REFUSED(call) EXPECT((call) == -1 && errno == EPERM)

static bool is_the_copy(void *copy, const struct stat *file) { return file->st_ino == ((struct stat *)copy)->st_ino; }

static void try_calls_when_sealed(void) {
    Error err;
    int earlier = open("earlier", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    int inherited = open("inherited", O_RDWR | O_CREAT, 0600);
    EXPECT(dup2(inherited, STDIN_FILENO) == STDIN_FILENO);
    HostOutput *dump = host_output_create_unlogged("dump", &err);
    int copy = open("copy", O_RDWR | O_CREAT | O_CLOEXEC, 0600), channel[2];
    struct stat copy_status;
    EXPECT(fstat(copy, &copy_status) == 0 && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) == 0);
    EXPECT(write(channel[1], "a", 1) == 1);
    Host *host = host_open(HOST_REPLAY, &(HostLog){.context = &copy_status, .is_stored_in = is_the_copy}, NULL, &err);
    EXPECT(earlier >= 0 && dump && host && host_seal(host, channel[0], &err));

    REFUSED(open("earlier", O_RDONLY));
    REFUSED(open("later", O_WRONLY | O_CREAT, 0600));
    REFUSED(unlink("earlier"));
    REFUSED(mkdir("folder", 0700));
    REFUSED(write(earlier, "x", 1));
    REFUSED(pwrite(earlier, "x", 1, 0));
    REFUSED(write(channel[1], "x", 1));
    REFUSED(rename("copy", "earlier"));
    REFUSED(dup2(earlier, copy));
    REFUSED(ftruncate(earlier, 1));
    struct stat status;
    REFUSED(stat("earlier", &status));
    REFUSED(fstatat(AT_FDCWD, "earlier", &status, AT_EMPTY_PATH));
    REFUSED(statx(AT_FDCWD, "earlier", AT_EMPTY_PATH, STATX_SIZE, &(struct statx){0}));
    char byte;
    REFUSED(read(inherited, &byte, 1));
    REFUSED(pread(inherited, &byte, 1, 0));
    REFUSED(read(STDIN_FILENO, &byte, 1));
    REFUSED(pread(STDIN_FILENO, &byte, 1, 0));
    REFUSED(fcntl(earlier, F_SETLK, &(struct flock){.l_type = F_WRLCK}));
    REFUSED(socket(AF_UNIX, SOCK_STREAM, 0));
    REFUSED(execl("/bin/false", "false", NULL));
    REFUSED((intptr_t)mmap(NULL, 1, PROT_WRITE, MAP_SHARED, earlier, 0));
    REFUSED((intptr_t)mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));

    EXPECT(mmap(NULL, 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
    EXPECT(pread(earlier, &byte, 1, 0) == 0);
    EXPECT(pwrite(copy, "x", 1, 0) == 1);
    EXPECT(write(channel[0], "x", 1) == 1 && read(channel[0], &byte, 1) == 1);
    EXPECT(write(STDOUT_FILENO, "", 0) == 0);
    host_output_write(dump, "heap", 4);
    EXPECT(host_output_close(dump, &err));
    syscall(SYS_exit_group, 0);
}

static void a_sealed_process_can_only_print_and_write_its_outputs(void **state) {
    (void)state;
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) try_calls_when_sealed();
    int status = -1;
    waitpid(child, &status, 0);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), 0);
    struct stat dump;
    assert_int_equal(stat("dump", &dump), 0);
    assert_int_equal(dump.st_size, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_sealed_process_can_only_print_and_write_its_outputs, enter_empty_folder,
                                        leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
