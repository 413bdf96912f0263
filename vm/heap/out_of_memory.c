// What the flags ask for when the VM runs out of heap or metaspace.
#include "vm/heap/dump.h"
#include "vm/heap/state.h"
#include "vm/host/files.h"
#include "vm/scheduler/scheduler.h"

#include <inttypes.h>
#include <string.h>

enum { EXIT_OUT_OF_MEMORY = 3 };

// Like a pause, the time that a dump takes is modelled.
#define DUMPED_BYTES_PER_SECOND 500e6

static __attribute__((format(printf, 2, 3))) void print(const Vm *vm, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT text = text_format_list(format, args);
    va_end(args);
    host_print(vm->host, HOST_STDOUT, text, strlen(text));
}

// HeapDumpPath names a file, or a folder for the usual name. The caller frees the result.
static char *dump_path(const Vm *vm) {
    const char *given = vm->options->flags.HeapDumpPath;
    if (!given || !*given) return text_format("java_pid%d.hprof", host_process_id(vm->host));
    HostStat status;
    if (host_stat(vm->host, AT_FDCWD, given, 0, &status) < 0 || !S_ISDIR(status.mode)) return text_copy(given);
    const char *separator = given[strlen(given) - 1] == '/' ? "" : "/";
    return text_format("%s%sjava_pid%d.hprof", given, separator, host_process_id(vm->host));
}

static void dump(Vm *vm) {
    OWNED_TEXT path = dump_path(vm);
    print(vm, "Dumping heap to %s ...\n", path);
    Error err;
    HostOutput *output = host_output_create(vm->host, path, &err);
    if (!output) {
        print(vm, "Unable to create the dump: %s\n", err.message);
        return;
    }
    uint64_t size = heap_dump(vm, output);
    if (host_output_close(output, &err)) {
        print(vm, "Heap dump file created [%" PRIu64 " bytes in %.3f secs]\n", size,
              (double)size / DUMPED_BYTES_PER_SECOND);
    } else {
        print(vm, "Dump file is incomplete: %s\n", err.message);
    }
}

bool heap_out_of_memory(Thread *t, const char *message) {
    Vm *vm = t->vm;
    Heap *heap = vm->heap;
    if (vm->tracker && !heap->has_run_out) track_moment(vm, CENSUS_OUT_OF_MEMORY);
    if (heap->flags->HeapDumpOnOutOfMemoryError && !heap->has_run_out) {
        print(vm, "java.lang.OutOfMemoryError: %s\n", message);
        dump(vm);
    }
    heap->has_run_out = true;
    if (heap->flags->ExitOnOutOfMemoryError) {
        print(vm, "Terminating due to java.lang.OutOfMemoryError: %s\n", message);
        vm_exit(t, EXIT_OUT_OF_MEMORY);
    }
    return heap->upcalls->throw_out_of_memory(t, message);
}
