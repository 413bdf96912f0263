#include "vm/runtime/editions.h"

#include "vm/runtime/call_sites.h"
#include "vm/runtime/resolve.h"

void edition_add(Class *cls, ClassFile *file) {
    Edition *edition = NEW(Edition);
    *edition = (Edition){.owner = cls,
                         .file = file,
                         .resolutions = NEW_ARRAY(Resolution, file->constant_count),
                         .number = (uint32_t)arrlen(cls->editions)};
    edition->resolutions[file->this_class].cls = cls;
    arrput(cls->editions, edition);
    cls->file = file;
}

void edition_replace(Class *cls, ClassFile *file) {
    Edition *old = class_edition(cls);
    edition_add(cls, file);
    Edition *latest = class_edition(cls);
    latest->methods = cls->methods;
    old->methods = NEW_ARRAY(Method, cls->method_count);
    for (uint32_t i = 0; i < cls->method_count; i++) {
        Method *method = &cls->methods[i];
        method->ran_before |= method->code != NULL;
        old->methods[i] = *method;
        old->methods[i].code = NULL;
        method->edition = latest;
        method->info = &file->methods[i];
        method->access = method->info->access; // it may have become native, or ceased to be
    }
    for (uint16_t i = 0; i < file->field_count; i++) cls->fields[i].info = &file->fields[i];
}

void editions_free(Vm *vm, Class *cls) {
    for (ptrdiff_t i = 0; i < arrlen(cls->editions); i++) {
        Edition *edition = cls->editions[i];
        call_sites_free(edition);
        classfile_free(vm->symbols, edition->file);
        free(edition->resolutions);
        free(edition->methods);
        free(edition->base.data);
        free(edition);
    }
    arrfree(cls->editions);
    arrfree(cls->added_constants);
}
