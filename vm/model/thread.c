#include "vm/model/thread.h"

Object stack_suspended;

void thread_visit_roots(Thread *t, RootVisitor *visitor) {
    execution_stack_visit(&t->stack, visitor);
    root_visit(visitor, &t->exception);
    root_visit(visitor, &t->object);
    root_visit(visitor, &t->shown_object);
    root_visit(visitor, &t->scoped_value_cache);
}

void thread_visit_locks(Thread *t, RootVisitor *visitor) {
    for (uint32_t i = 0; i < t->stack.lock_count; i++) root_visit(visitor, &t->stack.locks[i].object);
    root_visit(visitor, &t->stop_exception);
}
