#include "support/memory.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/link.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/call_sites.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/resolve.h"

// The instruction that calls `code` best, where `call` would do.
static Operation shortcut_for(const LinkSite *site, const Code *code, Operation call) {
    const Vm *vm = site->thread->vm;
    if (site->thread->stack.frame->code->watch || code->watch) return call;
    if (code->method == vm->jdk.methods[METHOD_Object_new] && code->method->info->code_length == 1)
        return DO_call_object_constructor;
    if (cell_operation(code, &code->cells[1]) != DO_try_intrinsic) return call;
    site->cell[2].intrinsic = code->cells[2].intrinsic;
    site->cell[2].index = call == DO_call_direct;
    return DO_call_intrinsic;
}

static Linked link_exact(const LinkSite *site, Method *method) {
    Thread *t = site->thread;
    Linked linked = {DO_call_direct, true};
    if (method_is_static(method)) {
        linked = link_after_initializing(t, method->owner, DO_call_static);
    } else if (!class_link(t, method->owner)) {
        return link_failed();
    }
    Code *code = linked.operation == DO_link ? NULL : method_code(t, method);
    if (!code) return link_failed();
    site->cell[1].code = code;
    return (Linked){shortcut_for(site, code, linked.operation), linked.lasting};
}

static int32_t site_argument_slots(const LinkSite *site) {
    const char *descriptor = constant_member_descriptor(site->from->file, site->index)->text;
    return (int32_t)descriptor_parameter_slots(descriptor) +
           (site->opcode != OP_invokestatic && site->opcode != OP_invokedynamic);
}

static Linked link_to_invoker(const LinkSite *site, CallSite target) {
    Code *code = target.invoker ? method_code(site->thread, target.invoker) : NULL;
    if (!code) return link_failed();
    Cell *cell = site->cell;
    cell[1].code = code;
    cell[1].index = site_argument_slots(site);
    cell[2].cls = site->from->owner;
    cell[2].index = (int32_t)target.appendix;

    return (Linked){site->opcode == OP_invokedynamic ? DO_call_site : DO_call_handle_site, true};
}

static Linked link_polymorphic(const LinkSite *site, Method *method) {
    if (method->polymorphic == POLYMORPHIC_GENERIC) {
        return link_to_invoker(site, call_site_link_polymorphic(site->thread, site->from, site->index, method));
    }
    if (method->polymorphic == POLYMORPHIC_LINK_NATIVE) {
        Method *downcall = binding_downcall(site->thread, constant_member_descriptor(site->from->file, site->index));
        return downcall ? link_exact(site, downcall) : link_failed();
    }
    site->cell[1].index = site_argument_slots(site);
    site->cell[2].method = method;
    return (Linked){DO_call_handle, true};
}

static Linked link_special(const LinkSite *site, Class *named, Method *resolved) {
    if (resolved->is_constructor) return link_exact(site, resolved);
    Method *method = method_select_special(site->thread, method_special_start(site->from->owner, named), resolved);
    return method ? link_exact(site, method) : link_failed();
}

static Linked link_dispatched(const LinkSite *site, const Class *named, Method *method) {
    const bool through_interface = class_is_interface(named) || class_is_interface(method->owner);
    const bool exact = method->access & (ACC_FINAL | ACC_PRIVATE) || method->owner->access & ACC_FINAL;
    if (exact && !through_interface) return link_exact(site, method);
    Cell *cell = site->cell;
    cell[2].method = method;
    if (!through_interface) {
        cell[1].index = method->vtable_index;
        return (Linked){DO_call_virtual, true};
    }
    cell[2].cached_class_id = class_is_interface(named) ? named->id : method->owner->id;
    return (Linked){DO_call_interface, true};
}

Linked link_call(const LinkSite *site) {
    Thread *t = site->thread;
    if (site->opcode == OP_invokedynamic) {
        return link_to_invoker(site, call_site_link_dynamic(t, site->method, site->bci, site->index));
    }
    Method *method = resolve_method(t, site->from, site->index);
    if (!method) return link_failed();
    if (method_is_static(method) != (site->opcode == OP_invokestatic)) {
        OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
        throw_new(t, CLASS_IncompatibleClassChangeError, "%s method '%s'",
                  method_is_static(method) ? "Expecting non-static" : "Expected static", spelling);
        return link_failed();
    }
    if (method->polymorphic) return link_polymorphic(site, method);
    if (site->opcode == OP_invokestatic) return link_exact(site, method);
    Class *named = resolve_member_class(t, site->from, site->index);
    return site->opcode == OP_invokespecial ? link_special(site, named, method) : link_dispatched(site, named, method);
}
