#include "vm/tracking/state.h"

static uint32_t add_site(Sites *sites, Site site) {
    uint32_t id = sites->count++;
    if (id >> SITE_BITS) fatal("the program has run %u code positions, which is the limit of a trace", id);
    if (!site.position) site.position = id;
    site.needs_row = id != 0;
    if (id % SITES_PER_GROUP == 0) arrput(sites->groups, NEW(SiteGroup));
    *site_by_id(sites, id) = site;
    return id;
}

void sites_create(Sites *sites) {
    add_site(sites, (Site){0}); // id 0, for no site
    add_site(sites, (Site){.verdict = ESCAPE_GLOBAL});
}

static void free_class_sites(ClassSites *sites) {
    for (size_t i = 0; i < arrlenu(sites->methods); i++) free(sites->methods[i].positions);
    arrfree(sites->methods);
}

void sites_free(Sites *sites) {
    for (size_t id = 0; id < arrlenu(sites->classes); id++) free_class_sites(&sites->classes[id]);
    for (size_t i = 0; i < hmlenu(sites->eliminated); i++) free(sites->eliminated[i].value);
    for (size_t i = 0; i < arrlenu(sites->groups); i++) {
        if (sites->groups[i] != &sites->no_group) free(sites->groups[i]);
    }
    arrfree(sites->groups);
    arrfree(sites->classes);
    hmfree(sites->eliminated);
}

static size_t method_ordinal(const Method *method) {
    return (size_t)method->edition->number * method->owner->method_count + method->index;
}

// NULL if the method's edition has no sites.
static const MethodSites *find_method_sites(const Sites *sites, const Method *method) {
    const uint32_t class_id = method->owner->id;
    const MethodSites *methods = class_id < arrlenu(sites->classes) ? sites->classes[class_id].methods : NULL;
    return method_ordinal(method) < arrlenu(methods) ? &methods[method_ordinal(method)] : NULL;
}

static MethodSites *method_sites(Sites *sites, const Method *method) {
    const Class *cls = method->owner;
    while (arrlenu(sites->classes) <= cls->id) arrput(sites->classes, (ClassSites){0});
    ClassSites *of_class = &sites->classes[cls->id];
    while (arrlenu(of_class->methods) <= method_ordinal(method))
        memset(arraddnptr(of_class->methods, cls->method_count), 0, cls->method_count * sizeof(MethodSites));
    return &of_class->methods[method_ordinal(method)];
}

// The VM counts what it loads and links itself. This adds what the class library does for the same ends.
static bool is_loading_code(const Vm *vm, const Method *method) {
    if (!method->owner->loader->is_privileged) return false;
    return method == vm->jdk.methods[METHOD_ClassLoader_loadClass] || symbol_is(method->name, "<clinit>");
}

uint32_t site_at(Tracker *tracker, const Method *method, uint16_t bci) {
    MethodSites *sites = method_sites(&tracker->sites, method);
    if (!sites->positions) sites->positions = NEW_ARRAY(uint32_t, method->info->code_length);
    if (sites->positions[bci]) return sites->positions[bci];
    return sites->positions[bci] =
               add_site(&tracker->sites, (Site){.method = method,
                                                .bci = bci,
                                                .verdict = ESCAPE_GLOBAL,
                                                .is_program = !method->owner->loader->is_privileged,
                                                .is_own = method->owner->tracking->is_own,
                                                .is_loading = is_loading_code(tracker->vm, method)});
}

uint32_t site_find(Thread *t, Frame *frame) {
    while (frame && !frame_is_visible(frame)) frame = frame->caller;
    if (!frame) return VM_SITE;
    const Point *point = frame_point(frame);
    uint32_t *site = frame_site(frame);
    if (!*site) *site = site_at(t->vm->tracker, code_scope_method(t->vm, frame->code, point->scope), point->bci);
    return *site;
}

static uint32_t method_row(Tracker *tracker, const Method *method) {
    MethodSites *sites = method_sites(&tracker->sites, &method->owner->editions[0]->methods[method->index]);
    if (sites->row) return sites->row;
    sites->row = ++tracker->sites.method_rows;
    RECORDER_PUT(tracker->recorder, TABLE_METHODS, datum_int(sites->row), datum_int(method->owner->id),
                 datum_text(method->name->text));
    return sites->row;
}

// Reflection that no native does: an accessor calls the constructor's handle, or is generated and begins with the
// `new`.
static bool is_reflection_in_java(const Vm *vm, const Site *site) {
    const Method *method = site->method;
    if (!method || !symbol_is(method->name, "newInstance")) return false;
    if (method->owner == vm->jdk.classes[CLASS_ConstructorHandleAccessor])
        return method->info->code[site->bci] != OP_new;
    return site->bci == 0 && class_is_reflection_accessor(vm, method->owner);
}

// Only `new` and its kin are analysed. Of any other allocation nothing is proved, and that is what `global` says.
static uint64_t traits_of(const Tracker *tracker, const Site *site) {
    const Sites *sites = &tracker->sites;
    if (!site->action) return 0;
    AllocationKind kind = action_kind(site->action);
    if (kind == ALLOCATION_NEW && is_reflection_in_java(tracker->vm, site)) kind = ALLOCATION_REFLECTION;
    bool is_bytecode = kind == ALLOCATION_NEW || kind == ALLOCATION_ARRAY;
    return site_traits(kind, is_bytecode ? (EscapeState)site_by_id(sites, site->position)->verdict : ESCAPE_GLOBAL);
}

static uint64_t eliminated_at(Sites *sites, uint32_t id) {
    const uint64_t *counter = sites->eliminated ? hmget(sites->eliminated, id) : NULL;
    return counter ? *counter : 0;
}

static void put_row(Tracker *tracker, uint32_t id) {
    Site *site = site_by_id(&tracker->sites, id);
    const Method *method = site->method;
    int32_t line = method ? method_info_line(method_file(method), method->info, site->bci) : -1;
    RECORDER_PUT(tracker->recorder, TABLE_POSITIONS, datum_int(id), datum_id(method ? method_row(tracker, method) : 0),
                 line < 0 ? datum_null() : datum_int((uint64_t)line), method ? datum_int(site->bci) : datum_null(),
                 datum_id(action_class(site->action)), datum_int(traits_of(tracker, site)),
                 datum_int(eliminated_at(&tracker->sites, id)));
    site->needs_row = false;
}

void site_write(Tracker *tracker, uint32_t id) {
    if (site_by_id(&tracker->sites, id)->needs_row) put_row(tracker, id);
}

// A Life may still name the site, so its row is written first.
static void forget_site(Tracker *tracker, uint32_t id) {
    Sites *sites = &tracker->sites;
    if (site_by_id(sites, id)->needs_row || eliminated_at(sites, id) > 0) put_row(tracker, id);
    if (site_by_id(sites, id)->action) recorder_retire(tracker->recorder, (Retirement){RETIRED_SITE, id});
    *site_by_id(sites, id) = (Site){0};
    SiteGroup **group = &sites->groups[id / SITES_PER_GROUP];
    if (++(*group)->forgotten < SITES_PER_GROUP) return;
    free(*group);
    *group = &sites->no_group;
}

// Takes the allocation site after `previous` out of its position's list, and forgets it.
static void forget_next_variant(Tracker *tracker, Site *previous) {
    uint32_t id = previous->variant;
    previous->variant = site_by_id(&tracker->sites, id)->variant;
    forget_site(tracker, id);
}

// One position, as in reflection, may allocate class after class. Those that were unloaded are dropped on the way.
uint32_t site_with_action(Tracker *tracker, uint32_t position, Action action) {
    Sites *sites = &tracker->sites;
    Site *at = site_by_id(sites, position);
    for (Site *previous = at; previous->variant;) {
        Site *site = site_by_id(sites, previous->variant);
        if (site->action == action) return previous->variant;
        if (tracker->vm->classes[action_class(site->action)]) {
            previous = site;
        } else {
            forget_next_variant(tracker, previous);
        }
    }
    if (at->method) method_sites(sites, at->method)->allocates = true;
    return at->variant = add_site(sites, (Site){.method = at->method,
                                                .position = position,
                                                .variant = at->variant,
                                                .action = action,
                                                .bci = at->bci});
}

static void forget_position(Tracker *tracker, uint32_t position) {
    Site *at = site_by_id(&tracker->sites, position);
    while (at->variant) forget_next_variant(tracker, at);
    forget_site(tracker, position);
}

void sites_forget_class(Tracker *tracker, const Class *cls) {
    if (cls->id >= arrlenu(tracker->sites.classes)) return;
    ClassSites *sites = &tracker->sites.classes[cls->id];
    for (size_t i = 0; i < arrlenu(sites->methods); i++) {
        const uint32_t *positions = sites->methods[i].positions;
        const Method *method = &cls->editions[i / cls->method_count]->methods[i % cls->method_count];
        for (uint32_t bci = 0; positions && bci < method->info->code_length; bci++) {
            if (positions[bci]) forget_position(tracker, positions[bci]);
        }
    }
    free_class_sites(sites);
}

void track_redefinition(Vm *vm, const Edition *old) {
    const Sites *sites = &vm->tracker->sites;
    for (const Method *method = old->methods; method < old->methods + old->owner->method_count; method++) {
        const MethodSites *found = find_method_sites(sites, method);
        for (uint32_t bci = 0; found && found->positions && bci < method->info->code_length; bci++) {
            for (uint32_t id = found->positions[bci]; id; id = site_by_id(sites, id)->variant)
                site_by_id(sites, id)->method = method;
        }
    }
}

void sites_finish(Tracker *tracker) {
    Sites *sites = &tracker->sites;
    for (size_t i = 0; i < hmlenu(sites->eliminated); i++) {
        if (!site_is_forgotten(sites, sites->eliminated[i].key) && *sites->eliminated[i].value > 0)
            put_row(tracker, sites->eliminated[i].key);
    }
}

bool track_wants_verdicts(const Vm *vm, const Method *method) {
    const MethodSites *sites = find_method_sites(&vm->tracker->sites, method);
    return sites && sites->allocates;
}

void track_static_escape(Vm *vm, const Method *method, uint16_t bci, EscapeState verdict) {
    const Sites *sites = &vm->tracker->sites;
    Site *at = site_by_id(sites, site_at(vm->tracker, method, bci));
    if (at->verdict == verdict) return;
    at->verdict = verdict;
    for (uint32_t id = at->variant; id; id = site_by_id(sites, id)->variant) {
        if (!site_by_id(sites, id)->needs_row) put_row(vm->tracker, id);
    }
}

uint64_t *track_eliminated_counter(Vm *vm, const Method *method, uint16_t bci, const Class *cls) {
    Sites *sites = &vm->tracker->sites;
    uint32_t id = site_at(vm->tracker, method, bci);
    if (cls)
        id = site_with_action(vm->tracker, id,
                              action_of(cls->id, class_is_array(cls) ? ALLOCATION_ARRAY : ALLOCATION_NEW));
    uint64_t *counter = hmget(sites->eliminated, id);
    if (!counter) {
        counter = NEW(uint64_t);
        hmput(sites->eliminated, id, counter);
    }
    return counter;
}
