#include "vm/foreign/state.h"

void foreign_create(Vm *vm, const ForeignUpcalls *upcalls) {
    vm->foreign = NEW(Foreign);
    vm->foreign->upcalls = upcalls;
}

void foreign_free(Vm *vm) {
    Foreign *foreign = vm->foreign;
    jni_references_free(&foreign->references);
    upcalls_free(foreign);
    for (ptrdiff_t i = 0; i < arrlen(foreign->downcalls); i++) downcall_close(vm, i + 1);
    arrfree(foreign->downcalls);
    hmfree(foreign->downcall_methods);
    for (ptrdiff_t i = 0; i < arrlen(foreign->criticals); i++) free(foreign->criticals[i].original);
    arrfree(foreign->criticals);
    hmfree(foreign->loans);
    arrfree(foreign->links);
    free(foreign->library_names);
    free(foreign);
}

void foreign_thread_end(Thread *t) {
    if (t->foreign) host_c_thread_close(t->vm->host, t->foreign->c_thread);
    foreign_thread_free(t);
}

void foreign_thread_free(Thread *t) {
    if (!t->foreign) return;
    arrfree(t->foreign->locals.slots);
    arrfree(t->foreign->locals.starts);
    free(t->foreign);
    t->foreign = NULL;
}
