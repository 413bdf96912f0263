#include "support/containers.h"
#include "tests/support/unit.h"
#include "tests/vm/host/tape.h"
#include "vm/host/descriptors.h"
#include "vm/host/files.h"
#include "vm/host/poll.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

static void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("no '%s' in:\n%s", part, text);
}

static void replay_gives_the_recorded_answers_and_touches_nothing(void **state) {
    (void)state;
    Tape tape = {0};
    char *recorded = tape_play(&tape, HOST_RECORD, getenv("JAVA_HOME"), tour);
    const char *const facts[] = {"class: java.base ca", "file: written", "after mapping: Written",
                                 "entry: link",         "socket: sent",  "child: 3",
                                 "pipe: spoken",        "signal: 1",     "zip: squeezed"};
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) assert_contains(recorded, facts[i]);
    assert_int_equal(unlink("file") | unlink("link"), 0);

    char *replayed = tape_play(&tape, HOST_REPLAY, NULL, tour);
    assert_string_equal(replayed, recorded);
    assert_int_equal(tape.position, arrlenu(tape.bytes));
    assert_int_equal(access("file", F_OK), -1);
    arrfree(recorded);
    arrfree(replayed);
    arrfree(tape.bytes);
}

static void read_four(Host *host, char **seen) {
    script_note(seen, "%jd", (intmax_t)host_read(host, HOST_STDIN, (uint8_t[4]){0}, 4, HOST_AT_POSITION));
}

static void assert_replay_stops(const uint8_t *log, size_t size, const char *why) {
    Tape tape = {0};
    memcpy(arraddnptr(tape.bytes, size), log, size);
    char *seen = tape_play(&tape, HOST_REPLAY, NULL, read_four);
    assert_contains(tape.failure, why);
    assert_string_equal(seen, "");
    arrfree(seen);
    arrfree(tape.bytes);
}

static void replay_stops_at_an_answer_that_does_not_fit(void **state) {
    (void)state;
    enum { READ = 12, WRITE = 13 };
    assert_replay_stops((uint8_t[]){WRITE, 0}, 2, "host call READ where the trace has WRITE");
    assert_replay_stops((uint8_t[]){255, 0}, 2, "an unknown one");
    assert_replay_stops((uint8_t[]){READ, 2 * 5, 1, 2, 3, 4, 5}, 7, "impossible answer to the host call READ");
    assert_replay_stops((uint8_t[]){READ, 0xff, 0xff, 0x7f}, 4, "impossible answer");
    assert_replay_stops((uint8_t[]){READ, 2 * 4, 1, 2}, 4, "has ended");
}

static void wait_on_a_pipe(Host *host, char **seen) {
    (void)seen;
    int32_t ends[2];
    assert_int_equal(host_pipe(host, ends), 0);
    assert_int_equal(ends[0], 3); // whatever else the process has open
    assert_int_equal(host_read(host, ends[0], (uint8_t[1]){0}, 1, HOST_AT_POSITION), -EAGAIN);
    HostWait wait = {.id = ends[0], .events = POLLIN};
    HostPollResult result = host_poll(host, &wait, 1, 2000000);
    assert_int_equal(result.idle_nanos, 2000000);
    assert_int_equal(result.ready_count, 0);
    host_close_descriptor(host, ends[0]);
    assert_int_equal(host_poll(host, &wait, 1, HOST_FOREVER).ready_count, 1);
    assert_int_equal(host_write(host, ends[1], (uint8_t[1]){0}, 1, HOST_AT_POSITION), -EPIPE);
}

static void open_a_fifo(Host *host, char **seen) {
    (void)seen;
    assert_int_equal(host_make_node(host, "fifo", S_IFIFO | 0600, 0), 0);
    assert_int_equal(host_file_open(host, AT_FDCWD, "fifo", O_WRONLY, 0), -EAGAIN);
    int32_t reader = host_file_open(host, AT_FDCWD, "fifo", O_RDONLY, 0);
    assert_int_equal(host_read(host, reader, (uint8_t[1]){0}, 1, HOST_AT_POSITION), -EAGAIN);
}

static void fill_an_inherited_socket(Host *host, char **seen) {
    (void)seen;
    static const uint8_t bytes[1 << 16];
    int32_t fd = host_duplicate(host, HOST_STDIN);
    int64_t count;
    do count = host_write(host, fd, bytes, sizeof bytes, HOST_AT_POSITION);
    while (count > 0);
    assert_int_equal(count, -EAGAIN);
}

static void record_and_replay(Script *script) {
    Tape tape = {0};
    for (HostMode mode = HOST_RECORD; mode <= HOST_REPLAY; mode++) {
        char *seen = tape_play(&tape, mode, NULL, script);
        assert_string_equal(tape.failure, "");
        arrfree(seen);
    }
    arrfree(tape.bytes);
}

static void nothing_blocks_but_the_poll(void **state) {
    (void)state;
    record_and_replay(wait_on_a_pipe);
    record_and_replay(open_a_fifo);
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
    record_and_replay(fill_an_inherited_socket);
    close(ends[0]);
    close(ends[1]);
}

static void write_a_log_twice(Host *host, char **seen) {
    (void)seen;
    Error err;
    HostOutput *output = host_output_create(host, "gc.log", &err);
    host_output_write(output, "kept", 4);
    assert_true(host_output_close(output, &err));
    assert_null(host_output_create(host, "gc.log", &err));
    assert_string_equal(err.message, "cannot create gc.log: File exists; remove it or choose another name");
    output = host_output_create(host, "/dev/full", &err);
    host_output_write(output, "lost", 4);
    assert_false(host_output_close(output, &err));
    assert_string_equal(err.message, "cannot write /dev/full: No space left on device");
}

static void an_output_is_private_and_replaces_nothing(void **state) {
    (void)state;
    record_and_replay(write_a_log_twice);
    struct stat status;
    assert_int_equal(stat("gc.log", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0600);
    assert_int_equal(status.st_size, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(replay_gives_the_recorded_answers_and_touches_nothing, enter_empty_folder,
                                        leave_folder),
        cmocka_unit_test(replay_stops_at_an_answer_that_does_not_fit),
        cmocka_unit_test_setup_teardown(nothing_blocks_but_the_poll, enter_empty_folder, leave_folder),
        cmocka_unit_test_setup_teardown(an_output_is_private_and_replaces_nothing, enter_empty_folder, leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
