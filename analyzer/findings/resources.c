// What is not heap: native memory, descriptors and threads that pile up, or that are left to the collector.
#include "analyzer/findings/detector.h"

#include "support/fatal.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <string.h>

EMBED(resource_faults_sql, "analyzer/findings/queries/resource_faults.sql");
EMBED(resource_next_sql, "analyzer/findings/queries/resource_next.sql");

typedef struct {
    const char *resource, *kind;
    const char *things, *verb, *release; // "It VERB 20 THINGS", "without RELEASE"
    const char *growing, *abandoned;     // titles
    const char *advice;
} Wording;

#define ZLIB_ADVICE \
    "Call end() on each, or reset() and reuse one. Closing a stream does not end one that was passed to it."

static const Wording wordings[] = {
    {"unsafe", "native_growth", "blocks with Unsafe", "allocated", "being freed", "Native memory keeps growing",
     "Native memory waits for a collection",
     "Call freeMemory for each block on every path. This memory counts against neither -Xmx nor any other limit."},
    {"direct", "direct_growth", "direct buffers", "allocated", "being reused", "Direct memory keeps growing",
     "Direct memory piles up behind dead buffers",
     "Reuse direct buffers. Their memory returns only after a collection finds the buffer unreachable, and it does not "
     "count against -Xmx."},
    {"mapping", "native_growth", "mappings of files", "made", "being unmapped", "Mapped files keep growing",
     "Files stay mapped behind dead buffers",
     "Map each file once and share the buffer. A mapping outlasts its channel, until a collection finds it "
     "unreachable."},
    {"deflater", "native_growth", "Deflaters", "made", "a call of end()",
     "The native memory of Deflaters keeps growing", "Deflaters that are never ended hold native memory", ZLIB_ADVICE},
    {"inflater", "native_growth", "Inflaters", "made", "a call of end()",
     "The native memory of Inflaters keeps growing", "Inflaters that are never ended hold native memory", ZLIB_ADVICE},
    {"descriptor", "unclosed", "descriptors", "opened", "being closed", "Open files or sockets pile up",
     "Files or sockets are never closed",
     "Close each with try-with-resources. A process that runs out of descriptors fails with 'Too many open files'."},
    {"thread", "thread_growth", "threads", "started", "being ended", "Threads pile up", "Threads pile up",
     "Share one executor or timer, or shut each down after use. A live thread keeps its stack and all that it refers "
     "to."},
};

static const Wording *wording_for(const char *resource) {
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        if (strcmp(wordings[i].resource, resource) == 0) return &wordings[i];
    }
    return NULL;
}

static Formatted amount_in(const Table *faults, size_t row, const char *column) {
    return format_integer(table_integer(faults, row, column),
                          table_integer(faults, row, "is_counted") ? UNIT_COUNT : UNIT_BYTES);
}

static void write_newest_thread(Analysis *analysis, const Table *faults, size_t row, FILE *out) {
    OWNED_TEXT place = finding_where_stack(analysis, table_integer(faults, row, "thread_stack_id"));
    fprintf(out, " One of the newest is \"%s\"", table_text(faults, row, "thread"));
    if (place) fprintf(out, ", at %s", place);
    fputc('.', out);
}

static void write_census(const Table *faults, size_t row, FILE *out) {
    const char *holder = table_text(faults, row, "held_by");
    if (table_integer(faults, row, "waiting") > 0)
        fprintf(out, " A census found %s behind dead objects, waiting for a collection.",
                amount_in(faults, row, "waiting").text);
    if (table_integer(faults, row, "lost") > 0)
        fprintf(out, " No collection will release %s of them: no reachable object has their %s.",
                amount_in(faults, row, "lost").text,
                table_integer(faults, row, "is_counted") ? "numbers" : "addresses");
    if (*holder && 4 * table_integer(faults, row, "held") >= table_integer(faults, row, "peak"))
        fprintf(out, " A census found %s still reachable. Held by: %s", amount_in(faults, row, "held").text, holder);
}

static char *evidence_of(Analysis *analysis, const Table *faults, size_t row, const Wording *wording) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "This line %s %s %s", wording->verb, COUNT_IN(faults, row, "acquired"), wording->things);
    finding_write_callers(analysis, table_integer(faults, row, "stack_id"), out);
    if (table_integer(faults, row, "abandoned") > 0)
        fprintf(out, ". Of those, %s were dropped without %s", COUNT_IN(faults, row, "abandoned"), wording->release);
    fprintf(out, ". They peaked at %s, and stood at %s at the end.", amount_in(faults, row, "peak").text,
            amount_in(faults, row, "at_end").text);
    if (table_integer(faults, row, "thread_id")) {
        write_newest_thread(analysis, faults, row, out);
    } else {
        write_census(faults, row, out);
    }
    return text_stream_close(&text);
}

void detect_resource_faults(Analysis *analysis, Table *findings) {
    Table faults = db_table(&analysis->db, QUERY(resource_faults_sql));
    for (size_t row = 0; row < table_row_count(&faults); row++) {
        const Wording *wording = wording_for(table_text(&faults, row, "kind"));
        if (!wording) continue;
        Finding finding = {
            .kind = wording->kind,
            .title = text_copy(table_integer(&faults, row, "is_abandoned") ? wording->abandoned : wording->growing),
            .where = finding_where_stack(analysis, table_integer(&faults, row, "stack_id")),
            .evidence = evidence_of(analysis, &faults, row, wording),
            .advice = wording->advice,
            .next = QUERY(resource_next_sql, {":site", *table_value(&faults, row, "site_id")}),
            .moment =
                QUERY("SELECT 'tick:' || min(tick) FROM resource_changes WHERE stack_id = :stack AND acquired > 0",
                      {":stack", *table_value(&faults, row, "stack_id")})};
        findings_put(analysis, findings, finding);
    }
    table_free(&faults);
}
