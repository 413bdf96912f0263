#include "vm/tracking/state.h"

#include <string.h>

static uint32_t add_site(Tracker *tracker, Site site) {
    Sites *sites = &tracker->sites;
    uint32_t id = (uint32_t)arrlenu(sites->all);
    if (id >> SITE_BITS) fatal("the program has run %u code positions, which is the limit of a trace", id);
    if (site.method) {
        uint32_t class_id = site.method->owner->id;
        while (arrlenu(sites->class_sites) <= class_id) arrput(sites->class_sites, 0);
        site.next = sites->class_sites[class_id];
        sites->class_sites[class_id] = id;
    }
    if (!site.position) site.position = id;
    arrput(sites->all, site);
    return id;
}

void sites_create(Tracker *tracker) {
    arrput(tracker->sites.all, (Site){.is_written = true});
    arrput(tracker->sites.contexts, (ContextKey){0});
    add_site(tracker, (Site){.verdict = ESCAPE_GLOBAL});
}

void sites_free(Sites *sites) {
    for (size_t id = 0; id < arrlenu(sites->all); id++) free(sites->all[id].eliminated);
    arrfree(sites->all);
    arrfree(sites->contexts);
    arrfree(sites->class_sites);
    hmfree(sites->site_ids);
    hmfree(sites->context_ids);
    hmfree(sites->method_ids);
}

static SiteKey site_key(const Method *method, uint16_t bci, Action action) {
    return (SiteKey){method ? (uint64_t)method_id(method) : 0, bci, action};
}

// The VM counts what it loads and links itself. This adds what the class library does for the same ends.
static bool is_loading_code(const Vm *vm, const Method *method) {
    if (!method->owner->loader->is_privileged) return false;
    return method == vm->jdk.methods[METHOD_ClassLoader_loadClass] || symbol_is(method->name, "<clinit>");
}

uint32_t site_at(Tracker *tracker, const Method *method, uint16_t bci) {
    SiteKey key = site_key(method, bci, 0);
    uint32_t id = hmget(tracker->sites.site_ids, key);
    if (id) return id;
    id = add_site(tracker, (Site){.method = method,
                                  .bci = bci,
                                  .verdict = ESCAPE_GLOBAL,
                                  .is_program = !method->owner->loader->is_privileged,
                                  .is_loading = is_loading_code(tracker->vm, method)});
    hmput(tracker->sites.site_ids, key, id);
    return id;
}

uint32_t site_with_action(Tracker *tracker, uint32_t position, Action action) {
    Sites *sites = &tracker->sites;
    const Site at = sites->all[position];
    if (at.variant && sites->all[at.variant].action == action) return at.variant;
    SiteKey key = site_key(at.method, at.bci, action);
    uint32_t id = hmget(sites->site_ids, key);
    if (!id) {
        id = add_site(tracker, (Site){.method = at.method, .bci = at.bci, .action = action, .position = position});
        hmput(sites->site_ids, key, id);
    }
    return sites->all[position].variant = id;
}

uint32_t site_find(Thread *t, Frame *frame) {
    while (frame && !frame_is_visible(frame)) frame = frame->caller;
    if (!frame) return VM_SITE;
    Point *point = frame_point(frame);
    if (!point->site_id)
        point->site_id = site_at(t->vm->tracker, code_scope_method(t->vm, frame->code, point->scope), point->bci);
    return point->site_id;
}

static uint32_t method_row(Tracker *tracker, const Method *method) {
    uint64_t key = (uint64_t)method_id(method);
    uint32_t id = hmget(tracker->sites.method_ids, key);
    if (id) return id;
    id = (uint32_t)hmlenu(tracker->sites.method_ids) + 1;
    hmput(tracker->sites.method_ids, key, id);
    RECORDER_PUT(tracker->recorder, TABLE_METHODS, datum_int(id), datum_int(method->owner->id),
                 datum_text(method->name->text));
    return id;
}

// Only `new` and its kin are analysed. Of any other allocation nothing is proved, and that is what `global` says.
static const char *static_escape_word(const Sites *sites, const Site *site) {
    if (!site->action) return NULL;
    AllocationKind kind = action_kind(site->action);
    bool is_bytecode = kind == ALLOCATION_NEW || kind == ALLOCATION_ARRAY;
    return escape_state_word(is_bytecode ? sites->all[site->position].verdict : ESCAPE_GLOBAL);
}

static void put_row(Tracker *tracker, uint32_t id) {
    Site *site = &tracker->sites.all[id];
    const Method *method = site->method;
    int32_t line = method ? method_info_line(method->owner->file, method->info, site->bci) : -1;
    RECORDER_PUT(tracker->recorder, TABLE_POSITIONS, datum_int(id), datum_id(method ? method_row(tracker, method) : 0),
                 line < 0 ? datum_null() : datum_int((uint64_t)line), method ? datum_int(site->bci) : datum_null(),
                 datum_id(action_class(site->action)),
                 datum_text(site->action ? allocation_kind_word(action_kind(site->action)) : NULL),
                 datum_text(static_escape_word(&tracker->sites, site)),
                 datum_int(site->eliminated ? *site->eliminated : 0));
    site->is_written = true;
}

void site_write(Tracker *tracker, uint32_t id) {
    if (!tracker->sites.all[id].is_written) put_row(tracker, id);
}

static bool row_is_outdated(const Sites *sites, const Site *site) {
    if (site->eliminated && *site->eliminated) return true;
    return site->is_written && site->action && sites->all[site->position].has_changed;
}

void sites_forget_class(Tracker *tracker, const Class *cls) {
    Sites *sites = &tracker->sites;
    if (cls->id >= arrlenu(sites->class_sites)) return;
    for (uint32_t id = sites->class_sites[cls->id]; id; id = sites->all[id].next) {
        Site *site = &sites->all[id];
        if (!site->is_written || row_is_outdated(sites, site)) put_row(tracker, id);
        SiteKey key = site_key(site->method, site->bci, site->action);
        (void)hmdel(sites->site_ids, key);
        site->method = NULL;
    }
}

void sites_finish(Tracker *tracker) {
    const Sites *sites = &tracker->sites;
    for (uint32_t id = VM_SITE; id < arrlenu(sites->all); id++) {
        if (sites->all[id].method && row_is_outdated(sites, &sites->all[id])) put_row(tracker, id);
    }
}

static uint32_t add_context(Tracker *tracker, ContextKey key) {
    Sites *sites = &tracker->sites;
    uint32_t id = (uint32_t)arrlenu(sites->contexts);
    if (id >> CONTEXT_BITS) fatal("the program has %u pairs of site and thread, which is the limit of a trace", id);
    arrput(sites->contexts, key);
    hmput(sites->context_ids, key, id);
    site_write(tracker, key.site);
    site_write(tracker, key.program_site);
    RECORDER_PUT(tracker->recorder, TABLE_CONTEXTS, datum_int(id), datum_int(key.site), datum_id(key.program_site),
                 datum_int(key.thread), datum_id(key.class_id), datum_text(phase_word(key.phase)));
    return id;
}

uint32_t context_of(Tracker *tracker, ContextKey key) {
    Sites *sites = &tracker->sites;
    uint32_t id = sites->all[key.site].context;
    if (memcmp(&sites->contexts[id], &key, sizeof key) == 0) return id;
    id = hmget(sites->context_ids, key);
    return sites->all[key.site].context = id ? id : add_context(tracker, key);
}

void track_static_escape(Vm *vm, const Method *method, uint16_t bci, EscapeState verdict) {
    uint32_t id = site_at(vm->tracker, method, bci);
    Site *site = &vm->tracker->sites.all[id];
    site->has_changed |= site->variant && site->verdict != verdict;
    site->verdict = verdict;
}

uint64_t *track_eliminated_counter(Vm *vm, const Method *method, uint16_t bci, const Class *cls) {
    uint32_t id = site_at(vm->tracker, method, bci);
    if (cls)
        id = site_with_action(vm->tracker, id,
                              action_of(cls->id, class_is_array(cls) ? ALLOCATION_ARRAY : ALLOCATION_NEW));
    Site *site = &vm->tracker->sites.all[id];
    if (!site->eliminated) site->eliminated = NEW(uint64_t);
    return site->eliminated;
}
