// The side of the attach API that connects to a virtual machine, this one or another, and what both sides ask the VM.
#include "vm/host/attach.h"
#include "vm/host/files.h"
#include "vm/host/platform.h"
#include "vm/host/processes.h"
#include "vm/host/sockets.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/options/options.h"
#include "vm/threads/signals.h"

#include <signal.h>
#include <stdio.h>

static Value send_quit(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    const int32_t pid = arg_int(args, 0);
    if (pid != host_process_id(host)) return int_or_io_exception(t, host_kill(host, pid, SIGQUIT));
    signals_raise(t->vm, SIGQUIT);
    return value_none();
}

// Root may try any socket, and leaves the decision to its owner.
static Value check_permissions(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    OWNED_TEXT path = arg_text(t, args, 0);
    if (!path) return value_none();
    HostStat file;
    const int32_t status = host_stat(host, AT_FDCWD, path, 0, &file);
    if (status < 0) return int_or_io_exception(t, status);
    const int64_t user = host_number(host, HOST_EFFECTIVE_USER_ID);
    if ((file.user != user && user != 0) || file.mode & (S_IRGRP | S_IWGRP | S_IROTH | S_IWOTH))
        throw_new(t, CLASS_IOException, "well-known file %s is not secure: it is not for this user alone", path);
    return value_none();
}

static Value open_socket(Thread *t, const NativeArgs *args IGNORED) {
    return int_or_io_exception(t, host_socket(t->vm->host, AF_UNIX, SOCK_STREAM));
}

static Value connect_socket(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 1);
    if (!path) return value_none();
    HostAddress address = {.size = sizeof address.local, .room = {0}};
    address.local.sun_family = AF_UNIX;
    snprintf(address.local.sun_path, sizeof address.local.sun_path, "%s", path);
    int32_t status;
    do {
        status = host_connect(t->vm->host, arg_int(args, 0), &address);
    } while (status == -EAGAIN && io_pause(t));
    return status == -ENOENT ? throw_errno(t, "java/io/FileNotFoundException", status) : int_or_io_exception(t, status);
}

static Value close_socket(Thread *t, const NativeArgs *args) {
    host_close_descriptor(t->vm->host, arg_int(args, 0));
    return value_none();
}

static Value read_socket(Thread *t, const NativeArgs *args) {
    const int64_t count = io_read(t, arg_int(args, 0), arg_array_buffer(args, 1), HOST_AT_POSITION);
    return count == 0 ? value_int(IO_EOF) : int_or_io_exception(t, count);
}

static Value write_socket(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, io_write(t, arg_int(args, 0), arg_array_buffer(args, 1), HOST_AT_POSITION));
}

static Value temporary_directory(Thread *t, const NativeArgs *args IGNORED) {
    return value_ref(string_new(t, HOST_ATTACH_FOLDER));
}

static bool set_property(Thread *t, Handle properties, const char *key, const char *value) {
    Handle name = handle_new(t, string_new(t, key));
    Handle text = handle_new(t, handle_get(name) ? string_new(t, value ? value : "") : NULL);
    if (handle_get(text)) CALL_JDK(t, Properties_setProperty, pass_ref(properties), pass_ref(name), pass_ref(text));
    return !thread_has_exception(t);
}

static Value fill_agent_properties(Thread *t, const NativeArgs *args) {
    const Options *options = t->vm->options;
    Handle properties = arg_handle(args, 0);
    OWNED_TEXT arguments = string_list_join(options->input_arguments, " ");
    const bool filled =
        set_property(t, properties, "sun.java.command", options_property(options, "sun.java.command")) &&
        set_property(t, properties, "sun.jvm.flags", "") && set_property(t, properties, "sun.jvm.args", arguments);
    return value_ref(filled ? handle_get(properties) : NULL);
}

static const Native client_natives[] = {
    NATIVE("sendQuitTo", "(I)V", send_quit),   NATIVE("checkPermissions", "(Ljava/lang/String;)V", check_permissions),
    NATIVE("socket", "()I", open_socket),      NATIVE("connect", "(ILjava/lang/String;)V", connect_socket),
    NATIVE("close", "(I)V", close_socket),     NATIVE("read", "(I[BII)I", read_socket),
    NATIVE("write", "(I[BII)V", write_socket), {0},
};

static const Native support_natives[] = {
    NATIVE("getVMTemporaryDirectory", "()Ljava/lang/String;", temporary_directory),
    NATIVE("initAgentProperties", "(Ljava/util/Properties;)Ljava/util/Properties;", fill_agent_properties),
    {0},
};

const NativeClass attach_client_family[] = {
    NATIVE_CLASS("sun/tools/attach/VirtualMachineImpl", client_natives),
    NATIVE_CLASS("jdk/internal/vm/VMSupport", support_natives),
    {0},
};
