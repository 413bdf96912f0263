// Call sites that the class library links: invokedynamic, and the invoke methods of MethodHandle and VarHandle.
// Each becomes a call of a static method, with one more argument, the appendix, after the site's own.
#pragma once

#include "vm/model/object.h"

typedef struct {
    Method *invoker;
    uint32_t appendix; // its number among the objects that the class keeps, or 0 if there is none
    uint32_t failure;
} CallSite;

// Both return a CallSite whose invoker is NULL if an exception is pending. They may collect and switch threads.
// Each invokedynamic instruction is linked by itself; the others share their pool entry's link.
CallSite call_site_link_dynamic(Thread *t, const Method *caller, uint16_t bci, uint16_t index);
CallSite call_site_link_polymorphic(Thread *t, Edition *from, uint16_t index, const Method *resolved);

void call_sites_free(Edition *edition);

// The method that a resolved MemberName stands for.
static inline Method *member_name_method(const Vm *vm, const Object *member) {
    return method_by_id(vm, JDK_VALUE(const int64_t, vm, member, MemberName_target));
}
