#include "support/memory.h"
#include "tests/support/unit.h"
#include "vm/host/attach.h"
#include "vm/host/files.h"
#include "vm/host/poll.h"
#include "vm/host/sockets.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

enum { NOBODY = 65534 };

static struct sockaddr_un own_address(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, HOST_ATTACH_FOLDER "/.java_pid%d", getpid());
    return address;
}

static void connect_as(uid_t user) {
    const struct sockaddr_un address = own_address();
    const pid_t child = fork();
    if (child == 0)
        _exit(setuid(user) ||
              connect(socket(AF_UNIX, SOCK_STREAM, 0), (const struct sockaddr *)&address, sizeof address));
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static Host *open_host(void) {
    Error err;
    Host *host = host_open(HOST_LIVE, NULL, NULL, &err);
    assert_non_null(host);
    host_signal_set(host, SIGQUIT, HOST_SIGNAL_CATCH);
    return host;
}

static uint64_t signals_after_quit(Host *host) {
    host_signal_raise(host, SIGQUIT);
    return host_poll(host, NULL, 0, 0).signals;
}

static void quit_opens_the_socket_only_if_allowed_and_asked(void **state) {
    (void)state;
    const struct sockaddr_un address = own_address();
    OWNED_TEXT request = text_format(HOST_ATTACH_FOLDER "/.attach_pid%d", getpid());
    Host *host = open_host();
    assert_int_equal(close(creat(request, S_IRUSR)), 0);
    assert_int_equal(signals_after_quit(host), 1 << (SIGQUIT - 1));
    assert_int_not_equal(access(address.sun_path, F_OK), 0);

    host_attach_allow(host, false);
    assert_int_equal(signals_after_quit(host), 0);
    unlink(request);
    assert_int_equal(signals_after_quit(host), 1 << (SIGQUIT - 1));
    connect_as(geteuid());
    assert_int_equal(host_poll(host, NULL, 0, HOST_FOREVER).signals, UINT64_C(1) << (HOST_ATTACH_SIGNAL - 1));
    assert_true(host_attach_accept(host) >= 0);
    host_close(host);
    assert_int_not_equal(access(address.sun_path, F_OK), 0);
}

static void another_user_is_refused_whatever_the_mode_of_the_socket(void **state) {
    (void)state;
    if (geteuid() != 0) skip(); // only root can become another
    const struct sockaddr_un address = own_address();
    Host *host = open_host();
    host_attach_allow(host, true);
    assert_int_equal(chmod(address.sun_path, ACCESSPERMS), 0);
    connect_as(NOBODY);
    assert_int_equal(host_attach_accept(host), -EAGAIN);
    connect_as(0);
    assert_true(host_attach_accept(host) >= 0);
    host_close(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quit_opens_the_socket_only_if_allowed_and_asked),
        cmocka_unit_test(another_user_is_refused_whatever_the_mode_of_the_socket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
