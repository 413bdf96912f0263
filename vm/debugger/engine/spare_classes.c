#include "vm/debugger/engine/spare_classes.h"

#include "recorder/inputs.h"
#include "vm/debugger/engine/copy.h"
#include "vm/host/jdk_image.h"
#include "vm/runtime/loaders.h"

enum { BLOCK_SIZE = 1 << 20, MAGIC_SIZE = 4 };

// Only a copy gets here, and it has this to itself.
static struct {
    uint64_t offset; // how far the inputs have been searched
    struct {
        char *key;
        HostClassFile value;
    } * classes; // hash map
} later;

static void add_class_at(const Vm *vm, uint64_t offset) {
    recorder_seek_inputs(vm->recorder, offset);
    const HostClassFile bytes = host_image_class_from_log(vm->host);
    ClassFault fault;
    ClassFile *file = classfile_parse(vm->symbols, bytes.bytes, bytes.size, &(ParseOptions){.trusted = true}, &fault);
    if (!file) return;
    shput(later.classes, file->name->text, bytes);
    classfile_free(vm->symbols, file);
}

// The log has no framing, but a class file begins with a magic number, and the call that fetched it stands before that.
static void search_next_block(const Vm *vm) {
    const uint64_t start = later.offset > HOST_CLASS_PREAMBLE ? later.offset - HOST_CLASS_PREAMBLE : 0;
    uint8_t *block = memory_alloc(BLOCK_SIZE);
    const size_t size = recorder_peek_inputs(vm->recorder, start, block, BLOCK_SIZE);
    const uint8_t *magic = block + (later.offset - start), *end = block + size;
    for (; magic < end && (magic = memmem(magic, (size_t)(end - magic), "\xCA\xFE\xBA\xBE", MAGIC_SIZE)); magic++) {
        const size_t back = host_image_class_preamble(magic, (size_t)(magic - block));
        if (back) add_class_at(vm, start + (uint64_t)(magic - block) - back);
    }
    free(block);
    later.offset = size == BLOCK_SIZE ? start + size - (MAGIC_SIZE - 1) : UINT64_MAX;
}

static bool find_later(const Vm *vm, const char *name, HostClassFile *found) {
    if (!later.classes) {
        sh_new_strdup(later.classes);
        later.offset = recorder_input_offset(vm->recorder);
    }
    while (shgeti(later.classes, name) < 0 && later.offset != UINT64_MAX) search_next_block(vm);
    *found = shget(later.classes, name);
    return found->bytes != NULL;
}

static const char *boot_module_of(Vm *vm, const char *name) {
    const char *slash = strrchr(name, '/');
    const Symbol *symbol = slash ? symbol_find(vm->symbols, name, (size_t)(slash - name)) : NULL;
    const Package *package = symbol ? package_find(vm->boot_loader, symbol) : NULL;
    return package && package->module->name ? package->module->name->text : "java.base";
}

bool spare_class_find(Debugger *d, const char *name, HostClassFile *found) {
    const char *module = boot_module_of(d->vm, name);
    if (d->setup->image) {
        OWNED_TEXT path = text_format("/%s/%s.class", module, name);
        JdkResource resource = {0};
        const bool exists = jdk_image_find(d->setup->image, path, &resource);
        *found = (HostClassFile){module, resource.bytes, resource.size};
        return exists;
    }
    if (!find_later(d->vm, name, found)) {
        OWNED_TEXT dotted = name_with_dots(name);
        copy_fail(d, text_format("the call needs %s, which the run never loads; name its JDK with --jdk", dotted));
    }
    found->module = module;
    return true;
}
