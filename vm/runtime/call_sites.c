#include "vm/runtime/call_sites.h"

#include "support/containers.h"
#include "vm/heap/heap.h"
#include "vm/model/invariants.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/constants.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/kept.h"
#include "vm/runtime/strings.h"

// An entry of a hash map. The key is a pool index, or for invokedynamic its method and bci.
struct CallSites {
    uint64_t key;
    CallSite value;
};

typedef struct {
    Edition *from;
    uint16_t index;
    const Method *polymorphic; // NULL for invokedynamic
} Request;

void call_sites_free(Edition *edition) { hmfree(edition->call_sites); }

// These two return the invoker's MemberName, and leave the appendix in the array.
static Object *ask_for_dynamic(Thread *t, const Request *request, Handle appendix) {
    Bootstrap bootstrap;
    if (!resolve_bootstrap(t, request->from, request->index, &bootstrap)) return NULL;
    const Argument from = pass_class(request->from->owner);
    if (jdk_has_method(t->vm, METHOD_MethodHandleNatives_linkCallSite))
        return CALL_JDK(t, MethodHandleNatives_linkCallSite, from, PASS_BOOTSTRAP(bootstrap), pass_ref(appendix)).ref;
    return CALL_JDK(t, MethodHandleNatives_linkCallSiteAt, from, pass_int(request->index), PASS_BOOTSTRAP(bootstrap),
                    pass_ref(appendix))
        .ref;
}

static Object *ask_for_polymorphic(Thread *t, const Request *request, Handle appendix) {
    Edition *from = request->from;
    Handle type =
        handle_new(t, resolve_method_type(t, from->owner, constant_member_descriptor(from->file, request->index)));
    if (thread_has_exception(t)) return NULL;
    Handle name = handle_new(t, string_interned(t, request->polymorphic->name->text));
    if (thread_has_exception(t)) return NULL;
    return CALL_JDK(t, MethodHandleNatives_linkMethod, pass_class(from->owner), pass_int(REF_INVOKE_VIRTUAL),
                    pass_class(request->polymorphic->owner), pass_ref(name), pass_ref(type), pass_ref(appendix))
        .ref;
}

static CallSite link_anew(Thread *t, const Request *request) {
    HANDLE_SCOPE(t);
    Handle box = handle_new(t, array_new(t, t->vm->primitive_arrays[TYPE_REFERENCE], 1));
    if (thread_has_exception(t)) return (CallSite){0};
    Handle member = handle_new(t, (request->polymorphic ? ask_for_polymorphic : ask_for_dynamic)(t, request, box));
    // Keeping the MemberName keeps the invoker's class, which is often a hidden one.
    if (thread_has_exception(t) || !class_keep(t, request->from->owner, member)) return (CallSite){0};
    Handle appendix = handle_new(t, array_load_ref(t->vm, handle_get(box), 0));
    const CallSite site = {
        .invoker = member_name_method(t->vm, handle_get(member)),
        .appendix = handle_get(appendix) ? class_keep(t, request->from->owner, appendix) : 0,
    };
    return !thread_has_exception(t) && class_initialize(t, site.invoker->owner) ? site : (CallSite){0};
}

// When threads race to link a site, the first outcome holds for all.
static CallSite link_once(Thread *t, const Request *request, uint64_t key) {
    Edition *from = request->from;
    if (hmgeti(from->call_sites, key) < 0) {
        t->linking_depth++;
        CallSite site = link_anew(t, request);
        t->linking_depth--;
        if (hmgeti(from->call_sites, key) < 0) {
            class_keep_failure(t, from->owner, &site.failure);
            if (site.invoker || site.failure) hmput(from->call_sites, key, site);
            return site;
        }
        exception_take(t);
    }
    const CallSite site = hmget(from->call_sites, key);
    if (site.failure) throw_kept_failure(t, from->owner, site.failure, false);
    return site;
}

CallSite call_site_link_dynamic(Thread *t, const Method *caller, uint16_t bci, uint16_t index) {
    return link_once(t, &(Request){caller->edition, index, NULL}, ((uint64_t)caller->index + 1) << 16 | bci);
}

CallSite call_site_link_polymorphic(Thread *t, Edition *from, uint16_t index, const Method *resolved) {
    CHECK_MAY_COLLECT(t);
    return link_once(t, &(Request){from, index, resolved}, index);
}
