#include "analyzer/trace/objects.h"

#include "analyzer/trace/scan.h"
#include "support/containers.h"
#include "support/fatal.h"

static bool load_columns(Scan *scan, Error *err) {
    static const int columns[] = {COLUMN_OF(BirthRow, context),
                                  COLUMN_OF(BirthRow, stack),
                                  COLUMN_OF(BirthRow, size),
                                  COLUMN_OF(BirthRow, shape),
                                  DERIVED_CLOCK,
                                  DERIVED_LIFETIME,
                                  DERIVED_ESCAPE,
                                  DERIVED_COLLECTED_GC,
                                  DERIVED_PROMOTED_GC,
                                  DERIVED_JOURNEY,
                                  DERIVED_THREAD};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (!scan_load(scan, columns[i], err)) return false;
    return true;
}

static TraceObject object_at(const Scan *scan) {
    uint64_t context = scan_value(scan, COLUMN_OF(BirthRow, context)), journey = scan_value(scan, DERIVED_JOURNEY);
    uint64_t lifetime = scan_value(scan, DERIVED_LIFETIME), collected_gc = scan_value(scan, DERIVED_COLLECTED_GC);
    return (TraceObject){.context = source_context_id(scan->source, context),
                         .stack = scan_value(scan, COLUMN_OF(BirthRow, stack)),
                         .size = scan_value(scan, COLUMN_OF(BirthRow, size)),
                         .birth_bytes = scan_value(scan, DERIVED_CLOCK),
                         .length = shape_length(scan_value(scan, COLUMN_OF(BirthRow, shape))),
                         .thread = (uint32_t)scan_value(scan, DERIVED_THREAD),
                         .fate = derived_fate(lifetime),
                         .lifetime_bytes = lifetime > 1 ? lifetime_in_bytes(lifetime - 1) : 0,
                         .escape = scan_value(scan, DERIVED_ESCAPE) - 1,
                         .promoted_gc = scan_value(scan, DERIVED_PROMOTED_GC),
                         .collected_gc = collected_gc ? collected_gc - 1 : 0,
                         .last_age = route_age(journey),
                         .promotion = route_reason(journey)};
}

static bool *wanted_contexts(const Source *source, const ObjectVisitor *visitor) {
    if (!visitor->wants_context) return NULL;
    bool *wanted = NEW_ARRAY(bool, arrlenu(source->contexts));
    for (uint64_t id = 1; id < arrlenu(source->contexts); id++)
        wanted[id] = visitor->wants_context(visitor->context, source_context_id(source, id));
    return wanted;
}

bool objects_visit(const Trace *trace, ObjectVisitor visitor, Error *err) {
    Scan scan = {.source = trace_source(trace), .stream = STREAM_BIRTHS};
    if (!source_load_contexts(scan.source, err)) return false;
    ScanFilter filter = filter_all();
    filter.time = (Range){visitor.first_tick, visitor.last_tick};
    filter.contexts = wanted_contexts(scan.source, &visitor);
    bool ok = scan_start(&scan, filter, err);
    while (ok && !scan_at_end(&scan)) {
        ok = load_columns(&scan, err);
        for (; ok && !scan_at_end(&scan); scan.position++) {
            TraceObject object = object_at(&scan);
            visitor.visit(visitor.context, &object);
        }
        ok = ok && scan_next_chunk(&scan, err);
    }
    scan_free(&scan);
    return ok;
}
