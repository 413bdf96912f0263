// The constants that are objects: strings, method types, method handles and dynamic constants.
// Each function may collect and switch threads, and fails with an exception pending.
#pragma once

#include "vm/model/vm.h"

// Resolves such an entry, and returns its number among the objects that the class keeps (kept.h), or 0.
// A dynamic constant may be null, and one of a primitive type is boxed.
uint32_t resolve_constant(Thread *t, Edition *from, uint16_t index);

// The MethodType of a method descriptor, or NULL.
Object *resolve_method_type(Thread *t, Class *from, const Symbol *descriptor);

// What MethodHandleNatives needs to run the bootstrap method of a Dynamic or InvokeDynamic entry.
typedef struct {
    Handle method, name, type, arguments;
} Bootstrap;
// Its four parts, as arguments of a call.
#define PASS_BOOTSTRAP(b) pass_ref((b).method), pass_ref((b).name), pass_ref((b).type), pass_ref((b).arguments)

// Its handles belong to the caller's scope.
bool resolve_bootstrap(Thread *t, Edition *from, uint16_t index, Bootstrap *bootstrap);
