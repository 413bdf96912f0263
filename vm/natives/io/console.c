// java.io.Console.
#include "vm/host/platform.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

// Null stands for the default charset.
static Value encoding(Thread *t, const NativeArgs *args) {
    (void)t, (void)args;
    return value_ref(NULL);
}

static Value echo(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_terminal_echo(t->vm->host, arg_bool(args, 0)));
}

static Value is_interactive(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_bool(host_is_terminal(t->vm->host, HOST_STDIN) && host_is_terminal(t->vm->host, HOST_STDOUT));
}

static Value terminal_bits(Thread *t, const NativeArgs *args) {
    (void)args;
    int32_t bits = 0;
    for (int32_t fd = HOST_STDIN; fd <= HOST_STDERR; fd++) bits |= host_is_terminal(t->vm->host, fd) << fd;
    return value_int(bits);
}

static const Native console_natives[] = {
    NATIVE("encoding", "()Ljava/lang/String;", encoding, .releases = UNTIL_21),
    NATIVE("echo", "(Z)Z", echo, .releases = IN_17),
    NATIVE("istty", "()Z", is_interactive, .presence = IN_SOME_UPDATES),
    NATIVE("ttyStatus", "()I", terminal_bits, .presence = IN_SOME_UPDATES),
    {0},
};

static const Native provider_natives[] = {NATIVE("echo", "(Z)Z", echo), {0}};

const NativeClass console_family[] = {
    NATIVE_CLASS("java/io/Console", console_natives),
    NATIVE_CLASS("jdk/internal/io/JdkConsoleImpl", provider_natives, .releases = SINCE_21),
    {0},
};
